// What lines a bore: walls and a vault, lights, and a portal at each end that is in the open.
#include "server/world/roads/roads_state.h"

enum { PORTAL_TOP = TUNNEL_COVER + TICKS(0.6), PORTAL_FOOT = TICKS(-3), COPING = TICKS(0.45) };
enum { PIER_WIDTH = TICKS(3.4), WING_WIDTH = TICKS(9), WING_END_HEIGHT = TICKS(3) };

// The right half of the vault from the wall up, as thousandths of its half width and its height.
static const int32_t vault[][2] = {{1000, 560}, {900, 760}, {640, 910}, {240, 1000}};
enum { VAULT_POINTS = COUNT_OF(vault), ARCH_POINTS = 2 * VAULT_POINTS };

static int32_t wall_of(const struct highways *highways) {
    return highways->half_width + WALKWAY_WIDTH;
}

// From the right wall over to the left.
static struct section_corner arch_corner(const struct highways *highways, int index) {
    bool on_left = index >= VAULT_POINTS;
    const int32_t *share = vault[on_left ? ARCH_POINTS - 1 - index : index];
    return (struct section_corner){
        (int16_t)((on_left ? -1 : 1) * wall_of(highways) * share[0] / 1000),
        .up = (int16_t)(TUNNEL_HEIGHT * share[1] / 1000)};
}

static struct cross_section lining_of(const struct highways *highways) {
    int32_t wall = wall_of(highways), lining = highways->materials.lining;
    struct cross_section section = {0};
    add_corner(&section, wall, 0, lining, MAPPING_TILED);
    for (int i = 0; i < ARCH_POINTS; i++) {
        struct section_corner corner = arch_corner(highways, i);
        add_corner(&section, corner.across, corner.up, lining, MAPPING_TILED);
    }
    add_corner(&section, -wall, 0, MATERIAL_AIR, MAPPING_TILED);
    return section;
}

// A portal is a short ribbon of convex blocks. It stands proud of the voxels' ragged face.
struct portal {
    const struct roadworks *works;
    struct waypoint ends[2];
};

// The corners, each as across and up, run clockwise.
static void build_block(const struct portal *portal, int32_t material, const int32_t corners[][2],
                        int count) {
    struct cross_section section = {.capped = true};
    add_outline(&section, corners, count, material, 0);
    build_ribbon(portal->works->builder, (struct ribbon_plan){&section, portal->ends, .count = 2});
}

static void build_portal(const struct roadworks *works, struct waypoint mouth, uint16_t outwards) {
    const struct highways *highways = works->highways;
    int32_t material = highways->materials.portal,
            depth = TICKS(0.8) + (TICKS_PER_METRE << works->level);
    struct portal portal = {works,
                            {{point_moved(mouth.at, outwards, -depth, 0), .heading = outwards},
                             {point_moved(mouth.at, outwards, depth, 0), .heading = outwards}}};

    // The blocks lie a little outside the lining, which goes on through half of them.
    enum { GAP = TICKS(0.05) };
    for (int i = 0; i + 1 < ARCH_POINTS; i++) {
        struct section_corner right = arch_corner(highways, i), left = arch_corner(highways, i + 1);
        build_block(&portal, material,
                    (const int32_t[][2]){{left.across, left.up + GAP},
                                         {left.across, PORTAL_TOP},
                                         {right.across, PORTAL_TOP},
                                         {right.across, right.up + GAP}},
                    4);
    }

    int32_t wall = wall_of(highways) + GAP, pier = wall + PIER_WIDTH, wing = pier + WING_WIDTH;
    build_block(&portal, material,
                (const int32_t[][2]){{wall, PORTAL_FOOT},
                                     {wall, PORTAL_TOP},
                                     {pier, PORTAL_TOP},
                                     {wing, WING_END_HEIGHT},
                                     {wing, PORTAL_FOOT}},
                5);
    build_block(&portal, material,
                (const int32_t[][2]){{-wing, PORTAL_FOOT},
                                     {-wing, WING_END_HEIGHT},
                                     {-pier, PORTAL_TOP},
                                     {-wall, PORTAL_TOP},
                                     {-wall, PORTAL_FOOT}},
                5);

    portal.ends[1].at = point_moved(mouth.at, outwards, depth + COPING, 0);
    int32_t brim = pier + COPING, top = PORTAL_TOP + COPING;
    build_block(&portal, highways->materials.lining,
                (const int32_t[][2]){
                    {-brim, PORTAL_TOP - GAP}, {-brim, top}, {brim, top}, {brim, PORTAL_TOP - GAP}},
                4);
}

void build_tunnel(const struct roadworks *works, const struct road_line *line, int first,
                  int last) {
    const struct highways *highways = works->highways;
    struct cross_section lining = lining_of(highways);
    build_part(works, line, first, last, &lining);

    const struct waypoint *points = line->points;
    if (!line->facts[first].inside &&
        builder_is_near(works->builder, points[first].at, STATION_SPACING))
        build_portal(works, points[first], points[first].heading ^ HEADING_HALF);
    if (!line->facts[last].inside &&
        builder_is_near(works->builder, points[last].at, STATION_SPACING))
        build_portal(works, points[last], points[last].heading);

    int stride = MAX(highways->tunnel_light_metres / STATION_SPACING, 1);
    for (int i = first + 1; i < last && highways->tunnel_light != NO_NAME && works->level <= 1;
         i += stride)
        build_prop(works->builder,
                   (struct prop_plan){point_raised(points[i].at, TUNNEL_HEIGHT), points[i].heading,
                                      .model = (uint16_t)highways->tunnel_light});
}
