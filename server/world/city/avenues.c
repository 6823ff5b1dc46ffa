#include "server/world/city/avenues.h"

#include <string.h>

#include "server/world/city/planner.h"

// The land is probed at a node, and twice on the way to the next along each axis.
enum { LINK_PROBES = 2, NODE_PROBES = 1 + 2 * LINK_PROBES };
enum { JUNCTION_BANK_METRES = 32, LINK_BANK_METRES = 8 }; // from the water, to count as dry
enum { MOST_WET_PROBES = 2 }; // on a link of any avenue; every third may have more
enum { LONG_BRIDGE_SPACING = 3 };
enum { GATE_METRES = 24, LONGEST_SPUR = 8, GATE_AVENUES = 9 }; // beyond the outline; lines; tried

_Static_assert(MAX_NODES_ACROSS *MAX_NODES_ACROSS *NODE_PROBES <= MAX_PROBES,
               "one call probes all");

enum footing { FOOTING_BARRED, FOOTING_WET, FOOTING_DRY };

struct node_land {
    uint8_t at, on_way[2][LINK_PROBES];
};

struct avenue_survey {
    struct avenue_map *map;
    int32_t size[2];
    struct node_land land[MAX_NODES_ACROSS][MAX_NODES_ACROSS];
};

static struct land_probe probe_at(const struct street_grid *grid, const int32_t place[2]) {
    struct point point = grid_to_world(grid, place[AXIS_X], place[AXIS_Z]);
    return (struct land_probe){.x = metres_of(point.x), .z = metres_of(point.z)};
}

static enum footing footing_of(const struct slope *slope, struct land_probe probe, int32_t bank) {
    struct point at = point_at_metres(probe.x, 0, probe.z);
    int32_t street = slope_height(slope, at.x, at.z);
    if (land_is_hill(probe.height, street))
        return FOOTING_BARRED;
    return probe.bank >= bank && !land_is_shore(probe.height, street) ? FOOTING_DRY : FOOTING_WET;
}

static void probe_nodes(struct planner *planner, const struct site *site, const struct slope *slope,
                        struct avenue_survey *survey) {
    const struct street_grid *grid = &site->grid;
    struct rect nodes = survey->map->nodes;
    struct node_land *lands[MAX_NODES_ACROSS * MAX_NODES_ACROSS];
    struct land_probe *probes = planner->probes;
    int count = 0;
    FOR_EACH_IN_RECT(column, row, nodes) {
        const int32_t place[2] = {column * grid_quarter_metres(grid, AXIS_X),
                                  row * grid_quarter_metres(grid, AXIS_Z)};
        struct land_probe *probe = &probes[count * NODE_PROBES];
        *probe = probe_at(grid, place);
        if (site_beyond(site, probe->x, probe->z) >= 0)
            continue;

        lands[count++] = &survey->land[row - nodes.min[1]][column - nodes.min[0]];
        for (int axis = 0; axis < 2; axis++)
            for (int i = 1; i <= LINK_PROBES; i++) {
                int32_t on_way[2] = {place[0], place[1]};
                on_way[axis] += grid_quarter_metres(grid, axis) * i / (LINK_PROBES + 1);
                *++probe = probe_at(grid, on_way);
            }
    }
    if (count)
        land_probe(planner->land, probes, count * NODE_PROBES);

    for (int node = 0; node < count; node++) {
        lands[node]->at = (uint8_t)footing_of(slope, *probes++, JUNCTION_BANK_METRES);
        for (int axis = 0; axis < 2; axis++)
            for (int i = 0; i < LINK_PROBES; i++)
                lands[node]->on_way[axis][i] =
                    (uint8_t)footing_of(slope, *probes++, LINK_BANK_METRES);
    }
}

// How many links lead from a dry node to the next dry one along an axis: 1, 2 by way of a node in
// the water, or 0 if there is no way. Two bridges never cross.
static int links_from(const struct avenue_survey *survey, int axis, int32_t column, int32_t row) {
    int32_t avenue = survey->map->nodes.min[!axis] + (axis == AXIS_X ? row : column), wet = 0;
    for (int links = 1; links <= 2; links++) {
        for (int i = 0; i < LINK_PROBES; i++) {
            enum footing footing = survey->land[row][column].on_way[axis][i];
            if (footing == FOOTING_BARRED)
                return 0;
            wet += footing == FOOTING_WET;
        }

        column += axis == AXIS_X;
        row += axis == AXIS_Z;
        if (column == survey->size[AXIS_X] || row == survey->size[AXIS_Z])
            return 0;
        enum footing end = survey->land[row][column].at;
        if (end == FOOTING_DRY)
            return wet <= MOST_WET_PROBES || avenue % LONG_BRIDGE_SPACING == 0 ? links : 0;
        if (end == FOOTING_BARRED || survey->map->flags[row][column])
            return 0;
        wet++;
    }
    return 0;
}

