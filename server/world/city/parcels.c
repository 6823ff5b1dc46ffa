#include "server/world/city/parcels.h"

#include "server/world/city/footing.h"
#include "server/world/city/network.h"
#include "server/world/city/planner.h"
#include "server/world/city/zoning.h"

enum { NARROWEST_PARCEL = TICKS(8) };
enum { FRINGE_DEPTH = TICKS(28), FRINGE_DENSITY = 24, FRINGE_STOREYS = 2, FRINGE_PERCENT = 75 };

static int32_t line_beside(struct rect cells, int compass) {
    int axis = compass_axis(compass);
    return compass_sign(compass) > 0 ? cells.max[axis] : cells.min[axis];
}

static bool is_on_avenue(const struct quarter *quarter, struct rect cells, int compass) {
    return line_beside(cells, compass) % quarter->size[compass_axis(compass)] == 0;
}

const struct street_type *street_beside(const struct planner *planner, const struct town *town,
                                        const struct quarter *quarter, struct rect cells,
                                        int compass) {
    if (!is_on_avenue(quarter, cells, compass))
        return &planner->recipe->street_types.items[quarter->district->street];

    int axis = compass_axis(compass);
    int32_t first = (axis == AXIS_X ? quarter->column : quarter->row) * quarter->size[axis];
    return avenue_type(&planner->world, &town->site.grid, axis,
                       first + line_beside(cells, compass));
}

static enum parcel_front front_of(struct planner *planner, const struct town *town,
                                  const struct quarter *quarter, const struct city_block *block,
                                  int compass) {
    const int32_t *cell = block->cells.min;
    if (!use_has_streets(block->use)) {
        if (block->use == USE_WHARF && has_open_water(quarter, cell[AXIS_X], cell[AXIS_Z], compass))
            return FRONTS_WATER;
        if (!stretch_beside(planner, town, quarter, cell[AXIS_X], cell[AXIS_Z], compass).type)
            return FRONTS_NOTHING;
    }
    return is_on_avenue(quarter, block->cells, compass) ? FRONTS_AVENUE : FRONTS_STREET;
}

struct parcel parcel_of(struct planner *planner, const struct town *town,
                        const struct quarter *quarter, const struct city_block *block) {
    const struct street_grid *grid = &town->site.grid;
    struct parcel parcel = {
        .world = &planner->world,
        .site.frame = &quarter->frame,
        .rect = quarter_extent(quarter, block->cells),
        .layout = block_is_tall(quarter->district, block) ? quarter->district->tall_layout
                                                          : quarter->district->layout,
        .density = block->density,
        .storeys = block->storeys,
        .market = rect_holds(block->cells, quarter->size[AXIS_X] / 2, quarter->size[AXIS_Z] / 2),
        .palette = quarter->palette,
        .climate = town->site.climate,
        .rng =
            grid_rng(grid, RANDOM_PARCEL, quarter->column * quarter->size[0] + block->cells.min[0],
                     quarter->row * quarter->size[1] + block->cells.min[1]),
    };

    for (int compass = 0; compass < 4; compass++) {
        parcel.fronts[compass] = front_of(planner, town, quarter, block, compass);
        if (parcel.fronts[compass] == FRONTS_WATER)
            continue;

        struct stretch street = {street_beside(planner, town, quarter, block->cells, compass),
                                 .density = block->density};
        int axis = compass_axis(compass), sign = compass_sign(compass);
        (sign > 0 ? parcel.rect.max : parcel.rect.min)[axis] -=
            sign * street_half_width(street.type);
        if (parcel.fronts[compass] != FRONTS_NOTHING)
            parcel.kerb[compass] = street_half_width(street.type) - stretch_kerb(street);
    }

    if (MIN(rect_size(parcel.rect, AXIS_X), rect_size(parcel.rect, AXIS_Z)) < NARROWEST_PARCEL)
        parcel.rect = (struct rect){0};
    return parcel;
}

struct parcel fringe_parcel(struct planner *planner, const struct town *town,
                            const struct quarter *quarter, int32_t column, int32_t row) {
    struct city_block block = {one_cell(column, row), USE_FRINGE, FRINGE_DENSITY,
                               .storeys = FRINGE_STOREYS};
    struct parcel parcel = parcel_of(planner, town, quarter, &block);
    int front = 0;
    while (front < 4 && parcel.fronts[front] == FRONTS_NOTHING)
        front++;
    if (front == 4 || !rng_percent(&parcel.rng, FRINGE_PERCENT))
        return (struct parcel){0};

    int axis = compass_axis(front);
    int32_t *min = &parcel.rect.min[axis], *max = &parcel.rect.max[axis];
    if (compass_sign(front) > 0)
        *min = MAX(*min, *max - FRINGE_DEPTH);
    else
        *max = MIN(*max, *min + FRINGE_DEPTH);
    parcel.fronts[(front + 2) % 4] = FRONTS_NOTHING;
    parcel.market = false;
    return parcel;
}

bool city_landmark(struct planner *planner, const struct site *site, struct parcel *parcel) {
    const struct town *town = town_of(planner, site);
    int32_t place[2];
    if (!landmark_quarter(planner, town, site, place))
        return false;

    const struct quarter *quarter = quarter_at(planner, town, place[AXIS_X], place[AXIS_Z]);
    for (int i = 0; i < quarter->block_count; i++)
        if (quarter->blocks[i].use == USE_LANDMARK) {
            *parcel = parcel_of(planner, town, quarter, &quarter->blocks[i]);
            return !rect_is_empty(parcel->rect);
        }
    return false;
}
