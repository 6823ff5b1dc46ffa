// Roads as ribbons. A section is put together for each run of segments that are alike.
#include "server/world/bridge.h"
#include "server/world/land/cover.h"
#include "server/world/land/voxels.h"
#include "server/world/roads/roads_state.h"

enum { LANE_REPEAT = TICKS(8), SHOULDER_FALL = TICKS(0.04) };
enum { VERGE_WIDTH = TICKS(2.4), VERGE_FALL = TICKS(1.3) }; // and a cell more at each coarser level
enum { OVERTAKING_RADIUS = TICKS(220), MARKING_POINTS = 8 };
enum { LAST_RAIL_LEVEL = 1 };

uint16_t natural_ground(const struct roadworks *works, struct point at) {
    struct rect area = builder_area(works->builder);
    int32_t column = (metres_of(at.x) - area.min[AXIS_X]) >> works->level;
    int32_t row = (metres_of(at.z) - area.min[AXIS_Z]) >> works->level;
    return word_byte(works->cover->blocks[VOXEL_MARGIN + CLAMP(row, 0, CHUNK_CELLS - 1)]
                                         [VOXEL_MARGIN + CLAMP(column, 0, CHUNK_CELLS - 1)],
                     WORD_GROUND);
}

void add_lanes(const struct highways *highways, bool may_overtake, struct cross_section *section) {
    int32_t material = may_overtake ? highways->materials.lane : highways->materials.solid_lane;
    add_corner(section, -highways->half_width, 0, material, MAPPING_TURNED);
    add_corner(section, 0, 0, material, MAPPING_FITTED);
    for (int i = 1; i <= 2; i++)
        section->corners[section->corner_count - i].repeat = LANE_REPEAT;
}

static int32_t verge_fall(const struct roadworks *works) {
    return VERGE_FALL + (TICKS_PER_METRE << works->level) - TICKS_PER_METRE;
}

// Under the verge's foot a skirt hangs, for where the bank has fallen further.
void add_verge(const struct roadworks *works, int32_t edge, int32_t shoulder, uint16_t ground,
               struct cross_section *section) {
    int32_t brow = edge + shoulder, fall = verge_fall(works);
    int32_t foot = brow + VERGE_WIDTH * fall / VERGE_FALL;
    if (shoulder)
        add_corner(section, edge, 0, works->highways->materials.shoulder, MAPPING_GROUND);
    add_corner(section, brow, shoulder ? -SHOULDER_FALL : 0, ground, MAPPING_GROUND);
    add_corner(section, foot, -fall, ground, MAPPING_TILED);
    add_corner(section, foot, -3 * fall, MATERIAL_AIR, MAPPING_TILED);
}

void build_part(const struct roadworks *works, const struct road_line *line, int first, int last,
                const struct cross_section *section) {
    build_ribbon(works->builder,
                 (struct ribbon_plan){section, &line->points[first], last - first + 1,
                                      .along = line->facts[first].along});
}

// What tells one segment's section from another's.
struct road_look {
    enum carrier carrier;
    bool may_overtake;
    uint8_t rails;
    uint16_t ground;
};

static bool may_overtake(const struct road_line *line, int index) {
    int first = index / MARKING_POINTS * MARKING_POINTS;
    for (int i = first; i <= first + MARKING_POINTS; i += MARKING_POINTS / 2)
        if (abs(line_radius(line, MIN(i, line->count - 1))) < OVERTAKING_RADIUS)
            return false;
    return line->facts[index].carrier != IN_TUNNEL && !line->points[index].spread;
}

static struct road_look look_at(const struct roadworks *works, const struct road_line *line,
                                int index) {
    struct road_look look = {line->facts[index].carrier, .may_overtake = may_overtake(line, index)};
    if (look.carrier != ON_GROUND)
        return look;
    look.ground = natural_ground(
        works, point_between(line->points[index].at, line->points[index + 1].at, 1, 2));
    if (works->highways->guard_rail && works->level <= LAST_RAIL_LEVEL)
        look.rails = line->facts[index].falls;
    return look;
}

static bool looks_alike(struct road_look a, struct road_look b) {
    return a.carrier == b.carrier && a.may_overtake == b.may_overtake && a.rails == b.rails &&
           a.ground == b.ground;
}

// The side is the right one, and starts at the asphalt's edge.
static struct cross_section lanes_between(const struct highways *highways, bool may_overtake,
                                          const struct cross_section *side) {
    struct cross_section section = {0};
    add_section(&section, side, 0, true);
    section.corner_count--;
    add_lanes(highways, may_overtake, &section);
    add_section(&section, side, 0, false);
    return section;
}

