// What farming does to the ground: no wild trees, each field's colour, and level farmyards.
#include "server/world/country/plots.h"
#include "server/world/recipe.h"

enum { LOWEST_FIELD = TICKS(2.5), STEEPEST_CELL = TICKS(0.55) }; // rise along X and Z together
enum { HEADLAND = TICKS(2) };                                    // of grass, round a field
enum { HALF = GRID_FULL_BLEND / 2, QUARTER = GRID_FULL_BLEND / 4 };

struct country *country_create(const struct world *world, struct land *land,
                               struct planner *planner) {
    struct country *country = malloc(sizeof *country);
    if (country)
        *country = (struct country){
            .world = *world, .recipe = world->recipe->country, .land = land, .planner = planner};
    return country;
}

void country_destroy(struct country *country) {
    free(country);
}

static void find_open_cells(const struct ground *restrict ground,
                            uint8_t open[restrict][GROUND_SIDE]) {
    int32_t steepest = STEEPEST_CELL << ground->level;
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0, end = ground->columns - 1; column < end; column++) {
            int32_t height = ground->height[row][column];
            int32_t rise = abs(ground->height[row][column + 1] - height) +
                           abs(ground->height[row + 1][column] - height);
            open[row][column] = (ground->wild[row][column] == UNTOUCHED) &
                                !(ground->block[row][column] | ground->blend[row][column]) &
                                (height >= LOWEST_FIELD) & (rise <= steepest);
        }
}

// The first cell whose middle lies at or beyond a place.
static int32_t cell_from(int64_t ticks, int32_t origin, int32_t level) {
    int64_t cell = (int64_t)TICKS_PER_METRE << level;
    return (int32_t)((ticks - (int64_t)origin * TICKS_PER_METRE + cell / 2) >>
                     (level + GROUND_METRE_BITS));
}

static void fill_open(uint8_t *restrict cells, const uint8_t *restrict open, int32_t from,
                      int32_t to, uint8_t value) {
    for (int32_t i = from; i < to; i++)
        cells[i] = open[i] ? value : cells[i];
}

// Sets the open cells of a plane whose middles lie so far within an outline.
static void paint(const struct country *country, const struct quadrangle *outline, int64_t inset,
                  uint8_t plane[][GROUND_SIDE], uint8_t value) {
    const struct ground *ground = country->ground;
    struct quadrangle flipped;
    int64_t north = INT64_MAX, south = INT64_MIN;
    for (int i = 0; i < PLOT_SIDES; i++) {
        flipped.corners[i] = (struct point){outline->corners[i].z, 0, outline->corners[i].x};
        north = MIN(north, outline->corners[i].z);
        south = MAX(south, outline->corners[i].z);
    }

    int32_t level = ground->level, end = MIN(cell_from(south, ground->z, level), ground->rows - 1);
    for (int32_t row = MAX(cell_from(north, ground->z, level), 0); row < end; row++) {
        int64_t z = (2 * (int64_t)ground->z + ((2 * row + 1) << level)) * (TICKS_PER_METRE / 2);
        int64_t span[2];
        if (quadrangle_span(&flipped, z, inset, span))
            fill_open(plane[row], country->open[row], MAX(cell_from(span[0], ground->x, level), 0),
                      MIN(cell_from(span[1], ground->x, level), ground->columns - 1), value);
    }
}

// Where its rows or trees are no longer listed, a crop's far block stands in for them.
static void sow_field(const struct country *country, struct ground *ground,
                      const struct farm_field *field) {
    const struct crop *crop = field->crop;
    bool is_grid = ground->level >= FIRST_GRID_LEVEL;
    bool has_far = crop->far != NO_NAME;
    bool rows_are_paint = has_far && ground->level > LAST_ROWS_LEVEL && crop->strip.corner_count;
    int32_t block = rows_are_paint ? crop->far : crop->ground;
    if (block != NO_NAME)
        paint(country, &field->outline, is_grid ? 0 : HEADLAND, ground->block, (uint8_t)block);
    if (!is_grid || !has_far)
        return;

    int32_t other = rows_are_paint ? MAX(crop->ground, MATERIAL_AIR) : crop->far;
    paint(country, &field->outline, 0, ground->other, (uint8_t)other);
    paint(country, &field->outline, 0, ground->blend, rows_are_paint ? QUARTER : HALF);
}

