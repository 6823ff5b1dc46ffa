// The ground under and beside roads. Each segment of a centre line grades the cells that lie
// between the normals at its two ends. Fills come first and cuts last, so no road's bank buries
// another.
#include <string.h>

#include "server/world/roads/roadbed.h"

enum { BANK_REACH = 40 };                                 // metres from the middle of the road
enum { BANK_SLOPE_PERCENT = 55, BANK_CURVE = TICKS(36) }; // a bank is a parabola
enum { ROAD_GAP = TICKS(0.2) };
enum { CLEARED = TICKS(13), WILD_PER_METRE = 16 }; // how nature returns beside the road
enum { PORTAL_HALF_WIDTH = TICKS(8), ROOTS_DEPTH = TICKS(7) };
enum { THINNEST_PAINT = 2 }; // of GRID_FULL_BLEND, or a far road would fade into the woods

enum { DIRECTION_BITS = 14 };

int32_t bank_leeway(int32_t out) {
    out = MAX(out, 0);
    return out * BANK_SLOPE_PERCENT / 100 + (int32_t)((int64_t)out * out / BANK_CURVE);
}

void roadbed_begin(struct roadbed *bed) {
    if (bed->is_begun)
        return;
    bed->is_begun = true;
    for (int row = 0; row < bed->ground->rows; row++)
        for (int column = 0; column < GROUND_SIDE; column++)
            bed->highest[row][column] = INT32_MAX;
}

int32_t roadbed_under(const struct roadbed *bed, int32_t surface, int32_t slope) {
    if (bed->ground->level >= FIRST_GRID_LEVEL)
        return surface;
    // Voxels take the nearest cell above level 0, and the one below there.
    int32_t rounding = (1 << bed->ground->level) / 2 * TICKS_PER_METRE;
    return surface - ROAD_GAP - bed->cell_reach * slope / SLOPE_UNIT - rounding;
}

void roadbed_clear(struct roadbed *bed, int row, int column, int32_t beyond) {
    uint8_t *wild = &bed->ground->wild[row][column];
    if (bed->ground->level >= FIRST_GRID_LEVEL) // or the canopy at the next corner would hide it
        beyond -= bed->cell_reach;
    int32_t allowed = MAX(beyond, 0) * WILD_PER_METRE / TICKS_PER_METRE;
    *wild = (uint8_t)MIN(*wild, MIN(allowed, UNTOUCHED - 1));
}

// One cell, as a segment sees it.
struct road_cell {
    int row, column;
    int32_t distance;   // from the centre line
    int32_t half_width; // of the road with its shoulders
    int32_t surface, bed;
    int32_t inside;
};

// How far it lies beyond the ground that must stay under the road.
static int32_t beyond_bed(const struct roadbed *bed, const struct road_cell *at) {
    return at->distance - at->half_width - bed->cell_reach;
}

// Gives the road its share of a grid's cell, so that it stays an even line however thin it gets.
void roadbed_paint(struct roadbed *bed, int row, int column, int32_t distance, int32_t half_width) {
    struct ground *ground = bed->ground;
    int32_t cell = TICKS_PER_METRE << ground->level;
    half_width = MAX(half_width, cell * THINNEST_PAINT / GRID_FULL_BLEND / 2);
    int32_t covered = MIN(distance + cell / 2, half_width) - MAX(distance - cell / 2, -half_width);
    int32_t share = (covered * GRID_FULL_BLEND + cell / 2) / cell;

    uint8_t road = (uint8_t)bed->highways->materials.distant, *block = &ground->block[row][column];
    bool has_more = ground->other[row][column] == road && ground->blend[row][column] >= share;
    if (share <= 0 || *block == road || has_more)
        return;
    bool mostly_road = share > GRID_FULL_BLEND / 2;
    ground->other[row][column] = mostly_road ? *block : road;
    ground->blend[row][column] = (uint8_t)(mostly_road ? GRID_FULL_BLEND - share : share);
    *block = mostly_road ? road : *block;
}

static void grade_on_ground(struct roadbed *bed, const struct road_cell *at) {
    int32_t out = beyond_bed(bed, at), leeway = bank_leeway(out);
    roadbed_fill(bed, at->row, at->column, at->bed - leeway);
    roadbed_cut(bed, at->row, at->column, at->bed + leeway);
    roadbed_clear(bed, at->row, at->column, at->distance - CLEARED);

    bool is_covered = at->distance < at->half_width - bed->cell_reach;
    if (bed->ground->level < FIRST_GRID_LEVEL && out < TICKS_PER_METRE)
        bed->ground->block[at->row][at->column] =
            is_covered ? (uint8_t)bed->highways->materials.distant : MATERIAL_AIR;
}

