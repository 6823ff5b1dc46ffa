// Chooses a bridge's kind by the water under it, and lays its deck.
#include "server/world/bridges/spans.h"
#include "server/world/recipe.h"

// Of the widest water under it.
enum { SHORTEST_BOW = TICKS(48), LONGEST_BOW = TICKS(170), LONGEST_SUSPENSION = TICKS(1100) };
enum { LONGEST_ARCADE = TICKS(320), LOWEST_ARCADE = TICKS(4.5) };
enum { SHORE_ROOM = TICKS(5), SHORTEST_LISTED_CELLS = 2, LAST_RAILING_LEVEL = 1 };

static int point_before(const struct bridge *bridge, int32_t along) {
    int low = 0, high = bridge->plan->count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(bridge->along[middle] <= along ? &low : &high) = middle;
    }
    return low;
}

struct waypoint deck_at(const struct bridge *bridge, int32_t along) {
    int index = point_before(bridge, along);
    const struct waypoint *from = &bridge->plan->points[index];
    return waypoint_between(from, from + 1, along - bridge->along[index],
                            MAX(bridge->along[index + 1] - bridge->along[index], 1));
}

int32_t land_at(const struct bridge *bridge, int32_t along) {
    const int32_t *land = &bridge->plan->land[point_before(bridge, along)];
    return MIN(land[0], land[1]);
}

void build_block_at(const struct bridge *bridge, struct bridge_block block) {
    struct waypoint deck = deck_at(bridge, block.along);
    struct point foot = point_moved(deck.at, deck.heading, 0,
                                    block.right * (SPREAD_UNIT + deck.spread) / SPREAD_UNIT);
    struct pad_style style = {.material = (uint16_t)block.material,
                              .paint = bridge->paint,
                              .flags = PAD_CLOSED | (block.is_painted ? PAD_PAINTED : 0)};
    for (foot.y = block.bottom; foot.y < block.top; foot.y += style.depth) {
        style.depth = (uint16_t)MIN(block.top - foot.y, UINT16_MAX);
        build_box(bridge->builder, style, foot, deck.heading, block.width, block.length);
    }
}

// The right half, from the surface's edge round to the middle of the underside.
static struct cross_section half_deck(const struct bridge *bridge, bool is_masonry) {
    enum { UPSTAND = TICKS(0.35) };
    int32_t material = is_masonry ? bridge->keys->masonry : bridge->keys->concrete;
    int32_t inside = bridge->plan->half_width;
    int32_t wall = is_masonry || bridge->level > LAST_RAILING_LEVEL ? PARAPET_HEIGHT : UPSTAND;
    struct cross_section half = {0};
    if (bridge->level >= FIRST_GRID_LEVEL) {
        add_corner(&half, 0, 0, bridge->keys->surface, MAPPING_TILED);
    } else {
        add_corner(&half, inside, -SLAB_DEPTH / 2, material, MAPPING_TILED);
        add_corner(&half, inside, wall, bridge->keys->concrete, MAPPING_TILED);
    }
    add_corner(&half, bridge->edge, bridge->level >= FIRST_GRID_LEVEL ? 0 : wall, material,
               MAPPING_TILED);
    add_corner(&half, bridge->edge, -SLAB_DEPTH, material, MAPPING_TILED);
    add_corner(&half, 0, -SLAB_DEPTH, MATERIAL_AIR, MAPPING_TILED);
    return half;
}

static struct cross_section railing(const struct bridge *bridge) {
    enum { BAR = TICKS(0.09), POST_SPACING = TICKS(2.5) };
    int32_t across = bridge->edge - PARAPET_WIDTH / 2, steel = bridge->keys->steel;
    struct cross_section half = {.row_count = bridge->level == 0};
    add_bar(&half, across, PARAPET_HEIGHT - BAR / 2, 2 * BAR, BAR, steel, STRIP_PAINTED);
    add_bar(&half, across, PARAPET_HEIGHT * 5 / 8, BAR, BAR, steel, STRIP_PAINTED);
    half.rows[0] = (struct post_row){
        (int16_t)across, 0, PARAPET_HEIGHT - BAR, BAR, BAR, POST_SPACING, (uint16_t)steel,
        STRIP_PAINTED};
    return half;
}