static void link_nodes(struct avenue_survey *survey, int axis) {
    struct rect all = {{0, 0}, {survey->size[AXIS_X], survey->size[AXIS_Z]}};
    int east = axis == AXIS_X, south = axis == AXIS_Z;
    FOR_EACH_IN_RECT(column, row, all) {
        if (survey->land[row][column].at != FOOTING_DRY)
            continue;
        int links = links_from(survey, axis, column, row);
        for (int i = 0; i < links; i++) {
            survey->map->flags[row + i * south][column + i * east] |=
                (uint8_t)(NODE_LIVE | 1 << axis);
            survey->map->flags[row + (i + 1) * south][column + (i + 1) * east] |= NODE_LIVE;
        }
    }
}

// Moves all that is linked to a node from one map to the other. Returns how many nodes that is.
static int move_network(struct avenue_map *from, struct avenue_map *to, int column, int row) {
    struct node_place {
        uint8_t column, row;
    } queue[MAX_NODES_ACROSS * MAX_NODES_ACROSS] = {{(uint8_t)column, (uint8_t)row}};
    int count = 1;
    to->flags[row][column] = from->flags[row][column];
    for (int next = 0; next < count; next++)
        for (int compass = 0; compass < 4; compass++) {
            struct plan_point here = {queue[next].column, queue[next].row};
            struct plan_point there = plan_step(here, compass, 0, 1);
            struct plan_point first = compass_sign(compass) > 0 ? here : there;
            if (first.x < 0 || first.z < 0 ||
                !(from->flags[first.z][first.x] & 1 << compass_axis(compass)) ||
                to->flags[there.z][there.x])
                continue;
            to->flags[there.z][there.x] = from->flags[there.z][there.x];
            queue[count++] = (struct node_place){(uint8_t)there.x, (uint8_t)there.z};
        }

    for (int i = 0; i < count; i++)
        from->flags[queue[i].row][queue[i].column] = 0;
    return count;
}

static void keep_largest_network(struct avenue_map *map) {
    struct avenue_map rest = *map;
    struct rect all = {{0, 0}, {MAX_NODES_ACROSS, MAX_NODES_ACROSS}};
    int most = 0;
    FOR_EACH_IN_RECT(column, row, all) {
        if (!rest.flags[row][column])
            continue;
        struct avenue_map network = {.nodes = map->nodes};
        int count = move_network(&rest, &network, column, row);
        if (count > most)
            *map = network;
        most = MAX(most, count);
    }
}

// A town too small or too wet for any link grows from one node.
static void keep_one_node(struct avenue_survey *survey) {
    struct avenue_map *map = survey->map;
    uint8_t *best = NULL;
    int32_t nearest = INT32_MAX;
    FOR_EACH_IN_RECT(column, row, map->nodes) {
        int32_t x = column - map->nodes.min[0], z = row - map->nodes.min[1];
        if (map->flags[z][x])
            return;
        if (survey->land[z][x].at == FOOTING_DRY && abs(column) + abs(row) < nearest) {
            nearest = abs(column) + abs(row);
            best = &map->flags[z][x];
        }
    }
    if (best)
        *best = NODE_LIVE;
}

void avenues_survey(struct planner *planner, const struct site *site, const struct slope *slope,
                    struct rect nodes, struct avenue_map *map) {
    struct avenue_survey survey = {map,
                                   .size = {rect_size(nodes, AXIS_X), rect_size(nodes, AXIS_Z)}};
    assert(MAX(survey.size[AXIS_X], survey.size[AXIS_Z]) <= MAX_NODES_ACROSS);
    *map = (struct avenue_map){.nodes = nodes};

    probe_nodes(planner, site, slope, &survey);
    link_nodes(&survey, AXIS_X);
    link_nodes(&survey, AXIS_Z);
    if (!site->endless) {
        keep_largest_network(map);
        keep_one_node(&survey);
    }
}

// Around those of a network's nodes that lie within an area. Some do.
static struct rect network_bounds(const struct avenue_map *network, struct rect area) {
    struct rect bounds = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    FOR_EACH_IN_RECT(column, row, area) {
        if (avenue_map_at(network, column, row))
            bounds = (struct rect){{MIN(bounds.min[0], column), MIN(bounds.min[1], row)},
                                   {MAX(bounds.max[0], column + 1), MAX(bounds.max[1], row + 1)}};
    }
    return bounds;
}

