// Open ground that several layouts share: greens, squares, markets and car parks.
#include "server/world/lots/layouts.h"

enum {
    PLANTER_HEIGHT = TICKS(0.45),
    PLANTER_SIDE = TICKS(3),
    PLANTER_PITCH = TICKS(10),
    BED_WIDTH = TICKS(1.5),
    BED_LENGTH = TICKS(9),
    FOUNTAIN_BAY = TICKS(9),
    FOUNTAIN_COURT = TICKS(14),
    STALL_PITCH = TICKS(4),
    STALL_DEPTH = TICKS(3),
    MARKET_AISLE = TICKS(4),
    MARKET_BREADTH = TICKS(38),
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
    if (!plot_shows(plot, CAR_SIZED))
        return;

    int side = longer_side(area);
    lay_flower_bed(plot, narrowed_to(strip_of(area, side + BACK, BED_WIDTH), side, BED_LENGTH));
    scatter_props(plot, &plot->layout->clutter, area, AS_USUAL);
    scatter_shrubs(plot, area, AS_USUAL);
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

// Planters along a side, each with a seat on one hand and a lamp on the other.
static void line_square(struct plot *plot, struct rect row, int side) {
    const int32_t hand = (PLANTER_PITCH - PLANTER_SIDE) / 2;
    for (row = whole_bays(row, side, PLANTER_PITCH); !rect_is_empty(row);) {
        stand_prop(plot, &plot->props->seats, cut_off(&row, side + LEFT, hand), side + BACK);
        lay_planter(plot, cut_off(&row, side + LEFT, PLANTER_SIDE));
        stand_prop(plot, &plot->props->lamps, cut_off(&row, side + LEFT, hand), side + BACK);
    }
}

// On each side, two rows of stalls face each other across an aisle. Cafe tables fill the middle.
static void hold_market(struct plot *plot, struct rect area) {
    int first = longer_side(area);
    area = narrowed_to(narrowed_to(area, first, MARKET_LENGTH), first + RIGHT, MARKET_BREADTH);
    for (int side = first; side <= first + BACK; side += BACK) {
        line_up(plot, &plot->props->stalls, cut_off(&area, side, STALL_DEPTH), side + BACK,
                STALL_PITCH);
        area = inset_by(area, side, MARKET_AISLE);
        line_up(plot, &plot->props->stalls, cut_off(&area, side, STALL_DEPTH), side, STALL_PITCH);
    }
    area = narrowed_to(area, first + RIGHT, 2 * CAFE_PITCH);
    while (depth_from(area, first) >= CAFE_PITCH)
        line_up(plot, &plot->estate->planting->tables, cut_off(&area, first, CAFE_PITCH), first,
                CAFE_PITCH);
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

    // A market keeps its long sides open. A narrow square has room for planters only at its ends.
    int side = longer_side(area);
    if (market || depth_from(area, side) <= FOUNTAIN_COURT)
        side += RIGHT;
    for (int edge = side; edge <= side + BACK; edge += BACK)
        line_square(plot, cut_off(&area, edge, PLANTER_SIDE), edge);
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
    if (!plot_shows(plot, CAR_SIZED))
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
