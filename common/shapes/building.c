// A building's polygons. Everything is drawn between rings: the building's own polygon at some
// radius and height. Windows are laid along walls, each one or more sides long.
#include <assert.h>
#include <math.h>

#include <cglm/vec2.h>
#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/hash.h"
#include "common/shapes.h"

enum { ROOF_TILE_METRES = 8, ROUND_WALL_SIDES = 10, FIRST_WITH_SHOPS = FACADE_BALCONIES };
// Metres, but for the pitch, which is a rise over a run.
static const float LEAST_MARGIN = 0.3f, CORNICE = 0.6f, PARAPET_WIDTH = 0.5f;
static const float EAVES = 0.9f, ROOF_PITCH = 0.4f, CANOPY_HEIGHT = 0.35f, CANOPY_DEPTH = 0.5f;

struct ring {
    float radius, y; // y from the building's ground
};

struct building_shaper {
    const struct building *building;
    enum building_detail detail;
    struct polygon_sink sink;
    float centre[3];
    // Unit vectors to the corners, left to right as seen from outside, and the first one again.
    float spokes[MAX_SIDES + 1][2];
    float along[MAX_SIDES + 1]; // the way round to each corner, at a radius of 1
    int next_bay;
    uint32_t seed;
    struct polygon polygon;
};

static void building_spokes(const struct building *building, float spokes[][2]) {
    assert(building->sides <= MAX_SIDES);
    int degrees = building->yaw;
    for (int i = 0; i < building->sides; i++) {
        float angle = glm_rad((float)(degrees % FULL_TURN));
        spokes[i][0] = sinf(angle);
        spokes[i][1] = -cosf(angle);
        degrees += building->angles[i];
    }
}

static float tier_radius(const struct building *building, int tier) {
    return (float)(building->radius * building->tiers[tier].scale) /
           (TIER_UNIT_SCALE * FINE_PER_METRE);
}

void building_outline(const struct building *building, int tier, float corners[MAX_SIDES][2]) {
    float radius = tier_radius(building, tier);
    building_spokes(building, corners);
    for (int i = 0; i < building->sides; i++) {
        corners[i][0] = (float)building->x / FINE_PER_METRE + radius * corners[i][0];
        corners[i][1] = (float)building->z / FINE_PER_METRE + radius * corners[i][1];
    }
}

// The low bits of its place. Released worlds depend on these exact ones.
uint32_t building_seed(struct key key, const struct building *building) {
    enum { AXIS_BITS = 15, AXIS_MASK = (1 << AXIS_BITS) - 1, SQUARE = 2 * FINE_PER_METRE };
    uint32_t x = ((uint32_t)key_origin_x(key) * FINE_PER_METRE + (uint32_t)building->x) / SQUARE;
    uint32_t z = ((uint32_t)key_origin_z(key) * FINE_PER_METRE + (uint32_t)building->z) / SQUARE;
    return 1U << 2 * AXIS_BITS | (x & AXIS_MASK) << AXIS_BITS | (z & AXIS_MASK);
}

static void measure_footprint(struct building_shaper *shaper) {
    const struct building *building = shaper->building;
    shaper->centre[0] = (float)building->x / FINE_PER_METRE;
    shaper->centre[1] = building->y;
    shaper->centre[2] = (float)building->z / FINE_PER_METRE;

    float clockwise[MAX_SIDES][2];
    building_spokes(building, clockwise);
    shaper->along[0] = 0;
    for (int i = 0; i <= building->sides; i++) {
        float *spoke = shaper->spokes[i];
        glm_vec2_copy(clockwise[(building->sides - i) % building->sides], spoke);
        if (i > 0)
            shaper->along[i] =
                shaper->along[i - 1] + glm_vec2_distance(spoke, shaper->spokes[i - 1]);
    }
}

// The point of a ring that lies `share` of the way along a side.
static struct corner ring_corner(const struct building_shaper *shaper, struct ring ring, int side,
                                 float share, float u, float v) {
    const float *left = shaper->spokes[side], *right = shaper->spokes[side + 1];
    float x = left[0] * (1 - share) + right[0] * share,
          z = left[1] * (1 - share) + right[1] * share;
    return (struct corner){{shaper->centre[0] + ring.radius * x, shaper->centre[1] + ring.y,
                            shaper->centre[2] + ring.radius * z},
                           {u, v}};
}

static void emit(struct building_shaper *shaper, int material, int corner_count) {
    shaper->polygon.material = (enum material)material;
    shaper->polygon.corner_count = corner_count;
    shaper->sink.take(shaper->sink.context, &shaper->polygon);
}