// Takes from a window the networks that are small as far as the map can tell, and says if any was.
static bool drop_islets(struct avenue_map *map, struct rect window) {
    struct rect sure = rect_grown(map->nodes, -AVENUE_MAP_MARGIN);
    struct avenue_map rest = *map;
    bool dropped = false;
    FOR_EACH_IN_RECT(column, row, window) {
        int32_t x = column - map->nodes.min[0], z = row - map->nodes.min[1];
        if (!rest.flags[z][x])
            continue;

        struct avenue_map network = {.nodes = map->nodes};
        move_network(&rest, &network, x, z);
        struct rect bounds = network_bounds(&network, sure);
        if (MAX(rect_size(bounds, AXIS_X), rect_size(bounds, AXIS_Z)) > ISLET_NODES)
            continue;

        move_network(map, &(struct avenue_map){0}, x, z);
        dropped = true;
    }
    return dropped;
}

// Most windows show by themselves that all their networks are large. Others need a wider look.
void avenues_survey_window(struct planner *planner, const struct site *site,
                           const struct slope *slope, struct rect window, struct avenue_map *map) {
    avenues_survey(planner, site, slope, rect_grown(window, AVENUE_MAP_MARGIN), map);
    if (!drop_islets(map, window))
        return;

    avenues_survey(planner, site, slope, rect_grown(window, AVENUE_MAP_MARGIN + ISLET_NODES), map);
    drop_islets(map, window);
}

// From the last node of one avenue, over dry land, to the first line outside the town.
static struct gate_spur spur_on(struct planner *planner, const struct site *site,
                                const struct slope *slope, int compass, const int32_t node[2],
                                enum spur_resort resort) {
    const struct street_grid *grid = &site->grid;
    int axis = compass_axis(compass), sign = compass_sign(compass);
    struct gate_spur spur = {.across = node[!axis] * grid->cells[!axis],
                             .from = node[axis] * grid->cells[axis]};
    struct land_probe probes[LONGEST_SPUR];
    for (int i = 0; i < LONGEST_SPUR; i++) {
        int32_t place[2];
        place[axis] = grid_line(grid, axis, spur.from + sign * (i + 1));
        place[!axis] = grid_line(grid, !axis, spur.across);
        probes[i] = probe_at(grid, place);
    }
    land_probe(planner->land, probes, LONGEST_SPUR);

    for (int i = 0; i < LONGEST_SPUR; i++) {
        enum footing footing = footing_of(slope, probes[i], JUNCTION_BANK_METRES);
        int32_t line = spur.from + sign * (i + 1);
        bool is_outside = site_beyond(site, probes[i].x, probes[i].z) >= GATE_METRES;
        bool may_end = footing == FOOTING_DRY || (resort == SPUR_ANYWHERE && i == 0);
        if (may_end && !grid_is_avenue(grid, axis, line) &&
            (is_outside || resort >= SPUR_WITHIN_TOWN)) {
            spur.to = line;
            spur.exists = true;
        }
        if ((spur.exists && is_outside) || footing == FOOTING_BARRED ||
            (footing == FOOTING_WET && resort != SPUR_OVER_WATER))
            break;
    }
    return spur;
}

struct gate_spur avenues_find_spur(struct planner *planner, const struct site *site,
                                   const struct slope *slope, const struct avenue_map *map,
                                   int compass, enum spur_resort resort) {
    int axis = compass_axis(compass), sign = compass_sign(compass);
    for (int i = 0; i < GATE_AVENUES; i++) {
        int32_t node[2];
        node[!axis] = i % 2 ? (i + 1) / 2 : -i / 2;
        node[axis] = sign > 0 ? map->nodes.max[axis] - 1 : map->nodes.min[axis];
        while (node[axis] != (sign > 0 ? map->nodes.min[axis] : map->nodes.max[axis] - 1) &&
               !avenue_map_at(map, node[AXIS_X], node[AXIS_Z]))
            node[axis] -= sign;

        // A node that only the other avenue passes through may be on a bridge.
        struct land_probe probe =
            probe_at(&site->grid, (const int32_t[]){node[0] * grid_quarter_metres(&site->grid, 0),
                                                    node[1] * grid_quarter_metres(&site->grid, 1)});
        if (!avenue_map_at(map, node[AXIS_X], node[AXIS_Z]))
            continue;
        land_probe(planner->land, &probe, 1);
        if (footing_of(slope, probe, JUNCTION_BANK_METRES) != FOOTING_DRY)
            continue;

        struct gate_spur spur = spur_on(planner, site, slope, compass, node, resort);
        if (spur.exists)
            return spur;
    }
    return (struct gate_spur){0};
}
