// Renders a list of poses into a folder. Several runs may add to one dataset at once.
#pragma once

#include "client/app/capture/folder.h"

struct dataset {
    struct dataset_folder folder;
    bool resume; // keep the frames that are whole

    size_t written, kept; // frames
    double stalled;       // seconds for which drawing waited for writing
};

bool dataset_render(struct dataset *dataset, struct capturer *capturer,
                    const struct pose_list *list, struct error *error);
