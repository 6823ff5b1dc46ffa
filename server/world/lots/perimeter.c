// Joined buildings that line the streets round a court: an old town's narrow houses, or the blocks
// of the inner city. An alley leads in. A block may be left open as a square instead.
#include "server/world/lots/layouts.h"

enum {
    LEAST_DEPTH = TICKS(7),
    LEAST_COURT = TICKS(4),
    LEAST_ALLEY_COURT = TICKS(9),
    ALLEY_WIDTH = TICKS(3.5),
    COURT_WALK = TICKS(2),
    LEAST_CAR_PARK = TICKS(17),
    CAFE_DEPTH = TICKS(3),
    CAFE_PITCH = TICKS(3.25),
    DOORWAY = TICKS(2),
};

// Whether another row stands against the back of a plot.
static bool is_backed(const struct plot *plot, const struct plot_rows *rows) {
    struct rect behind = strip_beyond(plot->rect, plot->front + BACK, 1);
    for (int side = 0; side < SIDES; side++)
        if (rects_meet(behind, rows->rows[side]))
            return true;
    return false;
}

static void lay_cafe(struct plot *plot, const struct premises *cafe, struct rect terrace) {
    struct rect way = way_to_door(plot, cafe, DOORWAY);
    for (int side = plot->front + RIGHT; side <= plot->front + LEFT; side += BACK)
        line_up(plot, &plot->estate->planting->tables, strip_between(way, side, terrace),
                plot->front, CAFE_PITCH);
}

static void build_plot(struct plot *plot, const struct plot_rows *rows, struct rect row) {
    const struct layout *layout = plot->layout;
    const struct parcel *parcel = plot->estate->parcel;
    int front = plot->front;
    struct building_brief brief = {.rect = plot->rect, .front = front};
    for (int side = front + RIGHT; side <= front + LEFT; side += BACK)
        if (edge_of(plot->rect, side) != edge_of(row, side) ||
            rects_meet(strip_beyond(plot->rect, side, 1), rows->rows[side % SIDES]))
            brief.order.party_walls |= wall_of(front, side);

    bool busy = parcel->fronts[front] == FRONTS_AVENUE || parcel->market;
    bool shop = (plot_rolls(plot, layout->shop_percent) || busy) && layout->shop_styles.count;
    brief.order.style = rng_weighted(&plot->rng, shop ? &layout->shop_styles : &layout->styles);
    brief.order.storeys = choose_storeys(plot);
    if (is_backed(plot, rows))
        brief.order.party_walls |= WALL_BACK;
    else
        brief.rect = strip_of(brief.rect, front, plot_length(plot, layout->depth_metres));

    int32_t setback = plot_length(plot, layout->setback_metres);
    bool cafe =
        shop && setback >= CAFE_DEPTH && depth_from(brief.rect, front) >= setback + LEAST_DEPTH;
    struct rect terrace = cut_off(&brief.rect, front, cafe ? setback : 0);
    struct premises building = erect(plot, brief, &plot->rng);
    furnish_roof(plot, &building);
    if (cafe && building.exists && parcel->site.level == 0)
        lay_cafe(plot, &building, terrace);
}

static void build_row(const struct estate *estate, const struct plot_rows *rows, struct rect row,
                      int front, struct rng *rng) {
    struct plot plot;
    for (struct rect rest = row; !rect_is_empty(rest);)
        if (plot_begin(&plot, estate, next_plot(&rest, front, estate_plot_widths(estate), rng),
                       front))
            build_plot(&plot, rows, row);
}

static void lay_court(struct plot *court) {
    struct rect area = rect_grown(court->rect, -COURT_WALK);
    bool roomy = depth_from(area, longer_side(area)) >= LEAST_CAR_PARK;
    if (plot_rolls(court, court->layout->car_park_percent) && roomy)
        lay_car_park(court, area, court->front);
    else
        lay_green(court, area);
}

void lay_out_perimeter(const struct estate *estate) {
    const struct parcel *parcel = estate->parcel;
    int main_side = parcel_main_side(parcel);
    struct plot whole;
    plot_begin(&whole, estate, parcel->rect, main_side);
    if (parcel->market && plot_rolls(&whole, estate->layout->square_percent)) {
        lay_square(&whole, whole.rect, true);
        return;
    }

    struct row_rule rule = {LEAST_DEPTH, estate->layout->depth_metres.high, LEAST_COURT, false};
    struct plot_rows rows = rows_of(parcel, rule);
    for (int side = 0; side < SIDES; side++) {
        struct rect row = rows.rows[side];
        if (side == main_side && !rect_is_empty(rows.core) &&
            length_along(rows.core, side) >= LEAST_ALLEY_COURT) {
            struct rect alley = narrowed_to(rows.core, side, ALLEY_WIDTH);
            build_row(estate, &rows, with_edge(row, side + RIGHT, edge_of(alley, side + LEFT)),
                      side, &whole.rng);
            row = with_edge(row, side + LEFT, edge_of(alley, side + RIGHT));
        }
        build_row(estate, &rows, row, side, &whole.rng);
    }

    struct plot court;
    if (plot_begin(&court, estate, rows.core, main_side) && parcel->site.level <= FIRST_GRID_LEVEL)
        lay_court(&court);
}
