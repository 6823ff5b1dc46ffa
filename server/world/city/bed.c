// Under a town's ribbons and pads, the voxels are graded to lie just below them.
#include "server/world/city/footing.h"
#include "server/world/city/grading.h"
#include "server/world/city/network.h"
#include "server/world/city/parcels.h"

enum { TREE_ROOM = TICKS(4) }; // between a street and the nearest wild tree

// What lies over one cell of the grid that is not paved all over.
struct cell_streets {
    int count;
    struct paved_area {
        struct rect rect;
        bool is_bridge;
    } areas[4 + 4 + 1]; // junctions, streets, and a row of plots
};

static struct rect around_line(struct plan_point from, struct plan_point to, int32_t east,
                               int32_t south) {
    return (struct rect){{MIN(from.x, to.x) - east, MIN(from.z, to.z) - south},
                         {MAX(from.x, to.x) + east, MAX(from.z, to.z) + south}};
}

static void find_streets(struct planner *planner, const struct town *town,
                         const struct quarter *quarter, int32_t column, int32_t row,
                         struct cell_streets *streets) {
    *streets = (struct cell_streets){0};
    if (quarter->cells[row][column].use == USE_FRINGE) {
        struct rect plots = fringe_parcel(planner, town, quarter, column, row).rect;
        streets->areas[0].rect = plots;
        streets->count = !rect_is_empty(plots);
    }

    const struct plan_point corners[] = {
        {column, row}, {column + 1, row}, {column + 1, row + 1}, {column, row + 1}, {column, row}};
    for (int side = 0; side < 4; side++) {
        struct plan_point from = {quarter->lines[0][corners[side].x],
                                  quarter->lines[1][corners[side].z]};
        struct plan_point to = {quarter->lines[0][corners[side + 1].x],
                                quarter->lines[1][corners[side + 1].z]};
        struct junction junction =
            junction_at(planner, town, quarter->column * quarter->size[0] + corners[side].x,
                        quarter->row * quarter->size[1] + corners[side].z);
        if (junction.reach[AXIS_X])
            streets->areas[streets->count++] = (struct paved_area){
                around_line(from, from, junction.reach[0], junction.reach[1]), false};

        struct stretch stretch = junction.arms[(side + 1) % 4];
        int32_t half = stretch.type ? street_half_width(stretch.type) : 0;
        if (half)
            streets->areas[streets->count++] = (struct paved_area){
                around_line(from, to, side % 2 ? half : 0, side % 2 ? 0 : half), stretch.is_bridge};
    }
}

struct bed_work {
    struct planner *planner;
    const struct town *town;
    struct cell_streets streets[MAX_QUARTER_CELLS][MAX_QUARTER_CELLS];
};

static void bed_cell(void *context, const struct ground_sample *sample) {
    const struct bed_work *work = context;
    int32_t *height = &sample->ground->height[sample->row][sample->column];
    uint8_t *wild = &sample->ground->wild[sample->row][sample->column];
    int32_t voxel = TICKS_PER_METRE << sample->ground->level;
    int32_t bed = (work->planner->street_heights[sample->row][sample->column] - BED_GAP) & -voxel;

    enum cell_use use = sample->quarter->cells[sample->z][sample->x].use;
    bool paved = use_has_streets(use);
    if (use == USE_WHARF) {
        struct rect extent = quarter_extent(sample->quarter, one_cell(sample->x, sample->z));
        paved = rect_holds(rect_grown(extent, -voxel), sample->at.x, sample->at.z);
    }

    const struct cell_streets *streets = &work->streets[sample->z][sample->x];
    for (int i = 0; !paved && i < streets->count; i++) {
        struct paved_area area = streets->areas[i];
        if (!rect_holds(rect_grown(area.rect, TREE_ROOM), sample->at.x, sample->at.z))
            continue;
        *wild = 0;
        *height = MIN(*height, bed + voxel / 2 - 1);
        paved = !area.is_bridge &&
                rect_holds(rect_grown(area.rect, -voxel / 2), sample->at.x, sample->at.z);
    }

    if (paved) {
        *height = bed;
        *wild = 0;
        sample->ground->block[sample->row][sample->column] =
            (uint8_t)work->planner->recipe->streets.materials.bed;
    } else if (use == USE_QUAY || use == USE_WHARF) {
        *height = MIN(*height, DREDGED_DEPTH);
    }
}

// Most of the ground lies all in town, or all outside it.
static void grade_quarter(struct bed_work *work, const struct quarter *quarter,
                          struct ground *ground, struct rect cells) {
    struct rect near = frame_plan_area(&quarter->frame, ground_area(ground, cells));
    bool all_paved = true, all_wild = true;
    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        enum cell_use use = quarter->cells[z][x].use;
        if (rect_is_empty(
                rect_overlap(near, rect_grown(quarter_extent(quarter, one_cell(x, z)), TREE_ROOM))))
            continue;
        if (!use_has_streets(use))
            find_streets(work->planner, work->town, quarter, x, z, &work->streets[z][x]);
        all_paved &= use_has_streets(use);
        all_wild &= use < USE_QUAY && !work->streets[z][x].count;
    }
    if (!all_wild)
        sample_quarter(quarter, !all_paved, ground, cells, bed_cell, work);
}

void grade_bed(struct planner *planner, const struct town *town, struct ground *ground,
               struct rect cells) {
    struct rect area = ground_area(ground, cells);
    FOR_EACH_IN_RECT(column, row, town_quarters_touching(town, area)) {
        struct bed_work work = {.planner = planner, .town = town};
        if (grid_quarter_touches(&town->site.grid, column, row, area))
            grade_quarter(&work, quarter_at(planner, town, column, row), ground, cells);
    }
}

static bool is_paved(struct planner *planner, const struct town *town,
                     const struct quarter *quarter, struct point at) {
    struct plan_point place = frame_to_plan(&quarter->frame, at);
    int32_t x = quarter_cell_at(quarter, AXIS_X, place.x),
            z = quarter_cell_at(quarter, AXIS_Z, place.z);
    enum cell_use use = quarter->cells[z][x].use;
    struct land_probe land = {.x = metres_of(at.x), .z = metres_of(at.z)};
    if (use == USE_QUAY)
        land_probe(planner->land, &land, 1);
    if (use > USE_QUAY || (use == USE_QUAY && behind_quay_wall(land) >= 0))
        return true;

    struct cell_streets streets;
    find_streets(planner, town, quarter, x, z, &streets);
    for (int i = 0; i < streets.count; i++)
        if (rect_holds(streets.areas[i].rect, place.x, place.z))
            return true;
    return false;
}

bool city_paving_at(struct planner *planner, int32_t x, int32_t z, int64_t *y) {
    struct rect area = {{x, z}, {x + 1, z + 1}};
    struct site_search search = sites_near(planner, area);
    if (!next_site(planner, &search) || !site_grades(search.site, area))
        return false;

    const struct town *town = town_of(planner, search.site);
    struct point at = point_at_metres(x, 0, z);
    int32_t quarter[2];
    grid_quarter_at(&town->site.grid, x, z, quarter);
    *y = slope_height(&town->slope, at.x, at.z);
    return is_paved(planner, town, quarter_at(planner, town, quarter[AXIS_X], quarter[AXIS_Z]), at);
}
