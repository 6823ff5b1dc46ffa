#include "server/world/land/voxels.h"

#include "common/basics.h"
#include "server/world/land/fixed_point.h"

enum { SLICES = CHUNK_CELLS + 2, FIRST = VOXEL_MARGIN - 1 };

static void measure_slices(struct voxel_source *source) {
    int32_t lowest_air[1 + SLICES + 1];
    for (int slice = 0; slice < SLICES; slice++) {
        int32_t lowest = INT32_MAX, top = INT32_MIN;
        for (int column = FIRST; column < FIRST + SLICES; column++) {
            lowest = MIN(lowest, source->strata.floor[FIRST + slice][column]);
            top = MAX(top, source->strata.top[FIRST + slice][column]);
        }
        lowest_air[1 + slice] = lowest;
        source->tops[slice] = top;
    }

    lowest_air[0] = lowest_air[1 + SLICES] = INT32_MAX;
    for (int slice = 0; slice < SLICES; slice++)
        source->bottoms[slice] =
            MIN(MIN(lowest_air[slice], lowest_air[slice + 1]), lowest_air[slice + 2]) - 1;
}

void VECTOR_KERNEL(measure_voxels)(struct voxel_source *source, uint64_t wet[CHUNK_CELLS]) {
    measure_slices(source);
    for (const struct tree *tree = source->trees; tree < source->trees + source->tree_count; tree++)
        for (int z = MAX(tree->z - tree->shape->reach, -1);
             z <= MIN(tree->z + tree->shape->reach, CHUNK_CELLS); z++)
            source->tops[z + 1] = MAX(source->tops[z + 1], tree->y + tree->shape->height);

    source->bottom = INT32_MAX;
    source->top = INT32_MIN;
    for (int z = 0; z < CHUNK_CELLS; z++) {
        source->bottom = MIN(source->bottom, source->bottoms[z + 1]);
        source->top = MAX(source->top, source->tops[z + 1]);

        uint8_t below_sea[CHUNK_CELLS];
        for (int x = 0; x < CHUNK_CELLS; x += LANES)
            store_bytes(below_sea + x,
                        load(&source->strata.top[VOXEL_MARGIN + z][VOXEL_MARGIN + x]) < 0);
        wet[z] = nonzero_in_row(below_sea);
    }
}

// Heights within a slab fit a signed byte, so one comparison serves a whole vector of columns.
typedef int8_t layer_lanes __attribute__((vector_size(VECTOR_BYTES)));

INLINE layer_lanes layers_from(const int32_t *heights, int32_t base) {
    enum { SLACK = 8 }; // more than the soil is deep
    _Alignas(layer_lanes) uint8_t narrow[VECTOR_BYTES];
    for (int x = 0; x < VECTOR_BYTES; x += LANES)
        store_bytes(narrow + x, clamp(load(heights + x) - base, -SLACK, SLAB_LAYERS + SLACK));
    return (layer_lanes) * (bytes *)narrow;
}

INLINE bytes choose_bytes(layer_lanes mask, bytes yes, bytes no) {
    return (yes & (bytes)mask) | (no & ~(bytes)mask);
}

// The beds in the stone repeat every 64 m.
INLINE bool is_in_bed(int32_t metres) {
    const uint64_t bed_metres = 0x00f0030000ff000c;
    return bed_metres >> (metres & 63) & 1;
}

static void fill_rows(const struct strata *strata, int row, int32_t base, int32_t level,
                      struct slice *slice) {
    for (int x = 0; x < CHUNK_CELLS; x += VECTOR_BYTES) {
        int column = VOXEL_MARGIN + x;
        layer_lanes top = layers_from(&strata->top[row][column], base);
        layer_lanes floor = layers_from(&strata->floor[row][column], base);
        layer_lanes ceiling = layers_from(&strata->ceiling[row][column], base);
        bytes surface = *(const bytes *)&strata->surface[row][column];
        bytes soil = *(const bytes *)&strata->soil[row][column];
        bytes stone = *(const bytes *)&strata->stone[row][column];
        bytes beds = *(const bytes *)&strata->beds[row][column];

        for (int y = slice->bottom, end = slice->top; y < end; y++) {
            layer_lanes depth = top - (int8_t)y;
            bytes block =
                choose_bytes(depth > 1 + SOIL_CELLS, stone, choose_bytes(depth > 1, soil, surface));
            if (is_in_bed((base + y) * (1 << level)))
                block = choose_bytes((layer_lanes)(block == stone), beds, block);
            layer_lanes solid = (depth > 0) & ((floor > (int8_t)y) | (ceiling <= (int8_t)y));
            *(bytes *)&slice->rows[y + 1][x] = block & (bytes)solid;
        }
    }
}

