#include "server/world/country/plots.h"

#include "server/world/city/planner.h"
#include "server/world/land/land.h"
#include "server/world/roads/roads.h"

// Metres. A step along a row of the lattice is (ALONG, ASKEW), so that no hedge follows the axes.
enum { ALONG = 176, ASKEW = 66, SHAKE = 38, PLOT_REACH = (ALONG + ASKEW) / 2 + SHAKE };

// A plot is farmed if its appeal, which is mostly that of its soil, passes the climate's bar.
enum { SOIL_SCALE = 11, MEAN_SOIL = 128, WHIM = 14, NEVER = 300, NEAR_TOWN = 340 };
enum { TOWN_CLEARANCE = 40, LOWEST_PLOT = 3, LEAST_BANK = 45, SLOPE_RUN = 64 }; // metres
enum { THICKEST_WOODS = 45, FLATTEST_PERCENT = 7, FARM_CLEARANCE = 70 };

enum { MOST_VILLAGES = 64, VILLAGE_EDGE = VILLAGE_METRES / 2 };

enum plot_draw { DRAW_CORNER, DRAW_PLOT, DRAW_FIELDS, DRAW_ROW_SIDE, DRAW_COLUMN_SIDE, DRAW_LANE };

static struct rng rng_at(const struct country *country, enum plot_draw draw, int32_t column,
                         int32_t row) {
    return (struct rng){rng_for(&country->world, RANDOM_FIELD, column, row).state ^ hash_mix(draw)};
}

static struct point corner_at(const struct country *country, int32_t column, int32_t row) {
    struct rng rng = rng_at(country, DRAW_CORNER, column, row);
    int32_t x = column * ALONG - row * ASKEW + rng_between(&rng, -SHAKE, SHAKE);
    int32_t z = column * ASKEW + row * ALONG + rng_between(&rng, -SHAKE, SHAKE);
    return point_at_metres(x, 0, z);
}

static struct farm_plot plot_at(const struct country *country, int32_t column, int32_t row) {
    struct farm_plot plot = {.column = column, .row = row};
    struct point *corners = plot.outline.corners;
    for (int i = 0; i < PLOT_SIDES; i++)
        corners[i] = corner_at(country, column + (i == 1 || i == 2), row + i / 2);
    plot.middle = point_between(point_between(corners[0], corners[2], 1, 2),
                                point_between(corners[1], corners[3], 1, 2), 1, 2);
    return plot;
}

// The columns and rows of all plots that may touch an area.
static struct rect plots_touching(struct rect area) {
    enum { STEP_SQUARED = ALONG * ALONG + ASKEW * ASKEW };
    area = rect_grown(area, SHAKE);
    int64_t west = area.min[0], north = area.min[1], east = area.max[0], south = area.max[1];
    return (struct rect){{(int32_t)floor_div(west * ALONG + north * ASKEW, STEP_SQUARED),
                          (int32_t)floor_div(north * ALONG - east * ASKEW, STEP_SQUARED)},
                         {(int32_t)floor_div(east * ALONG + south * ASKEW, STEP_SQUARED) + 1,
                          (int32_t)floor_div(south * ALONG - west * ASKEW, STEP_SQUARED) + 1}};
}

// What draws farmers to a plot, before its land is looked at.
struct prospect {
    int32_t soil, town_metres, village_metres;
};

static int32_t pull_of(int32_t metres, int32_t reach) {
    metres = MAX(metres, 0);
    return metres < reach ? NEAR_TOWN * (reach - metres) / reach : 0;
}

static bool is_wanted(const struct farming *farming, struct prospect prospect) {
    int32_t percent = farming->lowland_percent;
    int32_t bar = percent == 0     ? NEVER
                  : percent == 100 ? -NEVER
                                   : MEAN_SOIL + (50 - percent) * 3 / 2;
    int32_t pull = MAX(pull_of(prospect.town_metres, farming->town_metres),
                       pull_of(prospect.village_metres, farming->village_metres));
    return farming->crops.count && prospect.soil + pull > bar;
}

static bool is_wanted_anywhere(const struct farmland_recipe *farmland, struct prospect prospect) {
    bool wanted = false;
    for (int zone = 0; zone < CLIMATE_ZONES; zone++)
        wanted |= is_wanted(&farmland->zones[zone], prospect);
    return wanted && prospect.town_metres > TOWN_CLEARANCE;
}

// Only a village of a plot's own region counts, which spares planning the roads of the others.
struct nearby_villages {
    struct village items[MOST_VILLAGES];
    int count;
};

