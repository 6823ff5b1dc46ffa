#include "server/world/city/zoning.h"

#include "server/world/city/planner.h"

enum { BUSYNESS_SCALE = 9, BOROUGH_SCALE = 11 };      // of two noises, in powers of two metres
enum { DENSEST_BOROUGH = 28, LEAFIEST_BOROUGH = 96 }; // the rings of the endless city
enum { THINNING_RING = 80, AVENUE_RING_GAIN = 14, FRINGE_RING = 108 };
enum { SHARED_CHOICE_PERCENT = 55 }; // of quarters, which take the district of three neighbours
enum { GREAT_PARK_RING = 20 };       // none lies further in
enum { RANK_UNIT = 64, MOST_RANK_SPREAD = 208 }; // the random factor in a skyline rank
enum { LEAST_STOREYS = 3, DENSITY_SQUARED_PER_STOREY = 4400, TOWER_STOREY_METRES = 4 };
enum { OUTLIER_DENSITY = 110, OUTLIER_PERCENT = 4 }; // a few blocks rise above their neighbours
enum { LANDMARK_QUARTERS = 2, NODE_SCORE = 7 };      // how far from the centre it may lie

struct zone zone_at(struct planner *planner, const struct site *site, int32_t x, int32_t z) {
    const struct world *world = &planner->world;
    struct zone zone = {.downtown = site->endless ? site_at(planner, x, z) : site,
                        .ring = INT16_MAX,
                        .busyness = value_noise(world, RANDOM_BUSYNESS, x, z, BUSYNESS_SCALE)};
    if (zone.downtown->exists) {
        zone.distance = length_of(x - zone.downtown->centre[0], z - zone.downtown->centre[1]);
        zone.ring = zone.distance * EDGE_RING / site_outline(zone.downtown, x, z);
    } else {
        zone.downtown = NULL;
    }

    if (site->endless) {
        int32_t borough = value_noise(world, RANDOM_BOROUGH, x, z, BOROUGH_SCALE);
        zone.ring = MIN(zone.ring, between(LEAFIEST_BOROUGH, DENSEST_BOROUGH,
                                           (borough + zone.busyness) / 2, UINT8_MAX));
    }
    return zone;
}

static bool lies_in(const struct district *district, int32_t ring) {
    return ring >= district->ring_percent.low && ring <= district->ring_percent.high;
}

// The quarter that is kept for a district lies in the middle of its ring, on any side.
static bool is_kept_for(const struct district *district, const struct site *site,
                        const struct site *downtown, int32_t column, int32_t row) {
    struct recipe_range ring = district->ring_percent;
    struct rng rng = grid_rng(&downtown->grid, RANDOM_KEPT_QUARTER, ring.low, ring.high);
    struct point way = point_moved((struct point){0}, (uint16_t)rng_bits(&rng),
                                   downtown->radius * (ring.low + ring.high) / (2 * EDGE_RING), 0);
    int32_t kept[2];
    grid_quarter_at(&site->grid, downtown->centre[0] + (int32_t)way.x,
                    downtown->centre[1] + (int32_t)way.z, kept);
    return kept[AXIS_X] == column && kept[AXIS_Z] == row;
}

// Where the recipe leaves a gap between rings, the nearest fills it.
static const struct district *nearest_district(const struct streets_recipe *recipe, int32_t ring) {
    const struct district *nearest = recipe->districts.items;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < recipe->districts.count; i++) {
        const struct district *district = &recipe->districts.items[i];
        int32_t gap = MAX(district->ring_percent.low - ring, ring - district->ring_percent.high);
        if (district->weight && gap < least) {
            least = gap;
            nearest = district;
        }
    }
    return nearest;
}

static const struct district *draw_district(const struct streets_recipe *recipe, int32_t ring,
                                            bool harbours, struct rng *rng) {
    int32_t total = 0;
    const struct district *drawn = NULL;
    for (int32_t i = 0; i < recipe->districts.count; i++) {
        const struct district *district = &recipe->districts.items[i];
        int32_t weight =
            harbours && district->harbour_weight ? district->harbour_weight : district->weight;
        if (!weight || !lies_in(district, ring))
            continue;
        total += weight;
        drawn = rng_between(rng, 1, total) <= weight ? district : drawn;
    }
    return drawn ? drawn : nearest_district(recipe, ring);
}

