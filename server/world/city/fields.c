// The farmland round a city. Fields lie in courses like bricks, with wild strips between.
#include "server/world/city/grading.h"

enum { COURSE_METRES = 128, BRICK_METRES = 256, HEDGE_METRES = 8, LOWEST_FIELD = TICKS(4) };
enum { LEAST_FIRST_METRES = 48, LEAST_SECOND_METRES = 40 }; // of the two fields in a brick
enum { FARM_SCALE = 9, SOWN_PERCENT = 92, SHARED_CROP_PERCENT = 60 };
enum { SOIL_SCALE = 10, POOREST_SOIL = 20, FADE_METRES = 400 }; // fields thin out at the rim

struct farm_field {
    struct rect area;
    uint8_t block; // air if it lies fallow
};

// Poor soil is farmed only close to town.
static bool is_farmed(const struct world *world, const struct site *site, struct rect area) {
    int32_t x = rect_middle(area, AXIS_X), z = rect_middle(area, AXIS_Z);
    int32_t beyond = site_beyond(site, x, z);
    int32_t spare = site_reach(site) - length_of(x - site->centre[0], z - site->centre[1]);
    int32_t soil = value_noise(world, RANDOM_SOIL, x, z, SOIL_SCALE);
    return beyond > 0 && spare > BRICK_METRES * 5 / 8 &&
           soil > POOREST_SOIL + beyond / 6 + MAX(FADE_METRES - spare, 0) / 4;
}

// The field that holds a point: a brick of its course, cut in two along it or across it.
static struct rect field_around(const struct world *world, const int32_t point[2]) {
    int32_t top = point[AXIS_Z] & -COURSE_METRES;
    struct rng rng = rng_for(world, RANDOM_FIELD, 1, top);
    int32_t shift = rng_between(&rng, 0, BRICK_METRES - 1) & -HEDGE_METRES;
    int32_t left = ((point[AXIS_X] - shift) & -BRICK_METRES) + shift;
    struct rect brick = {{left, top}, {left + BRICK_METRES, top + COURSE_METRES}};

    rng = rng_for(world, RANDOM_FIELD, left, top);
    int axis = rng_percent(&rng, 50) ? AXIS_X : AXIS_Z;
    int32_t most = rect_size(brick, axis) - LEAST_SECOND_METRES;
    int32_t cut = brick.min[axis] + (rng_between(&rng, LEAST_FIRST_METRES, most) & -HEDGE_METRES);
    return point[axis] < cut ? rect_slice(brick, axis, brick.min[axis], cut)
                             : rect_slice(brick, axis, cut, brick.max[axis]);
}

// Neighbours often grow the same.
static struct farm_field field_at(const struct world *world, const struct site *site, int32_t x,
                                  int32_t z) {
    static const uint8_t crops[] = {MATERIAL_WHEAT,   MATERIAL_WHEAT, MATERIAL_WHEAT,
                                    MATERIAL_FURROWS, MATERIAL_CROP,  MATERIAL_CROP,
                                    MATERIAL_MEADOW,  MATERIAL_GRASS};
    struct rect area = field_around(world, (const int32_t[]){x, z});
    struct rng rng = rng_for(world, RANDOM_FIELD, area.min[0], area.min[1] + 1);
    if (!rng_percent(&rng, SOWN_PERCENT) || !is_farmed(world, site, area))
        return (struct farm_field){area, MATERIAL_AIR};

    if (rng_percent(&rng, SHARED_CROP_PERCENT))
        rng = rng_for(world, RANDOM_FARM, area.min[0] >> FARM_SCALE, area.min[1] >> FARM_SCALE);
    enum material crop = crops[rng_between(&rng, 0, COUNT_OF(crops) - 1)];
    return (struct farm_field){area, (uint8_t)crop};
}

static void lay_crop(uint8_t crop, int32_t highest, int32_t count, const int32_t *restrict heights,
                     uint8_t *restrict blocks, uint8_t *restrict wilds) {
    for (int32_t i = 0; i < count; i++) {
        bool fit = (heights[i] >= LOWEST_FIELD) & (heights[i] < highest);
        blocks[i] = fit ? crop : blocks[i];
        wilds[i] = fit ? 0 : wilds[i];
    }
}

// A cell belongs to the field that holds its middle.
void sow_fields(const struct world *world, const struct site *site, struct ground *ground,
                struct rect cells) {
    int32_t level = ground->level, half_cell = (1 << level) / 2;
    int32_t hedge = half_cell <= HEDGE_METRES / 2 ? HEDGE_METRES : 0;
    int32_t highest = site->ceiling * TICKS_PER_METRE, first_x = ground->x + half_cell;

    struct farm_field above[GROUND_SIDE] = {0}; // by the column at which it began in the last row
    for (int32_t row = cells.min[1]; row < cells.max[1]; row++)
        for (int32_t column = cells.min[0], end; column < cells.max[0]; column = end) {
            int32_t x = first_x + (column << level), z = ground->z + (row << level) + half_cell;
            struct farm_field *field = &above[column];
            if (!rect_holds(field->area, x, z))
                *field = field_at(world, site, x, z);

            int32_t from = MAX(((field->area.min[0] + hedge - 1 - first_x) >> level) + 1, column);
            end = MIN(((field->area.max[0] - 1 - first_x) >> level) + 1, cells.max[0]);
            if (field->block && z >= field->area.min[1] + hedge && from < end)
                lay_crop(field->block, highest, end - from, &ground->height[row][from],
                         &ground->block[row][from], &ground->wild[row][from]);
        }
}
