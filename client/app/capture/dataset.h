// Renders a list of poses into a folder, as FOLDER/LAYER/NAME.EXTENSION.
#pragma once

#include "client/app/capture/pose_list.h"
#include "client/app/capture/studio.h"

struct dataset {
    const char *folder;
    bool layers[SHOT_LAYERS];
    bool resume; // keep the frames that are there

    size_t written, kept; // frames
    double stalled;       // seconds for which drawing waited for writing
};

bool dataset_render(struct dataset *dataset, struct studio *studio, const struct pose_list *list,
                    struct error *error);
