#include "client/app/capture/folder.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

#include "client/app/capture/formats.h"
#include "client/app/system/files.h"
#include "common/basics.h"

enum { MAX_CAMERA_MIB = 1 };

char *dataset_folder_part(const struct dataset_folder *folder, enum shot_file kind) {
    return path_format("%s/%s", folder->path, shot_kinds[kind].name);
}

static char *path_of(const struct dataset_folder *folder, enum shot_file kind, const char *name) {
    return path_format("%s/%s/%s.%s", folder->path, shot_kinds[kind].name, name,
                       shot_kinds[kind].extension);
}

struct shot dataset_folder_shot(const struct dataset_folder *folder, const char *name) {
    struct shot shot = {.paths[SHOT_CAMERA] = path_of(folder, SHOT_CAMERA, name)};
    for (int layer = 0; layer < SHOT_LAYERS; layer++)
        shot.paths[layer] = folder->layers[layer] ? path_of(folder, layer, name) : NULL;
    return shot;
}

static bool has_file(const struct dataset_folder *folder, enum shot_file kind, const char *name) {
    char *path = path_of(folder, kind, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

static DIR *open_part(const struct dataset_folder *folder, enum shot_file kind) {
    char *path = dataset_folder_part(folder, kind);
    DIR *part = opendir(path);
    free(path);
    return part;
}

// The next file that may be a frame's. At the end it closes `part`, which may be NULL.
static const char *next_file(DIR *part, enum shot_file kind) {
    for (struct dirent *entry; part && (entry = readdir(part));) {
        const char *dot = strrchr(entry->d_name, '.');
        if (*entry->d_name != '.' && dot && strcmp(dot + 1, shot_kinds[kind].extension) == 0)
            return entry->d_name;
    }
    if (part)
        closedir(part);
    return NULL;
}

// NULL if it is missing or damaged.
static cJSON *read_camera(const char *path) {
    struct buffer file = {0};
    cJSON *camera = file_read(path, MAX_CAMERA_MIB, &file, &(struct error){0})
                        ? camera_file_parse(&file)
                        : NULL;
    buffer_free(&file);
    return camera;
}

static char *listed_camera_path(const struct dataset_folder *folder, const char *file_name) {
    return path_format("%s/%s/%s", folder->path, shot_kinds[SHOT_CAMERA].name, file_name);
}

bool dataset_folder_is_gl(const struct dataset_folder *folder) {
    cJSON *camera = NULL;
    DIR *part = open_part(folder, SHOT_CAMERA);
    for (const char *name; (name = next_file(part, SHOT_CAMERA));) {
        char *path = listed_camera_path(folder, name);
        camera = camera ?: read_camera(path);
        free(path);
    }

    const char *backend = cJSON_GetStringValue(cJSON_GetObjectItem(camera, "backend"));
    bool is_gl = backend && strcmp(backend, "gl") == 0;
    cJSON_Delete(camera);
    return is_gl;
}

static bool check_camera(const char *path, const cJSON *found, const struct capturer *capturer,
                         const struct pose *pose, enum camera_scope scope, struct error *error) {
    if (camera_file_format(found) == FIRST_FORMAT)
        return FAIL(error,
                    "%.200s was made by Sprawl 0.1.0, whose generator made other worlds from the "
                    "same seeds; use a new folder, or finish this one with 0.1.0",
                    path);

    cJSON *wanted = capturer_describe(capturer, pose);
    bool same = camera_files_agree(found, wanted, scope, error) ||
                FAIL(error, "%.200s has %s; use a new folder, or the %s that it was made with",
                     path, error->text, scope == CAMERA_POSE ? "poses" : "settings");
    cJSON_Delete(wanted);
    return same;
}

// With no camera file to tell whose they are, files may stay only to be replaced.
static bool check_no_strays(const struct dataset_folder *folder, const struct pose_list *list,
                            struct error *error) {
    for (int layer = 0; layer < SHOT_LAYERS; layer++) {
        size_t strays = 0;
        for (DIR *part = open_part(folder, layer); next_file(part, layer);)
            strays++;
        for (size_t i = 0; strays && folder->layers[layer] && i < list->count; i++)
            strays -= has_file(folder, layer, list->poses[i].name);
        if (strays)
            return FAIL(error, "%.200s/%s has frames with no camera file; use a new folder",
                        folder->path, shot_kinds[layer].name);
    }
    return true;
}

bool dataset_folder_check(const struct dataset_folder *folder, const struct capturer *capturer,
                          const struct pose_list *list, bool *is_new, struct error *error) {
    bool fits = true;
    *is_new = true;
    DIR *part = open_part(folder, SHOT_CAMERA);
    for (const char *name; (name = next_file(part, SHOT_CAMERA));) {
        if (!*is_new) // one frame speaks for all
            continue;
        char *path = listed_camera_path(folder, name);
        cJSON *camera = read_camera(path);
        *is_new = !camera;
        fits = !camera ||
               check_camera(path, camera, capturer, &list->poses[0].pose, CAMERA_SETTINGS, error);
        cJSON_Delete(camera);
        free(path);
    }
    return fits && (!*is_new || check_no_strays(folder, list, error));
}

static bool keeps_other_layers(const struct dataset_folder *folder, const char *name) {
    for (int layer = 0; layer < SHOT_LAYERS; layer++)
        if (!folder->layers[layer] && has_file(folder, layer, name))
            return true;
    return false;
}

bool dataset_folder_lacks(const struct dataset_folder *folder, const struct capturer *capturer,
                          const struct named_pose *named, bool resume, bool *lacks,
                          struct error *error) {
    struct shot shot = dataset_folder_shot(folder, named->name);
    capturer_prepare_shot(capturer, &shot);
    const char *path = shot.paths[SHOT_CAMERA];
    bool keeps_others = keeps_other_layers(folder, named->name);
    cJSON *camera = resume || keeps_others ? read_camera(path) : NULL;

    bool fits = true;
    if (camera)
        fits = check_camera(path, camera, capturer, &named->pose, CAMERA_POSE, error);
    else if (keeps_others)
        fits = FAIL(error, "%.200s is missing or damaged, so --layers must name all that frame has",
                    path);
    *lacks = !(resume && camera && shot_is_on_disk(&shot));

    cJSON_Delete(camera);
    shot_free(&shot);
    return fits;
}
