// Fetches the chunks that poses are found in: a coarse survey first, then a few fine ones a pose.
#pragma once

#include "client/app/capture/pose_list.h"
#include "client/app/stream/connection.h"

struct pose_request {
    int count;
    bool aerial;
    const char *seed;
    double around[2], radius; // X and Z; metres
    double timeout;           // seconds, for each batch of chunks
};

// A longer list begins with the poses of a shorter one. Free the list even if this fails.
bool poses_sample(struct connection *connection, const struct pose_request *request,
                  struct pose_list *list, struct error *error);
