// What carries a deck from above: a steel bow, or cables over towers. Either is a ribbon high over
// the deck, whose posts drop to it as hangers.
#include "server/world/bridges/spans.h"

enum { CURVE_PIECES = 24, LAST_HANGER_LEVEL = 2 };
enum { HEADROOM = TICKS(7) }; // nothing crosses the road lower than this
enum { BOW_RISE_PERCENT = 19, BOW_WIDTH = TICKS(0.8), BOW_DEPTH = TICKS(1.1), BRACE = TICKS(0.45) };
enum { SIDE_SPAN_PERCENT = 20, SAG_PERCENT = 12, CABLE = TICKS(0.6), LOWEST_CABLE = TICKS(2.5) };
enum {
    LEG_WIDTH = TICKS(2.2),
    LEG_LENGTH = TICKS(3),
    LEG_FOOT_LENGTH = TICKS(4.5),
    STRUT_DEPTH = TICKS(2.4),
    STRUT_SPACING = TICKS(16)
};

// A parabola, by its height over the deck at both ends and in the middle.
struct hanging_curve {
    struct bridge_part part;
    int32_t first, middle, last;
    int32_t width, depth, hanger_spacing;
};

static int32_t curve_height(const struct hanging_curve *curve, int32_t part, int32_t whole) {
    int64_t bulge = curve->middle - (curve->first + curve->last) / 2;
    return between(curve->first, curve->last, part, whole) +
           (int32_t)(4 * bulge * part * (whole - part) / (whole * whole));
}

static int32_t cable_offset(const struct bridge *bridge) {
    return bridge->edge + LEG_WIDTH / 2 - PARAPET_WIDTH;
}

static void build_curve(const struct bridge *bridge, const struct hanging_curve *curve) {
    enum { HANGER = TICKS(0.14), BULB = TICKS(0.25) };
    int pieces = bridge->level < FIRST_GRID_LEVEL ? CURVE_PIECES : CURVE_PIECES / 3;
    struct waypoint points[CURVE_PIECES + 1];
    for (int i = 0; i <= pieces; i++) {
        points[i] = deck_at(bridge, between(curve->part.from, curve->part.to, i, pieces));
        points[i].drop = curve_height(curve, i, pieces);
        points[i].at.y += points[i].drop;
    }

    int32_t offset = cable_offset(bridge), steel = bridge->keys->steel;
    uint16_t hanger = (uint16_t)visible_size(bridge, HANGER);
    struct cross_section half = {.row_count = bridge->level <= LAST_HANGER_LEVEL ? 2 : 0},
                         both = {.capped = true};
    add_bar(&half, offset, 0, visible_size(bridge, curve->width),
            visible_size(bridge, curve->depth), steel, STRIP_PAINTED);
    half.rows[0] = (struct post_row){(int16_t)offset,
                                     -SLAB_DEPTH / 2,
                                     0,
                                     hanger,
                                     hanger,
                                     (uint16_t)curve->hanger_spacing,
                                     (uint16_t)steel,
                                     CORNER_DROPS | STRIP_PAINTED};
    uint16_t bulb = (uint16_t)visible_size(bridge, BULB);
    half.rows[1] = (struct post_row){.across = (int16_t)offset,
                                     .bottom = (int16_t)(curve->depth / 2),
                                     .top = (int16_t)(curve->depth / 2 + bulb),
                                     .width = bulb,
                                     .length = bulb,
                                     .spacing = (uint16_t)(curve->hanger_spacing / 2),
                                     .material = (uint16_t)bridge->keys->bulbs};
    add_section(&both, &half, 0, true);
    add_section(&both, &half, 0, false);
    build_ribbon(bridge->builder,
                 (struct ribbon_plan){&both, points, pieces + 1, .paint = bridge->paint});
}

// The steel box under the deck that the hangers hold.
static void build_tie(const struct bridge *bridge, struct bridge_part part) {
    enum { PIECE = TICKS(12), MOST_PIECES = 96 };
    int32_t pieces = MIN((part.to - part.from) / (PIECE << bridge->level / 2) + 1, MOST_PIECES);
    struct waypoint points[MOST_PIECES + 1];
    for (int32_t i = 0; i <= pieces; i++)
        points[i] = deck_at(bridge, between(part.from, part.to, i, pieces));

    struct cross_section box = {.capped = true};
    add_bar(&box, 0, -(GIRDER_DEPTH + SLAB_DEPTH / 2) / 2, 2 * cable_offset(bridge) + BOW_WIDTH,
            GIRDER_DEPTH - SLAB_DEPTH / 2, bridge->keys->steel, STRIP_PAINTED);
    build_ribbon(bridge->builder,
                 (struct ribbon_plan){&box, points, pieces + 1, .paint = bridge->paint});
}

static void build_brace(const struct bridge *bridge, int32_t along, int32_t height, int32_t depth,
                        int32_t length) {
    int64_t middle = deck_at(bridge, along).at.y + height;
    build_block_at(bridge, (struct bridge_block){along, 0, 2 * cable_offset(bridge), length,
                                                 bridge->keys->steel, middle - depth / 2,
                                                 middle + depth / 2, true});
}

// A block as wide as the cables are apart, from the ground up into the tie.
static void build_foundation(const struct bridge *bridge, int32_t along, int32_t length) {
    int64_t top = deck_height(bridge, along) - GIRDER_DEPTH + SLAB_DEPTH / 2;
    build_block_at(bridge, (struct bridge_block){along, 0, 2 * cable_offset(bridge) + LEG_WIDTH,
                                                 length, bridge->keys->concrete,
                                                 land_at(bridge, along) - FOOTING, .top = top});
}