// A bit for each layer of the slab that lies below `height`.
INLINE uint64_t layers_below(int32_t height) {
    return height <= 0 ? 0 : height >= SLAB_LAYERS ? UINT64_MAX : (1ULL << height) - 1;
}

static void fill_border(const struct strata *strata, int row, int column, int32_t base,
                        uint8_t border[SLAB_LAYERS]) {
    uint64_t hollow = layers_below(strata->ceiling[row][column] - base) &
                      ~layers_below(strata->floor[row][column] - base);
    memset(border, MATERIAL_AIR, SLAB_LAYERS);
    set_in_row(border, layers_below(strata->top[row][column] - base) & ~hollow, MATERIAL_ROCK);
}

// Into air only, and only where the slab has that cell.
static void put_cell(struct slab *slab, int x, int32_t y, int z, uint8_t block) {
    const struct slice *slice = &slab->slices[z + 1];
    bool in_border = x < 0 || x == CHUNK_CELLS;
    if (y < slice->bottom || y >= slice->top || (in_border && (y < 0 || y == SLAB_LAYERS)))
        return;
    uint8_t *cell = slab_cell(slab, x, y, z);
    *cell = *cell ? *cell : block;
}

static void stamp_tree(const struct tree *tree, struct slab *slab) {
    int first_x = tree->x - CROWN_REACH;
    int32_t base = tree->y - slab->y;
    if (base - ROOT_CELLS > SLAB_LAYERS || base + tree->shape->height < 0)
        return;

    uint32_t left_border = first_x < 0 ? 1U << (-1 - first_x) : 0;
    uint32_t right_border =
        CHUNK_CELLS - first_x < TREE_ROW_BITS ? 1U << (CHUNK_CELLS - first_x) : 0;
    const struct tree_row *rows = tree->shape->rows, *end = rows + tree->shape->row_count;
    for (const struct tree_row *row = rows; row < end; row++) {
        int z = tree->z + row->z, y = base + row->y;
        if (z < -1 || z > CHUNK_CELLS)
            continue;
        struct slice *slice = &slab->slices[z + 1];
        if (y < slice->bottom || y >= slice->top)
            continue;

        uint64_t cells = row->cells;
        cells = first_x < 0 ? cells >> -first_x : first_x < CHUNK_CELLS ? cells << first_x : 0;
        set_in_row(slice->rows[y + 1], cells & ~nonzero_in_row(slice->rows[y + 1]), row->block);
        if (row->cells & (left_border | right_border))
            put_cell(slab, left_border ? -1 : CHUNK_CELLS, y, z, row->block);
    }
}

void VECTOR_KERNEL(fill_slab)(const struct voxel_source *source, struct slab *slab) {
    for (int index = 0; index < SLICES; index++) {
        struct slice *slice = &slab->slices[index];
        slice->bottom = CLAMP(source->bottoms[index] - slab->y, -1, SLAB_LAYERS + 1);
        slice->top = CLAMP(source->tops[index] - slab->y, -1, SLAB_LAYERS + 1);
        fill_rows(&source->strata, FIRST + index, slab->y, source->ground->level, slice);
        fill_border(&source->strata, FIRST + index, FIRST, slab->y, slice->borders[0]);
        fill_border(&source->strata, FIRST + index, FIRST + SLICES - 1, slab->y, slice->borders[1]);
    }

    for (int i = 0; i < source->tree_count; i++)
        stamp_tree(&source->trees[i], slab);
}