// Turns the polygon to face away from a side as the slope between two rings does, and returns the
// length of that slope.
static float face_slope(struct building_shaper *shaper, int side, struct ring from,
                        struct ring to) {
    const float *left = shaper->spokes[side], *right = shaper->spokes[side + 1];
    float width = shaper->along[side + 1] - shaper->along[side];
    float out_x = (left[1] - right[1]) / width, out_z = (right[0] - left[0]) / width;
    float rise = to.y - from.y;
    float run = (from.radius - to.radius) * (out_x * left[0] + out_z * left[1]);
    float length = sqrtf(rise * rise + run * run);
    if (length > 0)
        glm_vec3_divs((vec3){out_x * rise, run, out_z * rise}, length, shaper->polygon.normal);
    return length;
}

// The surface from one ring to the next, all the way round.
static void band(struct building_shaper *shaper, struct ring from, struct ring to, int material) {
    float tile = material >= MATERIAL_ROOF ? ROOF_TILE_METRES : STOREY_METRES;
    struct corner *corners = shaper->polygon.corners;
    for (int side = 0; side < shaper->building->sides; side++) {
        float slope = face_slope(shaper, side, from, to) / tile;
        float half = (shaper->along[side + 1] - shaper->along[side]) / 2 / tile;
        if (slope <= 0)
            continue;
        corners[0] = ring_corner(shaper, from, side, 0, -half * from.radius, 0);
        corners[1] = ring_corner(shaper, from, side, 1, half * from.radius, 0);
        corners[2] = ring_corner(shaper, to, side, 1, half * to.radius, -slope);
        corners[3] = ring_corner(shaper, to, side, 0, -half * to.radius, -slope);
        emit(shaper, material, to.radius > 0 ? 4 : 3);
    }
}

// A moulding in the wall's own stone, through rings given from below and outside.
static void moulding(struct building_shaper *shaper, const struct ring *profile, size_t count) {
    for (size_t i = 0; i + 1 < count; i++)
        band(shaper, profile[i], profile[i + 1], MATERIAL_WALL + shaper->building->facade);
}

// A level cap, with its texture square to the first side.
static void cap(struct building_shaper *shaper, struct ring ring, enum roof roof) {
    vec2 across;
    glm_vec2_sub(shaper->spokes[1], shaper->spokes[0], across);
    glm_vec2_scale_as(across, ring.radius / ROOF_TILE_METRES, across);
    for (int side = 0; side < shaper->building->sides; side++) {
        float *spoke = shaper->spokes[side];
        shaper->polygon.corners[side] = ring_corner(
            shaper, ring, side, 0, glm_vec2_dot(across, spoke), glm_vec2_cross(across, spoke));
    }
    glm_vec3_copy((vec3){0, 1, 0}, shaper->polygon.normal);
    emit(shaper, MATERIAL_ROOF + (int)roof, shaper->building->sides);
}

// Sides that share one row of windows, on one tier.
struct window_wall {
    int first_side, end_side;
    float radius;
    float origin;  // metres round the tier at which the windows start
    int first_bay; // u there
};

// The part of a wall between two distances round the tier and two storeys, folded at the corners.
static void panel(struct building_shaper *shaper, const struct window_wall *wall, float from,
                  float to, int bottom, int top, int material) {
    struct ring low = {wall->radius, (float)(bottom * STOREY_METRES)};
    struct ring high = {wall->radius, (float)(top * STOREY_METRES)};
    struct corner *corners = shaper->polygon.corners;
    for (int side = wall->first_side; side < wall->end_side && bottom < top; side++) {
        float start = shaper->along[side] * wall->radius;
        float end = shaper->along[side + 1] * wall->radius;
        float edges[2] = {MAX(from, start), MIN(to, end)};
        if (edges[0] >= edges[1])
            continue;
        for (int i = 0; i < 2; i++) {
            float share = (edges[i] - start) / (end - start);
            float u = (float)wall->first_bay + (edges[i] - wall->origin) / BAY_METRES;
            corners[i] = ring_corner(shaper, low, side, share, u, (float)-bottom);
            corners[3 - i] = ring_corner(shaper, high, side, share, u, (float)-top);
        }
        face_slope(shaper, side, low, high);
        emit(shaper, material, 4);
    }
}

// A home has one front door, and other buildings one in the middle of every wall. Beside it a
// tower has its lobby, and masonry has a row of different shops, two bays to each.
static int ground_floor_material(const struct building_shaper *shaper,
                                 const struct window_wall *wall, int bay, int bays) {
    int facade = shaper->building->facade, from_door = bay - bays / 2;
    bool home = roof_is_pitched(shaper->building->roof);
    if (from_door == 0 && (!home || wall->first_bay == 0))
        return MATERIAL_DOOR + facade;
    if (home)
        return MATERIAL_WINDOW + facade;
    if (facade < FIRST_WITH_SHOPS)
        return MATERIAL_SHOPFRONT + facade;

    int shop = (from_door + (from_door < 0 ? -1 : 1)) / 2;
    struct rng rng = {hash_point(shaper->seed, wall->first_bay, shop)};
    return MATERIAL_SHOPFRONT + rng_between(&rng, FIRST_WITH_SHOPS, FACADE_COUNT - 1);
}

