// The farmland round a city. Fields lie in courses like bricks, with wild strips between.
#include "server/world/city/grading.h"

enum {
    COURSE_METRES = 128,
    PAIR_METRES = 256, // of a course, cut at random into two fields
    HEDGE_METRES = 8,
    SOIL_SCALE = 10,
    LOWEST_FIELD = 4 * GROUND_PER_METRE,
};

struct field {
    struct rect area;
    uint8_t block; // air if it lies fallow
};

// Poor soil is farmed only close to town.
static bool is_farmed(const struct world *world, const struct site *site, struct rect area) {
    int32_t x = rect_middle(area, AXIS_X), z = rect_middle(area, AXIS_Z);
    int32_t beyond = site_beyond(site, x, z);
    int32_t spare = site_reach(site) - length_of(x - site->centre[0], z - site->centre[1]);
    int32_t soil = smooth_chance(world, CHOICE_SOIL, x, z, SOIL_SCALE);
    return beyond > 0 && spare > COURSE_METRES && soil > 20 + beyond / 6 + MAX(400 - spare, 0) / 4;
}

static struct field field_at(const struct world *world, const struct site *site, int32_t x,
                             int32_t z) {
    static const uint8_t crops[] = {MATERIAL_WHEAT, MATERIAL_WHEAT,   MATERIAL_CROP,
                                    MATERIAL_CROP,  MATERIAL_FURROWS, MATERIAL_GRASS};
    int32_t top = z & -COURSE_METRES;
    struct dice dice = dice_for(world, CHOICE_FIELD, 1, top);
    int32_t shift = dice_between(&dice, 0, PAIR_METRES - 1) & -HEDGE_METRES;
    int32_t left = ((x - shift) & -PAIR_METRES) + shift;
    dice = dice_for(world, CHOICE_FIELD, left, top);
    int32_t cut = left + (dice_between(&dice, 56, PAIR_METRES - 56) & -HEDGE_METRES);
    struct field field = {
        {{x < cut ? left : cut, top}, {x < cut ? cut : left + PAIR_METRES, top + COURSE_METRES}},
        MATERIAL_AIR};

    dice = dice_for(world, CHOICE_FIELD, field.area.min[0], top + 1);
    if (is_farmed(world, site, field.area) && dice_percent(&dice, 90)) {
        enum material crop = crops[dice_between(&dice, 0, COUNT_OF(crops) - 1)];
        field.block = block_turned(crop, crop != MATERIAL_GRASS && dice_percent(&dice, 50));
    }
    return field;
}

void sow_fields(const struct world *world, const struct site *site, struct ground *ground,
                struct rect cells) {
    int32_t level = ground->level, half_cell = (1 << level) / 2;
    int32_t hedge = half_cell <= HEDGE_METRES / 2 ? HEDGE_METRES : 0;
    int32_t highest = (site->ceiling - site->y) * GROUND_PER_METRE;
    struct field field = {0};
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t x = ground->x + (column << level) + half_cell;
        int32_t z = ground->z + (row << level) + half_cell, height = ground->height[row][column];
        if (!rect_holds(field.area, x, z))
            field = field_at(world, site, x, z);
        if (field.block && height >= LOWEST_FIELD && height < highest &&
            x >= field.area.min[0] + hedge && z >= field.area.min[1] + hedge) {
            ground->block[row][column] = field.block;
            ground->wild[row][column] = 0;
        }
    }
}