// The embankment ends in a cone under the first span, which leaves the water alone.
static void grade_under_bridge(struct roadbed *bed, const struct road_cell *at) {
    int32_t out = beyond_bed(bed, at);
    if (bed->ground->height[at->row][at->column] >= 0)
        roadbed_fill(bed, at->row, at->column,
                     at->bed - bank_leeway(out) - bank_leeway(MIN(at->inside, TICKS(BANK_REACH))) -
                         at->inside / 4);
    roadbed_cut(bed, at->row, at->column, at->bed + bank_leeway(out));
    if (at->surface - bed->ground->height[at->row][at->column] < TICKS(BANK_REACH))
        roadbed_clear(bed, at->row, at->column, at->distance - CLEARED);
}

static void bore(struct roadbed *bed, const struct road_cell *at, int32_t ceiling) {
    struct ground *ground = bed->ground;
    if (!ground->bored) {
        memset(ground->bore_floor, 0, ground->rows * sizeof ground->bore_floor[0]);
        memset(ground->bore_ceiling, 0, ground->rows * sizeof ground->bore_ceiling[0]);
        ground->bored = true;
    }
    ground->bore_floor[at->row][at->column] = at->bed;
    ground->bore_ceiling[at->row][at->column] = ceiling;
}

// The cutting slopes back from the portal, and where the hill is too thin it is made up.
static void grade_over_tunnel(struct roadbed *bed, const struct road_cell *at) {
    int32_t cell = TICKS_PER_METRE << MIN(bed->ground->level, FIRST_GRID_LEVEL - 1);
    int32_t ceiling = at->surface + TUNNEL_HEIGHT + cell + ROAD_GAP;
    int32_t cover = MAX(at->surface + TUNNEL_COVER, ceiling + MAX(cell, TICKS(2)));
    int32_t out = at->distance - MAX(PORTAL_HALF_WIDTH, at->half_width + 2 * bed->cell_reach);
    roadbed_fill(bed, at->row, at->column, cover - 2 * bank_leeway(out));
    if (at->inside < TICKS(BANK_REACH))
        roadbed_cut(bed, at->row, at->column,
                    MAX(cover, at->bed + bank_leeway(beyond_bed(bed, at))) +
                        bank_leeway(at->inside));

    int32_t depth = bed->ground->height[at->row][at->column] - ceiling;
    if (depth < ROOTS_DEPTH || at->inside < CLEARED)
        roadbed_clear(bed, at->row, at->column, at->distance - CLEARED);
    if (bed->ground->level < FIRST_GRID_LEVEL && beyond_bed(bed, at) < WALKWAY_WIDTH)
        bore(bed, at, ceiling);
}

// A value that changes evenly from cell to cell.
struct cell_gradient {
    int64_t first, per_column, per_row;
};

// How far cells lie ahead of a point.
static struct cell_gradient ahead_of(const struct roadbed *bed, struct point at, uint16_t heading) {
    struct rotation way = rotation_of(heading);
    int64_t x = way.sine / (SINE_UNIT >> DIRECTION_BITS),
            cell = TICKS_PER_METRE << bed->ground->level;
    int64_t z = -way.cosine / (SINE_UNIT >> DIRECTION_BITS);
    return (struct cell_gradient){(bed->first_cell.x - at.x) * x + (bed->first_cell.z - at.z) * z,
                                  cell * x, cell * z};
}

// Narrows a run of columns to those where `first` + column * `step` is not below 0.
static void keep_ahead(int64_t first, int64_t step, int *from, int *to) {
    if (step > 0)
        *from = (int)CLAMP(-floor_div(first, step), *from, *to);
    else if (step < 0)
        *to = (int)CLAMP(floor_div(first, -step) + 1, *from, *to);
    else if (first < 0)
        *to = *from;
}

static void grade_cell(struct roadbed *bed, enum carrier carrier, const struct road_cell *at,
                       int32_t from_middle) {
    if (carrier == ON_BRIDGE)
        grade_under_bridge(bed, at);
    else if (carrier == IN_TUNNEL)
        grade_over_tunnel(bed, at);
    else
        grade_on_ground(bed, at);
    if (bed->ground->level >= FIRST_GRID_LEVEL && carrier == ON_GROUND)
        roadbed_paint(bed, at->row, at->column, from_middle, at->half_width);
}

