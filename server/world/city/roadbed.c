// Cuts a road into the ground: its surface, its banks, and bridges where the ground falls away.
#include "server/world/city/grading.h"

enum { HALF_WIDTH = TILE * METRE, SHOULDER = HALF_WIDTH + METRE };
enum { BANK_REACH = 48 * METRE, BANK_CURVE = 24 * METRE }; // a bank is a parabola
enum { HIGHEST_BANK = 9 * METRE };                         // above this a viaduct takes over
enum { PIER_SPACING = 32, PIER_METRES = 4 };
enum { WILD_PER_METRE = 16 }; // how fast nature returns beside the road

struct curve_point {
    int32_t value;
    int32_t slope; // the value's change in a metre
};

// `along` is in metres from the first point.
static struct curve_point curve_at(const int32_t points[], int32_t along) {
    const int32_t *near = &points[(along + ROAD_STEP / 2) >> ROAD_STEP_LOG2];
    int64_t part = (along + ROAD_STEP / 2) & (ROAD_STEP - 1);
    int64_t rise = near[0] - near[-1], bend = near[1] - near[0] - rise;
    int64_t from_start = (2 * ROAD_STEP * rise + bend * part) * part >> (2 * ROAD_STEP_LOG2 + 1);
    return (struct curve_point){(int32_t)(near[-1] + rise / 2 + from_start),
                                (int32_t)((ROAD_STEP * rise + bend * part) >> 2 * ROAD_STEP_LOG2)};
}

int32_t road_across_at(const struct road *road, int32_t along) {
    return road->middle + curve_at(road->aside, along - road->first).value / METRE;
}

// One cell, as the road sees it.
struct road_cell {
    int32_t column, row;
    int32_t along;    // metres from the road's first point, at the nearest place on it
    int32_t distance; // from its middle
    int32_t height;   // of the road there
};

// Slopes gently beside the road and ever more steeply further out.
static void cut_bank(struct ground *ground, struct road_cell at) {
    int32_t *height = &ground->height[at.row][at.column];
    int32_t out = MAX(at.distance - SHOULDER - (METRE << ground->level) / 2, 0);
    int32_t leeway = out / 3 + out * out / BANK_CURVE;
    *height = CLAMP(*height, at.height - leeway, at.height + leeway);
}

static void surface_voxels(struct ground *ground, struct road_cell at, bool bridged) {
    bool edge = at.distance > HALF_WIDTH;
    uint8_t edging = bridged ? MATERIAL_CONCRETE : MATERIAL_GRAVEL;
    ground->block[at.row][at.column] = edge ? edging : MATERIAL_ROAD;
    if (!bridged)
        return;

    bool pier = at.along % PIER_SPACING < PIER_METRES && at.distance < HALF_WIDTH * 3 / 4;
    if (pier && bears_pier(ground->height[at.row][at.column]))
        ground->height[at.row][at.column] = at.height;
    else
        ground->deck[at.row][at.column] = at.height + (edge && ground->level == 0 ? METRE : 0);
}

// Gives the road its share of a cell, so that it stays an even line however thin it gets.
static void surface_grid(struct ground *ground, struct road_cell at, int32_t cosine) {
    int32_t span = (METRE << ground->level) * cosine / UNIT;
    int32_t covered =
        MIN(at.distance + span / 2, HALF_WIDTH) - MAX(at.distance - span / 2, -HALF_WIDTH);
    int32_t share = (covered * GRID_FULL_BLEND + span / 2) / span;
    if (share <= 0)
        return;

    uint8_t *block = &ground->block[at.row][at.column];
    bool mostly_road = share > GRID_FULL_BLEND / 2;
    ground->other[at.row][at.column] = mostly_road ? *block : MATERIAL_ROAD;
    ground->blend[at.row][at.column] = (uint8_t)(mostly_road ? GRID_FULL_BLEND - share : share);
    if (mostly_road)
        *block = MATERIAL_ROAD;
}

static void cut_cell(struct ground *ground, struct road_cell at, int32_t cosine) {
    int32_t *height = &ground->height[at.row][at.column];
    uint8_t *wild = &ground->wild[at.row][at.column];
    bool bridged = *height < 0 || *height < at.height - HIGHEST_BANK;
    if (!bridged)
        cut_bank(ground, at);
    *wild = (uint8_t)MIN(*wild, MAX(at.distance - 2 * HALF_WIDTH, 0) * WILD_PER_METRE / METRE);

    if (ground->level >= FIRST_GRID_LEVEL) {
        surface_grid(ground, at, cosine);
        // A grid has no decks: while its cells are narrow, a bridge is a ridge.
        if (ground->level < PAVED_LEVELS && at.distance < (METRE << ground->level) * 3 / 4)
            *height = at.height;
    } else if (at.distance <= (ground->level == 0 ? SHOULDER : HALF_WIDTH)) {
        surface_voxels(ground, at, bridged);
    }
}

bool cut_road(const struct road *road, struct ground *ground) {
    int axis = road->axis;
    const int32_t corner[2] = {ground->x, ground->z}, count[2] = {ground->columns, ground->rows};
    int32_t cell = METRE << ground->level, index[2];
    int32_t first_aside = (corner[!axis] - road->middle) * METRE + cell / 2;
    bool changed = false;
    for (index[axis] = 0; index[axis] < count[axis]; index[axis]++) {
        int32_t place = corner[axis] + (index[axis] << ground->level) + (1 << ground->level) / 2;
        if (place < road->start || place >= road->end)
            continue;

        // Near the road, its tangent stands in for it.
        struct curve_point middle = curve_at(road->aside, place - road->first);
        int32_t length = length_of(METRE, middle.slope), secant = MAX(length, METRE);
        int32_t cosine = UNIT * METRE / secant;
        int32_t sine = UNIT * middle.slope / secant, reach = BANK_REACH / METRE * secant;
        int32_t from = (int32_t)floor_div(middle.value - reach - first_aside, cell) + 1;
        int32_t to = (int32_t)floor_div(middle.value + reach - first_aside, cell) + 1;

        for (index[!axis] = MAX(from, 0); index[!axis] < MIN(to, count[!axis]); index[!axis]++) {
            int32_t across = (first_aside + index[!axis] * cell - middle.value) * cosine / UNIT;
            struct road_cell at = {index[AXIS_X], index[AXIS_Z], .distance = abs(across)};
            at.along = place - road->first + across * sine / (UNIT * METRE);
            at.height = curve_at(road->height, at.along).value;
            cut_cell(ground, at, cosine);
            changed = true;
        }
    }
    return changed;
}
