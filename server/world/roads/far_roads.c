// Over a height grid a road is a plain strip, which is never too thin to see. It floats by as much
// as the grid may miss its bed.
#include "server/world/roads/roads_state.h"

enum { LIFTS_PER_CELL = 10, NARROWEST_PERCENT_OF_CELL = 40, SEGMENT_CELLS = 2 };
enum { GREY_PAINT = 1 }; // unpainted, it is as bright as grass and hard to follow

static struct cross_section far_section(const struct roadworks *works, int32_t half_width) {
    int32_t cell = TICKS_PER_METRE << works->level;
    half_width = MAX(half_width, cell * NARROWEST_PERCENT_OF_CELL / 200);
    struct cross_section section = {0};
    add_corner(&section, -half_width, cell / LIFTS_PER_CELL, works->highways->materials.distant,
               MAPPING_TILED)
        ->flags = STRIP_PAINTED;
    add_corner(&section, half_width, cell / LIFTS_PER_CELL, MATERIAL_AIR, MAPPING_TILED);
    return section;
}

void build_far_road(const struct roadworks *works, const struct road_line *line, int first,
                    int last) {
    struct waypoint points[MAX_LINE_POINTS];
    int stride = (SEGMENT_CELLS * TICKS_PER_METRE << works->level) / STATION_SPACING, count = 0;
    for (int i = first; i < last + stride; i += stride) {
        const struct waypoint *point = &line->points[MIN(i, last)];
        points[count++] = (struct waypoint){point->at, .heading = point->heading};
    }

    struct cross_section section = far_section(works, works->highways->half_width);
    build_ribbon(works->builder,
                 (struct ribbon_plan){&section, points, count, .paint = GREY_PAINT});
}

void build_far_arms(const struct roadworks *works, const struct road_node *node) {
    struct cross_section section = far_section(works, works->highways->half_width);
    for (int arm = 0; arm < ARMS; arm++) {
        struct waypoint mouth = node_mouth(node, arm).waypoint;
        const struct waypoint ends[] = {{node->at, .heading = mouth.heading}, mouth};
        if (node_has_way(node, arm))
            build_ribbon(works->builder,
                         (struct ribbon_plan){&section, ends, 2, .paint = GREY_PAINT});
    }
}
