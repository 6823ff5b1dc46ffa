// What lies behind a home, and ground that is left to itself.
#include "server/world/lots/layouts.h"

enum {
    HEDGE_ROOM = TICKS(1), // along a boundary
    BED_HEIGHT = TICKS(0.35),
    BORDER_WIDTH = TICKS(1.25),
    PATIO_DEPTH = TICKS(3.5),
    COPING = TICKS(0.9),
    SHED_WIDTH = TICKS(2.5),
    SHED_DEPTH = TICKS(3),
    LEAST_SHED_GARDEN = TICKS(8.5),
    COPSE_PATCH = TICKS(40),
    COPSE_TREE_PERCENT = 130,
};

static const struct recipe_range patio_widths = {TICKS(4), TICKS(7)};
static const struct recipe_range pool_lengths = {TICKS(7), TICKS(10.5)};
static const struct recipe_range pool_breadths = {TICKS(5), TICKS(6)};
static const struct recipe_range bed_lengths = {TICKS(3), TICKS(8)};

void fill_bed(struct plot *plot, struct rect bed) {
    raise_bed(plot, bed, rng_weighted(&plot->rng, &plot->estate->planting->beds), NO_NAME,
              BED_HEIGHT);
}

void lay_flower_bed(struct plot *plot, struct rect bed) {
    if (plot_rolls(plot, plot->layout->bed_percent) && plot_has_room(plot, bed, bed))
        fill_bed(plot, bed);
}

// Against a side of the area.
bool dig_pool(struct plot *plot, struct rect area, int side) {
    int32_t length = plot_length(plot, pool_lengths), breadth = plot_length(plot, pool_breadths);
    if (!plot_rolls(plot, plot->layout->pool_percent) || !plot->estate->planting->pools ||
        length_along(area, side) < pool_lengths.low || depth_from(area, side) < pool_breadths.low)
        return false;

    struct rect deck = narrowed_to(strip_of(area, side, breadth), side, length);
    pave(plot, deck, rng_weighted(&plot->rng, &plot->layout->patios));
    lay_surface(plot, rect_grown(deck, -COPING), plot->layout->pool, 2);
    return true;
}

static void build_shed(struct plot *plot, struct rect *lawn) {
    int back = plot->front + BACK, side = plot_either_side(plot);
    if (!plot_rolls(plot, plot->layout->shed_percent) ||
        depth_from(*lawn, back) < LEAST_SHED_GARDEN)
        return;

    struct building_brief shed = {
        .order.style = rng_weighted(&plot->rng, &plot->layout->shed_styles),
        .rect = strip_of(cut_off(lawn, back, SHED_DEPTH), side, SHED_WIDTH),
        .front = plot->front,
        .in_garden = true,
        .minor = true,
    };
    erect(plot, shed, &plot->rng);
}

void lay_back_garden(struct plot *plot, struct rect garden, struct rect home) {
    int front = plot->front, back = front + BACK, side = plot_either_side(plot);
    struct rect within = rect_overlap(garden, rect_grown(plot->rect, -HEDGE_ROOM)), lawn = within;
    build_shed(plot, &lawn);

    struct rect patio = rect_overlap(strip_beyond(home, back, PATIO_DEPTH), lawn);
    patio = strip_of(patio, side, plot_length(plot, patio_widths));
    plot_claim(plot, patio, false);
    dig_pool(plot, inset_by(lawn, front, PATIO_DEPTH), front);
    scatter_trees(plot, within, AS_USUAL);
    if (!plot_shows(plot, CAR_SIZED))
        return;

    if (!rect_is_empty(patio))
        lay_surface(plot, pushed_out(patio, front, UNDER_WALL),
                    rng_weighted(&plot->rng, &plot->layout->patios), 1);
    stand_prop(plot, &plot->estate->planting->tables, patio, front);
    scatter_props(plot, &plot->layout->clutter, rect_grown(within, -HALF_METRE), AS_USUAL);
    int border = plot_tosses(plot) ? back : side + BACK;
    lay_flower_bed(plot, narrowed_to(strip_of(within, border, BORDER_WIDTH), border,
                                     plot_length(plot, bed_lengths)));
    scatter_shrubs(plot, within, AS_USUAL);
}

// In patches, each of which has its own record of claims.
void lay_copse(const struct estate *estate, struct rect rect) {
    struct plot plot;
    while (!rect_is_empty(rect))
        for (struct rect row = cut_off(&rect, NORTH, COPSE_PATCH); !rect_is_empty(row);)
            if (plot_begin(&plot, estate, cut_off(&row, WEST, COPSE_PATCH), NORTH)) {
                lay_surface(&plot, plot.rect, estate->planting->meadow, 1);
                scatter_trees(&plot, rect_grown(plot.rect, -HEDGE_ROOM), COPSE_TREE_PERCENT);
                scatter_shrubs(&plot, plot.rect, SPARSELY);
            }
}
