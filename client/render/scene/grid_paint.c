#include "client/render/scene/grid_paint.h"

#include "client/render/light/formulas.h"
#include "client/render/scene/land.h"
#include "common/hash.h"
#include "common/shapes.h"

// Cells of a grid that are no larger than this level's are mottled in full.
enum { FULLY_MOTTLED_LEVEL = 3, MOTTLE_FADE_LEVELS = 7 };

static const float ROOFTOPS_LAMPLIT = 0.1f, FEWEST_LAMPS = 0.2f;

// Metres. Heights above the water are kept too, so that the shore falls between the right texels.
static const float HIGHEST_SHORE = 3, RIVER_DEPTH = 3;

// Voxels shade each other, and trees most of all. A grid has to be as dark to match them, and is
// mottled so that a wood still has crowns. `chance` runs from -1 to 1.
static float roughness_shade(enum label label, float chance) {
    static const struct roughness {
        float shade, mottle;
    } wood = {0.62f, 0.24f}, town = {0.85f, 0.4f}, plain = {0.97f, 0.04f};
    struct roughness kind = label == LABEL_TREE ? wood : label == LABEL_BUILDING ? town : plain;
    return kind.shade + kind.mottle * chance;
}

static float lamplit_share(const struct material_info *material) {
    if (material->label == LABEL_BUILDING)
        return ROOFTOPS_LAMPLIT;
    return material->lamplit ? 1 : 0;
}

// Two random numbers from 0 to 1, which are the cell's own.
static void cell_chances(struct key key, int x, int z, float chances[2]) {
    int32_t metres = key_cell_metres(key);
    uint64_t bits = hash_point(0, (key_origin_x(key) + x * metres) & (PATTERN_METRES - 1),
                               (key_origin_z(key) + z * metres) & (PATTERN_METRES - 1));
    for (int i = 0; i < 2; i++)
        chances[i] = (float)(uint8_t)(bits >> 8 * i) / UINT8_MAX;
}

static void paint_colour_at(uint8_t texel[4], const struct chunk *chunk,
                            const struct assets *assets, int x, int z) {
    const struct grid *grid = chunk->grid;
    const uint8_t blocks[2] = {grid->material[z][x], grid->other[z][x]};
    float blend = (float)grid->blend[z][x] / GRID_FULL_BLEND, chances[2];
    cell_chances(chunk->key, x, z, chances);
    // A larger cell holds more things, whose differences cancel.
    int fade = MOTTLE_FADE_LEVELS + MAX(chunk->key.level - FULLY_MOTTLED_LEVEL, 0);
    float mottle = (2 * chances[0] - 1) * MOTTLE_FADE_LEVELS / (float)fade;

    vec3 tint, colour = {0};
    float lamplit = 0;
    climate_colour(climate_at(chunk, (float)x + 0.5f, (float)z + 0.5f), tint);
    for (int i = 0; i < 2; i++) {
        enum material material = blocks[i];
        const struct material_info *info = chunk_material(chunk, material);
        float share = i ? blend : 1 - blend, weight = share * roughness_shade(info->label, mottle);
        for (int channel = 0; channel < 3; channel++)
            colour[channel] +=
                weight * assets->average[material][channel] * (info->tinted ? tint[channel] : 1);
        lamplit += share * lamplit_share(info);
    }

    for (int channel = 0; channel < 3; channel++)
        texel[channel] = light_byte(colour[channel]);
    texel[3] =
        light_byte(lamplit * glm_lerp(FEWEST_LAMPS, 1, chances[1] * chances[1] * chances[1]));
}

// Returns whether the cell is under water.
static bool paint_form_at(uint8_t texel[4], const struct chunk *chunk, int x, int z) {
    const int16_t *upper = &chunk->grid->height[z][x], *lower = &chunk->grid->height[z + 1][x];
    vec3 normal = {(float)(upper[0] + lower[0] - upper[1] - lower[1]),
                   (float)(2 * GRID_UNITS_PER_METRE * key_cell_metres(chunk->key)),
                   (float)(upper[0] + upper[1] - lower[0] - lower[1])};
    glm_vec3_normalize(normal);

    float depth = (float)(upper[0] + upper[1] + lower[0] + lower[1]) / (-4 * GRID_UNITS_PER_METRE);
    enum material material = chunk->grid->material[z][x];
    if (material == MATERIAL_WATER)
        depth = glm_max(depth, RIVER_DEPTH);
    depth = glm_lerp(seeming_depth(chunk, chunk->grid->material[z][x], depth),
                     seeming_depth(chunk, chunk->grid->other[z][x], depth),
                     (float)chunk->grid->blend[z][x] / GRID_FULL_BLEND / 2);

    float root =
        sqrtf(glm_clamp(fabsf(depth), SHALLOWEST_WATER, depth > 0 ? DEEPEST_WATER : HIGHEST_SHORE) /
              DEEPEST_WATER);
    texel[FORM_X] = signed_byte(depth > 0 ? 0 : normal[0]);
    texel[FORM_Z] = signed_byte(depth > 0 ? 0 : normal[2]);
    texel[FORM_DEPTH] = signed_byte(depth > 0 ? root : -root);
    texel[FORM_LABEL] = (uint8_t)chunk_material(chunk, material)->label;
    return depth > 0;
}

void grid_paint(struct grid_paint *paint, const struct chunk *chunk, const struct assets *assets) {
    paint->wet = false;
    for (int z = 0, i = PYRAMID_START(CHUNK_CELLS); z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++, i++) {
            paint_colour_at(paint->colours[i].rgba, chunk, assets, x, z);
            paint->wet |= paint_form_at(paint->forms[i].rgba, chunk, x, z);
        }
    pyramid_complete(paint->colours, CHUNK_CELLS, 4);
    pyramid_complete(paint->forms, CHUNK_CELLS, 0);
}
