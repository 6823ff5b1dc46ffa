// A quay follows the waterline through its cell, by marching squares. The dry part of each square
// is a pad, whose sides are the wall. It lies a step below the streets, which are laid over it.
#include "server/world/city/footing.h"
#include "server/world/city/quay.h"
#include "server/world/lots/plot.h"

enum { SQUARE_METRES = 17, MAX_SQUARES = 16 }; // about; across a cell
enum { WATERLINE = TICKS(-0.1), FRACTION = 256 };
enum { CANAL_METRES = 8, CANAL_SLOPE = TICKS(0.02) }; // from the bank; so gentle that it rules
enum { LAWN_LIFT = TICKS(0.03), SAFE_DROP = TICKS(1) };
enum { SEAT_SETBACK = TICKS(2.5), LAMP_SETBACK = TICKS(0.8), PROP_ROOM = TICKS(3) };
enum { TREE_PERCENT = 85 };

struct shore {
    struct quay quay;
    int32_t squares[2];
    const struct land_probe *land; // at the squares' corners, and one square further
    struct rng rng;

    struct quay_edge longest; // of its walls so far, which waits for its rail
    int64_t longest_length;
};

static struct plan_point lattice_place(const struct shore *shore, int32_t x, int32_t z) {
    struct rect extent = shore->quay.extent;
    return (struct plan_point){between(extent.min[0], extent.max[0], x, shore->squares[0]),
                               between(extent.min[1], extent.max[1], z, shore->squares[1])};
}

// A river is widened, so that no brook slips between the corners of the squares.
int32_t behind_quay_wall(struct land_probe land) {
    return MIN(land.height - WATERLINE, (land.bank - CANAL_METRES) * CANAL_SLOPE);
}

static struct land_probe land_at(const struct shore *shore, int32_t x, int32_t z) {
    return shore->land[(z + 1) * (shore->squares[0] + 3) + x + 1];
}

static int32_t above_water(const struct shore *shore, int32_t x, int32_t z) {
    return behind_quay_wall(land_at(shore, x, z));
}

static int32_t under_water(const struct shore *shore, int32_t x, int32_t z) {
    return -above_water(shore, x, z) - 1;
}

// The same, as if the water came one square further in: where the promenade gives way to lawn.
static int32_t behind_promenade(const struct shore *shore, int32_t x, int32_t z) {
    int32_t least = above_water(shore, x, z);
    for (int compass = 0; compass < 4; compass++) {
        struct plan_point next = plan_step((struct plan_point){x, z}, compass, 0, 1);
        least = MIN(least, above_water(shore, next.x, next.z));
    }
    return least;
}

// The part of a square where some measure is not below zero.
struct square_part {
    struct quay_outline outline;
    int whole_corners;
    bool cuts[SADDLE_CORNERS]; // the side from that corner crosses the square
};

static struct square_part cut_square(const struct shore *shore, int32_t x, int32_t z,
                                     int32_t (*measure)(const struct shore *, int32_t, int32_t)) {
    const struct plan_point corners[] = {{x, z}, {x, z + 1}, {x + 1, z + 1}, {x + 1, z}, {x, z}};
    struct square_part part = {0};
    for (int i = 0; i < 4; i++) {
        int32_t here = measure(shore, corners[i].x, corners[i].z);
        int32_t next = measure(shore, corners[i + 1].x, corners[i + 1].z);
        struct plan_point from = lattice_place(shore, corners[i].x, corners[i].z);
        struct plan_point to = lattice_place(shore, corners[i + 1].x, corners[i + 1].z);
        part.whole_corners += here >= 0;
        if (here >= 0)
            part.outline.corners[part.outline.count++] = from;
        if ((here >= 0) == (next >= 0))
            continue;

        // From the inner end, so that the next square finds the same place.
        struct plan_point inner = here >= 0 ? from : to, outer = here >= 0 ? to : from;
        int32_t way =
            CLAMP(FRACTION * MAX(here, next) / abs(here - next), FRACTION / 4, FRACTION * 3 / 4);
        part.cuts[part.outline.count] = here >= 0;
        part.outline.corners[part.outline.count++] = (struct plan_point){
            between(inner.x, outer.x, way, FRACTION), between(inner.z, outer.z, way, FRACTION)};
    }
    return part;
}

static void stand_by_wall(const struct quay *quay, struct point at, uint16_t heading,
                          int32_t setback, int32_t model, int32_t turn) {
    if (model != NO_NAME)
        build_prop(quay->site->builder,
                   (struct prop_plan){point_moved(at, heading, 0, -setback),
                                      (uint16_t)(heading + turn), .model = (uint16_t)model});
}

