// What stands on streets: parked cars, trees, lamps, furniture and signals.
#include "server/world/city/populate.h"

enum { TREE_CLEARANCE = TICKS(1) }; // behind the kerb
enum { USUAL_GAP = TICKS(11) };     // between lamps and furniture, on a street with no trees
enum { CAR_SLACK = TICKS(0.25), BUMPER_ROOM = TICKS(0.6), MIRROR_ROOM = TICKS(0.05) };
enum { TREE_SCALE_STEP = PROP_UNIT_SCALE / 8, TREE_SIZES = 4, TREE_TURNS = 8 };

// Few sizes and turns: they look varied enough, and cost few bytes.
void lay_tree(const struct worksite *site, struct plan_point place, int32_t lift, int32_t model,
              struct rng *rng) {
    struct prop_plan tree = {.at.y = lift, .model = (uint16_t)model};
    tree.scale =
        (uint8_t)(PROP_UNIT_SCALE + TREE_SCALE_STEP * rng_between(rng, -1, TREE_SIZES - 2));
    tree.heading = (uint16_t)(HEADING_TURN / TREE_TURNS * rng_between(rng, 0, TREE_TURNS - 1));
    if (model != NO_NAME)
        lay_prop(site, place, tree);
}

void lay_model(const struct worksite *site, struct plan_point place, int32_t lift, int32_t model,
               int compass) {
    if (model != NO_NAME)
        lay_prop(site, place,
                 (struct prop_plan){
                     .at.y = lift, .heading = compass_heading(compass), .model = (uint16_t)model});
}

// One side of a street. Traffic on side 1 leaves the street's start.
struct street_side {
    const struct town_works *works;
    const struct worksite *site;
    const struct street *street;
    struct street_body body;
    int side;
};

static struct plan_point place_on(const struct street_side *side, int32_t out, int32_t ahead) {
    return plan_step(side->street->start, side->street->compass, side->side * out, ahead);
}

static struct rng side_rng(const struct street_side *side, int stream) {
    const int32_t *index = side->street->ends[0].index;
    return grid_rng(&side->works->town->site.grid, stream,
                    4 * index[AXIS_X] + side->street->compass + side->side, index[AXIS_Z]);
}

static const struct model_info *model_of(const struct street_side *side, int32_t model) {
    return &side->works->planner->world.recipe->catalogue->models[model];
}

// A long vehicle takes several bays, and a wide one mounts the kerb rather than narrow the lane.
static void park_cars(const struct street_side *side) {
    const struct street_type *type = side->street->stretch.type;
    struct rng rng = side_rng(side, RANDOM_PARKING);
    for (int32_t ahead = side->body.from, taken; ahead < side->body.to; ahead += taken) {
        taken = BAY_LENGTH;
        int32_t model = rng_weighted(&rng, &side->works->rules->parked);
        if (!rng_percent(&rng, type->parked_percent) || model == NO_NAME)
            continue;

        const struct model_info *info = model_of(side, model);
        int32_t length = 2 * MAX(-info->min[2], info->max[2]) * TICKS_PER_FINE + BUMPER_ROOM;
        int32_t bays = (length + BAY_LENGTH - 1) / BAY_LENGTH;
        if (ahead + bays * BAY_LENGTH > side->body.to)
            continue;

        taken = bays * BAY_LENGTH;
        int32_t out = street_lanes_reach(type) +
                      MAX(type->strip_metres / 2, MIRROR_ROOM - info->min[0] * TICKS_PER_FINE);
        int32_t slack = CAR_SLACK * rng_between(&rng, -1, 1);
        struct prop_plan car = {.at.y = -KERB_HEIGHT,
                                .model = (uint16_t)model,
                                .heading = compass_heading(side->street->compass + 1 - side->side)};
        car.paint = (uint8_t)rng_between(&rng, 0, PAINT_COLOURS - 1);
        lay_vehicle(side->site, place_on(side, out, ahead + taken / 2 + slack), car);
    }
}

static int32_t gap_count(const struct street_side *side) {
    int32_t spacing = side->street->stretch.type->tree_metres;
    return MAX((side->body.to - side->body.from) / (spacing ? spacing : USUAL_GAP), 1);
}