struct cross_section open_road_section(const struct roadworks *works, bool may_overtake,
                                       uint16_t ground) {
    struct cross_section verge = {0};
    add_verge(works, works->highways->half_width, works->highways->shoulder_metres, ground, &verge);
    return lanes_between(works->highways, may_overtake, &verge);
}

static struct cross_section section_of(const struct roadworks *works, struct road_look look) {
    const struct highways *highways = works->highways;
    if (look.carrier != ON_GROUND) {
        int32_t edge = highways->half_width, walkway = highways->materials.portal;
        struct cross_section side = {0};
        add_corner(&side, edge, 0, walkway, MAPPING_TILED);
        add_corner(&side, edge, WALKWAY_KERB, walkway, MAPPING_TILED);
        add_corner(&side, edge + WALKWAY_WIDTH, WALKWAY_KERB, MATERIAL_AIR, MAPPING_TILED);
        return lanes_between(highways, look.may_overtake, &side);
    }

    struct cross_section section = open_road_section(works, look.may_overtake, look.ground);
    int32_t brow = highways->half_width + highways->shoulder_metres;
    if (look.rails & SIDE_LEFT)
        add_section(&section, &highways->guard_rail->section, brow, true);
    if (look.rails & SIDE_RIGHT)
        add_section(&section, &highways->guard_rail->section, brow, false);
    section.row_count = works->level ? 0 : section.row_count;
    return section;
}

static bool is_in_chunk(const struct roadworks *works, const struct road_line *line, int index) {
    return builder_is_near(works->builder, line->points[index].at, 2 * STATION_SPACING);
}

static void build_lanes(const struct roadworks *works, const struct road_line *line) {
    for (int first = 0, last; first < line->count - 1; first = last) {
        last = first + 1;
        if (!is_in_chunk(works, line, first))
            continue;
        struct road_look look = look_at(works, line, first);
        while (last < line->count - 1 && is_in_chunk(works, line, last) &&
               looks_alike(look, look_at(works, line, last)))
            last++;

        struct cross_section section = section_of(works, look);
        build_part(works, line, first, last, &section);
    }
}

static void build_viaduct(const struct roadworks *works, const struct road_line *line, int first,
                          int last) {
    int32_t land[MAX_LINE_POINTS];
    for (int i = first; i <= last; i++)
        land[i - first] = line->facts[i].land;
    struct point start = line->points[first].at;
    const struct world *world = &works->planner->world;
    build_bridge(works->builder,
                 &(struct bridge_plan){
                     world, &line->points[first], land, last - first + 1,
                     works->highways->half_width + WALKWAY_WIDTH,
                     .bits = hash_point(world->seed, metres_of(start.x), metres_of(start.z))});
}

static void build_stretch(void *context, const struct road_network *network,
                          const struct road_stretch *stretch) {
    const struct roadworks *works = context;
    const struct road_line *line = line_of_stretch(works->planner, network, stretch);
    bool on_voxels = works->level < FIRST_GRID_LEVEL;
    if (on_voxels) {
        build_lanes(works, line);
        build_roadside(works, network, stretch, line);
        for (int end = 0; end < 2; end++)
            if (network->nodes[stretch->ends[end].node].kind == NODE_GATE)
                build_gate(works, &network->nodes[stretch->ends[end].node], line, end);
    }

    for (int first = 0, last; first < line->count - 1; first = last) {
        last = line_run_end(line, first);
        if (line->facts[first].carrier == ON_BRIDGE)
            build_viaduct(works, line, first, last);
        else if (line->facts[first].carrier == IN_TUNNEL && on_voxels)
            build_tunnel(works, line, first, last);
        else if (line->facts[first].carrier == ON_GROUND && !on_voxels)
            build_far_road(works, line, first, last);
    }
}

static void build_node(void *context, const struct road_node *node) {
    const struct roadworks *works = context;
    if (node->kind == NODE_VILLAGE)
        build_village(works, node);

    if (works->level >= FIRST_GRID_LEVEL)
        build_far_arms(works, node);
    else if (node->kind == NODE_JUNCTION)
        build_junction(works, node);
    else if (node->kind == NODE_END)
        build_turning_place(works, node);
}

void roads_populate(struct planner *planner, struct builder *builder, const struct cover *cover) {
    enum { REACH = 32 }; // metres from a road to the farthest thing that belongs to it
    static const struct road_visitor visitor = {build_node, build_stretch};
    struct roadworks works = {planner, highways_of(planner), builder, builder_level(builder),
                              cover};
    if (works.level < ROAD_LEVELS)
        visit_roads(planner, rect_grown(builder_area(builder), REACH + (1 << works.level)),
                    &visitor, &works);
}
