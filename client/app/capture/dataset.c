#include "client/app/capture/dataset.h"

#include <sys/statvfs.h>
#include <unistd.h>

#include "client/app/capture/formats.h"
#include "client/app/capture/writer.h"
#include "client/app/command.h"
#include "client/app/system/files.h"
#include "client/app/system/progress.h"
#include "common/basics.h"

// The poses that are still to be drawn.
struct backlog {
    struct named_pose *poses; // the names are borrowed
    size_t count;
};

static bool has_folder(const struct dataset *dataset, int kind) {
    return kind < SHOT_LAYERS ? dataset->layers[kind] : kind == SHOT_CAMERA;
}

static char *path_of(const struct dataset *dataset, int kind, const char *name) {
    return path_format("%s/%s/%s.%s", dataset->folder, shot_kinds[kind].name, name,
                       shot_kinds[kind].extension);
}

static struct shot shot_named(const struct dataset *dataset, const char *name) {
    struct shot shot = {0};
    for (int kind = 0; kind < SHOT_FILES; kind++)
        if (has_folder(dataset, kind))
            shot.paths[kind] = path_of(dataset, kind, name);
    return shot;
}

static bool is_on_disk(const struct shot *shot) {
    for (int kind = 0; kind < SHOT_FILES; kind++)
        if (shot->paths[kind] && access(shot->paths[kind], F_OK) != 0)
            return false;
    return true;
}

static bool has_other_layers(const struct dataset *dataset, const char *name) {
    bool found = false;
    for (int layer = 0; !found && layer < SHOT_LAYERS; layer++) {
        char *path = path_of(dataset, layer, name);
        found = !dataset->layers[layer] && access(path, F_OK) == 0;
        free(path);
    }
    return found;
}

// Files that a run keeps must not be mixed with those of another world or other settings.
static bool check_same_camera(const char *path, const struct studio *studio,
                              const struct pose *pose, struct error *error) {
    if (access(path, F_OK) != 0)
        return true;
    struct buffer found = {0}, wanted = {0};
    studio_describe(studio, pose, &wanted);
    bool same = file_read(path, 1, &found, error);
    const char *differing = same ? camera_files_differ(&found, &wanted) : NULL;
    if (differing)
        same = FAIL(error, "%s has another \"%s\"; use a new folder", path, differing);
    buffer_free(&found);
    buffer_free(&wanted);
    return same;
}

static bool find_backlog(const struct dataset *dataset, const struct studio *studio,
                         const struct pose_list *list, struct backlog *backlog,
                         struct error *error) {
    bool fits = true;
    for (size_t i = 0; fits && i < list->count; i++) {
        const struct named_pose *named = &list->poses[i];
        struct shot shot = shot_named(dataset, named->name);
        if (dataset->resume || has_other_layers(dataset, named->name))
            fits = check_same_camera(shot.paths[SHOT_CAMERA], studio, &named->pose, error);
        if (!dataset->resume || !is_on_disk(&shot))
            backlog->poses[backlog->count++] = *named;
        shot_free(&shot);
    }
    return fits;
}

struct size_text {
    char text[32];
};

static struct size_text size_text(double bytes) {
    const char *prefix = "kMGT";
    for (bytes /= 1000; bytes >= 1000 && prefix[1]; prefix++)
        bytes /= 1000;
    struct size_text size;
    snprintf(size.text, sizeof size.text, "%.1f %cB", bytes, *prefix);
    return size;
}

static void announce_size(const struct dataset *dataset, const struct view_options *view,
                          size_t frames) {
    enum { CAMERA_FILE_BYTES = 700 };
    double each = CAMERA_FILE_BYTES;
    for (int layer = 0; layer < SHOT_LAYERS; layer++)
        if (dataset->layers[layer])
            each += shot_kinds[layer].disk_pixel_bytes * view->width * view->height;
    struct statvfs disk = {0};
    statvfs(dataset->folder, &disk);
    double needed = each * (double)frames, room = (double)disk.f_bavail * (double)disk.f_frsize;
    command_say("%zu frame%s will take about %s of disk; %s has %s%s free", frames,
                frames == 1 ? "" : "s", size_text(needed).text, dataset->folder,
                needed > room ? "only " : "", size_text(room).text);
}

static bool prepare_folders(const struct dataset *dataset, struct error *error) {
    bool ready = true;
    for (int kind = 0; ready && kind < SHOT_FILES; kind++)
        if (has_folder(dataset, kind)) {
            char *path = path_format("%s/%s", dataset->folder, shot_kinds[kind].name);
            ready = folder_make(path, error);
            free(path);
        }
    if (ready && dataset->layers[SHOT_LABELS]) {
        struct shot legend = {.paths[SHOT_LEGEND] = path_format("%s/legend.json", dataset->folder)};
        format_legend(&legend.contents[SHOT_LEGEND]);
        ready = shot_write(&legend, error);
        shot_free(&legend);
    }
    return ready;
}

static bool render_backlog(struct dataset *dataset, struct studio *studio,
                           const struct backlog *backlog, struct error *error) {
    struct progress progress = progress_start("frames", backlog->count);
    struct writer writer;
    writer_start(&writer);
    bool going = true;
    for (size_t i = 0; going && i < backlog->count; i++) {
        progress_show(&progress, i);
        const struct named_pose *named = &backlog->poses[i];
        const struct pose *next = i + 1 < backlog->count ? &named[1].pose : NULL;
        struct shot shot = shot_named(dataset, named->name);
        going =
            studio_shoot(studio, &named->pose, next, &shot, error) && writer_check(&writer, error);
        if (going)
            writer_add(&writer, &shot);
        else
            shot_free(&shot);
    }
    going = writer_finish(&writer, error) && going;
    progress_end(&progress);
    dataset->written = writer.written;
    dataset->stalled = writer.stalled;
    return going;
}

bool dataset_render(struct dataset *dataset, struct studio *studio, const struct pose_list *list,
                    struct error *error) {
    struct backlog backlog = {.poses = or_abort(calloc(list->count, sizeof *backlog.poses))};
    bool done =
        folder_make(dataset->folder, error) && find_backlog(dataset, studio, list, &backlog, error);
    if (done) {
        dataset->kept = list->count - backlog.count;
        announce_size(dataset, studio->view, backlog.count);
        done = prepare_folders(dataset, error) && render_backlog(dataset, studio, &backlog, error);
    }
    free(backlog.poses);
    return done;
}
