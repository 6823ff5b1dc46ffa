// On a height grid a town's blocks are paint, in the mean colours of what finer levels list there.
// Streets would beat against the cells, so they stay ribbons for as long as they can be seen.
#include <limits.h>

#include "server/world/city/grading.h"
#include "server/world/city/populate.h"
#include "server/world/city/zoning.h"

enum { WHOLE = 256, TELLING_ROOFS = WHOLE / 4 }; // so many roofs give a block their colour
enum { PARK_TREE_PERCENT = 36, QUAY_PAVED_PERCENT = 25, QUAY_TREE_PERCENT = 12 };
enum { THIN_EDGE_PERCENT = 8 };  // of a city's radius: so little is built there that it is left out
enum { LOWEST_BANK = TICKS(8) }; // below the streets

enum land_cover { COVER_ASPHALT, COVER_ROOF, COVER_GROUND, COVER_LEAVES, COVERS };

struct coverage {
    int32_t shares[COVERS]; // of WHOLE
    uint8_t blocks[COVERS];
};

// One of two blocks, by the odds of their shares.
struct block_pair {
    uint8_t blocks[2];
    int32_t first_share, share; // of the first, and of both
};

// A cell shows two materials, where a block has four. So it blends one of two that are hard and
// dark with one of two that are soft: the mottling that this leaves is faint.
struct cell_paint {
    struct block_pair hard, soft;
};

static struct block_pair pair_of(const struct coverage *coverage, int first, int second) {
    return (struct block_pair){{coverage->blocks[first], coverage->blocks[second]},
                               coverage->shares[first],
                               coverage->shares[first] + coverage->shares[second]};
}

static struct block_pair all_of(const struct coverage *coverage, int cover, int32_t share) {
    return (struct block_pair){{coverage->blocks[cover], coverage->blocks[cover]}, share, share};
}

// Where a cell is no larger than a clump of trees, they stand out from the ground. Further out a
// block is of one colour, which takes fewer bytes.
static struct cell_paint paint_of(struct coverage coverage, int32_t level) {
    struct cell_paint paint = {pair_of(&coverage, COVER_ASPHALT, COVER_ROOF),
                               pair_of(&coverage, COVER_GROUND, COVER_LEAVES)};
    if (level <= PARCEL_LEVEL)
        return paint;

    int darkest = coverage.shares[COVER_ROOF] >= TELLING_ROOFS ? COVER_ROOF
                  : paint.hard.share                           ? COVER_ASPHALT
                                                               : COVER_LEAVES;
    int32_t share = darkest == COVER_LEAVES ? coverage.shares[COVER_LEAVES] : paint.hard.share;
    return (struct cell_paint){all_of(&coverage, darkest, share),
                               all_of(&coverage, COVER_GROUND, WHOLE - share)};
}

static uint8_t block_of(struct block_pair pair, uint8_t roll) {
    return pair.blocks[roll * pair.share >= pair.first_share * WHOLE];
}

static void paint_cell(struct cell_paint paint, struct ground *ground, int32_t column,
                       int32_t row) {
    uint64_t bits =
        hash_point(0, (ground->x >> ground->level) + column, (ground->z >> ground->level) + row);
    uint8_t hard = block_of(paint.hard, (uint8_t)bits),
            soft = block_of(paint.soft, (uint8_t)(bits >> CHAR_BIT));

    // Blends go in steps of two, which look the same and take fewer bytes.
    int32_t blend = (paint.hard.share * GRID_FULL_BLEND / 2 + WHOLE / 2) / WHOLE * 2;
    bool mostly_hard = blend > GRID_FULL_BLEND / 2;
    blend = mostly_hard ? GRID_FULL_BLEND - blend : blend;
    ground->block[row][column] = mostly_hard ? hard : soft;
    ground->other[row][column] = !blend ? MATERIAL_AIR : mostly_hard ? soft : hard;
    ground->blend[row][column] = (uint8_t)blend;
    ground->wild[row][column] = 0;
}

// What is listed at a level is left out of its paint.
static struct coverage block_coverage(const struct planner *planner, const struct site *site,
                                      const struct district *district, enum cell_use use,
                                      int32_t level) {
    const struct street_materials *materials = &planner->recipe->streets.materials;
    const struct town_greenery *greenery = &planner->recipe->town_greenery.of[site->climate.zone];
    struct far_look look = {greenery->lawn, materials->far_paving, greenery->leaves,
                            .tree_percent = level > GREAT_TREE_LEVEL ? PARK_TREE_PERCENT : 0};
    if (use == USE_BUILT || use == USE_WHARF)
        look = layout_far_look(&planner->world, district->layout, site->climate.zone);
    if (use == USE_QUAY) {
        look.ground = greenery->waterside;
        look.roof_percent = QUAY_PAVED_PERCENT;
        look.tree_percent = QUAY_TREE_PERCENT;
    }

    struct coverage coverage = {.blocks = {(uint8_t)materials->asphalt, (uint8_t)look.roof,
                                           (uint8_t)look.ground, (uint8_t)look.trees}};
    if (use >= USE_QUAY) {
        int32_t roof =
            level > PARCEL_LEVEL || use == USE_QUAY ? WHOLE * look.roof_percent / 100 : 0;
        int32_t leaves = MIN(WHOLE * look.tree_percent / 100, WHOLE - roof);
        coverage.shares[COVER_ROOF] = roof;
        coverage.shares[COVER_LEAVES] = leaves;
        coverage.shares[COVER_GROUND] = WHOLE - roof - leaves;
    }
    return coverage;
}