struct quarter_choice zone_quarter(struct planner *planner, const struct site *site, int32_t column,
                                   int32_t row, bool on_water) {
    const struct streets_recipe *recipe = planner->recipe;
    const struct street_grid *grid = &site->grid;
    struct point middle = grid_quarter_middle(grid, column, row);
    struct zone zone = zone_at(planner, site, metres_of(middle.x), metres_of(middle.z));
    for (int32_t i = 0; i < recipe->districts.count && zone.downtown; i++) {
        const struct district *district = &recipe->districts.items[i];
        if (district->in_every_city && is_kept_for(district, site, zone.downtown, column, row))
            return (struct quarter_choice){district, false};
    }

    struct rng rng = grid_rng(grid, RANDOM_QUARTER, column, row);
    bool is_park = rng_percent(&rng, GREAT_PARK_PERCENT) && zone.ring >= GREAT_PARK_RING &&
                   rng_percent(&rng, planner->world.settings.park_percent);
    if (rng_percent(&rng, SHARED_CHOICE_PERCENT))
        rng = grid_rng(grid, RANDOM_NEIGHBOURS, column >> 1, row >> 1);

    // The ring of a quarter at the centre is 0, however small the town.
    int32_t inner =
        length_of(grid_quarter_metres(grid, AXIS_X), grid_quarter_metres(grid, AXIS_Z)) / 2;
    int32_t ring = zone.downtown && zone.distance <= inner + 1 ? 0 : MIN(zone.ring, EDGE_RING);
    struct rng again = rng;
    const struct district *inland = draw_district(recipe, ring, false, &rng);
    const struct district *harbour = on_water ? draw_district(recipe, ring, true, &again) : inland;
    if (on_water && harbour->harbour_weight)
        return (struct quarter_choice){harbour, false};
    return (struct quarter_choice){inland, is_park};
}

enum cell_use zone_use(const struct site *site, struct zone zone, int32_t column, int32_t row) {
    const struct street_grid *grid = &site->grid;
    if (site->endless || zone.ring < THINNING_RING)
        return USE_BUILT;

    bool on_avenue = grid_is_avenue(grid, AXIS_X, column) || grid_is_avenue(grid, AXIS_Z, row) ||
                     grid_is_avenue(grid, AXIS_X, column + 1) ||
                     grid_is_avenue(grid, AXIS_Z, row + 1);
    struct rng rng = grid_rng(grid, RANDOM_THINNING, column >> 1, row >> 1);
    int32_t last = rng_between(&rng, THINNING_RING, EDGE_RING) + on_avenue * AVENUE_RING_GAIN;
    if (zone.ring < MIN(last, EDGE_RING))
        return USE_BUILT;
    return zone.ring < FRINGE_RING ? USE_FRINGE : USE_COUNTRY;
}

static int32_t tower_storeys(const struct site *site, int32_t skyline_rank) {
    // By sixteenths of the city's radius.
    static const uint8_t percents[] = {100, 90, 76, 63, 52, 43, 35, 28, 22, 17, 13, 10, 7, 4, 2, 0};
    int32_t step = skyline_rank * 16 / site->radius, rest = skyline_rank * 16 % site->radius;
    if (step + 1 >= (int32_t)COUNT_OF(percents))
        return 0;
    int32_t percent = between(percents[step], percents[step + 1], rest, site->radius);
    return site->tower_metres * percent / (100 * TOWER_STOREY_METRES);
}

void zone_skyline(const struct world *world, struct zone zone, struct rng *rng,
                  struct city_block *block) {
    int32_t limit = world->settings.building_metres / TOWER_STOREY_METRES;
    int32_t most = LEAST_STOREYS + block->density * block->density / DENSITY_SQUARED_PER_STOREY;
    int32_t storeys = rng_between(rng, MAX(most / 3, 2), most);
    if (block->density >= OUTLIER_DENSITY && rng_percent(rng, OUTLIER_PERCENT)) {
        int32_t raised = rng_between(rng, limit / 6, limit / 3);
        storeys = MAX(storeys, raised);
    }

    block->skyline_rank = INT32_MAX;
    if (zone.downtown) {
        int32_t spread = rng_between(rng, 0, MOST_RANK_SPREAD - zone.busyness * 5 / 8);
        int32_t distance = MAX(zone.distance - world->settings.block_metres, 0);
        block->skyline_rank = distance * (RANK_UNIT + spread) / RANK_UNIT;
        storeys = MAX(storeys, tower_storeys(zone.downtown, block->skyline_rank));
    }
    block->storeys = MIN(storeys, limit);
}

bool landmark_quarter(struct planner *planner, const struct town *town, const struct site *downtown,
                      int32_t quarter[2]) {
    int32_t centre[2], best = 0;
    grid_quarter_at(&town->site.grid, downtown->centre[0], downtown->centre[1], centre);
    FOR_EACH_IN_RECT(column, row, rect_around(centre[0], centre[1], LANDMARK_QUARTERS)) {
        int32_t score = 0,
                away = abs(2 * (column - centre[0]) + 1) + abs(2 * (row - centre[1]) + 1);
        for (int corner = 0; corner < 4; corner++)
            score += NODE_SCORE * !!town_node(planner, town, column + corner % 2, row + corner / 2);
        if (score - away > best) {
            best = score - away;
            quarter[AXIS_X] = column;
            quarter[AXIS_Z] = row;
        }
    }
    return best > 0;
}
