// Rows of stone arches, on piers with cutwaters.
#include "server/world/bridges/spans.h"

enum { NARROWEST_ARCH = TICKS(14), WIDEST_ARCH = TICKS(28), ARCH_PIECES = 14 };
enum { CROWN = TICKS(1.2), RING_DEPTH = TICKS(0.6), RING_WIDTH = TICKS(0.3), RECESS = TICKS(0.2) };
enum { ARCH_PIER = TICKS(2.4), PLINTH = TICKS(0.35), CUTWATER = TICKS(2.2) };
enum { PILASTER = TICKS(1.4), PILASTER_DEPTH = TICKS(0.9), COPING = TICKS(0.2) };

// How far an arch over a place rises: as a half circle does, where there is room.
static int32_t arch_rise(const struct bridge *bridge, int32_t along, int32_t half_span) {
    int64_t room = deck_at(bridge, along).at.y - CROWN - MAX(land_at(bridge, along), 0);
    return (int32_t)CLAMP(room * 4 / 5, TICKS(1), half_span);
}

// A spandrel, and near by the ring of dressed stone that stands out of it.
static struct cross_section arch_section(const struct bridge *bridge) {
    int32_t wall = bridge->edge - RECESS, stone = bridge->keys->masonry;
    struct cross_section half = {0}, both = {0};
    add_corner(&half, wall, -SLAB_DEPTH, stone, MAPPING_TILED);
    add_corner(&half, wall, -CROWN, stone, MAPPING_TILED)->flags = CORNER_DROPS;
    add_corner(&half, 0, -CROWN, MATERIAL_AIR, MAPPING_TILED)->flags = CORNER_DROPS;
    if (bridge->level <= LAST_ORNAMENT_LEVEL)
        add_bar(&half, wall, RING_DEPTH / 2 - CROWN - TICKS(0.05), RING_WIDTH, RING_DEPTH,
                bridge->keys->dressing, CORNER_DROPS);
    add_section(&both, &half, 0, true);
    add_section(&both, &half, 0, false);
    return both;
}

// The spandrels hang from the deck down to half an ellipse.
static void build_arch(const struct bridge *bridge, struct bridge_part opening) {
    int32_t half = (opening.to - opening.from) / 2, middle = opening.from + half;
    int64_t rise = arch_rise(bridge, middle, half);
    int pieces = bridge->level <= LAST_ORNAMENT_LEVEL ? ARCH_PIECES : ARCH_PIECES / 2 - 1;

    struct waypoint points[ARCH_PIECES + 1];
    for (int i = 0; i <= pieces; i++) {
        struct rotation angle = rotation_of((uint16_t)(HEADING_HALF * i / pieces));
        points[i] = deck_at(bridge, middle - (int32_t)((int64_t)half * angle.cosine / SINE_UNIT));
        points[i].drop = (int32_t)(rise - rise * angle.sine / SINE_UNIT);
    }
    struct cross_section section = arch_section(bridge);
    build_ribbon(bridge->builder,
                 (struct ribbon_plan){&section, points, pieces + 1, .along = opening.from});
}

// A plinth that is pointed up and down the stream, as high as the arches' feet.
static void build_cutwaters(const struct bridge *bridge, int32_t along, int32_t half_span) {
    struct waypoint deck = deck_at(bridge, along);
    deck.at.y -= CROWN + arch_rise(bridge, along, half_span) * 4 / 5;
    int64_t depth = deck.at.y - land_at(bridge, along) + FOOTING;
    if (depth <= FOOTING)
        return;

    int32_t thick = ARCH_PIER / 2 + PLINTH, wide = bridge->edge + PLINTH;
    const int32_t outline[][2] = {{thick, -wide}, {thick, wide},   {0, wide + CUTWATER},
                                  {-thick, wide}, {-thick, -wide}, {0, -wide - CUTWATER}};
    struct point corners[COUNT_OF(outline)];
    for (size_t i = 0; i < COUNT_OF(outline); i++)
        corners[i] = point_moved(deck.at, deck.heading, outline[i][0], outline[i][1]);
    struct pad_style style = {(uint16_t)bridge->keys->dressing, (uint16_t)bridge->keys->masonry,
                              .depth = (uint16_t)MIN(depth, UINT16_MAX)};
    build_pad(bridge->builder, style, corners, COUNT_OF(corners));
}

// Up the face of a pier and through the parapet, to a coping stone.
static void build_pilaster(const struct bridge *bridge, int32_t along, int side) {
    int32_t right = side * (bridge->plan->half_width + PILASTER_DEPTH / 2 - TICKS(0.05));
    int64_t top = surface_height(bridge, along, right) + PARAPET_HEIGHT + COPING;
    struct bridge_block block = {along,
                                 right,
                                 PILASTER_DEPTH,
                                 PILASTER,
                                 bridge->keys->dressing,
                                 land_at(bridge, along) - FOOTING,
                                 .top = top};
    build_block_at(bridge, block);

    block.width += COPING;
    block.length += COPING;
    block.bottom = top;
    block.top = top + COPING;
    build_block_at(bridge, block);
}

// On a bend a pier is a wedge, so its box reaches a little into the arches.
static void build_arch_pier(const struct bridge *bridge, int32_t along, int32_t half_span) {
    build_block_at(bridge,
                   (struct bridge_block){along, 0, 2 * bridge->edge + RECESS, ARCH_PIER + RECESS,
                                         bridge->keys->masonry, land_at(bridge, along) - FOOTING,
                                         .top = deck_height(bridge, along) - SLAB_DEPTH});
    if (bridge->level > LAST_ORNAMENT_LEVEL || along == 0 || along == bridge->length)
        return;
    build_cutwaters(bridge, along, half_span);
    build_pilaster(bridge, along, -1);
    build_pilaster(bridge, along, 1);
}

void build_arcade(const struct bridge *bridge, struct bridge_part part) {
    int32_t length = part.to - part.from, middle = part.from + length / 2;
    int64_t height = deck_at(bridge, middle).at.y - MAX(land_at(bridge, middle), 0);
    int32_t span = (int32_t)CLAMP(3 * height, NARROWEST_ARCH, WIDEST_ARCH);
    int32_t arches = (length / span) | 1; // an odd number leaves the middle of the stream free
    if (bridge->level > LAST_PIER_LEVEL)
        return;

    for (int32_t arch = 0; arch <= arches; arch++) {
        int32_t from = between(part.from, part.to, arch, arches);
        int32_t to = between(part.from, part.to, arch + 1, arches);
        build_arch_pier(bridge, from, (to - from) / 2);
        if (arch < arches && to - from > ARCH_PIER)
            build_arch(bridge, (struct bridge_part){from + ARCH_PIER / 2, to - ARCH_PIER / 2});
    }
}
