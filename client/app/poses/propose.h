// Cameras that suit a dataset, found in chunks. No I/O: chunks and a seed in, poses out.
#pragma once

#include "client/app/options/pose.h"
#include "common/buffer.h"
#include "common/chunk.h"
#include "common/hash.h"

// At this level each cell of a chunk's grid is the ground of one chunk of level 0.
enum { SURVEY_LEVEL = CHUNK_CELLS_LOG2 };

// How far from an aerial pose the ground is judged. Little of its frame lies farther.
enum { AERIAL_SIGHT_METRES = 4000 };

// An area at the survey's level. A site is a key of level 0.
struct survey_map {
    struct buffer town, country; // the sites where a pose may stand
    struct key first;
    int32_t columns, rows;
    bool *is_land; // of each site in the area
};

struct survey_map survey_map_create(const sprawl_area *area);
void survey_map_free(struct survey_map *map);

// A pose may stand in those of a chunk's cells whose centres lie within `radius` of (x, z).
void survey_map_add(struct survey_map *map, const struct chunk *survey, double x, double z,
                    double radius);

// Eye height above the middle of a lane, facing with its traffic. False if no draw finds one.
bool propose_street(const struct chunk *chunk, struct rng *rng, struct pose *pose);

// Above `site` and above `top`, which is the height of all that stands near it, looking down.
// False if no draw finds a view that is mostly land.
bool propose_aerial(const struct survey_map *map, struct key site, int32_t top, struct rng *rng,
                    struct pose *pose);
