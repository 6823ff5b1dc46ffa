// Open ground that several layouts share: greens, squares, markets and car parks.
#include "server/world/lots/layouts.h"

enum {
    KERB_HEIGHT = TICKS(0.12),
    PLANTER_HEIGHT = TICKS(0.45),
    PLANTER_RIM = TICKS(0.25),
    PLANTER_SIDE = TICKS(3),
    PLANTER_PITCH = TICKS(10),
    SEAT_BAY = TICKS(2.5),
    SEAT_DEPTH = TICKS(1),
    SEAT_PITCH = TICKS(9),
    FOUNTAIN_BAY = TICKS(9),
    FOUNTAIN_COURT = TICKS(14),
    STALL_PITCH = TICKS(4),
    STALL_DEPTH = TICKS(3),
    MARKET_AISLE = TICKS(4),
    MARKET_ROWS = 4,
    MARKET_LENGTH = TICKS(44),
    CAFE_PITCH = TICKS(3.5),
    BAY_WIDTH = TICKS(2.75),
    BAY_DEPTH = TICKS(5.5),
    AISLE_WIDTH = TICKS(6),
    LINE_WIDTH = TICKS(0.12),
    GREEN_TREE_PERCENT = 150,
};

void line_up(struct plot *plot, const struct prop_choice *choice, struct rect row, int facing,
             int32_t pitch) {
    for (row = whole_bays(row, facing, pitch); !rect_is_empty(row);)
        stand_prop(plot, choice, cut_off(&row, facing + LEFT, pitch), facing);
}

void lay_green(struct plot *plot, struct rect area) {
    lay_surface(plot, area, plot->estate->planting->lawn, 1);
    scatter_trees(plot, area, GREEN_TREE_PERCENT);
    if (!plot_shows(plot, TICKS(3)))
        return;

    int side = longer_side(area);
    lay_flower_bed(plot, narrowed_to(strip_of(area, side + BACK, TICKS(1.5)), side, SEAT_PITCH));
    scatter_props(plot, &plot->layout->clutter, area, 100);
    scatter_shrubs(plot, area, 100);
}

// A raised bed with a tree in it.
void lay_planter(struct plot *plot, struct rect planter) {
    const struct planting *planting = plot->estate->planting;
    if (rect_is_empty(planter) || !plot_has_room(plot, planter, planter))
        return;

    int32_t flowers = rng_weighted(&plot->rng, &planting->beds);
    raise_bed(plot, planter, flowers == NO_NAME ? planting->lawn : flowers, plot->layout->masonry,
              PLANTER_HEIGHT);
    struct prop_choice trees = planting->trees;
    trees.percent = plot->layout->tree_percent;
    trees.scale_percent.high = trees.scale_percent.low;
    struct drawn_prop tree;
    if (draw_prop(plot, &trees, &tree)) {
        tree.plan.heading = (uint16_t)(tree.plan.paint * HEADING_TURN / PAINT_COLOURS);
        tree.plan.paint = 0;
        list_prop(plot, tree, middle_of(planter), NORTH);
    }
}

// Planters along a side, with a seat between each two.
static void line_square(struct plot *plot, struct rect row, int side) {
    for (row = whole_bays(row, side, PLANTER_PITCH); !rect_is_empty(row);) {
        struct rect bay = cut_off(&row, side + LEFT, PLANTER_PITCH);
        lay_planter(plot, narrowed_to(bay, side, PLANTER_SIDE));
        struct rect seat = strip_of(bay, side + LEFT, (PLANTER_PITCH - PLANTER_SIDE) / 2);
        if (plot_has_room(plot, seat, seat))
            stand_prop(plot, &plot->props->seats, seat, side + BACK);
    }
}

