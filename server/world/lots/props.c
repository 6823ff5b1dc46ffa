// Choosing props, and finding room for them.
#include "server/world/lots/place.h"
#include "server/world/recipe.h"

enum {
    PLACE_AREA = TICKS(5) * TICKS(5),
    SCALE_STEP = PROP_UNIT_SCALE / 8, // few sizes, turns and places look varied, and cost few bytes
    PLACE_STEP = TICKS(0.25),
    PLANT_TURNS = 8,
    HEADROOM = TICKS(4), // what is taller than this, and a plant, has a crown above its foot
    TRUNK_ROOM = TICKS(1.25),
    ROOT_DEPTH = TICKS(0.06),
    SLENDERNESS = 3, // a tree so many times as tall as it reaches has boughs too low for a footpath
    TRIES = 3,
};

bool draw_prop(struct plot *plot, const struct prop_choice *choice, struct drawn_prop *prop) {
    if (!plot_rolls(plot, choice->percent) || !choice->models.count)
        return false;

    int32_t number = rng_weighted(&plot->rng, &choice->models);
    int32_t scale = rng_in_range(&plot->rng, choice->scale_percent) * PROP_UNIT_SCALE / 100;
    scale = scale / SCALE_STEP * SCALE_STEP;
    int32_t paints = choice->paints.count;
    int32_t paint = rng_between(&plot->rng, 0, (paints ? paints : PAINT_COLOURS) - 1);

    const struct model_info *model =
        &plot->estate->parcel->world->recipe->catalogue->models[number];
    int32_t ticks = scale * TICKS_PER_FINE;
    *prop = (struct drawn_prop){
        .plan = {.model = (uint16_t)number,
                 .scale = (uint8_t)scale,
                 .paint = (uint8_t)(paints ? choice->paints.items[paint] : paint)},
        .half_width = MAX(-model->min[0], model->max[0]) * ticks / PROP_UNIT_SCALE,
        .half_length = MAX(-model->min[2], model->max[2]) * ticks / PROP_UNIT_SCALE,
        .height = model->max[1] * ticks / PROP_UNIT_SCALE,
    };
    return true;
}

static int32_t reach_of(const struct drawn_prop *prop) {
    return MAX(prop->half_width, prop->half_length);
}

static bool prop_shows(const struct plot *plot, const struct drawn_prop *prop) {
    return plot_shows(plot, MAX(2 * reach_of(prop), prop->height));
}

// What is long and low leans with the ground. What is not stays upright, with its foot dug in.
void list_prop(const struct plot *plot, struct drawn_prop prop, struct plan_point at, int facing) {
    const struct worksite *site = &plot->estate->parcel->site;
    if (!prop_shows(plot, &prop))
        return;

    prop.plan.heading = (uint16_t)(prop.plan.heading + compass_heading(facing));
    if (prop.height < 2 * reach_of(&prop) && prop.height < HEADROOM &&
        reach_of(&prop) > TRUNK_ROOM) {
        lay_vehicle(site, at, prop.plan);
        return;
    }
    prop.plan.at.y -= ROOT_DEPTH;
    lay_prop(site, at, prop.plan);
}

void float_prop(const struct plot *plot, struct drawn_prop prop, struct plan_point at, int facing) {
    const struct worksite *site = &plot->estate->parcel->site;
    prop.plan.heading = compass_heading(facing);
    prop.plan.at.y -= frame_to_world(site->frame, at).y;
    if (prop_shows(plot, &prop))
        lay_prop(site, at, prop.plan);
}

static struct rect foot_of(const struct drawn_prop *prop, struct plan_point at, int facing) {
    bool turned = compass_axis(facing) == AXIS_X;
    int32_t x = turned ? prop->half_length : prop->half_width;
    int32_t z = turned ? prop->half_width : prop->half_length;
    return (struct rect){{at.x - x, at.z - z}, {at.x + x, at.z + z}};
}

bool stand_prop(struct plot *plot, const struct prop_choice *choice, struct rect bay, int facing) {
    struct drawn_prop prop;
    if (!draw_prop(plot, choice, &prop) || 2 * prop.half_width > length_along(bay, facing) ||
        2 * prop.half_length > depth_from(bay, facing))
        return false;

    struct rect foot = foot_of(&prop, middle_of(bay), facing);
    for (int i = 0; i < plot->claim_count; i++)
        if (plot->claims[i].tall && rects_meet(plot->claims[i].rect, foot))
            return false;
    plot_claim(plot, foot, true);
    list_prop(plot, prop, middle_of(bay), facing);
    return true;
}

static int32_t places_in(struct plot *plot, struct rect area, int32_t percent) {
    int64_t hundredths =
        (int64_t)depth_from(area, NORTH) * depth_from(area, EAST) * percent / PLACE_AREA;
    return (int32_t)((hundredths + rng_between(&plot->rng, 0, 99)) / 100);
}

static struct plan_point anywhere_in(struct plot *plot, struct rect area) {
    int32_t x = rng_between(&plot->rng, 0, (rect_size(area, AXIS_X) - 1) / PLACE_STEP);
    int32_t z = rng_between(&plot->rng, 0, (rect_size(area, AXIS_Z) - 1) / PLACE_STEP);
    return (struct plan_point){area.min[0] + x * PLACE_STEP, area.min[1] + z * PLACE_STEP};
}

static void find_room(struct plot *plot, struct drawn_prop prop, struct rect area, bool plant) {
    bool crowned = plant && prop.height > HEADROOM;
    int32_t reach = reach_of(&prop), room = crowned ? MAX(reach * 3 / 5, TRUNK_ROOM) : reach;
    area = rect_grown(area, -room);
    if (crowned && prop.height > SLENDERNESS * reach)
        area = rect_overlap(area, rect_grown(plot->estate->parcel->rect, -reach));
    for (int i = 0; i < TRIES && !rect_is_empty(area); i++) {
        struct plan_point at = anywhere_in(plot, area);
        int turn = rng_between(&plot->rng, 0, PLANT_TURNS - 1);
        struct rect foot = plant ? rect_around(at.x, at.z, room) : foot_of(&prop, at, turn);
        if (!plot_has_room(plot, foot, plant ? rect_around(at.x, at.z, reach) : foot))
            continue;

        plot_claim(plot, foot, !plant);
        if (plant) {
            prop.plan.heading = (uint16_t)(turn * HEADING_TURN / PLANT_TURNS);
            prop.plan.paint = 0;
        }
        list_prop(plot, prop, at, plant ? NORTH : turn);
        return;
    }
}

static void scatter(struct plot *plot, const struct prop_choice *choice, struct rect area,
                    int32_t percent, bool plant) {
    struct prop_choice certain = *choice;
    certain.percent = 100;
    int32_t count = places_in(plot, area, percent * choice->percent / 100);
    struct drawn_prop prop;
    for (int32_t i = 0; i < MIN(count, MAX_CLAIMS) && draw_prop(plot, &certain, &prop); i++)
        find_room(plot, prop, area, plant);
}

void scatter_props(struct plot *plot, const struct prop_choice *choice, struct rect area,
                   int32_t percent) {
    scatter(plot, choice, area, percent, false);
}

void scatter_trees(struct plot *plot, struct rect area, int32_t percent) {
    percent = percent * plot->layout->tree_percent / 100;
    scatter(plot, &plot->estate->planting->trees, area, percent, true);
}

void scatter_shrubs(struct plot *plot, struct rect area, int32_t percent) {
    scatter(plot, &plot->estate->planting->shrubs, area, percent, true);
}
