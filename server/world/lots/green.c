// The middle of a village: a green on the street, with an inn at one end and a chapel behind it.
#include "server/world/lots/layouts.h"

enum {
    INN_PLOT = TICKS(22),
    INN_WIDTH = TICKS(15),
    INN_DEPTH = TICKS(10),
    FORECOURT = TICKS(6),
    TABLE_PITCH = TICKS(3.75),
    GREEN_DEPTH = TICKS(20),
    CHURCHYARD_MARGIN = TICKS(4),
    STEEPLE_SIDE = TICKS(5),
    PATH_WIDTH = TICKS(2),
    WELL_BAY = TICKS(9),
    CHURCHYARD_TREE_PERCENT = 60,
};

static void build_inn(struct plot *plot, struct rect ground) {
    int front = plot->front;
    struct rect forecourt = cut_off(&ground, front, FORECOURT);
    struct building_brief brief = {.front = front};
    brief.order.style = rng_weighted(&plot->rng, &plot->layout->shop_styles);
    brief.order.storeys = choose_storeys(plot);
    brief.rect = narrowed_to(strip_of(ground, front, INN_DEPTH), front, INN_WIDTH);
    struct premises inn = erect(plot, brief, &plot->rng);
    if (!inn.exists)
        return;

    pave(plot, narrowed_to(forecourt, front, INN_WIDTH),
         rng_weighted(&plot->rng, &plot->layout->patios));
    plot_claim(plot, way_to_door(plot, &inn, PATH_WIDTH), true);
    line_up(plot, &plot->estate->planting->tables,
            narrowed_to(narrowed_to(forecourt, front + RIGHT, TABLE_PITCH), front, INN_WIDTH),
            front, TABLE_PITCH);
}

// The steeple stands before the nave, and has the door.
static void build_chapel(struct plot *plot, struct rect yard) {
    const struct layout *layout = plot->layout;
    int front = plot->front;
    struct rect room = rect_grown(yard, -CHURCHYARD_MARGIN);
    struct building_brief steeple = {.front = front}, nave = {.front = front};
    steeple.order.style = rng_weighted(&plot->rng, &layout->tall_styles);
    steeple.order.storeys = layout->tall_storeys;
    steeple.rect = narrowed_to(cut_off(&room, front, STEEPLE_SIDE), front, STEEPLE_SIDE);
    nave.order.style = rng_weighted(&plot->rng, &layout->styles);
    nave.rect = strip_of(room, front, plot_length(plot, layout->depth_metres));
    nave.rect = narrowed_to(nave.rect, front, plot_length(plot, layout->width_metres));

    struct rng same_look = plot->rng;
    struct premises tower = erect(plot, steeple, &same_look);
    struct premises hall = erect(plot, nave, &plot->rng);
    if (tower.exists || hall.exists)
        pave(plot, way_to_door(plot, tower.exists ? &tower : &hall, PATH_WIDTH),
             rng_weighted(&plot->rng, &layout->paving));

    const struct fence *wall = choose_fence(plot, &layout->front_fences);
    for (int side = 0; side < SIDES; side++)
        fence_side(plot, yard, side, wall);
    scatter_trees(plot, rect_grown(yard, -CHURCHYARD_MARGIN / 2), CHURCHYARD_TREE_PERCENT);
}

void lay_out_green(const struct estate *estate) {
    struct plot plot;
    struct rect rest = estate->parcel->rect;
    if (!plot_begin(&plot, estate, rest, parcel_main_side(estate->parcel)))
        return;

    int inn_side = plot_either_side(&plot);
    struct rect inn = cut_off(&rest, inn_side, INN_PLOT),
                green = cut_off(&rest, plot.front, GREEN_DEPTH);
    build_inn(&plot, inn);
    build_chapel(&plot, rest);

    struct rect beside_path =
        strip_of(green, inn_side, (length_along(green, plot.front) - PATH_WIDTH) / 2);
    stand_prop(&plot, &plot.props->fountains,
               narrowed_to(beside_path, plot.front + RIGHT, WELL_BAY), plot.front);
    scatter_trees(&plot, inset_by(inn, plot.front, FORECOURT + INN_DEPTH), AS_USUAL);
    lay_green(&plot, green);
}
