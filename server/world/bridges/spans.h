// A bridge while it is being built. Places on it are ticks along its deck.
#pragma once

#include "common/recipe/values.h"
#include "server/world/bridge.h"
#include "server/world/sections.h"

// bridges_recipe.c says what each means.
struct bridges_recipe {
    struct bridge_keys {
        int32_t concrete, masonry, dressing, steel, surface, bulbs, lamp;
        int32_t masonry_percent, span_metres, suspension_metres;
        RECIPE_LIST(int32_t) paints;
    } bridges;
};

enum { PARAPET_WIDTH = TICKS(0.5), PARAPET_HEIGHT = TICKS(1.25), SLAB_DEPTH = TICKS(0.6) };
enum { GIRDER_DEPTH = TICKS(1.7), FOOTING = TICKS(3) }; // a pier goes so far into the ground
enum { LAST_ORNAMENT_LEVEL = 2, LAST_PIER_LEVEL = 4 };

struct bridge {
    struct builder *builder;
    const struct bridge_plan *plan;
    const struct bridge_keys *keys;
    int32_t level;
    int32_t edge; // from the middle to the outside of the parapets
    uint8_t paint;
    int32_t length, along[MAX_BRIDGE_POINTS];
};

struct bridge_part {
    int32_t from, to;
};

// The surface at a place, and the height of the land under it.
struct waypoint deck_at(const struct bridge *bridge, int32_t along);
int32_t land_at(const struct bridge *bridge, int32_t along);

// The height of the surface's lower edge, which what stands under it must not pass.
static inline int64_t deck_height(const struct bridge *bridge, int32_t along) {
    struct waypoint deck = deck_at(bridge, along);
    return deck.at.y - abs(deck.bank) * bridge->edge / SLOPE_UNIT;
}

static inline int64_t surface_height(const struct bridge *bridge, int32_t along, int32_t right) {
    struct waypoint deck = deck_at(bridge, along);
    return deck.at.y + right * deck.bank / SLOPE_UNIT;
}

// A size, or as much more as still shows at the chunk's level.
static inline int32_t visible_size(const struct bridge *bridge, int32_t size) {
    return MAX(size, (TICKS_PER_METRE << bridge->level) / 8);
}

// An upright box that stands to the right of a place, between two heights.
struct bridge_block {
    int32_t along, right, width, length, material;
    int64_t bottom, top;
    bool is_painted;
};

void build_block_at(const struct bridge *bridge, struct bridge_block block);

// Each carries a part of the deck, and stands on its own piers at both ends.
void build_girders(const struct bridge *bridge, struct bridge_part part);
void build_arcade(const struct bridge *bridge, struct bridge_part part);
void build_bowstring(const struct bridge *bridge, struct bridge_part part);
void build_suspension(const struct bridge *bridge, struct bridge_part part);
