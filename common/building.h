// A building as a chunk lists it. common/shapes/building/ makes its polygons.
//
// Lengths are fine. In its own axes a building stands on the origin with its front to -Z, as a
// model does. Colours are sRGB as 0xrrggbb, and multiply a texture; 0 is unpainted.
#pragma once

#include "common/units.h"

enum {
    MAX_BUILDINGS = 2048, // in a chunk
    MAX_SIDES = 30,
    MAX_TIERS = 4,
    TIER_UNIT_SCALE = UINT8_MAX,
    ROUND_SIDES = 12, // from this many on, the walls count as one curved wall

    LEAST_BUILDING_SIZE = FINE_PER_METRE, // of a footprint
    LEAST_STOREY = 5 * FINE_PER_METRE / 2,
    LEAST_BAY = 2 * FINE_PER_METRE,
    MAX_BUILDING_SIZE = 320 * FINE_PER_METRE,
    MAX_EAVES = 3 * FINE_PER_METRE / 2,
    MAX_STOOP = 2 * FINE_PER_METRE,
    LEAST_PLINTH = FINE_PER_METRE / 2,
    MAX_PLINTH = 64 * FINE_PER_METRE,
    MAX_PANES = 6,
    MAX_MODELLED_STOREYS = 6,
    PITCH_RUN = 16, // a pitch is the rise over this

    BUILDING_SPOTLIGHTS = 3,
    SPOTLIGHT_COLOURS = 8,
};

// Walls, by the way that they mostly face: -Z, +X, +Z and -X.
enum { WALL_FRONT = 1, WALL_RIGHT = 2, WALL_BACK = 4, WALL_LEFT = 8, ALL_WALLS = 15 };

enum ground_floor {
    GROUND_FLOOR_HOME,    // windows, and a front door
    GROUND_FLOOR_SHOPS,   // along the streets
    GROUND_FLOOR_LOBBY,   // glazed all round, with some shops
    GROUND_FLOOR_LOADING, // doors for vehicles
    GROUND_FLOOR_CLOSED,  // no way in
    GROUND_FLOOR_KINDS,
};

enum roof_form {
    ROOF_FLAT,
    ROOF_DOME,  // on a flat one
    ROOF_SPIRE, // to a point. On a polygon, so are all that follow.
    ROOF_GABLE, // with its ridge along the front
    ROOF_FRONT_GABLE,
    ROOF_HIP,
    ROOF_MANSARD,
    ROOF_GAMBREL,
    ROOF_VAULT,
    ROOF_SAWTOOTH,
    ROOF_FORMS,
};

// The numbers of bits.
enum building_feature {
    FEATURE_CHIMNEY,
    FEATURE_DORMERS,
    FEATURE_PORCH,
    FEATURE_VERANDA,
    FEATURE_COLONNADE,
    FEATURE_STILTS,
    FEATURE_BALCONIES,
    FEATURE_CORNICE,
    FEATURE_CROWN,
    FEATURE_SPOTLIGHTS,
    BUILDING_FEATURES,
};

enum facade_trim {
    TRIM_NONE,
    TRIM_CASINGS,
    TRIM_LINTELS,
    TRIM_SHUTTERS,
    TRIM_TIMBERS,
    TRIM_RAFTERS,
    FACADE_TRIMS
};

// What all buildings of one style and facade share. A chunk carries each of its types once.
struct building_type {
    uint32_t trim_paint, masonry_paint;
    uint16_t window, shopfront, door; // materials that show a bay of one storey; air for none
    uint16_t wall, masonry;           // without openings: from afar, and from close by
    uint8_t wall_repeat;              // how far its texture reaches

    // From close by, the lowest storeys have real windows in place of the picture. Their width is
    // a percentage of the bay, and their sill and head of the storey.
    uint8_t modelled_storeys;
    uint8_t window_width, window_sill, window_head;
    uint8_t panes_across, panes_up;
    uint8_t trim; // enum facade_trim

    uint8_t storey, bay; // height, and about how wide
    uint8_t ground_floor;
    uint8_t stoop; // how far that lies above the ground at the door
    uint8_t pitch, eaves;
};

struct tier {
    uint8_t storeys;
    uint8_t scale; // of the footprint, about the origin
};

struct building {
    int32_t x, y, z; // the middle of the footprint, at the height of the ground by the door
    uint16_t yaw;    // a heading
    uint16_t plinth; // how far the walls reach below that

    // The footprint is a rectangle, with a corner cut out if there is a notch: on the side that
    // the signs name. Or it is a simple polygon within the rectangle, clockwise from above.
    uint16_t width, depth;
    int16_t notch_x, notch_z;
    uint8_t corner_count; // 0 for a rectangle
    uint8_t tier_count;
    int16_t corners[MAX_SIDES][2];
    struct tier tiers[MAX_TIERS];
    uint8_t street_walls, party_walls;

    struct building_type type;
    uint32_t wall_paint, roof_paint;
    uint16_t roofing; // a material
    uint16_t features;
    uint8_t roof;
    uint8_t spotlight_yaw; // degrees, below 120; the other two follow at thirds of a turn
    uint8_t spotlight_colour;
};

static inline bool building_has(const struct building *building, enum building_feature feature) {
    return building->features >> feature & 1;
}

// Things can stand on it.
static inline bool building_has_flat_roof(const struct building *building) {
    return building->roof == ROOF_FLAT;
}

// In the walls that face one way.
static inline bool building_has_shops(const struct building *building, unsigned facing) {
    return building->type.ground_floor == GROUND_FLOOR_LOBBY ||
           (building->type.ground_floor == GROUND_FLOOR_SHOPS &&
            (building->street_walls | WALL_FRONT) & facing);
}

// The ground floor's corners in the building's own axes, clockwise from above.
struct footprint {
    int count;
    int32_t corners[MAX_SIDES + 1][2]; // and the first one again
};

struct footprint building_footprint(const struct building *building);

bool footprint_is_convex(const struct footprint *footprint);

// Of the wall from one corner to the next: its WALL_ bit, and how many bays it has.
unsigned footprint_facing(const struct footprint *footprint, int side);
int footprint_bays(const struct footprint *footprint, int side, int32_t bay);

// The door is in the middle of one bay of the foremost wall. Bays count from the left, as one sees
// the wall from outside.
int footprint_door_side(const struct footprint *footprint);

static inline int door_bay_of(int bays) {
    return bays / 2;
}

// The door's X in the building's own axes.
int32_t building_door(const struct building *building);

int32_t building_storeys(const struct building *building);

// Heights above `y`: of a tier's ceiling, of the last one's, and of all that there is.
int32_t building_tier_height(const struct building *building, int tier);
int32_t building_height(const struct building *building);
int32_t building_top(const struct building *building);

// The most that the roof rises above the last ceiling.
int32_t building_roof_rise(const struct building *building);

// The most that anything stands out from the walls, and the radius that holds it all.
enum { BUILDING_OVERHANG = 3 * FINE_PER_METRE };
int32_t building_reach(const struct building *building);

static inline uint32_t spotlight_count(const struct building *building) {
    return building_has(building, FEATURE_SPOTLIGHTS) ? BUILDING_SPOTLIGHTS : 0;
}