// Rows of stalls face each other across aisles, and a cafe's tables take the last row.
static void hold_market(struct plot *plot, struct rect area) {
    int side = longer_side(area);
    area = narrowed_to(area, side, MARKET_LENGTH);
    for (int row = 0; row < 2; row++)
        line_up(plot, &plot->props->tables, cut_off(&area, side + BACK, CAFE_PITCH), side,
                CAFE_PITCH);
    area = inset_by(area, side + BACK, MARKET_AISLE / 2);
    for (int row = 0; row < MARKET_ROWS; row++) {
        line_up(plot, &plot->props->stalls, cut_off(&area, side, STALL_DEPTH),
                row % 2 ? side : side + BACK, STALL_PITCH);
        area = inset_by(area, side, row % 2 ? 0 : MARKET_AISLE);
    }
}

void lay_square(struct plot *plot, struct rect area, bool market) {
    if (plot->estate->parcel->site.level >= FIRST_GRID_LEVEL)
        return;

    area = rect_grown(area, -TICKS(1));
    struct rect centre = narrowed_to(narrowed_to(area, NORTH, FOUNTAIN_BAY), EAST, FOUNTAIN_BAY);
    if (stand_prop(plot, &plot->props->fountains, centre, NORTH)) {
        lay_surface(plot, centre, rng_weighted(&plot->rng, &plot->layout->patios), 1);
        plot_claim(plot, centre, true);
    }

    int side = longer_side(area);
    for (int turn = 0; turn < SIDES; turn++) {
        int edge = side + (turn % 2 ? BACK : FRONT) + (turn / 2 ? LEFT : FRONT);
        bool is_long = turn < 2;
        if (market != is_long && depth_from(area, edge) > FOUNTAIN_COURT)
            line_square(plot, cut_off(&area, edge, PLANTER_SIDE), edge);
    }
    if (market)
        hold_market(plot, rect_grown(area, -HALF_METRE));
}

// The lines between bays are the posts of a ribbon, which cost no bytes.
static void mark_bays(const struct plot *plot, struct rect row, int side) {
    const struct worksite *site = &plot->estate->parcel->site;
    int32_t paint = plot->estate->parts->bay_lines;
    struct cross_section section = {
        .row_count = 1,
        .rows = {{0, 0, TICKS(0.04), BAY_DEPTH - HALF_METRE, LINE_WIDTH, BAY_WIDTH,
                  (uint16_t)paint}},
    };
    struct plan_point from = plan_step(start_of(row, side), side, BAY_WIDTH / 2, -BAY_DEPTH / 2);
    struct plan_line line = {from, side + RIGHT, length_along(row, side) - BAY_WIDTH, BAY_DEPTH / 2,
                             0};
    if (site->level == 0 && paint != NO_NAME)
        lay_line(site, line, (struct ribbon_plan){.section = &section});
}

static void fill_bays(struct plot *plot, struct rect row, int facing) {
    struct plot bays;
    row = whole_bays(row, facing, BAY_WIDTH);
    if (depth_from(row, facing) < BAY_DEPTH || !plot_begin(&bays, plot->estate, row, facing))
        return;
    mark_bays(&bays, row, facing);
    line_up(&bays, &plot->props->cars, row, facing, BAY_WIDTH);
}

// Aisles run in from the entrance, with a row of bays on each hand.
void lay_car_park(struct plot *plot, struct rect area, int entrance) {
    pave(plot, area, plot->estate->parts->car_park);
    if (!plot_shows(plot, TICKS(3)))
        return;

    int side = entrance + LEFT;
    int32_t module = 2 * BAY_DEPTH + AISLE_WIDTH;
    if (depth_from(area, side) >= module)
        area = whole_bays(area, entrance, module);
    while (depth_from(area, side) >= BAY_DEPTH + AISLE_WIDTH) {
        fill_bays(plot, cut_off(&area, side, BAY_DEPTH), side);
        area = inset_by(area, side, AISLE_WIDTH);
        fill_bays(plot, cut_off(&area, side, BAY_DEPTH), side + BACK);
    }
}