// Two bars that cross between the cables, from one place and height over the deck to another.
static void build_cross(const struct bridge *bridge, struct bridge_part part, int32_t first,
                        int32_t last) {
    struct cross_section bar = {0};
    add_bar(&bar, 0, 0, BRACE, BRACE, bridge->keys->steel, STRIP_PAINTED);
    struct waypoint from = deck_at(bridge, part.from), to = deck_at(bridge, part.to);
    for (int side = -1; side <= 1; side += 2) {
        int32_t right = side * cable_offset(bridge);
        struct waypoint ends[] = {
            {.at = point_moved(point_raised(from.at, first), from.heading, 0, right)},
            {.at = point_moved(point_raised(to.at, last), to.heading, 0, -right)}};
        aim_waypoints(ends, 2);
        build_ribbon(bridge->builder, (struct ribbon_plan){&bar, ends, 2, .paint = bridge->paint});
    }
}

void build_bowstring(const struct bridge *bridge, struct bridge_part part) {
    enum { BRACES = 8 };
    int32_t rise = (part.to - part.from) * BOW_RISE_PERCENT / 100;
    struct hanging_curve bow = {part,      -SLAB_DEPTH, rise,    -SLAB_DEPTH,
                                BOW_WIDTH, BOW_DEPTH,   TICKS(6)};
    build_curve(bridge, &bow);
    build_tie(bridge, part);
    build_foundation(bridge, part.from, LEG_LENGTH);
    build_foundation(bridge, part.to, LEG_LENGTH);

    for (int i = 1; i < BRACES && bridge->level <= LAST_HANGER_LEVEL; i++) {
        struct bridge_part bay = {between(part.from, part.to, i, BRACES),
                                  between(part.from, part.to, i + 1, BRACES)};
        int32_t here = curve_height(&bow, i, BRACES), next = curve_height(&bow, i + 1, BRACES);
        if (here >= HEADROOM)
            build_brace(bridge, bay.from, here, BRACE, BRACE);
        if (MIN(here, next) >= HEADROOM)
            build_cross(bridge, bay, here, next);
    }
}

static void build_tower(const struct bridge *bridge, int32_t along, int32_t height) {
    enum { CAISSON_TOP = TICKS(2.5) };
    int32_t offset = cable_offset(bridge) + TICKS(0.2), land = land_at(bridge, along);
    int64_t deck = deck_at(bridge, along).at.y,
            base = MIN(MAX(land, 0) + CAISSON_TOP, deck - GIRDER_DEPTH);
    build_block_at(bridge,
                   (struct bridge_block){along, 0, 2 * (offset + LEG_WIDTH), 2 * LEG_LENGTH,
                                         bridge->keys->concrete, land - FOOTING, .top = base});

    // The legs step in at each strut, and a cross stiffens the panel under it.
    int32_t clear = HEADROOM + STRUT_DEPTH, tiers = (height - clear) / STRUT_SPACING + 1;
    for (int32_t tier = 0; tier <= tiers; tier++) {
        int32_t low = between(clear, height, tier - 1, tiers),
                high = between(clear, height, tier, tiers);
        int32_t length = between(LEG_FOOT_LENGTH, LEG_LENGTH, tier, tiers);
        for (int side = -1; side <= 1; side += 2)
            build_block_at(
                bridge, (struct bridge_block){along, side * offset, visible_size(bridge, LEG_WIDTH),
                                              visible_size(bridge, length), bridge->keys->steel,
                                              tier ? deck + low + STRUT_DEPTH : base,
                                              deck + high + STRUT_DEPTH, true});
        build_brace(bridge, along, high, STRUT_DEPTH, LEG_LENGTH * 2 / 3);
        if (tier > 0 && bridge->level <= LAST_HANGER_LEVEL)
            build_cross(bridge, (struct bridge_part){along, along}, low, high);
    }
    build_brace(bridge, along, -GIRDER_DEPTH - STRUT_DEPTH / 3, STRUT_DEPTH, LEG_LENGTH * 2 / 3);
}

void build_suspension(const struct bridge *bridge, struct bridge_part part) {
    enum { SPACING = TICKS(12), ANCHOR_LENGTH = TICKS(9) };
    int32_t side = (part.to - part.from) * SIDE_SPAN_PERCENT / 100;
    int32_t first = part.from + side, last = part.to - side;
    int32_t height = (last - first) * SAG_PERCENT / 100 + HEADROOM, slack = height * 2 / 5;
    const struct hanging_curve cables[] = {
        {{part.from, first}, -SLAB_DEPTH, slack, height, CABLE, CABLE, SPACING},
        {{first, last}, height, LOWEST_CABLE, height, CABLE, CABLE, SPACING},
        {{last, part.to}, height, slack, -SLAB_DEPTH, CABLE, CABLE, SPACING},
    };
    for (size_t i = 0; i < COUNT_OF(cables); i++)
        build_curve(bridge, &cables[i]);

    build_tie(bridge, part);
    build_tower(bridge, first, height);
    build_tower(bridge, last, height);
    build_foundation(bridge, part.from, ANCHOR_LENGTH);
    build_foundation(bridge, part.to, ANCHOR_LENGTH);
}
