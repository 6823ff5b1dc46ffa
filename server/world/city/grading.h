// The steps of city_grade, in their order. `cells` are columns and rows of the ground's lattice.
#pragma once

#include "server/world/city/planner.h"

static inline struct rect ground_area(const struct ground *ground, struct rect cells) {
    int32_t cell = 1 << ground->level;
    return (struct rect){{ground->x + cells.min[0] * cell, ground->z + cells.min[1] * cell},
                         {ground->x + cells.max[0] * cell, ground->z + cells.max[1] * cell}};
}

static inline struct rect ground_cells(const struct ground *ground) {
    return (struct rect){{0, 0}, {ground->columns, ground->rows}};
}

// Those of `cells` that an area of the world touches.
static inline struct rect ground_cells_in(const struct ground *ground, struct rect cells,
                                          struct rect area) {
    const int32_t corner[2] = {ground->x, ground->z};
    for (int axis = 0; axis < 2; axis++) {
        area.min[axis] = (area.min[axis] - corner[axis]) >> ground->level;
        area.max[axis] = ((area.max[axis] - corner[axis]) >> ground->level) + 1;
    }
    return rect_overlap(cells, area);
}

// Also leaves the height of the streets at each cell.
typedef void level_kernel(const struct town *town, struct ground *ground, struct rect cells,
                          int32_t streets[GROUND_SIDE][GROUND_SIDE]);
VECTOR_DECLARE(level_kernel, level_land);

// At the levels of voxels.
void grade_bed(struct planner *planner, const struct town *town, struct ground *ground,
               struct rect cells);

// At the levels of grids. The coarsest needs no survey of the town, and has none.
void paint_town(struct planner *planner, const struct town *town, struct ground *ground,
                struct rect cells);
void paint_site(struct planner *planner, const struct site *site, struct ground *ground,
                struct rect cells);

// One cell of the ground, and where its middle lies in a quarter.
struct ground_sample {
    struct ground *ground;
    int32_t column, row;
    const struct quarter *quarter;
    struct plan_point at;
    int32_t x, z; // the quarter's cell
};

// Visits those whose middles lie in a quarter. Unless asked to unbend, it is out by the sway.
INLINE void sample_quarter(const struct quarter *quarter, bool unbend, struct ground *ground,
                           struct rect cells,
                           void (*visit)(void *context, const struct ground_sample *sample),
                           void *context) {
    enum { ROUNDING = 2 }; // so that no cell falls between two quarters
    const struct plan_frame *frame = &quarter->frame;
    struct rect extent = rect_grown(quarter_extent(quarter, quarter_cells(quarter)), ROUNDING);
    int32_t step = TICKS_PER_METRE << ground->level;
    struct point first =
        point_plus(point_at_metres(ground->x, 0, ground->z), (struct point){step / 2, 0, step / 2});
    first = point_minus(first, frame->origin);

    struct ground_sample sample = {ground, .quarter = quarter};
    cells = ground_cells_in(ground, cells, frame_world_area(frame, extent));
    FOR_EACH_IN_RECT(column, row, cells) {
        struct point way = unrotated(
            (struct point){first.x + column * step, 0, first.z + row * step}, frame->rotation);
        sample.at = (struct plan_point){(int32_t)way.x, (int32_t)way.z};
        if (!rect_holds(extent, sample.at.x, sample.at.z))
            continue;
        if (unbend && frame_is_bent(frame))
            sample.at = frame_unbent(frame, sample.at);

        sample.column = column;
        sample.row = row;
        sample.x = quarter_cell_at(quarter, AXIS_X, sample.at.x);
        sample.z = quarter_cell_at(quarter, AXIS_Z, sample.at.z);
        visit(context, &sample);
    }
}
