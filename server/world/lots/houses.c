// Detached houses. From the street a plot has a front garden, then the house with a drive and
// perhaps a garage beside it, then a back garden.
#include "server/world/lots/layouts.h"

enum {
    LEAST_PLOT_DEPTH = TICKS(19),
    LEAST_COPSE = TICKS(14),
    LEAST_HOUSE = TICKS(6),
    SIDE_YARD = TICKS(1.5),
    LEAST_BACK_GARDEN = TICKS(3),
    DRIVE_MARGIN = TICKS(1),
    DRIVE_WIDTH = TICKS(3.5),
    DOUBLE_DRIVE_WIDTH = TICKS(6),
    CAR_BAY = TICKS(5.75),
    GARAGE_DEPTH = TICKS(6),
    PATH_WIDTH = TICKS(1.5),
    PORCH_DEPTH = TICKS(2.5),
    PORCH_WING = TICKS(1), // to each side of the path
    BED_WIDTH = TICKS(1),
    BORDER_WIDTH = TICKS(1.5),
    FENCE_ROOM = TICKS(0.9),
    POST_BAY = TICKS(1),
    KERB_WIDTH = TICKS(0.2),
    FRONT_TREE_PERCENT = 110,
    FRONT_SHRUB_PERCENT = 300,
    REVERSED_IN_PERCENT = 30,
    ENDS_FIRST_PERCENT = 60,
};

static const struct recipe_range garage_recesses = {TICKS(0.5), TICKS(4)};
static const struct recipe_range wing_depths = {TICKS(2.5), TICKS(4)};

struct homestead {
    struct premises house;
    struct rect lane; // from the street to the back of the house: the drive lies in it
    int drive_side;
};

// Neighbours draw from different thirds of a range, so that no two are alike.
static int32_t size_unlike_neighbours(struct plot *plot, struct recipe_range range) {
    int32_t steps = (range.high - range.low) / HALF_METRE + 1, third = plot->number % 3;
    int32_t first = steps * third / 3, last = MAX(steps * (third + 1) / 3 - 1, first);
    return range.low + rng_between(&plot->rng, first, last) * HALF_METRE;
}

// An avenue has trees and bays along its kerb, which leave no way in for a car.
static bool has_drive(const struct plot *plot, struct rect room) {
    return plot->estate->parcel->fronts[plot->front] != FRONTS_AVENUE &&
           length_along(room, plot->front) >= LEAST_HOUSE + DRIVE_WIDTH;
}

// What a plot has over its house and a single drive goes to a double drive, and to both sides.
static struct homestead build_house(struct plot *plot) {
    const struct layout *layout = plot->layout;
    int front = plot->front, side = plot_either_side(plot);
    struct rect room = inset_by(inset_by(plot->rect, side, DRIVE_MARGIN), side + BACK, SIDE_YARD);
    room = inset_by(room, front + BACK, LEAST_BACK_GARDEN);

    int32_t width = plot_length(plot, layout->width_metres);
    int32_t spare = length_along(room, front) - width - DRIVE_WIDTH;
    int32_t drive = has_drive(plot, room) ? DRIVE_WIDTH : 0;
    if (drive && spare >= DOUBLE_DRIVE_WIDTH - DRIVE_WIDTH && plot_tosses(plot))
        drive = DOUBLE_DRIVE_WIDTH;
    spare = MAX(spare + DRIVE_WIDTH - drive, 0);
    room = inset_by(room, side, plot_length(plot, (struct recipe_range){0, spare * 2 / 3}));
    struct rect lane = cut_off(&room, side, drive);

    int32_t depth = size_unlike_neighbours(plot, layout->depth_metres);
    int32_t wing = plot_rolls(plot, layout->wing_percent) ? plot_length(plot, wing_depths) : 0;
    int32_t setback = plot_length(plot, layout->setback_metres);
    room = inset_by(room, front, MIN(setback, depth_from(room, front) - LEAST_HOUSE));
    struct building_brief brief = {.front = front, .in_garden = true};
    brief.rect = strip_of(strip_of(room, front, depth + wing), side, width);
    brief.order.style = rng_weighted(&plot->rng, &layout->styles);
    brief.order.storeys = rng_in_range(&plot->rng, layout->storeys);
    if (wing && depth_from(brief.rect, front) == depth + wing) {
        int32_t notch = length_along(brief.rect, front) * 2 / 5 / HALF_METRE * HALF_METRE;
        brief.order.notch_width = (side == front + RIGHT ? notch : -notch) / TICKS_PER_FINE;
        brief.order.notch_depth = wing / TICKS_PER_FINE;
    }

    lane = with_edge(lane, front + BACK, edge_of(brief.rect, front + BACK));
    return (struct homestead){erect(plot, brief, &plot->rng), lane, side};
}

// Returns the drive, which ends at the garage or beside the house.
static struct rect build_garage(struct plot *plot, const struct homestead *home) {
    int front = plot->front;
    int32_t setback = depth_from(strip_between(home->house.rect, front, plot->rect), front);
    struct rect rest = home->lane;
    struct rect drive = cut_off(&rest, front, setback + plot_length(plot, garage_recesses));
    if (!plot_rolls(plot, plot->layout->garage_percent) || rect_is_empty(rest))
        return drive;

