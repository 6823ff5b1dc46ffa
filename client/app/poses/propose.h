// Cameras that suit a dataset, found in chunks. No I/O: chunks and dice in, poses out.
#pragma once

#include "client/app/options/pose.h"
#include "common/buffer.h"
#include "common/chunk.h"
#include "common/hash.h"

// At this level each cell of a chunk's grid is the ground of one chunk of level 0.
enum { SURVEY_LEVEL = CHUNK_CELLS_LOG2 };

// Keys of level 0.
struct sites {
    struct buffer town, country;
};

// Adds a survey chunk's cells whose centres lie within `radius` of (x, z).
void sites_add(struct sites *sites, const struct chunk *survey, double x, double z, double radius);

// Eye height above the middle of a lane, facing with its traffic. False if the dice find none free.
bool propose_street(const struct chunk *chunk, struct dice *dice, struct pose *pose);

// Above `site` and above `top`, which is the height of all that stands near it, looking down.
struct pose propose_aerial(struct key site, int32_t top, struct dice *dice);