// On a grid, a hedge or a track is a share of each cell that it passes.
static void paint_side(const struct country *country, struct ground *ground, struct plot_side side,
                       const struct farming *farming) {
    enum { LAST_LEVEL = 5 };
    int32_t block = side.is_track ? farming->yard : side.boundary ? side.boundary->far : NO_NAME;
    if (block == NO_NAME || ground->level > LAST_LEVEL)
        return;

    int64_t cell = (int64_t)TICKS_PER_METRE << ground->level;
    int64_t steps = MAX(llabs(side.to.x - side.from.x), llabs(side.to.z - side.from.z)) / cell + 1;
    for (int64_t step = 0; step <= steps; step++) {
        struct point at = point_between(side.from, side.to, step, steps);
        int32_t column = (metres_of(at.x) - ground->x) >> ground->level;
        int32_t row = (metres_of(at.z) - ground->z) >> ground->level;
        if (column < 0 || row < 0 || column >= ground->columns - 1 || row >= ground->rows - 1 ||
            !country->open[row][column])
            continue;
        ground->other[row][column] = (uint8_t)block;
        ground->blend[row][column] = ground->level < LAST_LEVEL ? HALF : QUARTER;
    }
}

// Coarse voxels round up, so their yard lies lower, and nothing on it is buried.
static void level_yard(struct ground *ground, const struct farm_plot *plot) {
    enum { SKIRT = 14, REACH = FARMYARD_METRES + SKIRT, BARE = 13 }; // metres
    int32_t level = ground->level, x = metres_of(plot->middle.x), z = metres_of(plot->middle.z);
    int32_t y = (int32_t)plot->middle.y;
    y = level < FIRST_GRID_LEVEL ? MAX(y & -(GROUND_PER_METRE << level), LOWEST_FIELD) : y;

    struct rect cells = {
        {(x - REACH - ground->x) >> level, (z - REACH - ground->z) >> level},
        {((x + REACH - ground->x) >> level) + 1, ((z + REACH - ground->z) >> level) + 1}};
    cells = rect_overlap(cells, (struct rect){{0, 0}, {ground->columns, ground->rows}});
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t away = length_of(ground->x + (column << level) - x, ground->z + (row << level) - z);
        int32_t *height = &ground->height[row][column];
        *height = between(y, *height, CLAMP(away - FARMYARD_METRES, 0, SKIRT), SKIRT);
        if (away < BARE)
            ground->block[row][column] = (uint8_t)plot->farming->yard;
    }
}

struct sowing {
    struct ground *ground;
    bool has_begun;
};

static void sow_plot(struct country *country, const struct farm_plot *plot, void *context) {
    struct sowing *sowing = context;
    struct ground *ground = sowing->ground;
    if (!sowing->has_begun)
        find_open_cells(ground, country->open);
    sowing->has_begun = true;

    struct farm_field fields[MOST_FIELDS];
    paint(country, &plot->outline, 0, ground->wild, 0);
    for (int i = 0, count = plot_fields(country, plot, fields); i < count; i++)
        if (fields[i].crop)
            sow_field(country, ground, &fields[i]);
    for (int side = 0; side < PLOT_SIDES && ground->level >= FIRST_GRID_LEVEL; side++)
        paint_side(country, ground, plot_side(country, plot, side), plot->farming);

    if (ground->level > LAST_FARM_LEVEL)
        return;
    assert(country->plot_count < MOST_KEPT_PLOTS);
    country->plots[country->plot_count++] = *plot;
    if (plot->has_farm)
        level_yard(ground, plot);
}

void country_sow(struct country *country, struct ground *ground) {
    const struct world_settings *settings = &country->world.settings;
    country->ground = ground;
    country->plot_count = 0;
    if (settings->cities != CITIES_SCATTERED || !settings->city_percent ||
        ground->level > LAST_SOWN_LEVEL)
        return;

    struct rect area = {{ground->x, ground->z},
                        {ground->x + (ground->columns << ground->level),
                         ground->z + (ground->rows << ground->level)}};
    visit_plots(country, area, sow_plot, &(struct sowing){ground, false});
}