// Where its streets are no longer listed, a block takes in its share of them.
static struct cell_paint block_paint(const struct planner *planner, const struct site *site,
                                     const struct district *district, enum cell_use use,
                                     int32_t level) {
    struct coverage coverage = block_coverage(planner, site, district, use, level);
    if (level <= last_street_level(site) || use != USE_BUILT)
        return paint_of(coverage, level);

    const struct street_type *type = &planner->recipe->street_types.items[district->street];
    int32_t length =
        (district->block_length.low + district->block_length.high) * site->grid.pitch[AXIS_X] / 2;
    int32_t width =
        2 * stretch_kerb((struct stretch){type, .density = FULL_DENSITY}) * WHOLE / TICKS_PER_METRE;
    int32_t asphalt = MIN(width / length + width / site->grid.pitch[AXIS_Z], WHOLE);
    for (int cover = 0; cover < COVERS; cover++)
        coverage.shares[cover] = coverage.shares[cover] * (WHOLE - asphalt) / WHOLE;
    coverage.shares[COVER_ASPHALT] = asphalt;
    return paint_of(coverage, level);
}

static bool lies_at_street_level(int32_t height, int32_t street) {
    return height <= street && height >= MAX(street - LOWEST_BANK, 0);
}

struct paint_work {
    const struct planner *planner;
    bool is_fitted; // to the land
    struct cell_paint paints[USE_BUILT + 1];
};

static void paint_sample(void *context, const struct ground_sample *sample) {
    const struct paint_work *work = context;
    struct ground *ground = sample->ground;
    enum cell_use use = sample->quarter->cells[sample->z][sample->x].use;
    int32_t *height = &ground->height[sample->row][sample->column];
    int32_t street = work->planner->street_heights[sample->row][sample->column];
    bool on_land =
        !work->is_fitted ? lies_at_street_level(*height, street) : *height >= 0 || use > USE_QUAY;
    if (use < USE_QUAY || !on_land)
        return;

    paint_cell(work->paints[use], ground, sample->column, sample->row);
    *height = street - QUAY_STEP;
}

static bool has_live_corner(struct planner *planner, const struct town *town, int32_t column,
                            int32_t row) {
    bool live = false;
    for (int corner = 0; corner < 4 && !live; corner++)
        live = town_node(planner, town, column + corner % 2, row + corner / 2);
    return live;
}

// Each cell takes the look of its quarter's blocks. The coarsest level has no town, only a site.
static void paint_quarters(struct planner *planner, const struct site *site,
                           const struct town *town, struct ground *ground, struct rect cells) {
    int32_t half = 1 << ground->level >> 1, last[2] = {INT32_MIN, INT32_MIN};
    struct cell_paint paint = {0};
    bool is_graded = ground->level < MAX_LEVEL;
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t height = ground->height[row][column], index[2];
        int32_t street = is_graded ? planner->street_heights[row][column]
                                   : MIN(height, site->ceiling * TICKS_PER_METRE);
        int32_t x = ground->x + (column << ground->level) + half,
                z = ground->z + (row << ground->level) + half;
        if (!lies_at_street_level(height, street) ||
            site_beyond(site, x, z) > -site->radius * THIN_EDGE_PERCENT / 100)
            continue;

        grid_quarter_at(&site->grid, x, z, index);
        if (is_graded && !site->endless &&
            !has_live_corner(planner, town, index[AXIS_X], index[AXIS_Z]))
            continue;
        if (index[AXIS_X] != last[AXIS_X] || index[AXIS_Z] != last[AXIS_Z]) {
            struct quarter_choice choice =
                zone_quarter(planner, site, index[AXIS_X], index[AXIS_Z], false);
            paint = block_paint(planner, site, choice.district,
                                choice.is_park ? USE_PARK : USE_BUILT, ground->level);
            last[AXIS_X] = index[AXIS_X];
            last[AXIS_Z] = index[AXIS_Z];
        }
        paint_cell(paint, ground, column, row);
    }
}

void paint_site(struct planner *planner, const struct site *site, struct ground *ground,
                struct rect cells) {
    paint_quarters(planner, site, NULL, ground, cells);
}

void paint_town(struct planner *planner, const struct town *town, struct ground *ground,
                struct rect cells) {
    if (ground->level > AVENUE_LINE_LEVEL) {
        paint_quarters(planner, &town->site, town, ground, cells);
        return;
    }

    struct rect area = ground_area(ground, cells);
    bool is_fitted = ground->level <= last_street_level(&town->site);
    FOR_EACH_IN_RECT(column, row, town_quarters_touching(town, area)) {
        if (!grid_quarter_touches(&town->site.grid, column, row, area) ||
            !has_live_corner(planner, town, column, row))
            continue;

        struct quarter zoned;
        const struct quarter *quarter = &zoned;
        if (is_fitted)
            quarter = quarter_at(planner, town, column, row);
        else
            quarter_zone(planner, town, column, row, &zoned);

        struct paint_work work = {planner, .is_fitted = is_fitted};
        for (int use = USE_QUAY; use <= USE_BUILT; use++)
            work.paints[use] = block_paint(planner, &town->site, quarter->district,
                                           (enum cell_use)use, ground->level);
        sample_quarter(quarter, true, ground, cells, paint_sample, &work);
    }
}