// A cell has a flight of steps on its longest wall, and a pool has one of its own.
static void furnish_wall(struct shore *shore, struct quay_edge wall, bool needs_steps) {
    const struct quay *quay = &shore->quay;
    const struct street_rules *rules = quay->works->rules;
    struct quay_outline clear = rect_outline(quay->clear);
    struct quay_edge open = wall;
    bool is_open = clip_edge(&clear, &open) && !crosses_junction(quay, open);

    struct point from = on_quay(quay, open.from), to = on_quay(quay, open.to);
    uint16_t heading = heading_towards(from, to);
    int64_t length = is_open ? point_distance(from, to) : 0;
    if (length > 2 * PROP_ROOM)
        stand_by_wall(quay, point_between(from, to, 1, 2), heading, LAMP_SETBACK, rules->quay_lamp,
                      HEADING_QUARTER);
    if (length > 4 * PROP_ROOM && quay->site->level <= CLUTTER_LEVEL)
        stand_by_wall(quay, point_between(from, to, 3, 4), heading, SEAT_SETBACK, rules->bench,
                      HEADING_QUARTER);

    if (needs_steps && is_open) {
        rail_with_steps(quay, wall, true);
    } else if (length > shore->longest_length) {
        if (shore->longest_length)
            rail_quay_edge(quay, shore->longest);
        shore->longest = wall;
        shore->longest_length = length;
    } else {
        rail_quay_edge(quay, wall);
    }
}

static void plant_square(struct shore *shore, const struct quay_outline *square) {
    const struct quay *quay = &shore->quay;
    struct plan_point first = square->corners[0], last = square->corners[2];
    struct plan_point middle = {(first.x + last.x) / 2, (first.z + last.z) / 2};
    middle.x += rng_between(&shore->rng, -PROP_ROOM, PROP_ROOM);
    middle.z += rng_between(&shore->rng, -PROP_ROOM, PROP_ROOM);
    int32_t model = rng_weighted(&shore->rng, &quay->works->greenery->trees);
    if (rng_percent(&shore->rng, TREE_PERCENT) &&
        rect_holds(rect_grown(quay->clear, -PROP_ROOM), middle.x, middle.z))
        lay_tree(quay->site, middle, -QUAY_STEP, model, &shore->rng);
}

// Whether the land of a square, left to itself, would lie well below the quay somewhere.
static bool lies_low(const struct shore *shore, int32_t x, int32_t z) {
    int32_t top = (int32_t)on_quay(&shore->quay, lattice_place(shore, x, z)).y, lowest = INT32_MAX;
    for (int corner = 0; corner < 4; corner++)
        lowest = MIN(lowest, land_at(shore, x + corner % 2, z + corner / 2).height);
    return land_graded(lowest, top, 0) < top - SAFE_DROP;
}

// Water at one corner of the squares, and at none of the four around it.
static bool is_pool(const struct shore *shore, int32_t x, int32_t z) {
    bool is_pool = above_water(shore, x, z) < 0;
    for (int compass = 0; compass < 4; compass++) {
        struct plan_point next = plan_step((struct plan_point){x, z}, compass, 0, 1);
        is_pool &= above_water(shore, next.x, next.z) >= 0;
    }
    return is_pool;
}

static bool ends_quay(const struct quay *quay, struct quay_edge edge) {
    for (int compass = 0; compass < 4; compass++) {
        struct plan_point side = rect_edge(quay->extent, compass).from;
        if (compass_axis(compass) == AXIS_X ? edge.from.x == side.x && edge.to.x == side.x
                                            : edge.from.z == side.z && edge.to.z == side.z)
            return quay->borders[compass] == BORDER_OPEN;
    }
    return false;
}

static void build_part(struct shore *shore, int32_t x, int32_t z, const struct square_part *part,
                       int32_t material) {
    const struct quay *quay = &shore->quay;
    const struct plan_point *corners = part->outline.corners;
    int count = part->outline.count;
    lay_polygon(quay->site, walled_style(quay->works, material, on_quay(quay, corners[0]).y),
                corners, count, -QUAY_STEP);

    for (int i = 0; i < count; i++) {
        struct quay_edge edge = {corners[i], corners[(i + 1) % count]};
        if (part->cuts[i])
            furnish_wall(shore, edge, is_pool(shore, x, z));
        else if (ends_quay(quay, edge) && (part->whole_corners < 4 || lies_low(shore, x, z)))
            rail_quay_edge(quay, edge);
    }
}

