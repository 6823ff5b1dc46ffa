#include "tests/bench/scenes.h"

#include <math.h>
#include <string.h>

#include "common/material.h"
#include "tests/support/names.h"

enum { WAVES = 6, TREES = 16 };

// A sum of plane waves, from -1 to 1.
struct waves {
    float along[WAVES][3], phase[WAVES];
};

static float draw_angle(struct rng *rng) {
    return (float)rng_between(rng, 0, 6283) / 1000;
}

static struct waves draw_waves(struct rng *rng, float longest, float upright) {
    struct waves waves;
    for (int i = 0; i < WAVES; i++) {
        float rate = 2 * (float)M_PI / longest * (1 + 0.4f * (float)i), heading = draw_angle(rng);
        waves.along[i][0] = rate * cosf(heading);
        waves.along[i][1] = rate * upright * sinf(draw_angle(rng));
        waves.along[i][2] = rate * sinf(heading);
        waves.phase[i] = draw_angle(rng);
    }
    return waves;
}

static float waves_at(const struct waves *waves, int x, int y, int z) {
    float sum = 0;
    for (int i = 0; i < WAVES; i++) {
        const float *along = waves->along[i];
        sum +=
            sinf(along[0] * (float)x + along[1] * (float)y + along[2] * (float)z + waves->phase[i]);
    }
    return sum / WAVES;
}

static int ground_at(const struct waves *hills, int x, int z) {
    return (int)(36 + 7 * waves_at(hills, x, 0, z));
}

static void plant_tree(struct volume *volume, const struct waves *hills, struct rng *rng) {
    int x = rng_between(rng, 3, VOLUME_SIDE - 4), z = rng_between(rng, 3, VOLUME_SIDE - 4);
    int ground = ground_at(hills, x, z), crown = ground + rng_between(rng, 5, 8);
    int reach = rng_between(rng, 5, 8); // squared
    for (int dz = -3; dz <= 3; dz++)
        for (int dy = -3; dy <= 3; dy++)
            for (int dx = -3; dx <= 3; dx++)
                if (dx * dx + dy * dy + dz * dz <= reach)
                    volume->cells[z + dz][crown + dy][x + dx] = MATERIAL_OAK_LEAVES;
    for (int y = ground; y < crown; y++)
        volume->cells[z][y][x] = MATERIAL_BARK;
}

void scene_draw(enum scene scene, struct rng *rng, struct volume *volume) {
    struct waves hills = draw_waves(rng, 90, 0), caves = draw_waves(rng, 70, 1.5f);
    memset(volume, MATERIAL_AIR, sizeof *volume);
    for (int z = 0; z < VOLUME_SIDE; z++)
        for (int x = 0; x < VOLUME_SIDE; x++)
            for (int y = 0, depth = ground_at(&hills, x, z); depth > 0; y++, depth--)
                if (scene != SCENE_CAVES || waves_at(&caves, x, y, z) < 0.55f)
                    volume->cells[z][y][x] = depth == 1  ? MATERIAL_GRASS
                                             : depth < 5 ? MATERIAL_DIRT
                                                         : MATERIAL_ROCK;
    for (int tree = 0; scene != SCENE_HILLS && tree < TREES; tree++)
        plant_tree(volume, &hills, rng);
}

void volume_to_slab(const struct volume *volume, struct slab *slab) {
    slab->y = 0;
    for (int z = 0; z < VOLUME_SIDE; z++) {
        struct slice *slice = &slab->slices[z];
        slice->bottom = -1;
        slice->top = SLAB_LAYERS + 1;
        for (int y = 0; y < VOLUME_SIDE; y++)
            memcpy(slice->rows[y], &volume->cells[z][y][1], CHUNK_CELLS);
        for (int y = 0; y < SLAB_LAYERS; y++) {
            slice->borders[0][y] = volume->cells[z][y + 1][0];
            slice->borders[1][y] = volume->cells[z][y + 1][VOLUME_SIDE - 1];
        }
    }
}
