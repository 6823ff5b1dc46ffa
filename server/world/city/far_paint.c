// On a height grid a town is paint. Each cell takes the exact shares of what it covers, so streets
// never beat against the cells, and every level has the same colour on the whole.
#include "server/world/city/grading.h"
#include "server/world/city/parcels.h"
#include "server/world/city/populate.h"
#include "server/world/city/zoning.h"
#include "server/world/lots/lots.h"

enum { LAST_BLOCK_LEVEL = 6 }; // on coarser ones a cell is wider than a block
enum { WHOLE = 256, LEAST_GREEN = WHOLE / 10 };
enum { PARK_TREE_PERCENT = 36, STREET_TREE_PERCENT = 45, QUAY_GREEN_PERCENT = 45 };
enum { DENSITY_PER_METRE = 32, LOWEST_BANK = TICKS(8) }; // of unlisted roofs; below the streets

enum land_cover { COVER_ASPHALT, COVER_PAVING, COVER_ROOF, COVER_GROUND, COVER_LEAVES, COVERS };

struct coverage {
    int32_t shares[COVERS]; // of WHOLE; what is left is wild
    uint8_t blocks[COVERS];
};

static int larger_of(const struct coverage *coverage, int a, int b) {
    return coverage->shares[b] > coverage->shares[a] ? b : a;
}

// A cell shows two materials: the greatest share, and the greatest of the rest. Each of the others
// goes to the one that lies nearer in the order of land_cover, from dark and hard to green.
static void paint_cell(struct coverage coverage, struct ground *ground, int32_t column,
                       int32_t row) {
    int first = 0, second = -1;
    for (int cover = 1; cover < COVERS; cover++)
        first = larger_of(&coverage, first, cover);
    for (int cover = 0; cover < COVERS; cover++)
        if (cover != first)
            second = second < 0 ? cover : larger_of(&coverage, second, cover);

    int32_t lesser = 0, total = 0;
    for (int cover = 0; cover < COVERS; cover++) {
        total += coverage.shares[cover];
        lesser += abs(cover - second) < abs(cover - first) ? coverage.shares[cover] : 0;
    }
    uint8_t block = coverage.blocks[first], other = coverage.blocks[second];
    if (total < WHOLE * 3 / 4) {
        other = MATERIAL_AIR;
        lesser = WHOLE - total;
        total = WHOLE;
    }

    // Blends go in steps of two, which look the same and take fewer bytes.
    int32_t blend = (lesser * GRID_FULL_BLEND / 2 + total / 2) / total * 2;
    bool swapped = blend > GRID_FULL_BLEND / 2;
    blend = swapped ? GRID_FULL_BLEND - blend : blend;
    ground->block[row][column] = swapped ? other : block;
    ground->other[row][column] = !blend ? MATERIAL_AIR : swapped ? block : other;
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
    if (use == USE_QUAY)
        look.roof_percent = 100 - QUAY_GREEN_PERCENT, look.tree_percent = QUAY_GREEN_PERCENT / 3;

    struct coverage coverage = {.blocks = {(uint8_t)materials->asphalt,
                                           (uint8_t)materials->far_paving, (uint8_t)look.roof,
                                           (uint8_t)look.ground, (uint8_t)look.trees}};
    if (use >= USE_QUAY) {
        int32_t roof = level > look.last_level ? WHOLE * look.roof_percent / 100 : 0;
        int32_t leaves = MIN(WHOLE * look.tree_percent / 100, WHOLE - roof);
        coverage.shares[COVER_ROOF] = roof;
        coverage.shares[COVER_LEAVES] = leaves;
        coverage.shares[COVER_GROUND] = WHOLE - roof - leaves;
    }
    return coverage;
}

static struct coverage with_streets(struct coverage coverage, int32_t asphalt, int32_t street,
                                    int32_t leaves) {
    for (int cover = COVER_ROOF; cover < COVERS; cover++)
        coverage.shares[cover] = coverage.shares[cover] * (WHOLE - street) / WHOLE;
    coverage.shares[COVER_ASPHALT] = asphalt;
    coverage.shares[COVER_PAVING] = street - asphalt - leaves;
    coverage.shares[COVER_LEAVES] += leaves;
    return coverage;
}

