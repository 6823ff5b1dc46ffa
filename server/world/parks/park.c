#include "server/world/parks/park.h"

#include "server/world/parks/parks.h"
#include "server/world/recipe.h"

enum { WAVE_DEPTH = 18 }; // of each of two, as a share
enum { SMALLEST_HALF = TICKS(12), LAWN_EDGE = TICKS(0.5), LAWN_LIFT = -TICKS(0.025) };
enum { TREE_PITCH = TICKS(7), TREE_ROOM = TICKS(1.5), GROVE_BITS = 2 }; // a grove is 4 trees wide
enum { IN_GROVE_PERCENT = 85, LONE_TREE_PERCENT = 14, SHRUB_PERCENT = 45, PLAYTHING_PERCENT = 5 };
enum { HEDGE_INSET = TICKS(0.8), GATE_WIDTH = TICKS(5) };

static int32_t oval_at(const struct park *park, uint16_t heading) {
    int64_t waves = (int64_t)heading_sine((uint16_t)(3 * heading + park->waves[0])) +
                    heading_sine((uint16_t)(2 * heading + park->waves[1]));
    return OVAL - WAVE_DEPTH + (int32_t)(waves * WAVE_DEPTH / SINE_UNIT);
}

struct plan_point park_place(const struct park *park, uint16_t heading, int32_t share) {
    int64_t out = (int64_t)share * oval_at(park, heading), whole = (int64_t)OVAL * OVAL * SINE_UNIT;
    int64_t across = out * park->half[AXIS_X] / OVAL, down = out * park->half[AXIS_Z] / OVAL;
    return (struct plan_point){
        park->middle.x + (int32_t)(across * heading_sine(heading) / (whole / OVAL)),
        park->middle.z - (int32_t)(down * heading_cosine(heading) / (whole / OVAL))};
}

int32_t park_share(const struct park *park, struct plan_point place) {
    struct point way = {(int64_t)(place.x - park->middle.x) * OVAL * OVAL / park->half[AXIS_X], 0,
                        (int64_t)(place.z - park->middle.z) * OVAL * OVAL / park->half[AXIS_Z]};
    return (int32_t)(point_distance((struct point){0}, way) /
                     oval_at(park, heading_towards((struct point){0}, way)));
}

// Trees keep to groves, and mostly outside the walk, so that the middle lies open.
static void plant(const struct park *park, int32_t x, int32_t z) {
    const struct worksite *site = &park->parcel->site;
    struct rng grove = {hash_point(park->rng.state + 1, x >> GROVE_BITS, z >> GROVE_BITS)};
    struct rng rng = {hash_point(park->rng.state, x, z)};
    struct plan_point place = {x * TREE_PITCH, z * TREE_PITCH};
    place.x += rng_between(&rng, 0, TREE_PITCH * 2 / 3);
    place.z += rng_between(&rng, 0, TREE_PITCH * 2 / 3);
    if (!rect_holds(rect_grown(park->parcel->rect, -2 * TREE_ROOM), place.x, place.z) ||
        !rect_holds(site->near, place.x, place.z) || !is_off_the_walks(park, place, TREE_ROOM))
        return;

    bool is_inside = park_share(park, place) < WALK_SHARE;
    int32_t tree = rng_weighted(&grove, &park->planting->trees.models);
    bool in_grove = rng_percent(&grove, park->rules->grove_percent * (is_inside ? 2 : 5) / 3);
    if (rng_percent(&rng, in_grove ? IN_GROVE_PERCENT : LONE_TREE_PERCENT))
        lay_tree(site, place, 0, tree, &rng);
    else if (site->level > DETAIL_LEVEL)
        return;
    else if (rng_percent(&rng, SHRUB_PERCENT))
        lay_model(site, place, 0, rng_weighted(&rng, &park->planting->shrubs.models), (x + z) & 3);
    else if (rng_percent(&rng, PLAYTHING_PERCENT))
        lay_model(site, place, 0, rng_weighted(&rng, &park->rules->playthings), (x + z) & 3);
}

static void plant_all(const struct park *park) {
    struct rect near = rect_overlap(park->parcel->rect, park->parcel->site.near), squares;
    for (int axis = 0; axis < 2; axis++) {
        squares.min[axis] = (int32_t)floor_div(near.min[axis], TREE_PITCH);
        squares.max[axis] = (int32_t)floor_div(near.max[axis], TREE_PITCH) + 1;
    }
    FOR_EACH_IN_RECT(x, z, squares) {
        plant(park, x, z);
    }
}

// It leaves the corners open.
static void lay_hedge(const struct park *park) {
    const struct worksite *site = &park->parcel->site;
    const struct fence *hedge =
        &park->parcel->world->recipe->lots->lots.fences.items[park->rules->hedge];
    struct rect edge = rect_grown(park->parcel->rect, -HEDGE_INSET);
    for (int side = 0; side < SIDES; side++)
        lay_line(site,
                 (struct plan_line){plan_step(start_of(edge, side), side, GATE_WIDTH, 0),
                                    side + RIGHT, length_along(edge, side) - 2 * GATE_WIDTH, 0, 0},
                 (struct ribbon_plan){site->level == 0 ? &hedge->section : &hedge->far_section,
                                      .paint = (uint8_t)MAX(hedge->paint, 0)});
}

void lay_out_park(const struct parcel *parcel) {
    const struct recipe *recipe = parcel->world->recipe;
    const struct worksite *site = &parcel->site;
    struct park park = {
        .parcel = parcel,
        .rules = &recipe->parks->parks,
        .planting = &recipe->lots->lots.plantings[parcel->climate.zone],
        .middle = middle_of(parcel->rect),
        .half = {rect_size(parcel->rect, AXIS_X) / 2, rect_size(parcel->rect, AXIS_Z) / 2},
        .rng = parcel->rng,
    };
    if (site->level <= PAVED_LEVEL)
        lay_rect(site,
                 (struct pad_style){(uint16_t)park.planting->lawn, .depth = LAWN_EDGE,
                                    .flags = park.planting->tufts ? PAD_GRASSY : 0},
                 parcel->rect, LAWN_LIFT);
    if (narrower_half(&park) < SMALLEST_HALF)
        return;

    for (size_t i = 0; i < COUNT_OF(park.waves); i++)
        park.waves[i] = (uint16_t)rng_bits(&park.rng);
    bool has_hedge = rng_percent(&park.rng, park.rules->hedge_percent);
    if (rng_percent(&park.rng, park.rules->pond_percent))
        park.pond_share = pond_share_for(&park);

    if (park.pond_share)
        lay_pond(&park);
    if (site->level <= GREAT_TREE_LEVEL) {
        lay_walks(&park);
        plant_all(&park);
    }
    if (site->level <= DETAIL_LEVEL && has_hedge && park.rules->hedge != NO_NAME)
        lay_hedge(&park);
}
