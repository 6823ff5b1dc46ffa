// An avenue's way over water: its paving and lamps, on whatever the bridges choose to carry it.
#include "server/world/bridge.h"
#include "server/world/city/footing.h"
#include "server/world/city/populate.h"

enum { DECK_PIECE = TICKS(12), MAX_DECK_POINTS = 256 };

// False if the chunk has it already, or has no room.
static bool claim_bridge(struct town_works *works, const struct street_bridge *bridge) {
    struct bridge_name name = {bridge->first[AXIS_X], bridge->first[AXIS_Z], bridge->compass};
    for (int i = 0; i < works->bridge_count; i++)
        if (works->bridges[i].column == name.column && works->bridges[i].row == name.row &&
            works->bridges[i].compass == name.compass)
            return false;
    if (works->bridge_count == MAX_CHUNK_BRIDGES)
        return false;
    works->bridges[works->bridge_count++] = name;
    return true;
}

static struct plan_point deck_place(const struct street_bridge *bridge, int32_t right,
                                    int32_t along) {
    return plan_step((struct plan_point){0}, bridge->compass, right, bridge->start + along);
}

static void light_bridge(const struct worksite *site, const struct street_bridge *bridge) {
    const struct street_type *type = bridge->stretch.type;
    int32_t count = bridge->length / type->lamp_metres;
    for (int32_t i = 0; i < count; i++)
        for (int side = -1; side <= 1; side += 2) {
            int32_t along = between(0, bridge->length, 2 * i + 1, 2 * count);
            int32_t right = side * (street_lanes_reach(type) + KERB_CLEARANCE);
            lay_model(site, deck_place(bridge, right, along), bridge_hump(bridge, along),
                      type->lamp, bridge->compass + 2 + side);
        }
}

void build_street_bridge(struct town_works *works, int axis, int32_t along, int32_t across) {
    struct planner *planner = works->planner;
    struct street_bridge bridge = bridge_at(planner, works->town, axis, along, across);
    if (bridge.length <= 0 || !claim_bridge(works, &bridge))
        return;

    struct waypoint points[MAX_DECK_POINTS];
    int32_t land[MAX_DECK_POINTS], half_width = street_half_width(bridge.stretch.type);
    int count = MIN(bridge.length / DECK_PIECE + 2, MAX_DECK_POINTS);
    for (int i = 0; i < count; i++) {
        int32_t ahead = between(0, bridge.length, i, count - 1);
        points[i] = frame_waypoint(&bridge.frame, deck_place(&bridge, 0, ahead), bridge.compass,
                                   half_width);
        planner->probes[i] =
            (struct land_probe){.x = metres_of(points[i].at.x), .z = metres_of(points[i].at.z)};
    }
    land_probe(planner->land, planner->probes, count);
    for (int i = 0; i < count; i++) {
        land[i] = land_graded(planner->probes[i].height, (int32_t)points[i].at.y, 0);
        if (behind_quay_wall(planner->probes[i]) < 0)
            land[i] = MIN(land[i], DREDGED_DEPTH);
        points[i].at.y += bridge_hump(&bridge, between(0, bridge.length, i, count - 1));
    }

    struct rng rng = grid_rng(&works->town->site.grid, RANDOM_CROSSING, bridge.first[AXIS_X],
                              bridge.first[AXIS_Z]);
    build_bridge(works->builder, &(struct bridge_plan){&planner->world, points, land, count,
                                                       half_width, rng_bits(&rng), .is_lit = true});
    struct worksite site = worksite_of(works->builder, &bridge.frame);
    if (site.level > PAVED_LEVEL)
        return;

    struct cross_section section = street_section(works, bridge.stretch, site.level);
    build_ribbon(works->builder, (struct ribbon_plan){&section, points, .count = count});
    light_bridge(&site, &bridge);
}
