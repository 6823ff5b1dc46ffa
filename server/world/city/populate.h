// The steps of city_populate. Each thing belongs to the chunk that holds its middle.
#pragma once

#include "server/world/city/network.h"
#include "server/world/city/planner.h"
#include "server/world/lots/lots.h"

// The coarsest level that lists each kind of thing; further off it would be a few pixels.
enum {
    CLUTTER_LEVEL = 0,                  // benches, bins, steps
    DETAIL_LEVEL = 1,                   // cars, signals, crossings, rounded corners, rails
    PAVED_LEVEL = FIRST_GRID_LEVEL - 1, // ribbons, pads, lamps and all trees
    GREAT_TREE_LEVEL = 3,               // those of avenues and parks
    PARCEL_LEVEL = 4,                   // every parcel is laid out
    AVENUE_LINE_LEVEL = 6,              // the skeleton
    TOWER_LEVEL = 8,
};

// The coarsest level that shows every street. An endless city has too many to send so far out.
static inline int32_t last_street_level(const struct site *site) {
    return site->endless ? PARCEL_LEVEL : PARCEL_LEVEL + 1;
}

enum { MAX_CHUNK_BRIDGES = 128 };

// A town, and the chunk that it is built into.
struct town_works {
    struct planner *planner;
    const struct town *town;
    struct builder *builder;
    const struct street_rules *rules;
    const struct town_greenery *greenery;

    int bridge_count;
    struct bridge_name {
        int32_t column, row, compass;
    } bridges[MAX_CHUNK_BRIDGES];
};

// How far the outer edge of a street or a quay hangs down, to hide the gap above its bed.
static inline int32_t skirt_depth(int32_t level) {
    return BED_GAP + (TICKS_PER_METRE << MIN(level, PAVED_LEVEL));
}

// The part of a street between its crossings, as distances from its start.
struct street_body {
    int32_t from, to;
};

static inline struct street_body street_body(const struct street *street) {
    return (struct street_body){
        CROSSING_LENGTH * junction_has_crossing(&street->ends[0], street->compass),
        street->length -
            CROSSING_LENGTH * junction_has_crossing(&street->ends[1], street->compass + 2)};
}

enum { QUAY_STEP = TICKS(0.25) };     // from the pavements down to a quay
enum { WHARF_WATERS = TICKS(48) };    // how far from a wharf its boats may lie
enum { KERB_CLEARANCE = TICKS(0.6) }; // from the kerb to a lamp
enum { STEPS_WIDTH = TICKS(1.8), LANDING_LENGTH = TICKS(1.5) }; // of a flight down a quay
enum { BAY_LENGTH = TICKS(6), KERB_WIDTH = TICKS(0.25) };

void pave_junction(const struct town_works *works, const struct worksite *site,
                   const struct junction *junction);
void pave_gate(const struct town_works *works, const struct worksite *site,
               const struct junction *junction);
void pave_street(const struct town_works *works, const struct worksite *site,
                 const struct street *street);
struct cross_section street_section(const struct town_works *works, struct stretch stretch,
                                    int32_t level);

// All of the bridge that a stretch is part of, unless the chunk has it already.
void build_street_bridge(struct town_works *works, int axis, int32_t along, int32_t across);

// At the levels of grids.
void lay_far_streets(struct town_works *works);
void lay_roof_rows(const struct parcel *parcel, struct far_look look);

void furnish_junction(const struct town_works *works, const struct worksite *site,
                      const struct junction *junction);
void furnish_street(const struct town_works *works, const struct worksite *site,
                    const struct street *street);

// Of a cell that is USE_QUAY, and one that is USE_WHARF.
void build_quay(const struct town_works *works, const struct worksite *site,
                const struct quarter *quarter, int32_t column, int32_t row);
void build_wharf(const struct town_works *works, const struct parcel *parcel,
                 const struct quarter *quarter, int32_t column, int32_t row);

// With a size and a turn of its own. Nothing stands there if the model is NO_NAME.
void lay_tree(const struct worksite *site, struct plan_point place, int32_t lift, int32_t model,
              struct rng *rng);
void lay_model(const struct worksite *site, struct plan_point place, int32_t lift, int32_t model,
               int compass);
