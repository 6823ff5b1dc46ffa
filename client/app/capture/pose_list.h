// The JSON list of cameras that `sprawl poses` writes and `sprawl capture --poses` reads.
#pragma once

#include <stdio.h>

#include "client/app/options/pose.h"

enum { MAX_POSES = 1000000, MAX_POSE_NAME = 200 };

struct named_pose {
    char *name; // safe as a file's name, and unique in its list
    struct pose pose;
};

struct pose_list {
    struct named_pose *poses;
    size_t count;
};

// What a pose leaves out comes from `defaults`. An error names the line, or the pose and its key.
// Free the list whether or not this succeeds.
bool pose_list_parse(const char *text, size_t size, const struct pose *defaults,
                     struct pose_list *list, struct error *error);
void pose_list_free(struct pose_list *list);

// One pose to a line. The names need no escapes.
void pose_list_print(const struct pose_list *list, FILE *stream);
