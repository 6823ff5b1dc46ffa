#include "client/app/capture/dataset.h"

#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "client/app/capture/formats.h"
#include "client/app/capture/writer.h"
#include "client/app/command.h"
#include "client/app/system/files.h"
#include "client/app/system/progress.h"
#include "common/basics.h"

struct dataset_run {
    struct dataset *dataset;
    struct capturer *capturer;
    struct pose_list backlog; // what is still to be drawn; the names are borrowed

    // Runs take turns at the folder of camera files: to see whose it is, and to name a frame's
    // files. The first holds it until a frame is there to show what the dataset is.
    char *cameras;
    int lock; // -1 when it is not held
};

static void unlock(struct dataset_run *run) {
    if (run->lock >= 0)
        close(run->lock);
    run->lock = -1;
}

static bool enter_folder(struct dataset_run *run, const struct pose_list *list,
                         struct error *error) {
    if (!folder_make(run->cameras, error))
        return false;
    run->lock = folder_lock(run->cameras);
    bool is_new;
    bool fits = dataset_folder_check(&run->dataset->folder, run->capturer, list, &is_new, error);
    if (!is_new)
        unlock(run);
    return fits;
}

static bool find_backlog(struct dataset_run *run, const struct pose_list *list,
                         struct error *error) {
    const struct dataset_folder *folder = &run->dataset->folder;
    struct progress progress = progress_start("frames checked", list->count);
    bool fits = true, lacks;
    for (size_t i = 0; fits && i < list->count; i++) {
        progress_show(&progress, i);
        fits = dataset_folder_lacks(folder, run->capturer, &list->poses[i], run->dataset->resume,
                                    &lacks, error);
        if (lacks)
            run->backlog.poses[run->backlog.count++] = list->poses[i];
    }
    progress_end(&progress);
    run->dataset->kept = list->count - run->backlog.count;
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

static void announce_size(const struct dataset_folder *folder, const struct view_options *view,
                          size_t frames) {
    enum { CAMERA_FILE_BYTES = 700 };
    double each = CAMERA_FILE_BYTES;
    for (int layer = 0; layer < SHOT_LAYERS; layer++)
        if (folder->layers[layer])
            each += shot_kinds[layer].disk_pixel_bytes * view->width * view->height;

    struct statvfs disk = {0};
    statvfs(folder->path, &disk);
    double needed = each * (double)frames, room = (double)disk.f_bavail * (double)disk.f_frsize;
    command_say("%zu frame%s will take about %s of disk; %s has %s%s free", frames,
                frames == 1 ? "" : "s", size_text(needed).text, folder->path,
                needed > room ? "only " : "", size_text(room).text);
}

static bool make_layer_folders(const struct dataset_folder *folder, struct error *error) {
    char *parts[SHOT_LAYERS];
    for (int layer = 0; layer < SHOT_LAYERS; layer++)
        parts[layer] = dataset_folder_part(folder, layer);

    bool ready = true;
    for (int layer = 0; layer < SHOT_LAYERS; layer++) {
        for (int other = 0; ready && other < layer; other++)
            if (files_collide(parts[layer], parts[other]))
                ready = FAIL(error, "each layer needs a folder of its own, but %.200s is %.200s",
                             parts[layer], parts[other]);
        ready = ready && (!folder->layers[layer] || folder_make(parts[layer], error));
    }

    for (int layer = 0; layer < SHOT_LAYERS; layer++)
        free(parts[layer]);
    return ready;
}

// One that is right already is left alone.
static bool write_legend(const struct dataset_folder *folder, struct error *error) {
    char *path = path_format("%s/legend.json", folder->path);
    struct buffer found = {0}, wanted = {0};
    format_legend(&wanted);
    bool done =
        (file_read(path, 1, &found, error) && found.size == wanted.size &&
         memcmp(found.bytes, wanted.bytes, wanted.size) == 0) ||
        files_write(&(struct file_contents){path, wanted.bytes, wanted.size}, 1, NULL, error);
    buffer_free(&found);
    buffer_free(&wanted);
    free(path);
    return done;
}

static bool render_frame(struct dataset_run *run, size_t index, struct writer *writer,
                         struct error *error) {
    const struct named_pose *named = &run->backlog.poses[index];
    const struct pose *next = index + 1 < run->backlog.count ? &named[1].pose : NULL;
    struct shot shot = dataset_folder_shot(&run->dataset->folder, named->name);
    if (!capturer_shoot(run->capturer, &named->pose, next, &shot, error) ||
        !writer_check(writer, error)) {
        shot_free(&shot);
        return false;
    }

    bool is_first_of_all = run->lock >= 0;
    shot.lock = is_first_of_all ? NULL : run->cameras;
    writer_add(writer, &shot);
    bool going = !is_first_of_all || writer_finish(writer, error);
    unlock(run);
    return going;
}

static bool render_backlog(struct dataset_run *run, struct error *error) {
    struct progress progress = progress_start("frames", run->backlog.count);
    struct writer writer = {0};
    bool going = true;
    for (size_t i = 0; going && i < run->backlog.count; i++) {
        progress_show(&progress, i);
        going = render_frame(run, i, &writer, error);
    }
    going = writer_finish(&writer, error) && going;
    progress_end(&progress);

    run->dataset->written = writer.written;
    run->dataset->stalled = writer.stalled;
    return going;
}

bool dataset_render(struct dataset *dataset, struct capturer *capturer,
                    const struct pose_list *list, struct error *error) {
    const struct dataset_folder *folder = &dataset->folder;
    struct dataset_run run = {dataset, capturer,
                              .backlog.poses = or_exit(calloc(list->count, sizeof *list->poses)),
                              .cameras = dataset_folder_part(folder, SHOT_CAMERA), .lock = -1};
    bool done = enter_folder(&run, list, error) && find_backlog(&run, list, error) &&
                make_layer_folders(folder, error);
    if (done) {
        announce_size(folder, capturer->view, run.backlog.count);
        done = (!folder->layers[SHOT_LABELS] || write_legend(folder, error)) &&
               render_backlog(&run, error);
    }

    unlock(&run);
    free(run.cameras);
    free(run.backlog.poses);
    return done;
}
