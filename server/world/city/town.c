#include "server/world/city/town.h"

#include "server/world/city/network.h"
#include "server/world/city/planner.h"

enum { WINDOW_BITS = 3 };   // the endless city's avenues are surveyed in squares of so many nodes
enum { SPUR_QUARTERS = 2 }; // how far beyond the nodes a gate may lie

static void survey_town(struct planner *planner, const struct site *site, struct town *town) {
    town->site = *site;
    int32_t steepest = planner->recipe->streets.steepest_percent;
    slope_survey(planner, site->centre, site_graded_reach(site), steepest, &town->slope);

    struct rect nodes = {0};
    for (int axis = 0; axis < 2; axis++) {
        int32_t half = site_blocks_reach(site) / grid_quarter_metres(&site->grid, axis);
        nodes = rect_slice(nodes, axis, -half, half + 1);
    }
    avenues_survey(planner, site, &town->slope, nodes, &town->avenues);

    bool has_gate = false;
    for (int resort = 0; resort < SPUR_RESORTS && !has_gate; resort++)
        for (int compass = 0; compass < 4; compass++) {
            town->spurs[compass] =
                avenues_find_spur(planner, site, &town->slope, &town->avenues, compass, resort);
            has_gate |= town->spurs[compass].exists;
        }
}

const struct town *town_of(struct planner *planner, const struct site *site) {
    if (planner->world.settings.cities == CITIES_ENDLESS)
        return &planner->endless;

    int32_t column = site->region[AXIS_X], row = site->region[AXIS_Z];
    struct town_memo *memo = &planner->towns[row & (TOWN_MEMOS - 1)][column & (TOWN_MEMOS - 1)];
    if (memo_is_new(&memo->place, column, row))
        survey_town(planner, site, &memo->town);
    return &memo->town;
}

int town_node(struct planner *planner, const struct town *town, int32_t column, int32_t row) {
    if (!town->site.endless)
        return avenue_map_at(&town->avenues, column, row);

    int32_t x = column >> WINDOW_BITS, z = row >> WINDOW_BITS, side = 1 << WINDOW_BITS;
    struct avenue_memo *memo = &planner->windows[z & (TOWN_MEMOS - 1)][x & (TOWN_MEMOS - 1)];
    if (memo_is_new(&memo->place, x, z)) {
        struct rect nodes = {{x * side, z * side}, {(x + 1) * side, (z + 1) * side}};
        avenues_survey_window(planner, &town->site, &town->slope, nodes, &memo->map);
    }
    return avenue_map_at(&memo->map, column, row);
}

bool town_has_link(struct planner *planner, const struct town *town, int axis, int32_t along,
                   int32_t across) {
    const struct street_grid *grid = &town->site.grid;
    if (!grid_is_avenue(grid, !axis, across))
        return false;

    for (int compass = axis == AXIS_X ? EAST : NORTH; compass < 4; compass += 2) {
        struct gate_spur spur = town->spurs[compass];
        if (spur.exists && spur.across == across && along >= MIN(spur.from, spur.to) &&
            along < MAX(spur.from, spur.to))
            return true;
    }

    int32_t node[2];
    node[axis] = grid_quarter_of(grid, axis, along);
    node[!axis] = grid_quarter_of(grid, !axis, across);
    return town_node(planner, town, node[AXIS_X], node[AXIS_Z]) & 1 << axis;
}

int town_gate_at(const struct town *town, int32_t column, int32_t row) {
    const int32_t index[2] = {column, row};
    for (int compass = 0; compass < 4; compass++) {
        struct gate_spur spur = town->spurs[compass];
        int axis = compass_axis(compass);
        if (spur.exists && index[axis] == spur.to && index[!axis] == spur.across)
            return compass;
    }
    return NO_GATE;
}

bool town_keeps_clear(const struct town *town, int32_t column, int32_t row) {
    const int32_t cell[2] = {column, row};
    for (int compass = 0; compass < 4; compass++) {
        struct gate_spur spur = town->spurs[compass];
        int axis = compass_axis(compass);
        bool ahead = compass_sign(compass) > 0 ? cell[axis] >= spur.to - 1 : cell[axis] <= spur.to;
        if (spur.exists && ahead && cell[!axis] >= spur.across - 1 && cell[!axis] <= spur.across)
            return true;
    }
    return false;
}

const struct street_type *avenue_type(const struct world *world, const struct street_grid *grid,
                                      int axis, int32_t index) {
    const struct streets_recipe *recipe = world->recipe->streets;
    struct rng rng = grid_rng(grid, RANDOM_AVENUE, index, axis);
    const struct recipe_weights *types =
        index ? &recipe->streets.avenues : &recipe->streets.main_avenues;
    return &recipe->street_types.items[rng_weighted(&rng, types)];
}

int city_gates(struct planner *planner, const struct site *site, struct gate gates[MAX_GATES]) {
    const struct town *town = town_of(planner, site);
    const struct street_grid *grid = &town->site.grid;
    int count = 0;
    for (int compass = 0; compass < 4; compass++) {
        struct gate_spur spur = town->spurs[compass];
        if (!spur.exists)
            continue;

        int axis = compass_axis(compass);
        int32_t place[2];
        place[axis] = grid_line(grid, axis, spur.to);
        place[!axis] = grid_line(grid, !axis, spur.across);
        const struct street_type *type = avenue_type(&planner->world, grid, !axis, spur.across);
        struct gate *gate = &gates[count++];
        *gate = (struct gate){.at = grid_to_world(grid, place[AXIS_X], place[AXIS_Z]),
                              .heading = (uint16_t)(grid->heading + compass_heading(compass)),
                              .lanes = type->lanes,
                              .half_width = street_lanes_reach(type),
                              .median = type->median_metres};
        gate->slope = slope_towards(&town->slope, gate->at, gate->heading);

        // The avenue lies straight from edge to edge, where the slope may be curved.
        struct plan_frame frame = frame_at(gate->at, gate->heading, &town->slope);
        struct waypoint end =
            frame_waypoint(&frame, (struct plan_point){0}, NORTH, street_half_width(type));
        gate->at.y = end.at.y - KERB_HEIGHT;
        gate->bank = end.bank;
    }
    return count;
}

int32_t city_graded(struct planner *planner, const struct site *site, int32_t x, int32_t z,
                    int32_t base) {
    if (!site->exists || site_beyond(site, x, z) >= GRADED_METRES)
        return base;
    struct point at = point_at_metres(x, 0, z);
    int32_t street = slope_height(&town_of(planner, site)->slope, at.x, at.z);
    return land_graded(base, street, site_beyond(site, x, z));
}

struct rect town_quarters_touching(const struct town *town, struct rect area) {
    struct rect quarters = grid_quarters_touching(&town->site.grid, area);
    return town->site.endless
               ? quarters
               : rect_overlap(quarters, rect_grown(town->avenues.nodes, SPUR_QUARTERS));
}