// The coping of a stone parapet, and the cornice under it.
static struct cross_section mouldings(const struct bridge *bridge) {
    enum { LIP = TICKS(0.08), COPING = TICKS(0.16), CORNICE = TICKS(0.3) };
    struct cross_section half = {0};
    add_bar(&half, bridge->edge - PARAPET_WIDTH / 2, PARAPET_HEIGHT, PARAPET_WIDTH + 2 * LIP,
            COPING, bridge->keys->dressing, 0);
    add_bar(&half, bridge->edge, -CORNICE / 2, CORNICE, CORNICE, bridge->keys->dressing, 0);
    return half;
}

static void sweep_both_halves(const struct bridge *bridge, struct cross_section half) {
    struct cross_section section = {0};
    add_section(&section, &half, 0, true);
    add_section(&section, &half, 0, false);

    const struct bridge_plan *plan = bridge->plan;
    struct ribbon_plan ribbon = {&section, plan->points, plan->count, .paint = bridge->paint};
    struct waypoint fewer[MAX_BRIDGE_POINTS];
    int pieces = bridge->length / (TICKS(4) << bridge->level) + 1;
    if (bridge->level >= FIRST_GRID_LEVEL && pieces < plan->count) {
        for (int i = 0; i <= pieces; i++)
            fewer[i] = deck_at(bridge, between(0, bridge->length, i, pieces));
        ribbon.points = fewer;
        ribbon.count = pieces + 1;
    }
    build_ribbon(bridge->builder, ribbon);
}

// Without the surface, a parapet's two ends would be open.
static void build_end_posts(const struct bridge *bridge, int32_t material) {
    enum { WIDTH = PARAPET_WIDTH + TICKS(0.2), LENGTH = TICKS(0.9) };
    for (int post = 0; post < 4; post++) {
        int32_t along = post / 2 * bridge->length;
        int32_t right = (post % 2 ? 1 : -1) * (bridge->plan->half_width + WIDTH / 2 - TICKS(0.04));
        int64_t height = surface_height(bridge, along, right);
        build_block_at(bridge, (struct bridge_block){along, right, WIDTH, LENGTH, material,
                                                     height - FOOTING,
                                                     .top = height + PARAPET_HEIGHT + TICKS(0.25)});
    }
}

static struct bridge_part widest_water(const struct bridge *bridge) {
    struct bridge_part widest = {0};
    const struct bridge_plan *plan = bridge->plan;
    for (int first = 0, last; first < plan->count; first = last + 1) {
        for (last = first; last < plan->count && plan->land[last] < 0;)
            last++;
        struct bridge_part water = {
            MAX(bridge->along[first] - SHORE_ROOM, 0),
            MIN(bridge->along[MAX(last - 1, 0)] + SHORE_ROOM, bridge->length)};
        if (last > first && water.to - water.from > widest.to - widest.from)
            widest = water;
    }
    return widest;
}

// Cables and bows cannot follow a bend, so this is the longest straight piece of a part.
static struct bridge_part straight_piece(const struct bridge *bridge, struct bridge_part part,
                                         int32_t longest) {
    enum { SHARPEST = HEADING_TURN * 7 / FULL_TURN };
    const struct waypoint *points = bridge->plan->points;
    struct bridge_part best = {0};
    int first = point_before(bridge, part.from), end = point_before(bridge, part.to) + 1;
    for (int last = first; last <= end; last++) {
        while (abs(heading_change(points[first].heading, points[last].heading)) > SHARPEST)
            first++;
        struct bridge_part piece = {MAX(bridge->along[first], part.from),
                                    MIN(bridge->along[last], part.to)};
        if (piece.to - piece.from > best.to - best.from)
            best = piece;
    }

    int32_t trimmed = MAX(best.to - best.from - longest, 0) / 2;
    return (struct bridge_part){best.from + trimmed, best.to - trimmed};
}

