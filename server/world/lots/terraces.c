// Rows of joined houses. A few neighbours were built together, and share their height, their line
// and their front wall. Each has steps up from a small yard, and a long garden behind.
#include "server/world/lots/layouts.h"

enum {
    LEAST_PLOT_DEPTH = TICKS(14),
    LEAST_COPSE = TICKS(16),
    PATH_WIDTH = TICKS(1.75),
    FENCE_ROOM = TICKS(0.5),
    BIN_BAY = TICKS(1),
    MATCHING_PERCENT = 50,
    YARD_SHRUB_PERCENT = 400,
};

static const struct recipe_range run_lengths = {TICKS(24), TICKS(48)};

struct terrace {
    struct building_order order;
    int32_t setback, depth;
    const struct fence *wall;
    bool matching;
    struct rng look; // which all its houses share, if they match
};

static struct terrace choose_terrace(struct plot *run) {
    const struct layout *layout = run->layout;
    struct terrace terrace = {.order.style = rng_weighted(&run->rng, &layout->styles)};
    terrace.order.storeys = choose_storeys(run);
    terrace.setback = plot_length(run, layout->setback_metres);
    // All of a block's back walls are in line, or on a curve one would lean over the next garden.
    struct rng block = run->estate->parcel->rng;
    terrace.depth = rng_in_range(&block, layout->depth_metres) / HALF_METRE * HALF_METRE +
                    layout->setback_metres.high - terrace.setback;
    terrace.wall = choose_fence(run, &layout->front_fences);
    terrace.matching = plot_rolls(run, MATCHING_PERCENT);
    terrace.look = run->rng;
    return terrace;
}

static void furnish_yard(struct plot *plot, struct rect yard, struct rect path, int32_t paving) {
    int front = plot->front;
    lay_surface(plot, path, paving, 1);

    yard = rect_grown(yard, -FENCE_ROOM);
    path = rect_overlap(path, yard);
    struct rect left = strip_between(path, front + LEFT, yard);
    struct rect right = strip_between(path, front + RIGHT, yard);
    int side = length_along(left, front) > length_along(right, front) ? LEFT : RIGHT;
    struct rect wider = side == LEFT ? left : right;
    stand_prop(plot, &plot->props->bins, cut_off(&wider, front + side, BIN_BAY), front);
    lay_flower_bed(plot, rect_grown(wider, -FENCE_ROOM / 2));
    scatter_shrubs(plot, yard, YARD_SHRUB_PERCENT);
}

static void build_plot(struct plot *plot, const struct terrace *terrace) {
    int front = plot->front;
    struct rect garden = plot->rect;
    struct rect yard =
        cut_off(&garden, front, MIN(terrace->setback, depth_from(garden, front) / 4));
    struct building_brief brief = {terrace->order, cut_off(&garden, front, terrace->depth),
                                   .front = front};
    for (int side = front + RIGHT; side <= front + LEFT; side += BACK)
        if (edge_of(plot->rect, side) != edge_of(plot->estate->parcel->rect, side))
            brief.order.party_walls |= wall_of(front, side);
    struct rng look = terrace->matching ? terrace->look : (struct rng){rng_bits(&plot->rng)};
    struct premises house = erect(plot, brief, &look);
    if (!house.exists || plot->estate->parcel->site.level >= FIRST_GRID_LEVEL)
        return;

    const struct fence *fence = choose_fence(plot, &plot->layout->back_fences);
    for (int side = front + RIGHT; side <= front + LEFT; side++)
        fence_boundary(plot, garden, side, fence);
    lay_back_garden(plot, garden, house.rect);
    if (!plot_shows(plot, CAR_SIZED))
        return;

    struct rect path = way_to_door(plot, &house, PATH_WIDTH);
    plot_claim(plot, path, false);
    fence_side(plot, yard, front, terrace->wall);
    if (plot->estate->parcel->site.level > 0)
        return;
    fence_boundary(plot, yard, front + RIGHT, terrace->wall);
    fence_boundary(plot, yard, front + LEFT, terrace->wall);
    furnish_yard(plot, yard, path, rng_weighted(&plot->rng, &plot->layout->paving));
}

static void build_run(struct plot *run) {
    struct terrace terrace = choose_terrace(run);
    int32_t width = plot_length(run, estate_plot_widths(run->estate));
    int32_t count = MAX(length_along(run->rect, run->front) / width, 1);

    struct plot plot;
    for (struct rect rest = run->rect; count > 0; count--) {
        width = length_along(rest, run->front) / count;
        if (plot_begin(&plot, run->estate, cut_off(&rest, run->front + LEFT, width), run->front))
            build_plot(&plot, &terrace);
    }
}

void lay_out_terraces(const struct estate *estate) {
    struct row_rule rule = {LEAST_PLOT_DEPTH, estate_plot_depth(estate), LEAST_COPSE, false};
    struct plot_rows rows = rows_of(estate->parcel, rule);
    for_each_plot(estate, &rows, run_lengths, build_run);
    lay_copse(estate, rows.core);
}