static void find_villages(struct country *country, struct rect area,
                          struct nearby_villages *villages) {
    struct rect regions = regions_touching(&country->world, area);
    FOR_EACH_IN_RECT(column, row, regions) {
        struct rect within = rect_overlap(region_area(&country->world, column, row),
                                          rect_grown(area, FARTHEST_VILLAGE + VILLAGE_EDGE));
        villages->count += villages_in(country->planner, within, villages->items + villages->count,
                                       MOST_VILLAGES - villages->count);
    }
}

static int32_t metres_to_village(const struct nearby_villages *villages, struct rect region,
                                 struct point from) {
    int32_t nearest = INT32_MAX;
    for (int i = 0; i < villages->count; i++) {
        struct point at = villages->items[i].at;
        if (rect_holds(region, metres_of(at.x), metres_of(at.z)))
            nearest = MIN(nearest, metres_of(point_distance(from, at)) - VILLAGE_EDGE);
    }
    return nearest;
}

static struct prospect prospect_of(struct country *country, const struct farm_plot *plot,
                                   const struct nearby_villages *villages) {
    int32_t x = metres_of(plot->middle.x), z = metres_of(plot->middle.z);
    struct rng rng = rng_at(country, DRAW_PLOT, plot->column, plot->row);
    const struct site *site = site_at(country->planner, x, z);
    struct rect regions = regions_touching(&country->world, (struct rect){{x, z}, {x + 1, z + 1}});
    struct rect region = region_area(&country->world, regions.min[AXIS_X], regions.min[AXIS_Z]);
    return (struct prospect){
        .soil = value_noise(&country->world, RANDOM_SOIL, x, z, SOIL_SCALE) +
                rng_between(&rng, -WHIM, WHIM),
        .town_metres = site->exists ? site_beyond(site, x, z) : INT32_MAX,
        .village_metres = metres_to_village(villages, region, plot->middle),
    };
}

enum { PROBES = 3 }; // of a plot: at its middle, and east and south of that

// False if the land will not do.
static bool settle(struct country *country, struct farm_plot *plot, struct prospect prospect,
                   const struct land_probe probes[PROBES]) {
    const struct farmland_recipe *farmland = &country->recipe->farmland;
    int32_t height = probes[0].height, metres = height / GROUND_PER_METRE;
    int32_t slope = length_of(probes[1].height - height, probes[2].height - height) * 100 /
                    (SLOPE_RUN * GROUND_PER_METRE);
    plot->zone = probes[0].zone;
    plot->farming = &farmland->zones[plot->zone];
    plot->middle.y = height & -GROUND_PER_METRE;
    if (!is_wanted(plot->farming, prospect) || metres < LOWEST_PLOT || metres > farmland->highest ||
        slope > farmland->steepest_percent || probes[0].bank < LEAST_BANK ||
        probes[0].woods > THICKEST_WOODS)
        return false;

    struct rng rng = rng_for(&country->world, RANDOM_FARM, plot->column, plot->row);
    plot->has_farm = rng_percent(&rng, plot->farming->farm_percent) && slope <= FLATTEST_PERCENT &&
                     probes[0].bank > FARM_CLEARANCE && prospect.town_metres > PLOT_REACH;
    if (plot->has_farm && country->ground->level < ROAD_LEVELS)
        plot->has_farm = roads_distance(country->planner, probes[0].x, probes[0].z,
                                        FARM_CLEARANCE) == FARM_CLEARANCE;
    return true;
}

void visit_plots(struct country *country, struct rect area, plot_visitor *visit, void *context) {
    struct rect range = plots_touching(area), near = rect_grown(area, PLOT_REACH + SHAKE);
    assert(rect_size(range, AXIS_X) <= MOST_PLOTS_IN_ROW);

    struct nearby_villages villages;
    villages.count = 0;
    if (country->ground->level < ROAD_LEVELS)
        find_villages(country, near, &villages);

    // The land is probed for a whole row at once.
    for (int32_t row = range.min[1]; row < range.max[1]; row++) {
        struct farm_plot plots[MOST_PLOTS_IN_ROW];
        struct prospect prospects[MOST_PLOTS_IN_ROW];
        struct land_probe probes[MOST_PLOTS_IN_ROW * PROBES];
        int count = 0;
        for (int32_t column = range.min[0]; column < range.max[0]; column++) {
            plots[count] = plot_at(country, column, row);
            int32_t x = metres_of(plots[count].middle.x), z = metres_of(plots[count].middle.z);
            if (!rect_holds(near, x, z))
                continue;
            prospects[count] = prospect_of(country, &plots[count], &villages);
            for (int i = 0; i < PROBES; i++)
                probes[count * PROBES + i] = (struct land_probe){.x = x + SLOPE_RUN * (i == 1),
                                                                 .z = z + SLOPE_RUN * (i == 2)};
            count += is_wanted_anywhere(&country->recipe->farmland, prospects[count]);
        }

        if (count)
            land_probe_climates(country->land, probes, count * PROBES);
        for (int i = 0; i < count; i++)
            if (settle(country, &plots[i], prospects[i], &probes[i * PROBES]))
                visit(country, &plots[i], context);
    }
}

