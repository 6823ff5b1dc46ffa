// What carries a deck from below: girders on piers, and rows of stone arches.
#include "server/world/bridges/spans.h"

enum { PIER_LENGTH = TICKS(1.6), CAP_DEPTH = TICKS(1.1), OVERHANG = TICKS(1.4) };
enum { LAST_CAP_LEVEL = 2, LAST_PIER_LEVEL = 4, GIRDER_PIECES = 4 };
enum { ARCH_PIECES = 10, ARCH_PIER = TICKS(2.4), CROWN = TICKS(0.9), BUTTRESS = TICKS(0.5) };
enum { NARROWEST_ARCH = TICKS(14), WIDEST_ARCH = TICKS(28) };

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

// The spandrels hang from the deck down to half an ellipse, which is a circle where there is room.
static void build_arch(const struct bridge *bridge, struct bridge_part opening) {
    int32_t half = (opening.to - opening.from) / 2, middle = opening.from + half;
    int64_t room = deck_at(bridge, middle).at.y - CROWN - MAX(land_at(bridge, middle), 0);
    int64_t rise = CLAMP(room * 4 / 5, TICKS(1), half);
    int pieces = bridge->level < FIRST_GRID_LEVEL ? ARCH_PIECES : ARCH_PIECES / 2;

    struct waypoint points[ARCH_PIECES + 1];
    for (int i = 0; i <= pieces; i++) {
        struct rotation angle = rotation_of((uint16_t)(HEADING_HALF * i / pieces));
        points[i] = deck_at(bridge, middle - (int32_t)((int64_t)half * angle.cosine / SINE_UNIT));
        points[i].drop = (int32_t)(rise - rise * angle.sine / SINE_UNIT);
    }

    struct cross_section section = {0};
    int32_t stone = bridge->keys->masonry, edge = bridge->edge - TICKS(0.15);
    add_corner(&section, edge, -SLAB_DEPTH, stone, MAPPING_TILED);
    add_corner(&section, edge, -CROWN, stone, MAPPING_TILED)->flags = CORNER_DROPS;
    add_corner(&section, -edge, -CROWN, stone, MAPPING_TILED)->flags = CORNER_DROPS;
    add_corner(&section, -edge, -SLAB_DEPTH, MATERIAL_AIR, MAPPING_TILED);
    build_ribbon(bridge->builder,
                 (struct ribbon_plan){&section, points, pieces + 1, .along = opening.from});
}

void build_arcade(const struct bridge *bridge, struct bridge_part part) {
    int32_t length = part.to - part.from, middle = part.from + length / 2;
    int64_t height = deck_at(bridge, middle).at.y - MAX(land_at(bridge, middle), 0);
    int32_t span = (int32_t)CLAMP(3 * height, NARROWEST_ARCH, WIDEST_ARCH);
    int32_t arches = MAX((length + span / 2) / span, 1);
    if (bridge->level > LAST_PIER_LEVEL)
        return;

    // On a bend a pier is a wedge, so its box reaches a little into the arches.
    for (int32_t arch = 0; arch <= arches; arch++) {
        int32_t from = between(part.from, part.to, arch, arches);
        build_block_at(bridge, (struct bridge_block){
                                   from, 0, 2 * bridge->edge + BUTTRESS, ARCH_PIER + BUTTRESS,
                                   bridge->keys->masonry, land_at(bridge, from) - FOOTING,
                                   .top = deck_height(bridge, from) - SLAB_DEPTH});
        int32_t to = between(part.from, part.to, arch + 1, arches);
        if (arch < arches && to - from > ARCH_PIER)
            build_arch(bridge, (struct bridge_part){from + ARCH_PIER / 2, to - ARCH_PIER / 2});
    }
}
