#include "server/world/city/network.h"

#include "server/world/city/planner.h"

enum { HUMP_PERCENT = 2, HIGHEST_HUMP = TICKS(7) }; // of a bridge's length

// A cell of the grid, in its quarter.
struct grid_cell {
    const struct quarter *quarter;
    int32_t x, z;
};

static struct grid_cell grid_cell_at(struct planner *planner, const struct town *town,
                                     const int32_t index[2]) {
    const struct street_grid *grid = &town->site.grid;
    int32_t column = grid_quarter_of(grid, AXIS_X, index[AXIS_X]);
    int32_t row = grid_quarter_of(grid, AXIS_Z, index[AXIS_Z]);
    return (struct grid_cell){quarter_at(planner, town, column, row),
                              index[AXIS_X] - column * grid->cells[AXIS_X],
                              index[AXIS_Z] - row * grid->cells[AXIS_Z]};
}

enum cell_use cell_use_at(struct planner *planner, const struct town *town, int32_t column,
                          int32_t row) {
    struct grid_cell cell = grid_cell_at(planner, town, (const int32_t[]){column, row});
    return cell.quarter->cells[cell.z][cell.x].use;
}

// A street runs round each block, and an avenue wherever the skeleton does besides.
struct stretch stretch_at(struct planner *planner, const struct town *town, int axis, int32_t along,
                          int32_t across) {
    int32_t index[2];
    index[axis] = along;
    index[!axis] = across;
    struct grid_cell after = grid_cell_at(planner, town, index);
    index[!axis]--;
    struct grid_cell before = grid_cell_at(planner, town, index);
    struct quarter_cell a = before.quarter->cells[before.z][before.x];
    struct quarter_cell b = after.quarter->cells[after.z][after.x];

    struct stretch stretch = {.density = MAX(a.density, b.density),
                              .is_avenue = before.quarter != after.quarter};
    bool fronted = use_has_streets(a.use) || use_has_streets(b.use);
    if (!stretch.is_avenue) {
        if (fronted && (a.use != b.use || a.block != b.block))
            stretch.type = &planner->recipe->street_types.items[after.quarter->district->street];
    } else if (fronted || town_has_link(planner, town, axis, along, across)) {
        int near_side = axis == AXIS_X ? NORTH : WEST;
        stretch.type = avenue_type(&planner->world, &town->site.grid, !axis, across);
        stretch.is_bridge =
            !fronted && (b.wet_sides & 1 << near_side || a.wet_sides & 1 << (near_side + 2) % 4);
    }
    return stretch;
}

struct stretch stretch_beside(struct planner *planner, const struct town *town,
                              const struct quarter *quarter, int32_t column, int32_t row,
                              int compass) {
    const int32_t cell[2] = {quarter->column * quarter->size[AXIS_X] + column,
                             quarter->row * quarter->size[AXIS_Z] + row};
    int axis = compass_axis(compass);
    return stretch_at(planner, town, !axis, cell[!axis], cell[axis] + (compass_sign(compass) > 0));
}

static bool only_runs_on(const struct junction *junction) {
    const struct stretch *arms = junction->arms;
    return junction->gate != NO_GATE ||
           (arms[NORTH].type == arms[SOUTH].type && arms[EAST].type == arms[WEST].type &&
            junction->arm_count == 2);
}

static void measure_junction(struct junction *junction) {
    for (int compass = 0; compass < 4; compass++) {
        const struct street_type *type = junction->arms[compass].type;
        int32_t *reach = &junction->reach[!compass_axis(compass)];
        if (type)
            *reach = MAX(*reach, street_half_width(type));
    }
    for (int axis = 0; axis < 2; axis++)
        if (!junction->reach[axis])
            junction->reach[axis] = junction->reach[!axis];
}

static bool needs_signals(const struct street_rules *rules, const struct junction *junction) {
    int32_t avenues = 0, density = 0;
    for (int compass = 0; compass < 4; compass++) {
        avenues += junction->arms[compass].type && junction->arms[compass].is_avenue;
        density = MAX(density, junction->arms[compass].density);
    }
    return avenues >= 3 ||
           (avenues && junction->arm_count == 4 && density >= rules->signals_from_density);
}

struct junction junction_at(struct planner *planner, const struct town *town, int32_t column,
                            int32_t row) {
    struct junction junction = {{column, row}, .gate = town_gate_at(town, column, row)};
    for (int compass = 0; compass < 4; compass++) {
        int axis = compass_axis(compass);
        junction.arms[compass] =
            stretch_at(planner, town, axis, junction.index[axis] - (compass_sign(compass) < 0),
                       junction.index[!axis]);
        junction.arm_count += junction.arms[compass].type != NULL;
    }

    struct grid_cell cell = grid_cell_at(planner, town, junction.index);
    junction.quarter = cell.quarter;
    junction.at = (struct plan_point){cell.quarter->lines[AXIS_X][cell.x],
                                      cell.quarter->lines[AXIS_Z][cell.z]};
    if (!only_runs_on(&junction))
        measure_junction(&junction);
    junction.has_signals = needs_signals(&planner->recipe->streets, &junction);
    return junction;
}

