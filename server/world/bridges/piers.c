// What carries a deck from below: girders on piers.
#include "server/world/bridges/spans.h"

enum { PIER_LENGTH = TICKS(1.6), CAP_DEPTH = TICKS(1.1), OVERHANG = TICKS(1.4) };
enum { LAST_CAP_LEVEL = 2, GIRDER_PIECES = 4 };

static void build_pier(const struct bridge *bridge, int32_t along) {
    int64_t under = deck_height(bridge, along) - GIRDER_DEPTH;
    int32_t land = land_at(bridge, along), width = 2 * (bridge->edge - OVERHANG);
    bool is_end = along == 0 || along == bridge->length;
    struct bridge_block block = {along,
                                 0,
                                 is_end ? 2 * bridge->edge : width * 2 / 3,
                                 visible_size(bridge, PIER_LENGTH + (int32_t)(under - land) / 40),
                                 bridge->keys->concrete,
                                 land - FOOTING,
                                 .top = under + SLAB_DEPTH};
    if (bridge->level > LAST_PIER_LEVEL)
        return;
    build_block_at(bridge, block);
    if (is_end || bridge->level > LAST_CAP_LEVEL)
        return;

    block.length += TICKS(0.5);
    block.width = width + TICKS(0.6);
    block.bottom = under - CAP_DEPTH;
    build_block_at(bridge, block);
}

void build_girders(const struct bridge *bridge, struct bridge_part part) {
    int32_t length = part.to - part.from, side = bridge->edge - OVERHANG;
    if (length <= 0)
        return;
    struct cross_section girder = {0};
    add_corner(&girder, side + TICKS(0.4), -SLAB_DEPTH, bridge->keys->concrete, MAPPING_TILED);
    add_corner(&girder, side, -GIRDER_DEPTH, bridge->keys->concrete, MAPPING_TILED);
    add_corner(&girder, -side, -GIRDER_DEPTH, bridge->keys->concrete, MAPPING_TILED);
    add_corner(&girder, -side - TICKS(0.4), -SLAB_DEPTH, MATERIAL_AIR, MAPPING_TILED);

    int32_t spans = (length + bridge->keys->span_metres - 1) / bridge->keys->span_metres;
    for (int32_t span = 0; span <= spans; span++) {
        int32_t from = between(part.from, part.to, span, spans);
        if (!builder_is_near(bridge->builder, deck_at(bridge, from).at, bridge->keys->span_metres))
            continue;
        // Where this part meets a great span, the pier is that one's.
        if (from == 0 || from == bridge->length || (span > 0 && span < spans))
            build_pier(bridge, from);
        if (span == spans || bridge->level >= FIRST_GRID_LEVEL)
            continue;

        struct waypoint points[GIRDER_PIECES + 1];
        for (int i = 0; i <= GIRDER_PIECES; i++)
            points[i] = deck_at(bridge, between(part.from, part.to, span * GIRDER_PIECES + i,
                                                spans * GIRDER_PIECES));
        build_ribbon(bridge->builder,
                     (struct ribbon_plan){&girder, points, GIRDER_PIECES + 1, .along = from});
    }
}