    struct building_brief garage = {
        .order = {.style = rng_weighted(&plot->rng, &plot->layout->garage_styles),
                  .party_walls = wall_of(front, home->drive_side + BACK)},
        .rect = rect_overlap(strip_beyond(drive, front + BACK, GARAGE_DEPTH),
                             rect_grown(plot->rect, -FENCE_ROOM)),
        .front = front,
        .in_garden = true,
        .minor = true,
    };
    erect(plot, garage, &plot->rng);
    return drive;
}

// The front garden is fenced low, or lies open, and the rest is fenced high.
static void fence_plot(struct plot *plot, struct rect front_garden) {
    int front = plot->front;
    const struct fence *low = choose_fence(plot, &plot->layout->front_fences);
    const struct fence *high = choose_fence(plot, &plot->layout->back_fences);
    if (!plot_rolls(plot, plot->layout->fence_percent))
        low = NULL;

    struct rect rest = inset_by(plot->rect, front, depth_from(front_garden, front));
    fence_side(plot, plot->rect, front, low);
    fence_boundary(plot, plot->rect, front + BACK, high);
    for (int side = front + RIGHT; side <= front + LEFT; side += BACK) {
        fence_boundary(plot, front_garden, side, low);
        fence_boundary(plot, rest, side, high);
    }
}

static void furnish_front(struct plot *plot, const struct homestead *home, struct rect garden,
                          struct rect path, struct rect drive) {
    int front = plot->front, side = home->drive_side;
    struct rect bays = strip_of(inset_by(drive, front + BACK, HALF_METRE), front + BACK, CAR_BAY);
    int32_t cars = MAX(length_along(bays, front) * 2 / DOUBLE_DRIVE_WIDTH, 1);
    line_up(plot, &plot->props->cars, bays,
            plot_rolls(plot, REVERSED_IN_PERCENT) ? front : front + BACK,
            length_along(bays, front) / cars);

    garden = rect_grown(garden, -FENCE_ROOM);
    struct rect verge = strip_of(garden, front, BED_WIDTH);
    struct rect beside_path = strip_between(rect_overlap(path, verge), side + BACK, verge);
    struct rect beside_drive = strip_beyond(rect_overlap(drive, verge), side + BACK, POST_BAY);
    if (plot_has_room(plot, beside_drive, beside_drive))
        stand_prop(plot, &plot->props->bins, beside_drive, front);
    stand_prop(plot, &plot->props->mailboxes, cut_off(&beside_path, side, POST_BAY), front);
    lay_flower_bed(plot, beside_path);

    struct rect border = strip_beyond(home->house.rect, front, BORDER_WIDTH);
    struct rect porch = rect_grown(path, PORCH_WING);
    for (int hand = front + RIGHT; hand <= front + LEFT; hand += BACK)
        if (!building_has(&home->house.building, FEATURE_VERANDA) &&
            plot_rolls(plot, plot->layout->bed_percent))
            fill_bed(plot, strip_between(rect_overlap(porch, border), hand, border));
    scatter_shrubs(plot, garden, FRONT_SHRUB_PERCENT);
}

static void build_plot(struct plot *plot) {
    const struct parcel *parcel = plot->estate->parcel;
    struct homestead home = {0};
    if (!plot_stays_empty(plot))
        home = build_house(plot);
    if (!home.house.exists) {
        lay_copse(plot->estate, plot->rect);
        return;
    }

    int front = plot->front;
    struct rect house = home.house.rect, drive = build_garage(plot, &home);
    struct rect path = way_to_door(plot, &home.house, PATH_WIDTH);
    int32_t paving = rng_weighted(&plot->rng, &plot->layout->paving);
    pave(plot, pushed_out(drive, front + BACK, UNDER_WALL / 2), paving);
    pave(plot, path, paving);
    if (plot_shows(plot, CAR_SIZED))
        lay_surface(plot, strip_beyond(drive, front, parcel->kerb[front] - KERB_WIDTH), paving, 1);
    plot_claim(plot, strip_beyond(house, front, PORCH_DEPTH), false);

    struct rect front_garden = with_edge(plot->rect, front + BACK, edge_of(house, front));
    struct rect back_garden = with_edge(plot->rect, front, edge_of(house, front + BACK));
    fence_plot(plot, front_garden);
    scatter_trees(plot, with_edge(plot->rect, front + BACK, edge_of(house, front + BACK)),
                  FRONT_TREE_PERCENT);
    lay_back_garden(plot, back_garden, house);
    if (plot_shows(plot, CAR_SIZED))
        furnish_front(plot, &home, front_garden, path, drive);
}

void lay_out_houses(const struct estate *estate) {
    const struct parcel *parcel = estate->parcel;
    struct row_rule rule = {LEAST_PLOT_DEPTH, estate_plot_depth(estate), LEAST_COPSE, false};
    int32_t length = length_along(parcel->rect, longer_side(parcel->rect));
    struct rng rng = {hash_mix(parcel->rng.state)};
    rule.ends_first = length > 3 * rule.most_depth && rng_between(&rng, 0, 99) < ENDS_FIRST_PERCENT;

    struct plot_rows rows = rows_of(parcel, rule);
    for_each_plot(estate, &rows, estate_plot_widths(estate), build_plot);
    lay_copse(estate, rows.core);
}
