// The planner's insides. Sites, towns and quarters are pure functions of their place, so a memo
// simply gives way to the next place that maps to it.
#pragma once

#include "server/world/city/quarter.h"
#include "server/world/land/land.h"
#include "server/world/recipe.h"

enum { SITE_MEMOS = 32, TOWN_MEMOS = 4, QUARTER_MEMOS = 16 }; // along each axis
enum { MAX_PROBES = GROUND_SIDE * GROUND_SIDE };

struct memo_place {
    bool filled;
    int32_t column, row;
};

static inline bool memo_holds(const struct memo_place *place, int32_t column, int32_t row) {
    return place->filled && place->column == column && place->row == row;
}

// Claims the memo for a place, and says whether the caller must now fill it.
static inline bool memo_is_new(struct memo_place *place, int32_t column, int32_t row) {
    bool is_new = !memo_holds(place, column, row);
    *place = (struct memo_place){true, column, row};
    return is_new;
}

struct site_memo {
    struct memo_place place;
    struct site site;
};

struct town_memo {
    struct memo_place place;
    struct town town;
};

struct avenue_memo {
    struct memo_place place;
    struct avenue_map map;
};

struct quarter_memo {
    struct memo_place place;
    uint64_t grid_seed; // tells one town's quarters from another's
    struct quarter quarter;
};

struct planner {
    struct world world;
    const struct streets_recipe *recipe;
    enum vector_path path;
    struct land *land;

    // Scratch.
    struct ground *terrain;
    struct land_probe probes[MAX_PROBES];
    int32_t street_heights[GROUND_SIDE][GROUND_SIDE]; // over the ground that is being graded

    struct site_memo sites[SITE_MEMOS][SITE_MEMOS];
    struct town_memo towns[TOWN_MEMOS][TOWN_MEMOS];
    struct quarter_memo quarters[QUARTER_MEMOS][QUARTER_MEMOS];
    struct road_memos *roads;
    struct town endless;
    struct avenue_memo windows[TOWN_MEMOS][TOWN_MEMOS]; // of the endless city
};

// Base heights on a lattice whose corner is a multiple of its cell. They last until the next call.
const struct ground *sample_terrain(struct planner *planner, int32_t level, int32_t x, int32_t z,
                                    int32_t columns, int32_t rows);
