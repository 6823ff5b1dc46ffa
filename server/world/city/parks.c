// The plain layouts of a park and of a landmark's square: two walks that cross between four lawns.
#include "server/world/city/populate.h"

enum { WALK_WIDTH = TICKS(4), SQUARE_WALK_WIDTH = TICKS(20), LAWN_EDGE = TICKS(0.5) };
enum { TREE_PITCH = TICKS(12), TREE_MARGIN = TICKS(3), GROVE_BITS = 2 }; // a grove is 4 trees wide
enum { GROVE_PERCENT = 45, TREE_IN_GROVE_PERCENT = 80, LONE_TREE_PERCENT = 10 };
enum { BENCH_PITCH = TICKS(18), BENCH_SETBACK = TICKS(0.5) };

static void plant_lawn(const struct town_works *works, const struct parcel *parcel,
                       struct rect lawn) {
    struct rect inner = rect_grown(lawn, -TREE_MARGIN);
    struct rect near = rect_overlap(inner, rect_grown(parcel->site.near, TREE_PITCH)), squares;
    for (int axis = 0; axis < 2; axis++) {
        squares.min[axis] = near.min[axis] / TREE_PITCH;
        squares.max[axis] = near.max[axis] / TREE_PITCH + 1;
    }

    FOR_EACH_IN_RECT(x, z, squares) {
        struct rng grove = {hash_point(parcel->rng.state + 1, x >> GROVE_BITS, z >> GROVE_BITS)};
        struct rng rng = {hash_point(parcel->rng.state, x, z)};
        int32_t model = rng_weighted(&grove, &works->greenery->trees);
        int32_t percent =
            rng_percent(&grove, GROVE_PERCENT) ? TREE_IN_GROVE_PERCENT : LONE_TREE_PERCENT;
        struct plan_point place = {x * TREE_PITCH, z * TREE_PITCH};
        place.x += rng_between(&rng, 0, TREE_PITCH * 2 / 3);
        place.z += rng_between(&rng, 0, TREE_PITCH * 2 / 3);
        if (rng_percent(&rng, percent) && rect_holds(inner, place.x, place.z))
            lay_tree(&parcel->site, place, 0, model, &rng);
    }
}

static void place_benches(const struct town_works *works, const struct parcel *parcel,
                          struct plan_point middle, int32_t walk) {
    for (int compass = 0; compass < 4; compass++) {
        int32_t reach = rect_size(parcel->rect, compass_axis(compass)) / 2;
        for (int32_t ahead = BENCH_PITCH; ahead < reach - TREE_MARGIN; ahead += BENCH_PITCH)
            lay_model(&parcel->site, plan_step(middle, compass, walk / 2 - BENCH_SETBACK, ahead), 0,
                      works->rules->bench, compass + 3);
    }
}

static void lay_out_lawns(const struct town_works *works, const struct parcel *parcel, int32_t walk,
                          int32_t material) {
    const struct worksite *site = &parcel->site;
    struct rect rect = parcel->rect;
    struct plan_point middle = {rect_middle(rect, AXIS_X), rect_middle(rect, AXIS_Z)};
    walk = MIN(walk, MIN(rect_size(rect, AXIS_X), rect_size(rect, AXIS_Z)));
    const int32_t across[] = {rect.min[0], middle.x - walk / 2, middle.x + walk / 2, rect.max[0]};
    const int32_t down[] = {rect.min[1], middle.z - walk / 2, middle.z + walk / 2, rect.max[1]};

    FOR_EACH_IN_RECT(x, z, ((struct rect){{0, 0}, {3, 3}})) {
        struct rect part = {{across[x], down[z]}, {across[x + 1], down[z + 1]}};
        bool is_lawn = x != 1 && z != 1;
        struct pad_style style = {(uint16_t)(is_lawn ? works->greenery->lawn : material),
                                  .depth = LAWN_EDGE,
                                  .flags = is_lawn && works->greenery->tufts ? PAD_GRASSY : 0};
        if (site->level <= PAVED_LEVEL)
            lay_rect(site, style, part, 0);
        if (is_lawn && site->level <= GREAT_TREE_LEVEL)
            plant_lawn(works, parcel, part);
    }

    if (site->level <= CLUTTER_LEVEL)
        place_benches(works, parcel, middle, walk);
}

void lay_out_park(const struct town_works *works, const struct parcel *parcel) {
    lay_out_lawns(works, parcel, WALK_WIDTH, works->rules->materials.path);
}

void lay_out_landmark(const struct town_works *works, const struct parcel *parcel) {
    lay_out_lawns(works, parcel, SQUARE_WALK_WIDTH, works->rules->materials.promenade);
    struct plan_point middle = {rect_middle(parcel->rect, AXIS_X),
                                rect_middle(parcel->rect, AXIS_Z)};
    if (parcel->site.level <= PAVED_LEVEL)
        lay_model(&parcel->site, middle, 0, works->rules->fountain, NORTH);
}
