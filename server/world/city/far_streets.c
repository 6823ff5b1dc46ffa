// Over a height grid a street is a plain strip, which runs on through its junctions. It floats by
// as much as the grid's heights may be rounded. Houses that are too small to list become rows.
#include "server/world/city/populate.h"

enum { LIFTS_PER_CELL = 16, BENT_STATIONS = 2 }; // the second: to each stretch
enum { FRONT_GARDEN = TICKS(6), WIDEST_ROOF = TICKS(24), MOST_ROW_SEGMENTS = 2 };
enum { EAVES_HEIGHT = TICKS(2), RIDGE_HEIGHT = TICKS(6) };
enum { HEIGHT_STEP = TICKS(0.25), ROW_STEP = TICKS(3) };
enum { BARE_FOOTWAY_PERCENT = 55 }; // trees and their shade take the rest

// Consecutive stretches of one line.
struct street_run {
    const struct town_works *works;
    const struct plan_frame *frame;
    int compass;
    struct stretch stretch;
    int count;
    struct waypoint points[MAX_QUARTER_CELLS * BENT_STATIONS + 1];
};

static int32_t far_lift(int32_t level) {
    return (TICKS_PER_METRE << level) / LIFTS_PER_CELL;
}

// Round heights take fewer bytes.
static struct waypoint far_waypoint(const struct plan_frame *frame, struct plan_point place,
                                    int compass) {
    struct waypoint waypoint = frame_waypoint(frame, place, compass, 0);
    waypoint.at.y = round_div(waypoint.at.y, HEIGHT_STEP) * HEIGHT_STEP;
    return waypoint;
}

static void add_station(struct street_run *run, struct plan_point place) {
    assert(run->count < (int)COUNT_OF(run->points));
    run->points[run->count++] = far_waypoint(run->frame, place, run->compass);
}

// The carriageway lies above the pavements, and so above those of the streets that it crosses.
static void end_run(struct street_run *run) {
    if (!run->count)
        return;

    const struct street_type *type = run->stretch.type;
    int32_t level = builder_level(run->works->builder);
    int16_t kerb = (int16_t)stretch_kerb(run->stretch);
    int16_t edge = (int16_t)(kerb + type->footway_metres * BARE_FOOTWAY_PERCENT / 100);
    int16_t low = (int16_t)far_lift(level), high = (int16_t)(low * 5 / 4);
    int32_t surface =
        type->surface == NO_NAME ? run->works->rules->materials.asphalt : type->surface;
    bool shows_pavements =
        level <= PARCEL_LEVEL || (run->stretch.is_avenue && level < AVENUE_LINE_LEVEL);
    struct cross_section section = {
        shows_pavements ? 4 : 2,
        .corners = {{(int16_t)-kerb, high, .material = (uint16_t)surface},
                    {kerb, high, .material = MATERIAL_AIR},
                    {(int16_t)-edge, low, .material = (uint16_t)type->footway},
                    {edge, low, .material = MATERIAL_AIR}}};
    build_ribbon(run->works->builder,
                 (struct ribbon_plan){&section, run->points, .count = run->count});
    run->count = 0;
}

static void lay_quarter_line(struct town_works *works, const struct quarter *quarter, int axis,
                             int32_t line) {
    struct street_run run = {works, &quarter->frame, .compass = axis == AXIS_X ? EAST : SOUTH};
    const int32_t first[2] = {quarter->column * quarter->size[AXIS_X],
                              quarter->row * quarter->size[AXIS_Z]};
    int32_t across = quarter->lines[!axis][line];
    struct plan_point start = {axis == AXIS_X ? 0 : across, axis == AXIS_X ? across : 0};
    int stations = line && quarter->frame.bend.sway[!axis] ? BENT_STATIONS : 1;

    for (int32_t i = 0; i < quarter->size[axis]; i++) {
        struct stretch stretch =
            stretch_at(works->planner, works->town, axis, first[axis] + i, first[!axis] + line);
        if (stretch.is_bridge)
            build_street_bridge(works, axis, first[axis] + i, first[!axis] + line);
        if (!stretch.type || stretch.is_bridge) {
            end_run(&run);
            continue;
        }

        const int32_t *ends = &quarter->lines[axis][i];
        run.stretch = stretch;
        for (int station = run.count > 0; station <= stations; station++)
            add_station(&run, plan_step(start, run.compass, 0,
                                        between(ends[0], ends[1], station, stations)));
    }
    end_run(&run);
}