// What a cell of the quarter holds.
struct cell_look {
    struct coverage coverage;
    struct street_look {
        int32_t line, kerb, half_width, green_percent;
    } sides[4];
};

struct paint_work {
    struct planner *planner;
    struct cell_look cells[MAX_QUARTER_CELLS][MAX_QUARTER_CELLS];
};

// The streets round a block are known without a look at the land, or at the next quarter.
static struct stretch painted_stretch(struct planner *planner, const struct town *town,
                                      const struct quarter *quarter, struct plan_point cell,
                                      int compass, bool is_fitted) {
    struct quarter_cell here = quarter->cells[cell.z][cell.x];
    if (!use_has_streets(here.use))
        return is_fitted ? stretch_beside(planner, town, quarter, cell.x, cell.z, compass)
                         : (struct stretch){0};

    struct plan_point next = plan_step(cell, compass, 0, 1);
    if (rect_holds(quarter->blocks[here.block].cells, next.x, next.z))
        return (struct stretch){0};
    return (struct stretch){
        street_beside(planner, town, quarter, one_cell(cell.x, cell.z), compass),
        .density = here.density};
}

static void look_at_cells(struct paint_work *work, const struct town *town,
                          const struct quarter *quarter, int32_t level) {
    struct coverage by_use[USE_BUILT + 1];
    for (int use = 0; use <= USE_BUILT; use++)
        by_use[use] = block_coverage(work->planner, &town->site, quarter->district,
                                     (enum cell_use)use, level);

    FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
        struct cell_look *look = &work->cells[z][x];
        *look = (struct cell_look){.coverage = by_use[quarter->cells[z][x].use]};
        for (int compass = 0; compass < 4; compass++) {
            struct stretch stretch =
                painted_stretch(work->planner, town, quarter, (struct plan_point){x, z}, compass,
                                level <= FITTED_LEVEL);
            if (!stretch.type || stretch.is_bridge)
                continue;

            int axis = compass_axis(compass);
            bool is_green = stretch.type->tree_metres ||
                            (stretch.type->strip_metres && !stretch_has_bays(stretch));
            look->sides[compass] = (struct street_look){
                quarter->lines[axis][(axis == AXIS_X ? x : z) + (compass_sign(compass) > 0)],
                stretch_kerb(stretch), street_half_width(stretch.type),
                is_green * STREET_TREE_PERCENT};
        }
    }
}

// Of WHOLE: how much of a ground's cell lies within `reach` of a line that is `away` from its
// middle.
static int32_t band_share(int32_t away, int32_t reach, int32_t level) {
    int32_t half = TICKS_PER_METRE << level >> 1;
    return MAX(MIN(away + reach, half) - MAX(away - reach, -half), 0) * (WHOLE / TICKS_PER_METRE) >>
           level;
}

static int32_t either_share(int32_t a, int32_t b) {
    return a + b - a * b / WHOLE;
}

static bool lies_at_street_level(int32_t height, int32_t street) {
    return height <= street && height >= MAX(street - LOWEST_BANK, 0);
}

// Roofs that are not listed raise the ground.
static int32_t painted_height(int32_t street, struct coverage coverage, int32_t density) {
    return street - QUAY_STEP +
           (coverage.shares[COVER_ROOF] ? density / DENSITY_PER_METRE * TICKS_PER_METRE : 0);
}

