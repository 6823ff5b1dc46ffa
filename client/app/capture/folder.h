// What a dataset's folder holds already: FOLDER/LAYER/NAME.EXTENSION. Its camera files say which
// dataset that is, so there is no other record to lose or to fall out of date.
#pragma once

#include "client/app/capture/capturer.h"
#include "client/app/capture/pose_list.h"

struct dataset_folder {
    const char *path;
    bool layers[SHOT_LAYERS]; // that this run draws
};

// The caller frees these.
char *dataset_folder_part(const struct dataset_folder *folder, enum shot_file kind);
struct shot dataset_folder_shot(const struct dataset_folder *folder, const char *name);

// Whether OpenGL drew its frames.
bool dataset_folder_is_gl(const struct dataset_folder *folder);

// Refuses a folder that holds any dataset but the capturer's. `*is_new` says that no frame is there
// to speak for it yet.
bool dataset_folder_check(const struct dataset_folder *folder, const struct capturer *capturer,
                          const struct pose_list *list, bool *is_new, struct error *error);

// Whether a frame is to be drawn: under `resume`, only if it is missing or damaged. Refuses one
// whose files would then show two poses.
bool dataset_folder_lacks(const struct dataset_folder *folder, const struct capturer *capturer,
                          const struct named_pose *named, bool resume, bool *lacks,
                          struct error *error);
