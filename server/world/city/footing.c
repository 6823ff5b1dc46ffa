#include "server/world/city/footing.h"

#include "server/world/city/planner.h"

enum { CELL_PROBES = 3, MAX_PROBES_ACROSS = MAX_QUARTER_CELLS * CELL_PROBES + 1 };
enum { STREET_BANK_METRES = 16 }; // from a street's middle to the water, besides the probes' slack
enum { WHARF_REACH = 2 };         // in cells, from a street by way of a quay
enum { OPEN_WATER = TICKS(-0.5), HIGHEST_QUAY = TICKS(9) };

struct quarter_probes {
    const struct land_probe *probes;
    int32_t columns;
    int32_t slack; // metres: how much nearer than any probe a river may come
};

static int32_t probe_place(const struct quarter *quarter, int axis, int32_t probe) {
    const int32_t *line = &quarter->lines[axis][probe / CELL_PROBES];
    return probe % CELL_PROBES ? between(line[0], line[1], probe % CELL_PROBES, CELL_PROBES)
                               : *line;
}

static struct quarter_probes probe_quarter(struct planner *planner, const struct street_grid *grid,
                                           const struct quarter *quarter) {
    struct rect all = {{0, 0},
                       {quarter->size[0] * CELL_PROBES + 1, quarter->size[1] * CELL_PROBES + 1}};
    struct land_probe *probe = planner->probes;
    FOR_EACH_IN_RECT(x, z, all) {
        struct point way = {probe_place(quarter, AXIS_X, x), 0, probe_place(quarter, AXIS_Z, z)};
        struct point at = point_plus(quarter->frame.origin, rotated(way, grid->rotation));
        *probe++ = (struct land_probe){.x = metres_of(at.x), .z = metres_of(at.z)};
    }
    land_probe(planner->land, planner->probes, all.max[0] * all.max[1]);
    return (struct quarter_probes){planner->probes, all.max[0],
                                   MAX(grid->pitch[0], grid->pitch[1]) / (2 * CELL_PROBES)};
}

static void fit_cell(const struct planner *planner, struct quarter *quarter,
                     struct quarter_probes land, int32_t column, int32_t row) {
    struct quarter_cell *cell = &quarter->cells[row][column];
    int32_t lowest = INT32_MAX, highest = INT32_MIN, bank = INT32_MAX;
    FOR_EACH_IN_RECT(x, z, ((struct rect){{0, 0}, {CELL_PROBES + 1, CELL_PROBES + 1}})) {
        struct land_probe probe =
            land.probes[(row * CELL_PROBES + z) * land.columns + column * CELL_PROBES + x];
        lowest = MIN(lowest, probe.height);
        highest = MAX(highest, probe.height);
        bank = MIN(bank, probe.bank);
        if (probe.height < 0 || probe.bank < land.slack)
            cell->wet_sides |= (uint8_t)((z == 0) << NORTH | (x == CELL_PROBES) << EAST |
                                         (z == CELL_PROBES) << SOUTH | (x == 0) << WEST);
    }
    if (highest < OPEN_WATER)
        cell->use = USE_WATER;
    if (cell->use == USE_COUNTRY || cell->use == USE_WATER)
        return;

    struct rect extent = quarter_extent(quarter, one_cell(column, row));
    struct plan_point middle = {rect_middle(extent, AXIS_X), rect_middle(extent, AXIS_Z)};
    int32_t street = (int32_t)frame_to_world(&quarter->frame, middle).y;
    bool is_quay =
        cell->density >= planner->recipe->streets.quays_from_density && street <= HIGHEST_QUAY;
    bool is_wet = land_is_shore(lowest, street) || bank < land.slack + STREET_BANK_METRES;
    if (land_is_hill(highest, street) || (is_wet && cell->use == USE_FRINGE))
        cell->use = USE_COUNTRY;
    else if (is_wet)
        cell->use = is_quay ? USE_QUAY : USE_BANK;
}