// Between two opposite corners that are dry, the water runs through.
static void build_saddle(struct shore *shore, int32_t x, int32_t z,
                         const struct square_part *saddle) {
    const struct plan_point *corners = saddle->outline.corners;
    for (int i = 0; i < SADDLE_CORNERS; i++) {
        struct square_part corner = {
            {3, {corners[i], corners[(i + 4) % SADDLE_CORNERS], corners[(i + 5) % SADDLE_CORNERS]}},
            .whole_corners = 1,
            .cuts = {true}};
        if (saddle->cuts[i])
            build_part(shore, x, z, &corner, shore->quay.works->rules->materials.promenade);
    }
}

static void build_square(struct shore *shore, int32_t x, int32_t z) {
    const struct town_works *works = shore->quay.works;
    int32_t grass = works->greenery->waterside, paving = works->rules->materials.promenade;
    struct square_part dry = cut_square(shore, x, z, above_water);
    struct square_part lawn = cut_square(shore, x, z, behind_promenade);
    if (dry.outline.count == SADDLE_CORNERS)
        build_saddle(shore, x, z, &dry);
    else if (dry.outline.count)
        build_part(shore, x, z, &dry, lawn.whole_corners == 4 ? grass : paving);

    if (dry.whole_corners < 4) {
        struct square_part water = cut_square(shore, x, z, under_water);
        rail_borders(&shore->quay, &water.outline);
        return;
    }

    plant_square(shore, &dry.outline);
    if (lawn.outline.count && lawn.whole_corners < 4)
        lay_polygon(shore->quay.site, (struct pad_style){(uint16_t)grass, .layer = 1},
                    lawn.outline.corners, lawn.outline.count, LAWN_LIFT - QUAY_STEP);
}

void build_quay(const struct town_works *works, const struct worksite *site,
                const struct quarter *quarter, int32_t column, int32_t row) {
    struct planner *planner = works->planner;
    const struct street_grid *grid = &works->town->site.grid;
    struct rect extent = quarter_extent(quarter, one_cell(column, row));
    if (!worksite_touches(site, rect_grown(extent, STEPS_WIDTH)))
        return;

    struct shore shore = {quay_of(works, site, quarter, column, row), .land = planner->probes,
                          .rng = grid_rng(grid, RANDOM_PARCEL,
                                          quarter->column * quarter->size[0] + column,
                                          quarter->row * quarter->size[1] + row)};
    for (int axis = 0; axis < 2; axis++)
        shore.squares[axis] = MIN(grid->pitch[axis] / SQUARE_METRES, MAX_SQUARES);

    struct rect squares = {{0, 0}, {shore.squares[0], shore.squares[1]}};
    struct rect corners = {{-1, -1}, {shore.squares[0] + 2, shore.squares[1] + 2}};
    int count = 0;
    FOR_EACH_IN_RECT(x, z, corners) {
        struct point at = frame_to_world(site->frame, lattice_place(&shore, x, z));
        planner->probes[count++] = (struct land_probe){.x = metres_of(at.x), .z = metres_of(at.z)};
    }
    land_probe(planner->land, planner->probes, count);

    FOR_EACH_IN_RECT(x, z, squares) {
        build_square(&shore, x, z);
    }
    if (shore.longest_length)
        rail_with_steps(&shore.quay, shore.longest, true);
}

// The apron under a wharf's parcel, whose sides are its walls. Each on the water has steps, and
// only the one where boats lie has no rail.
void build_wharf(const struct town_works *works, const struct parcel *parcel,
                 const struct quarter *quarter, int32_t column, int32_t row) {
    struct quay quay = quay_of(works, &parcel->site, quarter, column, row);
    struct plan_point middle = {rect_middle(quay.extent, AXIS_X), rect_middle(quay.extent, AXIS_Z)};
    int64_t top = frame_to_world(quay.site->frame, middle).y;
    lay_rect(quay.site, walled_style(works, works->rules->materials.quay_wall, top), quay.extent,
             -QUAY_STEP);

    for (int compass = 0; compass < 4; compass++) {
        struct quay_edge edge = rect_edge(quay.extent, compass);
        if (parcel->fronts[compass] == FRONTS_WATER)
            rail_with_steps(&quay, edge, compass != parcel_quay_side(parcel));
        else if (quay.borders[compass] == BORDER_OPEN)
            rail_quay_edge(&quay, edge);
    }
}