// A street keeps to one kind of tree from one avenue to the next.
static void plant_trees(const struct street_side *side, int32_t out) {
    const struct junction *start = &side->street->ends[0];
    const struct street_grid *grid = &side->works->town->site.grid;
    int axis = compass_axis(side->street->compass);
    struct rng rng = grid_rng(grid, RANDOM_SPECIES, 2 * start->index[!axis] + axis,
                              grid_quarter_of(grid, axis, start->index[axis]));
    int32_t model = rng_weighted(&rng, &side->works->greenery->street_trees),
            count = gap_count(side);

    rng = side_rng(side, RANDOM_TREES);
    for (int32_t i = 0; i < count; i++) {
        int32_t ahead = between(side->body.from, side->body.to, 2 * i + 1, 2 * count);
        lay_tree(side->site, place_on(side, out, ahead), 0, model, &rng);
    }
}

// Between the trees, facing the carriageway. The lamps of the two sides take turns.
static void place_lamps_and_furniture(const struct street_side *side) {
    const struct street_type *type = side->street->stretch.type;
    struct rng rng = side_rng(side, RANDOM_FURNITURE);
    int32_t count = gap_count(side), length = side->body.to - side->body.from;
    int32_t lamp_every =
        MAX((int32_t)round_div((int64_t)type->lamp_metres * count, MAX(length, 1)), 1);
    int32_t kerb = stretch_kerb(side->street->stretch);
    int facing = side->street->compass + 2 + side->side;

    for (int32_t i = 1; i < count; i++) {
        int32_t ahead = between(side->body.from, side->body.to, i, count);
        int32_t model = rng_weighted(&rng, &type->furniture);
        bool furnished = rng_percent(&rng, type->furniture_percent) && model != NO_NAME;
        if (((side->side > 0 ? i : count - i) - 1) % lamp_every == 0) {
            lay_model(side->site, place_on(side, kerb + KERB_CLEARANCE, ahead), 0, type->lamp,
                      facing);
        } else if (furnished && side->site->level <= CLUTTER_LEVEL) {
            int32_t out = kerb + KERB_CLEARANCE - model_of(side, model)->min[2] * TICKS_PER_FINE;
            lay_model(side->site, place_on(side, out, ahead), 0, model, facing);
        }
    }
}

void furnish_street(const struct town_works *works, const struct worksite *site,
                    const struct street *street) {
    struct stretch stretch = street->stretch;
    struct street_side side = {works, site, street, .body = street_body(street)};
    if (side.body.to - side.body.from < BAY_LENGTH)
        return;

    bool has_trees = stretch.type->tree_metres > 0;
    for (side.side = -1; side.side <= 1; side.side += 2) {
        if (has_trees)
            plant_trees(&side, stretch_kerb(stretch) + TREE_CLEARANCE);
        if (has_trees && side.side > 0 && stretch.type->median_metres >= 2 * TREE_CLEARANCE)
            plant_trees(&side, 0);
        if (site->level <= PAVED_LEVEL)
            place_lamps_and_furniture(&side);
        if (site->level <= DETAIL_LEVEL && stretch_has_bays(stretch))
            park_cars(&side);
    }
}

// One for each arm, on the right of the traffic that comes in by it. One axis has the way.
void furnish_junction(const struct town_works *works, const struct worksite *site,
                      const struct junction *junction) {
    static const uint8_t open_lights[] = {SIGNAL_GREEN, SIGNAL_GREEN, SIGNAL_GREEN, SIGNAL_AMBER};
    if (!junction->has_signals || site->level > DETAIL_LEVEL || works->rules->signal == NO_NAME)
        return;

    struct rng rng =
        grid_rng(&works->town->site.grid, RANDOM_SIGNALS, junction->index[0], junction->index[1]);
    int open_axis = rng_between(&rng, AXIS_X, AXIS_Z);
    uint8_t open = open_lights[rng_between(&rng, 0, COUNT_OF(open_lights) - 1)];
    for (int compass = 0; compass < 4; compass++) {
        const struct street_type *type = junction->arms[compass].type;
        if (!type)
            continue;

        int axis = compass_axis(compass);
        struct plan_point place =
            plan_step(junction->at, compass, -street_lanes_reach(type) - KERB_CLEARANCE,
                      junction->reach[axis] + KERB_WIDTH);
        lay_prop(site, place,
                 (struct prop_plan){.heading = compass_heading(compass),
                                    .model = (uint16_t)works->rules->signal,
                                    .paint = axis == open_axis ? open : SIGNAL_RED});
    }
}
