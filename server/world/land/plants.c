#include <string.h>

#include "common/basics.h"
#include "common/hash.h"
#include "server/world/land/voxels.h"

enum { PROP_PLOT_METRES = 4 };

void choose_tree_sites(struct voxel_source *source, const struct land_params *params,
                       byte_plane needs) {
    memset(needs, NEEDS_NOTHING, sizeof(byte_plane));
    for (int z = -1; z <= CHUNK_CELLS; z++)
        memset(&needs[VOXEL_MARGIN + z][VOXEL_MARGIN - 1], NEEDS_GROUND, CHUNK_CELLS + 2);

    const struct ground *ground = source->ground;
    int32_t level = ground->level, plot_cells = PLOT_METRES >> level;
    source->site_count = 0;
    for (int plot_row = 0; plot_row < GROUND_SIDE; plot_row += plot_cells)
        for (int plot_column = 0; plot_column < GROUND_SIDE; plot_column += plot_cells) {
            struct rng rng = {hash_point((uint32_t)params->salts[NOISE_TREES],
                                         ground->x + (plot_column << level),
                                         ground->z + (plot_row << level))};
            int column = plot_column + (rng_between(&rng, 0, PLOT_METRES - 2) >> level);
            int row = plot_row + (rng_between(&rng, 0, PLOT_METRES - 2) >> level);
            if (MAX(row, column) == GROUND_SIDE - 1)
                continue;

            needs[row][column] = NEEDS_PLANT_TOO;
            assert(source->site_count < (int)COUNT_OF(source->sites));
            source->sites[source->site_count++] = (struct tree_site){
                (uint8_t)row, (uint8_t)column, (uint8_t)rng_between(&rng, 0, TREE_VARIANTS - 1)};
        }
}

static bool touches_chunk(const struct tree *tree) {
    int32_t reach = tree->shape->reach + 1;
    return tree->shape->row_count && tree->x >= -reach && tree->x < CHUNK_CELLS + reach &&
           tree->z >= -reach && tree->z < CHUNK_CELLS + reach;
}

void plant_trees(struct voxel_source *source, const struct tree_cache *tree_cache) {
    int32_t level = source->ground->level;
    source->tree_count = 0;
    for (int i = 0; i < source->site_count; i++) {
        struct tree_site at = source->sites[i];
        int plant = source->strata.plant[at.row][at.column], species = plant % PLANT_IN_WOOD - 1;
        // From afar, the tall trees of a wood hide the short ones.
        if (!plant || (level && at.variant < 2 + level && plant & PLANT_IN_WOOD))
            continue;

        struct tree tree = {tree_cache_shape(tree_cache, species, at.variant, level),
                            at.column - VOXEL_MARGIN, source->strata.top[at.row][at.column],
                            at.row - VOXEL_MARGIN};
        if (touches_chunk(&tree))
            source->trees[source->tree_count++] = tree;
    }
}

static bool is_wild_turf(const struct voxel_source *source, int x, int z, int32_t y) {
    int row = VOXEL_MARGIN + z, column = VOXEL_MARGIN + x;
    return source->strata.top[row][column] == y && !source->ground->block[row][column] &&
           word_byte(source->cover->traits[row][column], WORD_TUFTS) &&
           source->strata.surface[row][column] != source->strata.stone[row][column];
}

static bool is_wild_lawn(const struct voxel_source *source, struct lawn lawn) {
    for (int z = lawn.z; z < lawn.z + lawn.depth; z++)
        for (int x = lawn.x; x < lawn.x + lawn.width; x++)
            if (!is_wild_turf(source, x, z, lawn.y))
                return false;
    return true;
}

void scatter_grass(const struct voxel_source *source, const struct land_params *params,
                   struct chunk *chunk) {
    struct rng rng = {
        hash_point((uint32_t)params->salts[NOISE_TREES], chunk->key.x, ~chunk->key.z)};
    for (int plot_z = 0; plot_z < CHUNK_CELLS; plot_z += PLOT_METRES)
        for (int plot_x = 0; plot_x < CHUNK_CELLS; plot_x += PLOT_METRES) {
            struct lawn lawn;
            lawn.width = (uint8_t)rng_between(&rng, 2, 6);
            lawn.depth = (uint8_t)rng_between(&rng, 2, 6);
            lawn.x = (uint8_t)(plot_x + rng_between(&rng, 0, PLOT_METRES - lawn.width));
            lawn.z = (uint8_t)(plot_z + rng_between(&rng, 0, PLOT_METRES - lawn.depth));
            lawn.y = (int16_t)source->strata.top[VOXEL_MARGIN + lawn.z][VOXEL_MARGIN + lawn.x];
            if (chunk->lawn_count < MAX_LAWNS && is_wild_lawn(source, lawn))
                chunk->lawns[chunk->lawn_count++] = lawn;
        }
}

static int lattice_cell(int plot, uint64_t bits) {
    return VOXEL_MARGIN + plot + (int)(bits % PROP_PLOT_METRES);
}

void strew_small_things(const struct voxel_source *source, const struct land_params *params,
                        struct builder *builder) {
    enum {
        TRIES_PER_PLOT = 2,
        TRIES_PER_HECTARE = TRIES_PER_PLOT * 10000 / PROP_PLOT_METRES / PROP_PLOT_METRES
    };
    enum { HEADINGS = 8, SCALE_STEP = PROP_UNIT_SCALE / 4 }; // few, which compress
    const struct ground *ground = source->ground;
    struct rng rng = {hash_point((uint32_t)params->salts[NOISE_TREES], ~ground->x, ground->z)};
    for (int z = 0; z < CHUNK_CELLS; z += PROP_PLOT_METRES)
        for (int i = 0; i < TRIES_PER_PLOT * CHUNK_CELLS / PROP_PLOT_METRES; i++) {
            uint64_t bits = rng_bits(&rng);
            int row = lattice_cell(z, bits);
            int column = lattice_cell(i / TRIES_PER_PLOT * PROP_PLOT_METRES, bits >> 8);
            int biome = word_byte(source->cover->traits[row][column], WORD_PROPS);
            const struct recipe_weights *props = &params->recipe->biomes.items[biome].props;
            int32_t roll =
                (int32_t)((bits >> 32) * (uint64_t)MAX(props->total, TRIES_PER_HECTARE) >> 32);
            if (roll >= props->total || ground->wild[row][column] != UNTOUCHED ||
                ground->block[row][column])
                continue;

            struct point at = point_at_metres(ground->x + column, source->strata.top[row][column],
                                              ground->z + row);
            build_prop(
                builder,
                (struct prop_plan){
                    .at = point_plus(at, (struct point){TICKS(0.5), 0, TICKS(0.5)}),
                    .heading = (uint16_t)((bits >> 16) % HEADINGS * (HEADING_TURN / HEADINGS)),
                    .model = (uint16_t)weights_at(props, roll),
                    .scale = (uint8_t)(PROP_UNIT_SCALE - (bits >> 24 & 1) * SCALE_STEP),
                });
        }
}
