// Standing a building on a plot, and what goes on its roof.
#include "server/world/lots/place.h"

enum {
    NARROWEST = TICKS(2.2),
    WIDEST = TICKS(200),
    ROOF_TILE = TICKS(4),
    PARAPET_CLEARANCE = TICKS(2.5),
    SHOP_SILL = TICKS(0.1),   // how far a pavement may rise above a shop's floor
    SHOP_STEPS = TICKS(0.85), // and fall below it
    MAST_STOREYS = 36,        // from here on it may have a mast, which then has its own size
    LARGEST_MAST = 3 * PROP_UNIT_SCALE,
};

// A building has square corners, where a bent plan has none.
struct stance {
    struct point middle;
    uint16_t heading;
    int64_t width, depth;
    int32_t skew; // how far it may stand out of the plan's front and back
};

// Keeps the front and the party walls, and otherwise stays inside the corners.
static struct stance along_front(const struct point corners[SIDES], uint8_t party_walls) {
    uint16_t heading =
        (uint16_t)(heading_towards(corners[FRONT], corners[RIGHT]) - HEADING_QUARTER);
    struct rotation rotation = rotation_of(heading);
    struct point own[SIDES];
    for (int side = 0; side < SIDES; side++)
        own[side] = unrotated(point_minus(corners[side], corners[FRONT]), rotation);

    int64_t left = party_walls & WALL_LEFT ? 0 : MAX(own[LEFT].x, 0);
    int64_t right = party_walls & WALL_RIGHT ? own[RIGHT].x : MIN(own[RIGHT].x, own[BACK].x);
    int64_t depth = MIN(own[BACK].z, own[LEFT].z);
    struct point middle = rotated((struct point){(left + right) / 2, 0, depth / 2}, rotation);
    return (struct stance){point_plus(corners[FRONT], middle), heading, right - left, depth, 0};
}

// Keeps the sides, and lets the gardens before and behind take up the skew.
static struct stance along_sides(const struct point corners[SIDES]) {
    struct point front = point_between(corners[FRONT], corners[RIGHT], 1, 2);
    struct point back = point_between(corners[BACK], corners[LEFT], 1, 2);
    uint16_t heading = heading_towards(back, front);
    struct point across =
        unrotated(point_minus(corners[RIGHT], corners[FRONT]), rotation_of(heading));
    return (struct stance){point_between(front, back, 1, 2), heading, across.x,
                           point_distance(front, back), abs((int32_t)across.z) / 2};
}

static struct stance stance_of(const struct plan_frame *frame, const struct building_brief *brief,
                               const struct point corners[SIDES]) {
    if (frame_is_bent(frame))
        return brief->in_garden ? along_sides(corners)
                                : along_front(corners, brief->order.party_walls);
    return (struct stance){point_between(corners[FRONT], corners[BACK], 1, 2),
                           (uint16_t)(frame->heading + compass_heading(brief->front)),
                           length_along(brief->rect, brief->front),
                           depth_from(brief->rect, brief->front), 0};
}

static int32_t fine_of(int64_t ticks) {
    return (int32_t)round_div(ticks, TICKS_PER_FINE);
}

static bool is_listed(const struct plot *plot, const struct building_brief *brief,
                      const struct building *building) {
    if (brief->minor)
        return plot_shows(plot, MAX(depth_from(brief->rect, NORTH), depth_from(brief->rect, EAST)));
    return plot->estate->parcel->site.level <= plot->layout->last_level ||
           plot_shows(plot, building_height(building) * TICKS_PER_FINE);
}

static struct building_order order_for(const struct parcel *parcel,
                                       const struct building_brief *brief, struct stance stance) {
    struct building_order order = brief->order;
    order.width = fine_of(stance.width);
    order.depth = fine_of(stance.depth);
    order.palette = parcel->palette;
    order.snow = parcel->climate.zone == CLIMATE_SNOWY;
    order.street_walls = WALL_FRONT;
    for (int side = 0; side < SIDES; side++)
        if (is_street(parcel_fronts(parcel, brief->rect, side)))
            order.street_walls |= wall_of(brief->front, side);
    return order;
}

static int64_t cross(struct point a, struct point b) {
    return a.x * b.z - a.z * b.x;
}

// The heights of the ground along the walls that face streets.
struct frontage {
    int64_t lowest, highest;
};

static struct frontage frontage_of(const struct point corners[SIDES], int front, uint8_t walls) {
    struct frontage frontage = {INT64_MAX, INT64_MIN};
    for (int side = 0; side < SIDES; side++)
        for (int end = 0; end < 2 && walls & wall_of(front, front + side); end++) {
            frontage.lowest = MIN(frontage.lowest, corners[(side + end) % SIDES].y);
            frontage.highest = MAX(frontage.highest, corners[(side + end) % SIDES].y);
        }
    return frontage;
}