void grade_segment(struct roadbed *bed, const struct bed_segment *segment) {
    const struct waypoint *a = &segment->ends[0], *b = &segment->ends[1];
    int32_t length = (int32_t)point_distance(a->at, b->at), rise = (int32_t)(b->at.y - a->at.y);
    int64_t reach = TICKS(BANK_REACH) + bed->cell_reach;
    struct rect cells = roadbed_cells_near(bed, point_between(a->at, b->at, 1, 2), reach + length);
    if (rect_is_empty(cells) || !length)
        return;
    roadbed_begin(bed);

    uint16_t heading = (uint16_t)(a->heading + heading_change(a->heading, b->heading) / 2);
    struct cell_gradient past = ahead_of(bed, a->at, a->heading),
                         left = ahead_of(bed, b->at, b->heading);
    struct cell_gradient right = ahead_of(bed, a->at, (uint16_t)(heading + HEADING_QUARTER));
    int32_t slope = abs(rise) * SLOPE_UNIT / length + MAX(abs(a->bank), abs(b->bank));
    int32_t half_width =
        segment->half_width * (SPREAD_UNIT + MAX(a->spread, b->spread)) / SPREAD_UNIT;

    // A grid's heights lie at its cells' corners, and its colours at their middles.
    int64_t to_middle = (right.per_column + right.per_row) / 2;
    for (int row = cells.min[AXIS_Z]; row < cells.max[AXIS_Z]; row++) {
        int64_t u = past.first + row * past.per_row, v = left.first + row * left.per_row;
        int64_t w = right.first + row * right.per_row;
        int from = cells.min[AXIS_X], to = cells.max[AXIS_X];
        keep_ahead(u, past.per_column, &from, &to);
        keep_ahead(-v - 1, -left.per_column, &from, &to);
        keep_ahead((reach << DIRECTION_BITS) + w, right.per_column, &from, &to);
        keep_ahead((reach << DIRECTION_BITS) - w, -right.per_column, &from, &to);

        for (int column = from; column < to; column++) {
            int32_t gone = (int32_t)((u + column * past.per_column) >> DIRECTION_BITS);
            int32_t whole = gone - (int32_t)((v + column * left.per_column) >> DIRECTION_BITS);
            int32_t part = gone * TICKS_PER_METRE / whole;
            int64_t across = w + column * right.per_column;
            int32_t aside = (int32_t)(across >> DIRECTION_BITS);
            int32_t bank = a->bank + (b->bank - a->bank) * part / TICKS_PER_METRE;

            struct road_cell at = {row, column, abs(aside), .half_width = half_width};
            at.surface = (int32_t)a->at.y + rise * part / TICKS_PER_METRE +
                         CLAMP(aside, -half_width, half_width) * bank / SLOPE_UNIT;
            at.bed = roadbed_under(bed, at.surface, slope);
            at.inside = segment->inside[0] +
                        (segment->inside[1] - segment->inside[0]) * part / TICKS_PER_METRE;
            grade_cell(bed, segment->carrier, &at,
                       (int32_t)(llabs(across + to_middle) >> DIRECTION_BITS));
        }
    }
}

struct rect roadbed_cells_near(const struct roadbed *bed, struct point at, int64_t reach) {
    const struct ground *ground = bed->ground;
    const int64_t place[2] = {at.x - bed->first_cell.x, at.z - bed->first_cell.z};
    const int32_t counts[2] = {ground->columns, ground->rows};
    int bits = GROUND_METRE_BITS + ground->level;
    struct rect cells;
    for (int axis = 0; axis < 2; axis++) {
        cells.min[axis] = (int32_t)MAX(((place[axis] - reach) >> bits) + 1, 0);
        cells.max[axis] = (int32_t)MIN(((place[axis] + reach) >> bits) + 1, counts[axis]);
    }
    return cells;
}

// A voxel may reach from under the avenue to under the road.
static void grade_behind_gate(struct roadbed *bed, const struct road_node *gate) {
    struct waypoint mouth = node_mouth(gate, ARM_AHEAD).waypoint, behind = mouth;
    behind.at = point_raised(point_moved(mouth.at, mouth.heading, -bed->cell_reach, 0),
                             -bed->cell_reach * gate->slope / SLOPE_UNIT);
    if (bed->ground->level < FIRST_GRID_LEVEL)
        grade_segment(bed, &(struct bed_segment){{behind, mouth}, .half_width = gate->half_width});
}

