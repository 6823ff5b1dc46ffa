// A parcel on a quay. A port has cranes on its apron, a ship alongside, containers and warehouses.
// A marina has jetties full of boats, and a promenade of shops and cafes.
#include "server/world/lots/layouts.h"

enum {
    OPEN_WATER = TICKS(38),
    FENDER = TICKS(1.5),
    SHIPS_TRIED = 6, // for one that fits
    BOLLARD_ROW = TICKS(1.5),
    BOLLARD_PITCH = TICKS(12),
    CRANE_TRACK = TICKS(15),
    CRANE_PITCH = TICKS(22),
    HAUL_ROAD = TICKS(6),
    LORRY_PITCH = TICKS(24),
    SHED_GAP = TICKS(5),
    LEAST_SHED = TICKS(12),
    LEAST_STACKS = TICKS(10),

    JETTY_PITCH = TICKS(26),
    JETTY_HALF_WIDTH = TICKS(1.25),
    JETTY_HEIGHT = TICKS(0.8),
    DECK_THICKNESS = TICKS(0.25),
    PILE_DEPTH = TICKS(3),
    PILE_HEAD = TICKS(0.7),
    PILE_WIDTH = TICKS(0.25),
    BERTH_PITCH = TICKS(4),
    GANGWAY_RUN = 4, // to each unit that it falls
    PROMENADE = TICKS(6),
    CAFE_PITCH = TICKS(3.5),
    SHOP_DEPTH = TICKS(12),
    SHOP_GAP = TICKS(3),
};

static const struct recipe_range shop_widths = {TICKS(12), TICKS(20)};

static void berth_ship(struct plot *plot) {
    int water = plot->front, bow = plot_either_side(plot);
    struct drawn_prop ship;
    for (int i = 0; i < SHIPS_TRIED && draw_prop(plot, &plot->props->ships, &ship); i++) {
        int32_t berth = 2 * (ship.half_width + FENDER);
        if (2 * (ship.half_length + FENDER) <= length_along(plot->rect, water) &&
            berth <= OPEN_WATER) {
            float_prop(plot, ship, middle_of(strip_beyond(plot->rect, water, berth)), bow);
            return;
        }
    }
}

// Their booms reach over the water, so only their legs must fit.
static void erect_cranes(struct plot *plot, struct rect track) {
    int water = plot->front;
    track = whole_bays(track, water, CRANE_PITCH);
    while (length_along(track, water) >= CRANE_PITCH && depth_from(track, water) == CRANE_TRACK) {
        struct rect bay = cut_off(&track, water + LEFT, CRANE_PITCH);
        struct drawn_prop crane;
        if (draw_prop(plot, &plot->props->cranes, &crane))
            list_prop(plot, crane, middle_of(bay), water);
    }
}

// A row of buildings with gaps between them.
static void build_row(struct plot *plot, struct rect row, int front,
                      const struct recipe_weights *styles, struct recipe_range widths,
                      int32_t gap) {
    while (!rect_is_empty(row)) {
        struct rect bay = next_plot(&row, front, widths, &plot->rng);
        struct building_brief brief = {.front = front};
        brief.rect = narrowed_to(bay, front, length_along(bay, front) - gap);
        brief.order.style = rng_weighted(&plot->rng, styles);
        erect(plot, brief, &plot->rng);
    }
}

static void lay_port(struct plot *plot, struct rect land) {
    const struct layout *layout = plot->layout;
    int water = plot->front, inland = water + BACK;
    berth_ship(plot);
    erect_cranes(plot, cut_off(&land, water, CRANE_TRACK));
    struct rect road = cut_off(&land, water, HAUL_ROAD);

    land = inset_by(land, inland, BOLLARD_ROW);
    int32_t depth = plot_length(plot, layout->depth_metres);
    depth = MIN(depth, depth_from(land, water) / 2);
    struct rect sheds = cut_off(&land, inland, depth >= LEAST_SHED ? depth : 0);
    if (rect_is_empty(sheds) && depth_from(land, water) >= LEAST_SHED)
        sheds = cut_off(&land, plot_either_side(plot), length_along(land, water) / 2);
    build_row(plot, sheds, inland, &layout->styles, layout->plot_width_metres, SHED_GAP);
    if (plot->estate->parcel->site.level >= FIRST_GRID_LEVEL)
        return;

    stack_containers(plot, rect_grown(land, -BOLLARD_ROW), water);
    for (struct rect lane = road; length_along(lane, water) >= LORRY_PITCH;)
        stand_prop(plot, &plot->props->lorries, cut_off(&lane, water + LEFT, LORRY_PITCH),
                   water + RIGHT);
    scatter_props(plot, &layout->clutter, road, AS_USUAL);
}