// An avenue is not held up for a side street, unless there are signals.
bool junction_has_crossing(const struct junction *junction, int compass) {
    struct stretch arm = junction->arms[compass % 4];
    if (!arm.type || junction->arm_count < 3 || arm.is_bridge)
        return false;
    return junction->has_signals || (arm.type->crossings && !arm.is_avenue);
}

struct street street_from(struct planner *planner, const struct town *town,
                          const struct junction *junction, int compass) {
    assert((compass == EAST || compass == SOUTH) && junction->arms[compass].type);
    const struct street_grid *grid = &town->site.grid;
    int axis = compass_axis(compass);
    struct street street = {
        junction->arms[compass],
        {*junction, junction_at(planner, town, junction->index[AXIS_X] + (axis == AXIS_X),
                                junction->index[AXIS_Z] + (axis == AXIS_Z))},
        compass,
        .start = plan_step(junction->at, compass, 0, junction->reach[axis])};
    int32_t metres = grid_gap(grid, axis, junction->index[axis]);
    street.length = metres * TICKS_PER_METRE - junction->reach[axis] - street.ends[1].reach[axis];
    return street;
}

// Follows a bridge one way from a junction on it.
static struct junction bridge_end(struct planner *planner, const struct town *town,
                                  struct plan_point from, int compass) {
    for (;;) {
        from = plan_step(from, compass, 0, 1);
        struct junction junction = junction_at(planner, town, from.x, from.z);
        if (junction.reach[AXIS_X] || !junction.arms[compass].is_bridge)
            return junction;
    }
}

struct street_bridge bridge_at(struct planner *planner, const struct town *town, int axis,
                               int32_t along, int32_t across) {
    const struct street_grid *grid = &town->site.grid;
    int compass = axis == AXIS_X ? EAST : SOUTH;
    struct plan_point here = {axis == AXIS_X ? along : across, axis == AXIS_X ? across : along};
    struct junction first =
        bridge_end(planner, town, plan_step(here, compass, 0, 1), (compass + 2) % 4);
    struct junction last = bridge_end(planner, town, here, compass);

    int32_t metres =
        grid_line(grid, axis, last.index[axis]) - grid_line(grid, axis, first.index[axis]);
    return (struct street_bridge){
        {first.index[AXIS_X], first.index[AXIS_Z]},
        frame_at(frame_to_world(&first.quarter->frame, first.at), grid->heading, &town->slope),
        compass,
        first.arms[compass],
        first.reach[axis],
        metres * TICKS_PER_METRE - first.reach[axis] - last.reach[axis]};
}

// One wave of a cosine, so that it leaves the streets at their own slope.
int32_t bridge_hump(const struct street_bridge *bridge, int32_t along) {
    int64_t rise = MIN(bridge->length * HUMP_PERCENT / 100, HIGHEST_HUMP);
    uint16_t way = (uint16_t)((int64_t)along * HEADING_TURN / MAX(bridge->length, 1));
    return (int32_t)(rise * (SINE_UNIT - heading_cosine(way)) / (2 * SINE_UNIT));
}

struct point street_point(struct planner *planner, const struct town *town,
                          const struct street *street, int32_t right, int32_t ahead) {
    const struct junction *start = &street->ends[0];
    struct point point = frame_to_world(&start->quarter->frame,
                                        plan_step(street->start, street->compass, right, ahead));
    point.y -= abs(right) < stretch_kerb(street->stretch) ? KERB_HEIGHT : 0;
    if (!street->stretch.is_bridge)
        return point;

    const struct street_grid *grid = &town->site.grid;
    int axis = compass_axis(street->compass);
    struct street_bridge bridge =
        bridge_at(planner, town, axis, start->index[axis], start->index[!axis]);
    int32_t metres =
        grid_line(grid, axis, start->index[axis]) - grid_line(grid, axis, bridge.first[axis]);
    return point_raised(point, bridge_hump(&bridge, metres * TICKS_PER_METRE + start->reach[axis] +
                                                        ahead - bridge.start));
}

void visit_junctions(struct planner *planner, const struct town *town, struct rect area,
                     void (*visit)(void *context, const struct junction *junction), void *context) {
    area = rect_grown(area, WIDEST_STREET_METRES);
    FOR_EACH_IN_RECT(column, row, town_quarters_touching(town, area)) {
        if (!grid_quarter_touches(&town->site.grid, column, row, area))
            continue;

        const struct quarter *quarter = quarter_at(planner, town, column, row);
        struct rect near = frame_plan_area(&quarter->frame, area);
        FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
            if (rect_is_empty(rect_overlap(near, quarter_extent(quarter, one_cell(x, z)))))
                continue;
            struct junction junction = junction_at(
                planner, town, column * quarter->size[AXIS_X] + x, row * quarter->size[AXIS_Z] + z);
            if (junction.arm_count)
                visit(context, &junction);
        }
    }
}