static void grade_stretch(void *context, const struct road_network *network,
                          const struct road_stretch *stretch) {
    struct roadbed *bed = context;
    const struct road_line *line = line_of_stretch(bed->planner, network, stretch);
    for (int end = 0; end < 2; end++)
        if (network->nodes[stretch->ends[end].node].kind == NODE_GATE)
            grade_behind_gate(bed, &network->nodes[stretch->ends[end].node]);

    int stride = MAX((TICKS_PER_METRE << bed->ground->level) / STATION_SPACING, 1);
    for (int first = 0, end; first < line->count - 1; first = end) {
        end = line_run_end(line, first);
        for (int i = first; i < end; i += stride) {
            int next = MIN(i + stride, end);
            if (rect_holds(bed->near, metres_of(line->points[i].at.x),
                           metres_of(line->points[i].at.z)))
                grade_segment(bed, &(struct bed_segment){
                                       {line->points[i], line->points[next]},
                                       bed->highways->half_width + bed->highways->shoulder_metres,
                                       line->facts[i].carrier,
                                       {line->facts[i].inside, line->facts[next].inside},
                                   });
        }
    }
}

// A junction or a turning place is level and, as far as the ground goes, round.
static void grade_disc(struct roadbed *bed, const struct road_node *node) {
    struct rect cells = roadbed_cells_near(bed, node->at, TICKS(BANK_REACH) + node_reach(node));
    int32_t height = (int32_t)node->at.y, half_cell = TICKS_PER_METRE << bed->ground->level >> 1;
    roadbed_begin(bed);
    FOR_EACH_IN_RECT(column, row, cells) {
        struct point place = roadbed_place(bed, row, column);
        struct road_cell at = {row,
                               column,
                               (int32_t)point_distance(place, node->at),
                               node_reach(node) + bed->highways->shoulder_metres,
                               height,
                               .bed = roadbed_under(bed, height, 0)};
        int32_t leeway = bank_leeway(beyond_bed(bed, &at));
        roadbed_fill(bed, row, column, at.bed - leeway);
        roadbed_cut(bed, row, column, at.bed + leeway);
        roadbed_clear(bed, row, column, at.distance - at.half_width - CLEARED / 2);

        struct point middle = point_plus(place, (struct point){half_cell, 0, half_cell});
        if (bed->ground->level >= FIRST_GRID_LEVEL)
            roadbed_paint(bed, row, column, (int32_t)point_distance(middle, node->at),
                          node_reach(node) * 3 / 4);
    }

    for (int arm = 0; arm < ARMS; arm++) {
        struct waypoint mouth = node_mouth(node, arm).waypoint;
        if (node_has_arm(node, arm))
            grade_segment(bed, &(struct bed_segment){{{node->at, .heading = mouth.heading}, mouth},
                                                     .half_width = bed->highways->half_width});
    }
}

static void grade_node(void *context, const struct road_node *node) {
    if (node->kind == NODE_VILLAGE)
        grade_village(context, node);
    else
        grade_disc(context, node);
}

bool roads_grade(struct planner *planner, struct ground *ground) {
    static const struct road_visitor visitor = {grade_node, grade_stretch};
    if (ground->level >= ROAD_LEVELS)
        return false;

    int32_t cell = TICKS_PER_METRE << ground->level;
    int32_t to_sample = ground->level < FIRST_GRID_LEVEL ? cell / 2 : 0;
    struct rect area = {{ground->x, ground->z},
                        {ground->x + (ground->columns << ground->level),
                         ground->z + (ground->rows << ground->level)}};
    area = rect_grown(area, BANK_REACH + (1 << ground->level));
    int32_t highest[GROUND_SIDE][GROUND_SIDE];
    struct roadbed bed = {
        .planner = planner,
        .highways = highways_of(planner),
        .ground = ground,
        .first_cell = point_plus(point_at_metres(ground->x, 0, ground->z),
                                 (struct point){to_sample, 0, to_sample}),
        .cell_reach = cell * 3 / 4,
        .near = rect_grown(area, 2 * metres_of(MAX(cell, STATION_SPACING))),
        .highest = highest,
    };
    visit_roads(planner, area, &visitor, &bed);

    for (int row = 0; bed.is_begun && row < ground->rows; row++)
        for (int column = 0; column < ground->columns; column++)
            ground->height[row][column] =
                MIN(ground->height[row][column], bed.highest[row][column]);
    return bed.is_begun;
}