// Finds the door in the plan, and puts the floor at the ground's height there. That of shops lies
// higher on a slope, so that the upper ones are not buried, and the lower ones have steps.
static void settle(struct premises *premises, struct stance stance,
                   const struct point corners[SIDES], struct frontage frontage) {
    struct building *building = &premises->building;
    struct point door = point_moved(stance.middle, stance.heading, stance.depth / 2,
                                    (int64_t)building_door(building) * TICKS_PER_FINE);
    struct point side = point_minus(corners[LEFT], corners[FRONT]);
    int64_t whole = MAX(cross(point_minus(corners[RIGHT], corners[FRONT]), side), 1);
    int64_t part = CLAMP(cross(point_minus(door, corners[FRONT]), side), 0, whole);
    premises->door = (int32_t)(length_along(premises->rect, premises->front) * part / whole);

    building->yaw = stance.heading;
    int64_t floor = point_between(corners[FRONT], corners[RIGHT], part, whole).y;
    if (building->type.ground_floor == GROUND_FLOOR_SHOPS)
        floor = MAX(floor, MIN(frontage.highest - SHOP_SILL, frontage.lowest + SHOP_STEPS));
    building->y = fine_of(floor);
    premises->foot = stance.middle;
    premises->foot.y = (int64_t)building->y * TICKS_PER_FINE;
}

struct premises erect(struct plot *plot, struct building_brief brief, struct rng *rng) {
    const struct parcel *parcel = plot->estate->parcel;
    brief.rect = narrowed_to(strip_of(brief.rect, brief.front, WIDEST), brief.front, WIDEST);
    struct premises premises = {.rect = brief.rect, .front = brief.front % SIDES};
    if (rect_is_empty(brief.rect) || brief.order.style == NO_NAME)
        return premises;

    struct point corners[SIDES];
    int64_t lowest = INT64_MAX;
    for (int side = 0; side < SIDES; side++) {
        corners[side] =
            frame_to_world(parcel->site.frame, start_of(brief.rect, brief.front + side));
        lowest = MIN(lowest, corners[side].y);
    }
    struct stance stance = stance_of(parcel->site.frame, &brief, corners);
    if (MIN(stance.width, stance.depth) < NARROWEST)
        return premises;

    struct building_order order = order_for(parcel, &brief, stance);
    struct frontage frontage = frontage_of(corners, brief.front, order.street_walls);
    order.plinth = fine_of(frontage.highest - lowest);
    premises.exists = true;
    premises.building = building_design(parcel->world, &order, rng);
    settle(&premises, stance, corners, frontage);
    if (is_listed(plot, &brief, &premises.building))
        build_building(parcel->site.builder, premises.foot, premises.building);

    plot_claim(plot,
               pushed_out(pushed_out(brief.rect, brief.front, stance.skew), brief.front + BACK,
                          stance.skew),
               true);
    return premises;
}

struct rect way_to_door(const struct plot *plot, const struct premises *premises, int32_t width) {
    int front = premises->front;
    struct rect before = strip_between(premises->rect, front, plot->rect);
    before = pushed_out(before, front + BACK, UNDER_WALL);
    return strip_of(inset_by(before, front + LEFT, premises->door - width / 2), front + LEFT,
                    width);
}

bool is_clear_of(const struct premises *premises, struct plan_point place, int32_t clearance) {
    struct plan_point middle = middle_of(premises->rect);
    struct point own = unrotated((struct point){place.x - middle.x, 0, place.z - middle.z},
                                 rotation_of(compass_heading(premises->front)));
    int tier;
    return building_tier_at(&premises->building, fine_of(own.x), fine_of(own.z), fine_of(clearance),
                            &tier) &&
           tier < 0;
}

// The place is in the building's own axes.
static void stand_on_roof(const struct plot *plot, const struct premises *premises,
                          struct prop_plan prop, struct point place) {
    const struct building *building = &premises->building;
    int tier;
    if (!building_tier_at(building, fine_of(place.x), fine_of(place.z), fine_of(PARAPET_CLEARANCE),
                          &tier) ||
        tier < 0)
        return;

    prop.at = point_plus(premises->foot, rotated(place, rotation_of(building->yaw)));
    prop.at.y = (int64_t)(building->y + building_tier_height(building, tier)) * TICKS_PER_FINE;
    prop.heading = (uint16_t)(prop.heading + building->yaw);
    build_prop(plot->estate->parcel->site.builder, prop);
}

void furnish_roof(struct plot *plot, const struct premises *premises) {
    if (!premises->exists || !building_has_flat_roof(&premises->building))
        return;

    // The roof has numbers of its own, so that far levels need not draw them.
    struct rng rest = {rng_bits(&plot->rng)};
    struct drawn_prop prop;
    int32_t storeys = building_storeys(&premises->building);
    bool mast = storeys >= MAST_STOREYS && draw_prop(plot, &plot->props->masts, &prop);
    if (mast) {
        int32_t scale = MIN(prop.plan.scale * storeys / MAST_STOREYS, LARGEST_MAST);
        int32_t height = prop.height * scale / prop.plan.scale;
        prop.plan.scale = (uint8_t)scale;
        if (plot_shows(plot, height))
            stand_on_roof(plot, premises, prop.plan, (struct point){0});
    }

    int32_t columns = length_along(premises->rect, premises->front) / ROOF_TILE / 2;
    int32_t rows = depth_from(premises->rect, premises->front) / ROOF_TILE / 2;
    for (int32_t z = -rows; z <= rows && plot_shows(plot, ROOF_TILE); z++)
        for (int32_t x = -columns; x <= columns; x++) {
            if (!draw_prop(plot, &plot->props->roofs, &prop) || (mast && abs(x) + abs(z) <= 1))
                continue;
            prop.plan.heading = compass_heading(prop.plan.paint);
            prop.plan.paint = 0;
            stand_on_roof(plot, premises, prop.plan,
                          (struct point){(int64_t)x * ROOF_TILE, 0, (int64_t)z * ROOF_TILE});
        }
    plot->rng = rest;
}
