#include "server/world/city/quarter.h"

#include "server/world/city/footing.h"
#include "server/world/city/planner.h"
#include "server/world/city/zoning.h"

enum { BEND_MARGIN = TICKS(28) }; // from an avenue's middle; its junctions are not bent
// A wave turns a line by pi times its sway over its length, and one alone would also stretch it so.
enum { PI_PERCENT = 314, LEAST_SWAY_DIVISOR = 2 };
enum { LANDMARK_METRES = 1600 }; // no landmark's quarter starts further from downtown

struct quarter_draft {
    struct planner *planner;
    const struct town *town;
    struct quarter *quarter;
    int32_t first[2]; // its first cell in the grid
    struct zone zones[MAX_QUARTER_CELLS][MAX_QUARTER_CELLS];
};

static struct rng cell_rng(const struct quarter_draft *draft, int stream, int32_t column,
                           int32_t row) {
    return grid_rng(&draft->town->site.grid, stream, draft->first[AXIS_X] + column,
                    draft->first[AXIS_Z] + row);
}

// Returns whether any cell is in town, or on its fringe.
static bool begin_draft(struct quarter_draft *draft, int32_t column, int32_t row) {
    const struct site *site = &draft->town->site;
    const struct street_grid *grid = &site->grid;
    struct quarter *quarter = draft->quarter;
    const int32_t index[2] = {column, row};
    int32_t corner[2];
    for (int axis = 0; axis < 2; axis++) {
        draft->first[axis] = index[axis] * grid->cells[axis];
        corner[axis] = index[axis] * grid_quarter_metres(grid, axis);
        quarter->size[axis] = grid->cells[axis];
        for (int32_t i = 0; i <= grid->cells[axis]; i++)
            quarter->lines[axis][i] =
                (grid_line(grid, axis, draft->first[axis] + i) - corner[axis]) * TICKS_PER_METRE;
    }
    quarter->column = column;
    quarter->row = row;
    quarter->block_count = 0;
    quarter->frame =
        (struct plan_frame){grid_to_world(grid, corner[AXIS_X], corner[AXIS_Z]), grid->heading,
                            grid->rotation, .slope = &draft->town->slope};

    bool any = false;
    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        struct rect extent = quarter_extent(quarter, one_cell(x, z));
        struct point middle =
            grid_to_world(grid, corner[0] + metres_of(rect_middle(extent, AXIS_X)),
                          corner[1] + metres_of(rect_middle(extent, AXIS_Z)));
        struct zone zone = zone_at(draft->planner, site, metres_of(middle.x), metres_of(middle.z));
        int32_t east = draft->first[AXIS_X] + x, south = draft->first[AXIS_Z] + z;
        enum cell_use use = town_keeps_clear(draft->town, east, south)
                                ? USE_COUNTRY
                                : zone_use(site, zone, east, south);
        draft->zones[z][x] = zone;
        quarter->cells[z][x] =
            (struct quarter_cell){.use = (uint8_t)use, .density = (uint8_t)zone_density(zone)};
        any |= use != USE_COUNTRY;
    }
    return any;
}

static bool all_are(const struct quarter *quarter, struct rect cells, enum cell_use use,
                    bool taken[][MAX_QUARTER_CELLS]) {
    if (cells.max[0] > quarter->size[0] || cells.max[1] > quarter->size[1])
        return false;
    FOR_EACH_IN_RECT(x, z, cells) {
        if (quarter->cells[z][x].use != use || taken[z][x])
            return false;
    }
    return true;
}

// From one cell, as far as is wanted along the grain and then across it, while the cells are free.
static struct rect grow_block(const struct quarter *quarter, struct rect cells, int grain,
                              const int32_t wanted[2], bool taken[][MAX_QUARTER_CELLS]) {
    for (int i = 0; i < 2; i++) {
        int axis = i ? !grain : grain;
        while (rect_size(cells, axis) < wanted[i] &&
               all_are(quarter, rect_slice(cells, axis, cells.max[axis], cells.max[axis] + 1),
                       USE_BUILT, taken))
            cells.max[axis]++;
    }
    return cells;
}

// The streets of a quarter run mostly along its grain.
static int grain_of(const struct quarter_draft *draft) {
    struct rng rng = cell_rng(draft, RANDOM_GRAIN, 0, 0);
    return rng_between(&rng, AXIS_X, AXIS_Z);
}

static struct city_block plan_block(const struct quarter_draft *draft, int32_t x, int32_t z,
                                    bool is_park, bool taken[][MAX_QUARTER_CELLS]) {
    const struct world *world = &draft->planner->world;
    const struct quarter *quarter = draft->quarter;
    struct city_block block = {one_cell(x, z), quarter->cells[z][x].use,
                               .density = quarter->cells[z][x].density};
    struct rng rng = cell_rng(draft, RANDOM_BLOCK, x, z);
    zone_skyline(world, draft->zones[z][x], &rng, &block);
    if (block.use != USE_BUILT)
        return block;

    int32_t wanted[2] = {MAX_QUARTER_CELLS, MAX_QUARTER_CELLS},
            parks = world->settings.park_percent;
    if (!is_park) {
        // Together with the great parks, these make up the share that was asked for.
        int32_t rest = 100 * 100 - GREAT_PARK_PERCENT * parks;
        is_park = rng_between(&rng, 0, rest - 1) < (100 - GREAT_PARK_PERCENT) * parks;
        wanted[0] = rng_in_range(&rng, quarter->district->block_length);
        wanted[1] = rng_in_range(&rng, quarter->district->block_breadth);
    }
    block.use = is_park ? USE_PARK : USE_BUILT;
    if (!block_is_tall(quarter->district, &block))
        block.cells = grow_block(quarter, block.cells, grain_of(draft), wanted, taken);
    return block;
}