static void paint_sample(void *context, const struct ground_sample *sample) {
    const struct paint_work *work = context;
    const struct cell_look *look = &work->cells[sample->z][sample->x];
    struct ground *ground = sample->ground;
    struct quarter_cell cell = sample->quarter->cells[sample->z][sample->x];
    int32_t *height = &ground->height[sample->row][sample->column];
    int32_t street = work->planner->street_heights[sample->row][sample->column];
    bool is_far = ground->level > FITTED_LEVEL;
    if (is_far ? !lies_at_street_level(*height, street) : *height < 0 && cell.use < USE_WHARF)
        return;

    int32_t asphalt[2] = {0}, paved[2] = {0}, leaves = 0;
    for (int compass = 0; compass < 4; compass++) {
        struct street_look side = look->sides[compass];
        int axis = compass_axis(compass);
        int32_t away = side.line - (axis == AXIS_X ? sample->at.x : sample->at.z);
        int32_t lanes = band_share(away, side.kerb, ground->level),
                all = band_share(away, side.half_width, ground->level);
        asphalt[axis] += lanes;
        paved[axis] += all;
        leaves += (all - lanes) * side.green_percent / 100;
    }
    int32_t road = either_share(asphalt[0], asphalt[1]),
            all = MAX(either_share(paved[0], paved[1]), road);
    if (cell.use < USE_QUAY && all < WHOLE / 4)
        return;

    paint_cell(with_streets(look->coverage, road, all, MIN(leaves, all - road)), ground,
               sample->column, sample->row);
    *height = is_far ? painted_height(street, look->coverage, cell.density) : street - QUAY_STEP;
}

static bool has_live_corner(struct planner *planner, const struct town *town, int32_t column,
                            int32_t row) {
    bool live = town->site.endless;
    for (int corner = 0; corner < 4 && !live; corner++)
        live = town_node(planner, town, column + corner % 2, row + corner / 2);
    return live;
}

// Each cell takes the mean look of its quarter.
static void paint_quarters(struct planner *planner, const struct site *site,
                           const struct town *town, struct ground *ground, struct rect cells) {
    int32_t half = 1 << ground->level >> 1, last[2] = {INT32_MIN, INT32_MIN};
    struct coverage coverage = {0};
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t *height = &ground->height[row][column], index[2];
        int32_t street = town ? planner->street_heights[row][column]
                              : MIN(*height, site->ceiling * TICKS_PER_METRE);
        int32_t x = ground->x + (column << ground->level) + half,
                z = ground->z + (row << ground->level) + half;
        if (!lies_at_street_level(*height, street) || site_beyond(site, x, z) > -site->radius / 12)
            continue;

        grid_quarter_at(&site->grid, x, z, index);
        if (town && !has_live_corner(planner, town, index[0], index[1]))
            continue;
        if (index[0] != last[0] || index[1] != last[1]) {
            struct quarter_choice choice = zone_quarter(planner, site, index[0], index[1], false);
            const struct street_type *type =
                &planner->recipe->street_types.items[choice.district->street];
            int32_t pitch =
                choice.is_park ? grid_quarter_metres(&site->grid, 0) : site->grid.pitch[0];
            int32_t all =
                MIN(3 * street_half_width(type) * (WHOLE / TICKS_PER_METRE) / pitch, WHOLE);
            coverage = block_coverage(planner, site, choice.district,
                                      choice.is_park ? USE_PARK : USE_BUILT, ground->level);
            coverage = with_streets(coverage, all * 2 / 3, all, 0);
            last[0] = index[0];
            last[1] = index[1];
        }
        paint_cell(coverage, ground, column, row);
    }
}

void paint_site(struct planner *planner, const struct site *site, struct ground *ground,
                struct rect cells) {
    paint_quarters(planner, site, NULL, ground, cells);
}

void paint_town(struct planner *planner, const struct town *town, struct ground *ground,
                struct rect cells) {
    if (ground->level > LAST_BLOCK_LEVEL) {
        paint_quarters(planner, &town->site, town, ground, cells);
        return;
    }

    struct paint_work work = {.planner = planner};
    FOR_EACH_IN_RECT(column, row, town_quarters_touching(town, ground_area(ground, cells))) {
        struct quarter zoned;
        const struct quarter *quarter = &zoned;
        if (ground->level <= FITTED_LEVEL)
            quarter = quarter_at(planner, town, column, row);
        else if (has_live_corner(planner, town, column, row))
            quarter_zone(planner, town, column, row, &zoned);
        else
            continue;
        look_at_cells(&work, town, quarter, ground->level);
        sample_quarter(quarter, ground, cells, paint_sample, &work);
    }
}