static struct cross_section jetty_section(uint16_t material, bool piles) {
    struct cross_section section = {
        .corner_count = 4,
        .row_count = piles ? 2 : 0,
        .capped = true,
        .corners = {{-JETTY_HALF_WIDTH, -DECK_THICKNESS, material},
                    {-JETTY_HALF_WIDTH, 0, material},
                    {JETTY_HALF_WIDTH, 0, material},
                    {JETTY_HALF_WIDTH, -DECK_THICKNESS}},
    };
    for (int row = 0; row < section.row_count; row++)
        section.rows[row] = (struct post_row){row ? JETTY_HALF_WIDTH : -JETTY_HALF_WIDTH,
                                              -PILE_DEPTH,
                                              PILE_HEAD,
                                              PILE_WIDTH,
                                              PILE_WIDTH,
                                              BERTH_PITCH,
                                              material,
                                              CORNER_DROPS};
    return section;
}

// A gangway slopes from the quay down to the deck, and boats lie bow on along both sides of that.
static void build_jetty(struct plot *plot, struct plan_point root) {
    const struct worksite *site = &plot->estate->parcel->site;
    int water = plot->front;
    int32_t fall = (int32_t)frame_to_world(site->frame, root).y - JETTY_HEIGHT;
    int32_t gangway = CLAMP(fall * GANGWAY_RUN, BERTH_PITCH, OPEN_WATER / 2);
    const int32_t ways[] = {0, gangway, OPEN_WATER};
    struct waypoint points[COUNT_OF(ways)];
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        points[i] = frame_waypoint(site->frame, plan_step(root, water, 0, ways[i]), water, 0);
        points[i].at.y = JETTY_HEIGHT + (i ? 0 : fall);
    }
    points[0].drop = MAX(fall, 0);
    struct cross_section section = jetty_section((uint16_t)plot->layout->jetty, site->level < 2);
    if (site->level <= FIRST_GRID_LEVEL)
        build_ribbon(site->builder,
                     (struct ribbon_plan){&section, points, .count = COUNT_OF(points)});

    for (int32_t way = OPEN_WATER - BERTH_PITCH / 2; way > gangway / 2; way -= BERTH_PITCH)
        for (int hand = -1; hand <= 1; hand += 2) {
            struct drawn_prop boat;
            if (!draw_prop(plot, &plot->props->boats, &boat))
                continue;
            int32_t out = JETTY_HALF_WIDTH + HALF_METRE + boat.half_length;
            if (out + boat.half_length <= JETTY_PITCH / 2 && 2 * boat.half_width <= BERTH_PITCH)
                float_prop(plot, boat, plan_step(root, water, hand * out, way),
                           water + (hand < 0 ? RIGHT : LEFT));
        }
}

static void lay_marina(struct plot *plot, struct rect land) {
    const struct layout *layout = plot->layout;
    int water = plot->front;
    int32_t length = length_along(plot->rect, water), jetties = length / JETTY_PITCH;
    for (int32_t i = 0; i < jetties; i++)
        build_jetty(plot, plan_step(start_of(plot->rect, water), water,
                                    between(0, length, 2 * i + 1, 2 * jetties), 0));

    lay_surface(plot, strip_of(plot->rect, water, BOLLARD_ROW + PROMENADE), layout->jetty, 1);
    struct rect promenade = cut_off(&land, water, PROMENADE);
    struct rect cafes = cut_off(&land, water, CAFE_PITCH);
    struct rect walk = cut_off(&land, water, SHOP_GAP);
    struct rect shops = cut_off(&land, water, SHOP_DEPTH);
    build_row(plot, shops, water, &layout->shop_styles, shop_widths, SHOP_GAP);
    lay_surface(plot, with_edge(cafes, water + BACK, edge_of(walk, water + BACK)),
                rng_weighted(&plot->rng, &layout->patios), 1);
    line_up(plot, &plot->estate->planting->tables, cafes, water, CAFE_PITCH);
    line_up(plot, &plot->props->lamps, strip_of(promenade, water + BACK, BOLLARD_ROW), water,
            BOLLARD_PITCH);
    if (plot->estate->parcel->site.level >= FIRST_GRID_LEVEL)
        return;

    land = rect_grown(land, -BOLLARD_ROW);
    lay_car_park(plot, cut_off(&land, plot_either_side(plot), length / 3), water + BACK);
    lay_green(plot, land);
}

void lay_out_harbour(const struct estate *estate) {
    const struct parcel *parcel = estate->parcel;
    int water = parcel_quay_side(parcel);
    if (water == NO_QUAY) {
        lay_out_industry(estate);
        return;
    }

    struct plot plot;
    plot_begin(&plot, estate, parcel->rect, water);
    struct rect land = plot.rect, edge = cut_off(&land, water, BOLLARD_ROW);
    if (plot_rolls(&plot, estate->layout->marina_percent)) {
        lay_marina(&plot, land);
        return;
    }
    lay_port(&plot, land);
    line_up(&plot, &plot.props->bollards, edge, water, BOLLARD_PITCH);
}