int plot_fields(const struct country *country, const struct farm_plot *plot,
                struct farm_field fields[MOST_FIELDS]) {
    enum { WHOLE = 120, CUT_SHAKE = 9, WHOLE_PERCENT = 25, FARM_SHARE = 25 };
    struct rng rng = rng_at(country, DRAW_FIELDS, plot->column, plot->row);
    int turn = rng_between(&rng, 0, 1);
    int count = rng_percent(&rng, WHOLE_PERCENT) ? 1 : rng_between(&rng, 2, MOST_FIELDS);
    count = plot->has_farm ? MOST_FIELDS : count;

    struct point corners[PLOT_SIDES];
    for (int i = 0; i < PLOT_SIDES; i++)
        corners[i] = plot->outline.corners[(i + turn) % PLOT_SIDES];

    for (int i = 0, from = 0, to; i < count; i++, from = to) {
        to = WHOLE * (i + 1) / count + rng_between(&rng, -CUT_SHAKE, CUT_SHAKE);
        to = plot->has_farm ? WHOLE / 2 + (2 * i - 1) * FARM_SHARE : to;
        to = i == count - 1 ? WHOLE : to;

        int crop = rng_weighted(&rng, &plot->farming->crops);
        fields[i] = (struct farm_field){
            .outline = {{point_between(corners[0], corners[3], from, WHOLE),
                         point_between(corners[1], corners[2], from, WHOLE),
                         point_between(corners[1], corners[2], to, WHOLE),
                         point_between(corners[0], corners[3], to, WHOLE)}},
            .crop = plot->has_farm && i == 1 ? NULL : &country->recipe->crops.items[crop],
            .bits = rng_bits(&rng),
        };
    }
    return count;
}

struct plot_side plot_side(const struct country *country, const struct farm_plot *plot, int side) {
    enum { TRACK_PERCENT = 24, TRACK_PLOTS_BITS = 3, NEIGHBOURHOOD_BITS = 2, ODD_PERCENT = 25 };
    int32_t column = plot->column + (side == 1), row = plot->row + (side == 2);
    bool along_row = side % 2 == 0;
    const struct point *corners = plot->outline.corners;
    struct plot_side result = {.from = corners[side == 2   ? 3
                                               : side == 3 ? 0
                                                           : side],
                               .to = corners[side == 0   ? 1
                                             : side == 3 ? 3
                                                         : 2]};
    result.length = point_distance(result.from, result.to);

    // A track runs on past several plots, and neighbours tend to fence alike.
    struct rng lane = along_row
                          ? rng_at(country, DRAW_LANE, column >> TRACK_PLOTS_BITS, 2 * row)
                          : rng_at(country, DRAW_LANE, row >> TRACK_PLOTS_BITS, 2 * column + 1);
    struct rng own = rng_at(country, along_row ? DRAW_ROW_SIDE : DRAW_COLUMN_SIDE, column, row);
    struct rng shared =
        rng_at(country, DRAW_ROW_SIDE, column >> NEIGHBOURHOOD_BITS, ~row >> NEIGHBOURHOOD_BITS);
    result.is_track = rng_percent(&lane, TRACK_PERCENT);
    result.bits = rng_bits(&own);

    int kind =
        rng_weighted(rng_percent(&own, ODD_PERCENT) ? &own : &shared, &plot->farming->boundaries);
    result.boundary = kind == NO_NAME ? NULL : &country->recipe->boundaries.items[kind];
    return result;
}

bool quadrangle_span(const struct quadrangle *quadrangle, int64_t x, int64_t reach,
                     int64_t span[2]) {
    span[0] = INT64_MIN;
    span[1] = INT64_MAX;
    for (int64_t at = x - reach; at <= x + reach; at += MAX(2 * reach, 1)) {
        int64_t least = INT64_MAX, most = INT64_MIN;
        for (int i = 0; i < PLOT_SIDES; i++) {
            struct point a = quadrangle->corners[i], b = quadrangle->corners[(i + 1) % PLOT_SIDES];
            if ((a.x <= at) == (b.x <= at))
                continue;
            int64_t z = a.z + (b.z - a.z) * (at - a.x) / (b.x - a.x);
            least = MIN(least, z);
            most = MAX(most, z);
        }
        if (least > most)
            return false;
        span[0] = MAX(span[0], least + reach);
        span[1] = MIN(span[1], most - reach);
    }
    return span[0] < span[1];
}
