// A landmark is a few buildings that overlap, on a paved square.
#include "server/world/buildings/design.h"
#include "server/world/city/parcels.h"
#include "server/world/lots/plot.h"
#include "server/world/parks/parks.h"
#include "server/world/parks/parks_recipe.h"
#include "server/world/recipe.h"

enum { WHOLE = 256, LARGEST = WHOLE * 5 / 4 }; // of its designed size
enum { MARGIN = TICKS(2.5), BENT_MARGIN = TICKS(6), LAMP_INSET = TICKS(1), SQUARE_EDGE = TICKS(1) };

static int32_t weight_in(const struct landmark_design *design, enum climate_zone zone) {
    for (int32_t i = 0; i < design->climates.count; i++)
        if (design->climates.items[i].number == (int32_t)zone)
            return design->climates.items[i].weight;
    return 0;
}

// NULL if none suits the climate.
static const struct landmark_design *design_for(const struct parcel *parcel) {
    const struct parks_recipe *recipe = parcel->world->recipe->parks;
    const struct landmark_design *chosen = NULL;
    struct rng rng = parcel->rng;
    for (int32_t i = 0, total = 0; i < recipe->landmarks.count; i++) {
        int32_t weight = weight_in(&recipe->landmarks.items[i], parcel->climate.zone);
        if (weight && rng_between(&rng, 0, (total += weight) - 1) < weight)
            chosen = &recipe->landmarks.items[i];
    }
    return chosen;
}

static int32_t scale_to_fit(const struct landmark_design *design, const struct parcel *parcel,
                            int front) {
    struct rect room =
        rect_grown(parcel->rect, frame_is_bent(parcel->site.frame) ? -BENT_MARGIN : -MARGIN);
    const int32_t lengths[2] = {length_along(room, front), depth_from(room, front)};

    int32_t scale = LARGEST;
    for (int32_t i = 0; i < 2 * design->parts.count; i++) {
        const struct landmark_part *part = &design->parts.items[i / 2];
        int axis = i % 2;
        int32_t span =
            2 * abs(part->at_metres[axis]) + part->size_metres[(axis + part->quarter_turns) % 2];
        scale = MIN(scale, lengths[axis] * WHOLE / span);
    }
    return scale;
}

// Where the whole stands. Its parts keep square to each other, whatever the plan's bend.
struct landmark_stance {
    struct point middle;
    uint16_t heading;
    int32_t scale, plinth;
};

static void build_part(const struct parcel *parcel, const struct landmark_stance *stance,
                       const struct landmark_part *part, int side) {
    struct building_order order = {
        .style = part->style,
        .width = part->size_metres[0] * stance->scale / WHOLE / TICKS_PER_FINE,
        .depth = part->size_metres[1] * stance->scale / WHOLE / TICKS_PER_FINE,
        .storeys = part->storeys,
        .plinth = stance->plinth / TICKS_PER_FINE,
        .palette = parcel->palette,
        .snow = parcel->climate.zone == CLIMATE_SNOWY,
    };
    struct rng same_look = parcel->rng;
    struct building building = building_design(parcel->world, &order, &same_look);
    building.yaw = (uint16_t)(stance->heading + side * part->quarter_turns * HEADING_QUARTER);
    build_building(parcel->site.builder,
                   point_moved(stance->middle, stance->heading,
                               -part->at_metres[1] * stance->scale / WHOLE,
                               side * part->at_metres[0] * stance->scale / WHOLE),
                   building);
}

static void build_parts(const struct parcel *parcel, const struct landmark_design *design) {
    const struct plan_frame *frame = parcel->site.frame;
    int front = parcel_main_side(parcel);
    struct plan_point middle = middle_of(parcel->rect);
    struct landmark_stance stance = {frame_to_world(frame, middle),
                                     frame_heading(frame, middle, compass_heading(front)),
                                     scale_to_fit(design, parcel, front), 0};

    // Its floor is at the height of its entrance, and its walls reach the lowest ground.
    stance.middle.y = frame_to_world(frame, middle_of(strip_of(parcel->rect, front, 0))).y;
    for (int side = 0; side < SIDES; side++) {
        int64_t ground = frame_to_world(frame, start_of(parcel->rect, side)).y;
        stance.plinth = MAX(stance.plinth, (int32_t)(stance.middle.y - ground));
    }

    for (int32_t i = 0; stance.scale > 0 && i < design->parts.count; i++) {
        build_part(parcel, &stance, &design->parts.items[i], 1);
        if (design->parts.items[i].mirrored)
            build_part(parcel, &stance, &design->parts.items[i], -1);
    }
}

void lay_out_landmark(const struct parcel *parcel) {
    const struct landmark_design *design = design_for(parcel);
    if (!design) {
        lay_out_park(parcel);
        return;
    }

    build_parts(parcel, design);
    if (parcel->site.level >= FIRST_GRID_LEVEL)
        return;

    lay_rect(&parcel->site, (struct pad_style){(uint16_t)design->paving, .depth = SQUARE_EDGE},
             parcel->rect, 0);
    int32_t lamp = parcel->world->recipe->parks->parks.lamp;
    struct rect edge = rect_grown(parcel->rect, -LAMP_INSET);
    for (int side = 0; lamp != NO_NAME && !rect_is_empty(edge) && side < SIDES; side++)
        for (int third = 0; third < 3; third++)
            lay_prop(&parcel->site,
                     plan_step(start_of(edge, side), side, length_along(edge, side) * third / 3, 0),
                     (struct prop_plan){.model = (uint16_t)lamp});
}

bool landmark_of(struct planner *planner, const struct site *site, struct landmark *landmark) {
    struct parcel parcel;
    const struct landmark_design *design =
        city_landmark(planner, site, &parcel) ? design_for(&parcel) : NULL;
    if (!design)
        return false;

    struct point at = frame_to_world(parcel.site.frame, middle_of(parcel.rect));
    *landmark =
        (struct landmark){design->title, {metres_of(at.x), metres_of(at.y), metres_of(at.z)}};
    return true;
}
