// The homes of a hot town, which turn their backs on one another. A gate in a high wall leads to a
// court with palms. The house lies across the back of that, and a low wing along one side.
#include "server/world/lots/layouts.h"

enum {
    LEAST_PLOT_DEPTH = TICKS(14),
    LEAST_GROVE = TICKS(12),
    LEAST_COURT = TICKS(5),
    LEAST_SIDE_YARD = TICKS(3),
    GATE_WIDTH = TICKS(1.75),
    LEAST_WING = TICKS(3.5),
    WING_WIDTH = TICKS(5),
    WALL_ROOM = TICKS(0.5),
    TABLE_BAY = TICKS(3),
    COURT_TREE_PERCENT = 350,
    COURT_SHRUB_PERCENT = 200,
};

// Takes its room from the court.
static void build_wing(struct plot *plot, struct rect *court, struct rect way, int side) {
    int32_t room = depth_from(strip_between(way, side, *court), side) - HALF_METRE;
    if (!plot_rolls(plot, plot->layout->wing_percent) || room < LEAST_WING)
        return;

    struct building_brief wing = {
        .order = {.style = rng_weighted(&plot->rng, &plot->layout->styles), .storeys = 1},
        .rect = cut_off(court, side, MIN(room, WING_WIDTH)),
        .front = plot->front,
    };
    erect(plot, wing, &plot->rng);
}

static void build_plot(struct plot *plot) {
    const struct layout *layout = plot->layout;
    int front = plot->front;
    struct rect court = plot->rect;
    int32_t depth = plot_length(plot, layout->depth_metres);
    struct building_brief brief = {.front = front};
    brief.rect = cut_off(&court, front + BACK, MIN(depth, depth_from(court, front) - LEAST_COURT));
    int32_t width = plot_length(plot, layout->width_metres);
    if (length_along(court, front) - width >= LEAST_SIDE_YARD)
        brief.rect = strip_of(brief.rect, plot_either_side(plot), width);
    brief.order.style = rng_weighted(&plot->rng, &layout->styles);
    brief.order.storeys = rng_in_range(&plot->rng, layout->storeys);
    struct premises house = {0};
    if (!plot_stays_empty(plot))
        house = erect(plot, brief, &plot->rng);
    if (!house.exists) {
        lay_copse(plot->estate, plot->rect);
        return;
    }

    struct rect way = way_to_door(plot, &house, GATE_WIDTH);
    bool more_left = depth_from(strip_between(way, front + LEFT, court), front + LEFT) >
                     depth_from(strip_between(way, front + RIGHT, court), front + RIGHT);
    int side = front + (more_left ? LEFT : RIGHT);
    build_wing(plot, &court, way, plot_tosses(plot) ? side : side + BACK);
    if (plot->estate->parcel->site.level >= FIRST_GRID_LEVEL)
        return;

    plot_claim(plot, way, false);
    const struct fence *wall = choose_fence(plot, &layout->front_fences);
    fence_side(plot, plot->rect, front, wall);
    for (int edge = front + RIGHT; edge <= front + LEFT; edge++)
        fence_boundary(plot, plot->rect, edge, wall);
    lay_surface(plot, way, rng_weighted(&plot->rng, &layout->paving), 1);

    court = rect_grown(court, -WALL_ROOM);
    struct rect garden = strip_between(rect_overlap(way, court), side, court);
    if (!dig_pool(plot, garden, side)) {
        struct rect patio = strip_of(garden, front + BACK, TABLE_BAY);
        pave(plot, patio, rng_weighted(&plot->rng, &layout->patios));
        stand_prop(plot, &plot->estate->planting->tables, patio, front);
    }
    scatter_trees(plot, rect_grown(plot->rect, -WALL_ROOM), COURT_TREE_PERCENT);
    scatter_shrubs(plot, court, COURT_SHRUB_PERCENT);
}

void lay_out_courtyards(const struct estate *estate) {
    struct row_rule rule = {LEAST_PLOT_DEPTH, estate_plot_depth(estate), LEAST_GROVE, false};
    struct plot_rows rows = rows_of(estate->parcel, rule);
    for_each_plot(estate, &rows, estate_plot_widths(estate), build_plot);
    lay_copse(estate, rows.core);
}
