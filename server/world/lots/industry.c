// Works and warehouses. Behind a planted verge and a fence, a plot has a forecourt for lorries, a
// shed, and beside that a yard of tanks, chimneys, containers or cars.
#include "server/world/lots/layouts.h"

enum {
    LEAST_PLOT_DEPTH = TICKS(36),
    LEAST_COPSE = TICKS(20),
    VERGE = TICKS(3),
    BOUNDARY_ROOM = TICKS(2),
    GATE_WIDTH = TICKS(8),
    LEAST_YARD = TICKS(14),
    LEAST_SHED = TICKS(10),
    LORRY_PITCH = TICKS(4),
    LORRY_BAY = TICKS(10),
    TANK_PITCH = TICKS(11.5),
    CHIMNEY_BAY = TICKS(8),
    CONTAINER_AISLE = TICKS(5),
    CONTAINER_GAP = TICKS(0.25),
    ROWS_TO_AN_AISLE = 4,
    VERGE_TREE_PERCENT = 200,
};

static void stack_row(struct plot *plot, struct rect row, int side, int32_t pitch) {
    while (length_along(row, side) >= pitch) {
        struct plan_point at = middle_of(cut_off(&row, side + LEFT, pitch));
        struct drawn_prop box;
        if (draw_prop(plot, &plot->props->containers, &box) && 2 * box.half_length <= pitch &&
            2 * box.half_width <= depth_from(row, side))
            list_prop(plot, box, at, side + RIGHT);
    }
}

void stack_containers(struct plot *plot, struct rect area, int side) {
    plot_claim(plot, area, true);
    struct prop_choice any = plot->props->containers;
    any.percent = 100;
    struct plot stacks;
    struct drawn_prop box;
    if (!plot_begin(&stacks, plot->estate, area, side) || !draw_prop(&stacks, &any, &box) ||
        !plot_shows(plot, 2 * box.half_length))
        return;

    int32_t width = MAX(2 * box.half_width + CONTAINER_GAP, TICKS(2));
    int32_t pitch = MAX(2 * box.half_length + CONTAINER_GAP, TICKS(4));
    for (int row = 1; depth_from(area, side) >= width; row++) {
        stack_row(&stacks, cut_off(&area, side, width), side, pitch);
        area = inset_by(area, side, row % ROWS_TO_AN_AISLE ? 0 : CONTAINER_AISLE);
    }
}

static void fill_yard(struct plot *plot, struct rect yard) {
    int front = plot->front;
    int32_t use = rng_weighted(&plot->rng, &plot->layout->yards);
    if (use != YARD_CARS)
        lay_surface(plot, yard, rng_weighted(&plot->rng, &plot->layout->paving), 1);
    if (use == YARD_CHIMNEY)
        line_up(plot, &plot->props->chimneys,
                narrowed_to(cut_off(&yard, front + BACK, CHIMNEY_BAY), front, 2 * CHIMNEY_BAY),
                front, CHIMNEY_BAY);
    if (use == YARD_TANKS || use == YARD_CHIMNEY)
        while (depth_from(yard, front) >= TANK_PITCH)
            line_up(plot, &plot->props->tanks, cut_off(&yard, front + BACK, TANK_PITCH), front,
                    TANK_PITCH);
    if (use == YARD_CONTAINERS)
        stack_containers(plot, yard, front + RIGHT);
    if (use == YARD_CARS)
        lay_car_park(plot, yard, front);
}

static void enclose(struct plot *plot, struct rect verge, struct rect gate) {
    int front = plot->front;
    struct rect inside = inset_by(plot->rect, front, VERGE);
    const struct fence *fence = choose_fence(plot, &plot->layout->front_fences);
    fence_side(plot, inside, front, fence);
    for (int side = front + RIGHT; side <= front + LEFT; side++)
        fence_boundary(plot, inside, side, fence);

    for (int side = front + RIGHT; side <= front + LEFT; side += BACK) {
        struct rect lawn = strip_between(rect_overlap(gate, verge), side, verge);
        lay_surface(plot, lawn, plot->estate->planting->lawn, 1);
        scatter_trees(plot, lawn, VERGE_TREE_PERCENT);
    }
}

static void build_plot(struct plot *plot) {
    const struct layout *layout = plot->layout;
    int front = plot->front, side = plot_either_side(plot);
    struct rect room = plot->rect, verge = cut_off(&room, front, VERGE);
    room = rect_grown(room, -BOUNDARY_ROOM);
    int32_t setback = plot_length(plot, layout->setback_metres);
    struct rect forecourt =
        cut_off(&room, front, MIN(setback, depth_from(room, front) - LEAST_SHED));

    int32_t spare = length_along(room, front) - plot_length(plot, layout->width_metres);
    struct rect yard = cut_off(&room, side, spare >= LEAST_YARD ? spare : 0);
    struct building_brief brief = {.front = front};
    brief.rect = cut_off(&room, front, plot_length(plot, layout->depth_metres));
    brief.order.style = rng_weighted(&plot->rng, &layout->styles);
    struct premises shed = erect(plot, brief, &plot->rng);
    fill_yard(plot, inset_by(yard, side + BACK, BOUNDARY_ROOM));
    fill_yard(plot, inset_by(room, front, BOUNDARY_ROOM));
    if (!shed.exists || plot->estate->parcel->site.level >= FIRST_GRID_LEVEL)
        return;

    struct rect gate = way_to_door(plot, &shed, GATE_WIDTH);
    plot_claim(plot, gate, true);
    enclose(plot, verge, gate);
    lay_surface(plot, rect_overlap(strip_between(shed.rect, front, forecourt), forecourt),
                plot->estate->parts->car_park, 1);
    struct rect dock = rect_overlap(strip_beyond(shed.rect, front, LORRY_BAY), forecourt);
    line_up(plot, &plot->props->lorries, dock, front, LORRY_PITCH);
    furnish_roof(plot, &shed);
    scatter_props(plot, &layout->clutter, with_edge(yard, front, edge_of(forecourt, front)), 200);
    scatter_props(plot, &layout->clutter, inset_by(room, front, BOUNDARY_ROOM), 100);
    scatter_props(plot, &layout->clutter, dock, 100);
}

void lay_out_industry(const struct estate *estate) {
    struct row_rule rule = {LEAST_PLOT_DEPTH, estate_plot_depth(estate), LEAST_COPSE, false};
    struct plot_rows rows = rows_of(estate->parcel, rule);
    for_each_plot(estate, &rows, estate_plot_widths(estate), build_plot);
    lay_copse(estate, rows.core);
}
