// One tower to a block, on a plaza. A block that is longer than its tower ends in a square, a green
// or a car park.
#include "server/world/lots/layouts.h"

enum {
    MARGIN = TICKS(1.5),
    LEAST_ANNEX = TICKS(12),
    FORECOURT = TICKS(6), // before a tower that has no annex
    LEAST_TOWER = TICKS(25),
    DEEPEST_CAR_PARK = TICKS(36),
    WAY_WIDTH = TICKS(6),
    TILE = TICKS(7),
    PLANTER_SIDE = TICKS(2.5),
    WALL_CLEARANCE = TICKS(3.5),
    PLANTER_PERCENT = 55,
    LEAST_ASPECT_PERCENT = 100,
    MOST_ASPECT_PERCENT = 140,
};

static void lay_annex(struct plot *annex) {
    const struct layout *layout = annex->layout;
    if (plot_rolls(annex, layout->square_percent))
        lay_square(annex, annex->rect, false);
    else if (plot_rolls(annex, layout->car_park_percent) &&
             depth_from(annex->rect, annex->front + RIGHT) <= DEEPEST_CAR_PARK)
        lay_car_park(annex, rect_grown(annex->rect, -HALF_METRE), annex->front);
    else
        lay_green(annex, rect_grown(annex->rect, -MARGIN));
}

// A polygon leaves the corners of its yard free, so each tile asks the tower itself.
static void furnish_plaza(struct plot *plot, const struct premises *tower) {
    struct rect area = rect_grown(plot->rect, MARGIN), way = way_to_door(plot, tower, WAY_WIDTH);
    way = pushed_out(way, plot->front + BACK, TILE);
    int32_t columns = MAX(rect_size(area, AXIS_X) / TILE, 1);
    int32_t rows = MAX(rect_size(area, AXIS_Z) / TILE, 1);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++) {
            struct plan_point at = {between(area.min[0], area.max[0], 2 * column + 1, 2 * columns),
                                    between(area.min[1], area.max[1], 2 * row + 1, 2 * rows)};
            struct plot tile;
            if (!plot_begin(&tile, plot->estate, rect_around(at.x, at.z, PLANTER_SIDE / 2),
                            NORTH) ||
                rects_meet(tile.rect, way) || !is_clear_of(tower, at, WALL_CLEARANCE))
                continue;

            int facing = rng_between(&tile.rng, NORTH, WEST);
            if (plot_rolls(&tile, PLANTER_PERCENT))
                lay_planter(&tile, tile.rect);
            else
                stand_prop(&tile, &plot->props->seats, tile.rect, facing);
        }
}

void lay_out_tower(const struct estate *estate) {
    const struct parcel *parcel = estate->parcel;
    const struct layout *layout = estate->layout;
    struct plot plot;
    plot_begin(&plot, estate, parcel->rect, parcel_main_side(parcel));

    int side = longer_side(plot.rect), end = side + (plot_tosses(&plot) ? RIGHT : LEFT);
    if (end % SIDES == plot.front)
        end += BACK;
    int32_t breadth = plot_length(&plot, layout->width_metres) + parcel->storeys * TICKS(0.25);
    breadth = MIN(breadth, depth_from(plot.rect, side) - 2 * MARGIN);
    int32_t length =
        breadth * rng_between(&plot.rng, LEAST_ASPECT_PERCENT, MOST_ASPECT_PERCENT) / 100;
    int32_t spare = length_along(plot.rect, side) - length - 2 * MARGIN;
    struct rect annex_area = cut_off(&plot.rect, end, spare >= LEAST_ANNEX ? spare : 0);

    struct rect yard = rect_grown(plot.rect, -MARGIN);
    if (spare < LEAST_ANNEX && depth_from(yard, plot.front) >= LEAST_TOWER + FORECOURT)
        yard = inset_by(yard, plot.front, FORECOURT);

    struct building_brief brief = {.front = plot.front};
    brief.rect = narrowed_to(narrowed_to(yard, side, length), end, breadth);
    brief.order.storeys = CLAMP(parcel->storeys, layout->storeys.low, layout->storeys.high);
    bool tall = brief.order.storeys >= layout->tall_storeys && layout->tall_styles.count;
    brief.order.style = rng_weighted(&plot.rng, tall ? &layout->tall_styles : &layout->styles);
    struct premises tower = erect(&plot, brief, &plot.rng);
    furnish_roof(&plot, &tower);
    if (parcel->site.level >= FIRST_GRID_LEVEL)
        return;

    if (tower.exists)
        furnish_plaza(&plot, &tower);
    struct plot annex;
    if (plot_begin(&annex, estate, annex_area,
                   is_street(parcel->fronts[side]) ? side : side + BACK))
        lay_annex(&annex);
}