// The skeleton is known without a look at the quarters.
static void lay_links(const struct town_works *works, int32_t column, int32_t row) {
    const struct street_grid *grid = &works->town->site.grid;
    const int32_t line[2] = {column * grid->cells[AXIS_X], row * grid->cells[AXIS_Z]};
    struct plan_frame frame = {
        grid_to_world(grid, line[AXIS_X] * grid->pitch[AXIS_X], line[AXIS_Z] * grid->pitch[AXIS_Z]),
        grid->heading, grid->rotation, .slope = &works->town->slope};
    for (int axis = 0; axis < 2; axis++) {
        if (!(town_node(works->planner, works->town, column, row) & 1 << axis))
            continue;

        struct street_run run = {
            works, &frame, axis == AXIS_X ? EAST : SOUTH,
            .stretch = {avenue_type(&works->planner->world, grid, !axis, line[!axis]),
                        .density = FULL_DENSITY}};
        int32_t length = grid_quarter_metres(grid, axis) * TICKS_PER_METRE;
        for (int station = 0; station <= 2; station++)
            add_station(&run,
                        plan_step((struct plan_point){0}, run.compass, 0, length * station / 2));
        end_run(&run);
    }
}

void lay_far_streets(struct town_works *works) {
    struct rect area = rect_grown(builder_area(works->builder), WIDEST_STREET_METRES);
    FOR_EACH_IN_RECT(column, row, town_quarters_touching(works->town, area)) {
        if (!grid_quarter_touches(&works->town->site.grid, column, row, area))
            continue;
        if (builder_level(works->builder) > last_street_level(&works->town->site)) {
            lay_links(works, column, row);
            continue;
        }

        const struct quarter *quarter = quarter_at(works->planner, works->town, column, row);
        for (int axis = 0; axis < 2; axis++)
            for (int32_t line = 0; line < quarter->size[!axis]; line++)
                lay_quarter_line(works, quarter, axis, line);
    }
}

// A ridge behind each of the parcel's long sides, which together cover the roofs' share of it.
void lay_roof_rows(const struct parcel *parcel, struct far_look look) {
    int axis = rect_size(parcel->rect, AXIS_Z) > rect_size(parcel->rect, AXIS_X);
    int32_t half = MIN(rect_size(parcel->rect, !axis) / 2, INT16_MAX) / ROW_STEP * ROW_STEP;
    int32_t eave = MIN(half * look.roof_percent / 200, WIDEST_ROOF / 2),
            ridge = MAX(half - FRONT_GARDEN - eave, eave);
    struct cross_section section = {0};
    for (int side = -1; side <= 1; side += 2)
        for (int corner = -1; corner <= 1; corner++)
            section.corners[section.corner_count++] = (struct section_corner){
                (int16_t)(side * ridge + corner * eave), corner ? EAVES_HEIGHT : RIDGE_HEIGHT,
                .material = (uint16_t)(corner < 1 ? look.roof : MATERIAL_AIR)};

    int compass = axis == AXIS_X ? EAST : SOUTH,
        segments = parcel->site.frame->bend.sway[!axis] ? MOST_ROW_SEGMENTS : 1;
    struct plan_point middle = {rect_middle(parcel->rect, AXIS_X),
                                rect_middle(parcel->rect, AXIS_Z)};
    int32_t reach = MAX(rect_size(parcel->rect, axis) / 2 - FRONT_GARDEN, 1);
    struct waypoint points[MOST_ROW_SEGMENTS + 1];
    for (int i = 0; i <= segments; i++)
        points[i] = far_waypoint(parcel->site.frame,
                                 plan_step(middle, compass, 0, between(-reach, reach, i, segments)),
                                 compass);
    if (eave)
        build_ribbon(parcel->site.builder,
                     (struct ribbon_plan){&section, points, .count = segments + 1});
}