static void divide_into_blocks(struct quarter_draft *draft, bool is_park) {
    struct quarter *quarter = draft->quarter;
    bool taken[MAX_QUARTER_CELLS][MAX_QUARTER_CELLS] = {0};
    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        if (taken[z][x] || quarter->cells[z][x].use < USE_WHARF)
            continue;

        struct city_block block = plan_block(draft, x, z, is_park, taken);
        FOR_EACH_IN_RECT(column, row, block.cells) {
            taken[row][column] = true;
            quarter->cells[row][column].use = (uint8_t)block.use;
            quarter->cells[row][column].block = (uint8_t)quarter->block_count;
        }
        quarter->blocks[quarter->block_count++] = block;
    }
}

static void bend_quarter(struct quarter_draft *draft) {
    struct quarter *quarter = draft->quarter;
    const struct district *district = quarter->district;
    if (!district->bend_percent)
        return;

    struct bend *bend = &quarter->frame.bend;
    struct rng rng = cell_rng(draft, RANDOM_BEND, 0, 0);
    bend->area = rect_grown(quarter_extent(quarter, quarter_cells(quarter)), -BEND_MARGIN);
    int32_t span = MIN(rect_size(bend->area, AXIS_X), rect_size(bend->area, AXIS_Z));
    for (int axis = 0; axis < 2; axis++) {
        bend->waves[axis] = rng_in_range(&rng, district->bend_waves);
        int32_t sway = span * district->bend_percent /
                       (PI_PERCENT * MAX(bend->waves[axis], LEAST_SWAY_DIVISOR));
        if (district->crooked || axis != grain_of(draft))
            bend->sway[axis] = rng_percent(&rng, 50) ? sway : -sway;
    }
}

// A city's landmark stands on an avenue, clear of the tallest towers.
static void reserve_landmark(struct quarter_draft *draft) {
    struct quarter *quarter = draft->quarter;
    const struct site *downtown = draft->zones[0][0].downtown;
    int32_t wanted[2];
    if (!downtown || draft->zones[0][0].distance > LANDMARK_METRES ||
        !landmark_quarter(draft->planner, draft->town, downtown, wanted) ||
        wanted[AXIS_X] != quarter->column || wanted[AXIS_Z] != quarter->row)
        return;

    struct quarter_cell *best = NULL;
    int32_t farthest = -1;
    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        bool on_avenue = x == 0 || z == 0 || x == quarter->size[0] - 1 || z == quarter->size[1] - 1;
        int32_t distance = draft->zones[z][x].distance * on_avenue;
        if (quarter->cells[z][x].use == USE_BUILT && distance > farthest) {
            farthest = distance;
            best = &quarter->cells[z][x];
        }
    }
    if (best)
        best->use = USE_LANDMARK;
}

static void plan_quarter(struct planner *planner, const struct town *town, int32_t column,
                         int32_t row, bool on_the_land, struct quarter *quarter) {
    struct quarter_draft draft = {.planner = planner, .town = town, .quarter = quarter};
    struct quarter_footing footing = {.is_dry = true};
    if (begin_draft(&draft, column, row) && on_the_land)
        footing = fit_to_land(planner, town, quarter);

    struct quarter_choice choice =
        zone_quarter(planner, &town->site, column, row, footing.on_open_water);
    const struct site *downtown = draft.zones[0][0].downtown;
    quarter->district = choice.district;
    quarter->palette = (uint32_t)(downtown ? downtown : &town->site)->grid.seed;
    if (footing.on_open_water && choice.district->harbour_weight)
        reclaim_wharves(quarter);
    if (footing.is_dry)
        bend_quarter(&draft);
    reserve_landmark(&draft);
    divide_into_blocks(&draft, choice.is_park);
}

void quarter_zone(struct planner *planner, const struct town *town, int32_t column, int32_t row,
                  struct quarter *quarter) {
    plan_quarter(planner, town, column, row, false, quarter);
}

const struct quarter *quarter_at(struct planner *planner, const struct town *town, int32_t column,
                                 int32_t row) {
    struct quarter_memo *memo =
        &planner->quarters[row & (QUARTER_MEMOS - 1)][column & (QUARTER_MEMOS - 1)];
    if (memo_is_new(&memo->place, column, row) || memo->grid_seed != town->site.grid.seed) {
        memo->grid_seed = town->site.grid.seed;
        plan_quarter(planner, town, column, row, true, &memo->quarter);
    }
    return &memo->quarter;
}