static bool suits_masonry(const struct bridge *bridge) {
    int32_t middle = bridge->length / 2;
    int64_t height = deck_at(bridge, middle).at.y - MAX(land_at(bridge, middle), 0);
    return bridge->length <= LONGEST_ARCADE && height >= LOWEST_ARCADE;
}

// On the parapets, to the left and the right by turns.
static void build_lamps(const struct bridge *bridge, struct bridge_part part) {
    enum { SPACING = TICKS(18) };
    int32_t count = (part.to - part.from) / SPACING;
    for (int32_t i = 0; i < count; i++) {
        int32_t along = between(part.from, part.to, 2 * i + 1, 2 * count), side = i % 2 * 2 - 1;
        int32_t right = side * (bridge->edge - PARAPET_WIDTH / 2);
        struct waypoint deck = deck_at(bridge, along);
        struct point foot = point_moved(deck.at, deck.heading, 0, right);
        foot.y = surface_height(bridge, along, right);
        build_prop(bridge->builder,
                   (struct prop_plan){foot, (uint16_t)(deck.heading - side * HEADING_QUARTER),
                                      .model = (uint16_t)bridge->keys->lamp});
    }
}

// A great span over the widest water, and girders to each side of it.
static void build_spans(const struct bridge *bridge) {
    struct bridge_part main = straight_piece(bridge, widest_water(bridge), LONGEST_SUSPENSION);
    if (main.to - main.from >= bridge->keys->suspension_metres) {
        build_suspension(bridge, main);
    } else if (main.to - main.from >= SHORTEST_BOW) {
        main = straight_piece(bridge, main, LONGEST_BOW);
        build_bowstring(bridge, main);
    } else {
        main = (struct bridge_part){0};
    }
    if (!bridge->plan->is_lit && bridge->level <= LAST_ORNAMENT_LEVEL)
        build_lamps(bridge, main);
    build_girders(bridge, (struct bridge_part){0, main.from});
    build_girders(bridge, (struct bridge_part){main.to, bridge->length});
}

static bool is_near_chunk(const struct builder *builder, const struct bridge_plan *plan) {
    for (int i = 0; i < plan->count; i++)
        if (builder_is_near(builder, plan->points[i].at, plan->half_width + TICKS(32)))
            return true;
    return false;
}

void build_bridge(struct builder *builder, const struct bridge_plan *plan) {
    assert(plan->count >= 2 && plan->count <= MAX_BRIDGE_POINTS);
    if (builder_level(builder) > LAST_BRIDGE_LEVEL || !is_near_chunk(builder, plan))
        return;

    struct bridge bridge = {builder, plan, &plan->world->recipe->bridges->bridges,
                            builder_level(builder), .edge = plan->half_width + PARAPET_WIDTH};
    for (int i = 1; i < plan->count; i++)
        bridge.along[i] = bridge.length +=
            (int32_t)point_distance(plan->points[i - 1].at, plan->points[i].at);
    struct rng rng = {plan->bits};
    bridge.paint =
        (uint8_t)bridge.keys->paints.items[rng_between(&rng, 0, bridge.keys->paints.count - 1)];
    bool is_masonry =
        rng_between(&rng, 0, 99) < bridge.keys->masonry_percent && suits_masonry(&bridge);

    sweep_both_halves(&bridge, half_deck(&bridge, is_masonry));
    if (bridge.level <= LAST_RAILING_LEVEL) {
        build_end_posts(&bridge, is_masonry ? bridge.keys->dressing : bridge.keys->concrete);
        sweep_both_halves(&bridge, is_masonry ? mouldings(&bridge) : railing(&bridge));
    }

    if (bridge.length < SHORTEST_LISTED_CELLS * TICKS_PER_METRE << bridge.level)
        return;
    if (is_masonry)
        build_arcade(&bridge, (struct bridge_part){0, bridge.length});
    else
        build_spans(&bridge);
}