static void build_ground_floor(struct building_shaper *shaper, const struct window_wall *wall,
                               int bays) {
    for (int first = 0, end = 1; end <= bays; end++) {
        int material = ground_floor_material(shaper, wall, first, bays);
        if (end < bays && ground_floor_material(shaper, wall, end, bays) == material)
            continue;
        panel(shaper, wall, wall->origin + (float)(first * BAY_METRES),
              wall->origin + (float)(end * BAY_METRES), 0, 1, material);
        first = end;
    }
}

// As many whole bays as fit go in the middle, and the margins take up the rest.
static void build_wall(struct building_shaper *shaper, struct window_wall wall, int bottom,
                       int top) {
    float start = shaper->along[wall.first_side] * wall.radius;
    float end = shaper->along[wall.end_side] * wall.radius;
    int bays = (int)((end - start - 2 * LEAST_MARGIN) / BAY_METRES);
    float left = (start + end - (float)(bays * BAY_METRES)) / 2;
    float right = left + (float)(bays * BAY_METRES);
    wall.origin = left;
    wall.first_bay = shaper->next_bay;
    shaper->next_bay += bays;

    int window = MATERIAL_WINDOW + shaper->building->facade,
        plain = MATERIAL_WALL + shaper->building->facade;
    if (bays == 0 || shaper->detail == BUILDING_PLAIN) {
        panel(shaper, &wall, start, end, bottom, top, bays ? window : plain);
        return;
    }

    panel(shaper, &wall, start, left, bottom, top, plain);
    panel(shaper, &wall, right, end, bottom, top, plain);
    if (bottom == 0 && top > 0)
        build_ground_floor(shaper, &wall, bays);
    panel(shaper, &wall, left, right, MAX(bottom, 1), top, window);
}

static void build_walls(struct building_shaper *shaper, float radius, int bottom, int top) {
    // The sides of a round tower are narrower than a bay, so its windows curve across them.
    int sides = shaper->building->sides, step = sides == MAX_SIDES ? ROUND_WALL_SIDES : 1;
    shaper->next_bay = 0;
    for (int side = 0; side < sides; side += step) {
        struct window_wall wall = {.first_side = side, .end_side = side + step, .radius = radius};
        build_wall(shaper, wall, bottom, top);
    }
}

static void build_flat_roof(struct building_shaper *shaper, struct ring top, enum roof roof) {
    if (shaper->detail == BUILDING_PLAIN) {
        cap(shaper, top, roof);
        return;
    }

    bool masonry = shaper->building->facade >= FACADE_LIMESTONE;
    float outer = top.radius + (masonry ? CORNICE : 0);
    float inner = MAX(top.radius - PARAPET_WIDTH, top.radius / 2);
    struct ring parapet[] = {
        top, {outer, top.y}, {outer, top.y + 1}, {inner, top.y + 1}, {inner, top.y}};
    moulding(shaper, parapet, COUNT_OF(parapet));
    cap(shaper, (struct ring){inner, top.y}, roof);
}

// Slopes up from the eaves to a point, less steeply on a wide building.
static void build_pitched_roof(struct building_shaper *shaper, struct ring top) {
    struct ring eaves = {top.radius + EAVES, top.y};
    struct ring peak = {0, top.y + MIN(eaves.radius * ROOF_PITCH, BUILDING_RIDGE_METRES)};
    if (shaper->detail == BUILDING_FULL)
        moulding(shaper, (struct ring[]){top, eaves}, 2);
    band(shaper, eaves, peak, MATERIAL_ROOF + shaper->building->roof);
}

// The ledge over the shopfronts.
static void build_canopy(struct building_shaper *shaper, float radius) {
    const float top = STOREY_METRES, bottom = top - CANOPY_HEIGHT, outer = radius + CANOPY_DEPTH;
    struct ring ledge[] = {{radius, bottom}, {outer, bottom}, {outer, top}, {radius, top}};
    moulding(shaper, ledge, COUNT_OF(ledge));
}

void shape_building(struct key key, const struct building *building, enum building_detail detail,
                    struct polygon_sink sink) {
    struct building_shaper shaper = {.building = building, .detail = detail, .sink = sink};
    shaper.polygon.instance = building_id(key, building);
    shaper.seed = building_seed(key, building);
    measure_footprint(&shaper);

    bool home = roof_is_pitched(building->roof);
    int bottom = 0;
    for (int tier = 0; tier < building->tier_count; tier++) {
        int top = bottom + building->tiers[tier].storeys;
        struct ring rim = {tier_radius(building, tier), (float)(top * STOREY_METRES)};
        build_walls(&shaper, rim.radius, bottom, top);
        if (detail == BUILDING_FULL && bottom == 0 && top > 1 && !home)
            build_canopy(&shaper, rim.radius);
        if (!home)
            build_flat_roof(&shaper, rim, (enum roof)building->roof);
        else if (tier + 1 < building->tier_count)
            build_flat_roof(&shaper, rim, ROOF_GRAVEL);
        else
            build_pitched_roof(&shaper, rim);
        bottom = top;
    }
}