// Whether the skeleton comes to where two of the quarter's lines cross.
static bool is_on_skeleton(struct planner *planner, const struct town *town,
                           const struct quarter *quarter, int32_t x, int32_t z) {
    int32_t column = quarter->column * quarter->size[0] + x,
            row = quarter->row * quarter->size[1] + z;
    bool west_or_east = x % quarter->size[0] == 0, north_or_south = z % quarter->size[1] == 0;
    if (west_or_east && north_or_south)
        return town_node(planner, town, column / quarter->size[0], row / quarter->size[1]);
    return (north_or_south && town_has_link(planner, town, AXIS_X, column, row) &&
            town_has_link(planner, town, AXIS_X, column - 1, row)) ||
           (west_or_east && town_has_link(planner, town, AXIS_Z, row, column) &&
            town_has_link(planner, town, AXIS_Z, row - 1, column));
}

// Streets run all round a block, so one that shares a corner with a linked one is linked too.
static void drop_cut_off_cells(struct planner *planner, const struct town *town,
                               struct quarter *quarter) {
    bool linked[MAX_QUARTER_CELLS + 1][MAX_QUARTER_CELLS + 1];
    struct rect corners = {{0, 0}, {quarter->size[0] + 1, quarter->size[1] + 1}};

    FOR_EACH_IN_RECT(x, z, corners) {
        linked[z][x] = is_on_skeleton(planner, town, quarter, x, z);
    }

    bool kept[MAX_QUARTER_CELLS][MAX_QUARTER_CELLS] = {0};
    bool any = false;
    for (bool grew = true; grew; any |= grew) {
        grew = false;
        FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
            bool *upper = &linked[z][x], *lower = &linked[z + 1][x];
            if (quarter->cells[z][x].use == USE_BUILT && !kept[z][x] &&
                (upper[0] || upper[1] || lower[0] || lower[1]))
                grew = kept[z][x] = upper[0] = upper[1] = lower[0] = lower[1] = true;
        }
    }

    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        uint8_t *use = &quarter->cells[z][x].use;
        if ((*use == USE_BUILT && !kept[z][x]) || (*use == USE_QUAY && !any))
            *use = USE_COUNTRY;
    }
}

bool has_open_water(const struct quarter *quarter, int32_t column, int32_t row, int compass) {
    struct plan_point next = plan_step((struct plan_point){column, row}, compass, 0, 1);
    return rect_holds(quarter_cells(quarter), next.x, next.z) &&
           quarter->cells[next.z][next.x].use == USE_WATER;
}

// With water all across the next cell, filling this one dams nothing. It needs a way to the land.
static bool suits_wharf(const struct quarter *quarter, int32_t column, int32_t row) {
    enum cell_use use = quarter->cells[row][column].use;
    bool by_water = false, by_street = false;
    for (int compass = 0; compass < 4; compass++)
        by_water |= has_open_water(quarter, column, row, compass);
    FOR_EACH_IN_RECT(
        x, z,
        rect_overlap(rect_grown(one_cell(column, row), WHARF_REACH), quarter_cells(quarter))) {
        by_street |= quarter->cells[z][x].use == USE_BUILT;
    }
    return (use == USE_BANK || use == USE_QUAY) && by_water && by_street;
}

struct quarter_footing fit_to_land(struct planner *planner, const struct town *town,
                                   struct quarter *quarter) {
    struct quarter_probes land = probe_quarter(planner, &town->site.grid, quarter);
    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        fit_cell(planner, quarter, land, x, z);
    }
    drop_cut_off_cells(planner, town, quarter);

    struct quarter_footing footing = {.is_dry = true};
    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        enum cell_use use = quarter->cells[z][x].use;
        footing.is_dry &= use <= USE_FRINGE || use == USE_BUILT;
        footing.on_open_water |= suits_wharf(quarter, x, z);
    }
    return footing;
}

void reclaim_wharves(struct quarter *quarter) {
    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        uint8_t *use = &quarter->cells[z][x].use;
        if (suits_wharf(quarter, x, z))
            *use = USE_WHARF;
        else if (*use == USE_BANK)
            *use = USE_QUAY;
    }
}
