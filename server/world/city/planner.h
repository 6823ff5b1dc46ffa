// The planner's insides. Sites, blocks and roads are pure functions of their place, so a memo
// simply gives way to the next place that maps to it.
#pragma once

#include "server/world/city/paving.h"
#include "server/world/city/roads.h"

enum { SITE_MEMOS = 32, BLOCK_MEMOS = 64, ROAD_MEMOS = 8 };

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

struct block_memo {
    struct memo_place place;
    struct block block;
};

struct road_memo {
    struct memo_place place;
    struct road road;
};

struct planner {
    struct world world;
    enum vector_path path;
    struct land *land;
    struct ground *terrain;
    struct paving paving;

    struct site_memo sites[SITE_MEMOS][SITE_MEMOS];
    struct block_memo blocks[BLOCK_MEMOS][BLOCK_MEMOS];
    struct road_memo roads[ROAD_MEMOS][ROAD_MEMOS][2];

    struct building buildings[MAX_BUILDINGS];
    struct prop props[MAX_PROPS];
    struct lawn lawns[MAX_LAWNS];
};

// Base heights on a lattice whose corner is a multiple of its cell. They last until the next call.
const struct ground *sample_terrain(struct planner *planner, int32_t level, int32_t x, int32_t z,
                                    int32_t columns, int32_t rows);
