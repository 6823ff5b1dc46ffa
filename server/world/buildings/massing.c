// A building's footprint and its tiers.
#include "server/world/buildings/styles.h"

#include "server/world/geometry.h"

enum {
    LEAST_WING = 2 * FINE_PER_METRE,
    FINE_TO_A_ROUND_SIDE = 3 * FINE_PER_METRE / 4, // of the breadth
    IRREGULARITY = 8, // a corner strays by up to this fraction of the angle to the next
    KEPT_SLACK = 5,   // percent
    LEAST_TIER_SCALE = 16,
};

static uint16_t size_within_range(int32_t size) {
    return (uint16_t)(CLAMP(size, LEAST_BUILDING_SIZE, MAX_BUILDING_SIZE) & ~1);
}

static void measure_polygon(struct building *building) {
    int32_t half[2] = {0, 0};
    for (int i = 0; i < building->corner_count; i++)
        for (int axis = 0; axis < 2; axis++)
            half[axis] = MAX(half[axis], abs(building->corners[i][axis]));
    building->width = size_within_range(2 * half[0]);
    building->depth = size_within_range(2 * half[1]);
}

// The largest that fits the rectangle, with its corners on a circle and its first side in front.
static void inscribe_polygon(struct building *building, int sides, bool regular, struct rng *rng) {
    int32_t step = HEADING_TURN / sides, slack = regular ? 0 : step / IRREGULARITY;
    int32_t first = step / 2 + rng_between(rng, -slack, slack);
    struct rotation spokes[MAX_SIDES];
    int64_t widest[2] = {1, 1};
    for (int i = 0; i < sides; i++) {
        int32_t heading = (2 * i - 1) * HEADING_HALF / sides + rng_between(rng, -slack, slack);
        spokes[i] = rotation_of((uint16_t)(i == 0 ? -first : i == 1 ? first : heading));
        widest[0] = MAX(widest[0], abs(spokes[i].sine));
        widest[1] = MAX(widest[1], abs(spokes[i].cosine));
    }

    int64_t radius = MIN((int64_t)building->width / 2 * SINE_UNIT / widest[0],
                         (int64_t)building->depth / 2 * SINE_UNIT / widest[1]);
    building->corner_count = (uint8_t)sides;
    for (int i = 0; i < sides; i++) {
        building->corners[i][0] = (int16_t)round_div(radius * spokes[i].sine, SINE_UNIT);
        building->corners[i][1] = (int16_t)round_div(radius * -spokes[i].cosine, SINE_UNIT);
    }
}

static void copy_polygon(struct building *building, const struct building_order *order) {
    building->corner_count = (uint8_t)MIN(order->corner_count, MAX_SIDES);
    for (int i = 0; i < building->corner_count; i++)
        for (int axis = 0; axis < 2; axis++)
            building->corners[i][axis] =
                CLAMP(order->corners[i][axis], -MAX_BUILDING_SIZE / 2, MAX_BUILDING_SIZE / 2);
}

static void cut_notch(struct building *building, const struct building_order *order) {
    int32_t most_x = building->width - LEAST_WING, most_z = building->depth - LEAST_WING;
    if (!order->notch_width || !order->notch_depth || most_x <= 0 || most_z <= 0)
        return;
    building->notch_x = (int16_t)CLAMP(order->notch_width, -most_x, most_x);
    building->notch_z = (int16_t)CLAMP(order->notch_depth, -most_z, most_z);
}

static int sides_of(enum outline_kind kind, const struct building *building) {
    static const uint8_t sides[] = {
        [OUTLINE_TRIANGLE] = 3, [OUTLINE_QUADRILATERAL] = 4, [OUTLINE_PENTAGON] = 5,
        [OUTLINE_HEXAGON] = 6,  [OUTLINE_OCTAGON] = 8,
    };
    int32_t breadth = MIN(building->width, building->depth);
    return kind == OUTLINE_ROUND
               ? CLAMP(breadth / FINE_TO_A_ROUND_SIDE, ROUND_SIDES, MAX_SIDES) & ~1
               : sides[kind];
}

void choose_footprint(struct building *building, const struct style_recipe *style,
                      const struct building_order *order, struct rng *rng) {
    building->width = size_within_range(order->width);
    building->depth = size_within_range(order->depth);
    int32_t kind = rng_weighted(rng, &style->outlines);

    if (order->corner_count >= 3)
        copy_polygon(building, order);
    else if (kind > OUTLINE_AS_ORDERED && !building->party_walls)
        inscribe_polygon(building, sides_of(kind, building), kind >= OUTLINE_OCTAGON, rng);
    else
        cut_notch(building, order);
    if (building->corner_count)
        measure_polygon(building);
}

// Tiers shrink towards the origin, so only what is convex has more than one.
void stack_tiers(struct building *building, const struct style_recipe *style, int32_t storeys,
                 struct rng *rng) {
    static const struct massing_recipe whole = {{100, 100, 100, 100}, {100, 100, 100, 100}};
    struct footprint footprint = building_footprint(building);
    const struct massing_recipe *massing = &whole;
    if (style->massings.count && footprint_is_convex(&footprint))
        massing = &style->massings.items[rng_between(rng, 0, style->massings.count - 1)];

    int32_t built = 0, scale = TIER_UNIT_SCALE;
    for (int i = 0; i < MAX_TIERS; i++) {
        int32_t top = i + 1 < MAX_TIERS ? storeys * massing->top_percent[i] / 100 : storeys;
        if (top <= built)
            continue;
        if (built) {
            int32_t kept = massing->kept_percent[i] + rng_between(rng, -KEPT_SLACK, KEPT_SLACK);
            scale = CLAMP(scale * kept / 100, MIN(LEAST_TIER_SCALE, scale - 1), scale - 1);
        }
        building->tiers[building->tier_count++] =
            (struct tier){(uint8_t)(top - built), (uint8_t)scale};
        built = top;
    }
}

// Whether a point lies within a tier, by the walls that a ray along X crosses. Also tells whether
// it is near any wall.
static bool is_within_tier(const struct footprint *footprint, int32_t scale, int32_t x, int32_t z,
                           int32_t clearance, bool *near) {
    bool within = false;
    for (int side = 0; side < footprint->count; side++) {
        const int32_t *from = footprint->corners[side], *to = footprint->corners[side + 1];
        int64_t x0 = from[0] * scale / TIER_UNIT_SCALE - x,
                z0 = from[1] * scale / TIER_UNIT_SCALE - z;
        int64_t x1 = to[0] * scale / TIER_UNIT_SCALE - x, z1 = to[1] * scale / TIER_UNIT_SCALE - z;
        if ((z0 > 0) != (z1 > 0))
            within ^= (x0 * z1 - x1 * z0 > 0) == (z1 > z0);

        int64_t way_x = x1 - x0, way_z = z1 - z0, whole = MAX(way_x * way_x + way_z * way_z, 1);
        int64_t part = CLAMP(-x0 * way_x - z0 * way_z, 0, whole);
        int64_t off_x = x0 + way_x * part / whole, off_z = z0 + way_z * part / whole;
        *near |= off_x * off_x + off_z * off_z < (int64_t)clearance * clearance;
    }
    return within;
}

bool building_tier_at(const struct building *building, int32_t x, int32_t z, int32_t clearance,
                      int *tier) {
    struct footprint footprint = building_footprint(building);
    bool near = false;
    *tier = -1;
    while (*tier + 1 < building->tier_count &&
           is_within_tier(&footprint, building->tiers[*tier + 1].scale, x, z, clearance, &near))
        ++*tier;
    return !near;
}
