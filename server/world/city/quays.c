// A quay follows the waterline through its cell, by marching squares. The dry part of each square
// is a pad, whose sides are the wall. It lies a step below the streets, which are laid over it.
#include "server/world/city/footing.h"
#include "server/world/city/populate.h"

enum { SQUARE_METRES = 17, MAX_SQUARES = 16 }; // about; across a cell
enum { WATERLINE = TICKS(-0.1), WALL_FOOT = TICKS(-6), FRACTION = 256 };
enum {
    RAIL_HEIGHT = TICKS(1.15),
    RAIL_SETBACK = TICKS(0.2),
    BAR = TICKS(0.03),
    POST_PITCH = TICKS(1.5)
};
enum { RISER = TICKS(0.25), TREAD = TICKS(0.3) };
enum { CANAL_METRES = 8, CANAL_SLOPE = TICKS(0.02) }; // from the bank; so gentle that it rules
enum { SADDLE_CORNERS = 6 };
enum { LAWN_LIFT = TICKS(0.03) };
enum { LOWEST_STEP = TICKS(-1.25) };
enum {
    SEAT_SETBACK = TICKS(2.5),
    LAMP_SETBACK = TICKS(0.8),
    TREE_PERCENT = 85,
    PROP_ROOM = TICKS(3)
};

struct quay {
    const struct town_works *works;
    const struct worksite *site;
    struct rect extent, clear; // the cell, and what its streets leave of it
    int32_t squares[2];
    const struct land_probe *land; // at the squares' corners, and one square further
    bool has_steps;
    struct rng rng;
};

static struct plan_point lattice_place(const struct quay *quay, int32_t x, int32_t z) {
    struct rect extent = quay->extent;
    return (struct plan_point){between(extent.min[0], extent.max[0], x, quay->squares[0]),
                               between(extent.min[1], extent.max[1], z, quay->squares[1])};
}

// A river is widened, so that no brook slips between the corners of the squares.
int32_t behind_quay_wall(struct land_probe land) {
    return MIN(land.height - WATERLINE, (land.bank - CANAL_METRES) * CANAL_SLOPE);
}

static int32_t above_water(const struct quay *quay, int32_t x, int32_t z) {
    return behind_quay_wall(quay->land[(z + 1) * (quay->squares[0] + 3) + x + 1]);
}

// The same, as if the water came one square further in: where the promenade gives way to lawn.
static int32_t behind_promenade(const struct quay *quay, int32_t x, int32_t z) {
    int32_t least = above_water(quay, x, z);
    for (int compass = 0; compass < 4; compass++) {
        struct plan_point next = plan_step((struct plan_point){x, z}, compass, 0, 1);
        least = MIN(least, above_water(quay, next.x, next.z));
    }
    return least;
}

static struct point on_quay(const struct quay *quay, struct plan_point place) {
    return point_raised(frame_to_world(quay->site->frame, place), -QUAY_STEP);
}

static struct pad_style walled(const struct town_works *works, int32_t material, int64_t top) {
    // Whole metres, so that neighbours share a style.
    int64_t depth = CLAMP(metres_of(top - WALL_FOOT) * (int64_t)TICKS_PER_METRE, 0, INT16_MAX);
    return (struct pad_style){(uint16_t)material, (uint16_t)works->rules->materials.quay_wall,
                              .depth = (uint16_t)depth};
}

static void build_rail(const struct quay *quay, struct point from, struct point to) {
    uint16_t iron = (uint16_t)quay->works->rules->materials.rail;
    struct cross_section rail = {
        .row_count = quay->site->level <= CLUTTER_LEVEL,
        .rows = {{-RAIL_SETBACK, 0, RAIL_HEIGHT, 2 * BAR, 2 * BAR, POST_PITCH, .material = iron}}};
    for (int16_t up = RAIL_HEIGHT; up > RAIL_HEIGHT / 4; up -= RAIL_HEIGHT / 3) {
        const struct section_corner bar[] = {
            {-RAIL_SETBACK - BAR, up - BAR, .material = iron},
            {-RAIL_SETBACK, up + BAR, .material = iron},
            {-RAIL_SETBACK + BAR, up - BAR, .material = iron},
            {-RAIL_SETBACK - BAR, up - BAR, .material = MATERIAL_AIR}};
        for (size_t i = 0; i < COUNT_OF(bar); i++)
            rail.corners[rail.corner_count++] = bar[i];
    }
    if (point_distance(from, to) > POST_PITCH / 4)
        build_beam(quay->site->builder, &rail, from, to);
}

static int64_t flight_length(int64_t top) {
    return LANDING_LENGTH + (top - LOWEST_STEP) / RISER * TREAD;
}

// A landing, and a flight down along the wall until it is well under water.
static void build_steps(const struct town_works *works, struct point top, uint16_t heading) {
    int64_t ahead = 0;
    for (int64_t y = top.y, length = LANDING_LENGTH; y >= LOWEST_STEP; y -= RISER, length = TREAD) {
        struct point foot = point_moved(top, heading, ahead + length / 2, STEPS_WIDTH / 2);
        struct pad_style style = walled(works, works->rules->materials.quay_wall, top.y);
        foot.y = y - style.depth;
        build_box(works->builder, style, foot, heading, STEPS_WIDTH, (int32_t)length);
        ahead += length;
    }
}

// Cuts a line down to its part within a rectangle. False if there is none.
static bool clip_line(struct rect rect, struct plan_point *from, struct plan_point *to) {
    const int32_t start[2] = {from->x, from->z}, way[2] = {to->x - from->x, to->z - from->z};
    int64_t first = 0, last = FRACTION;
    for (int axis = 0; axis < 2; axis++) {
        int64_t low = rect.min[axis] - start[axis], high = rect.max[axis] - start[axis];
        if (!way[axis] && (low > 0 || high < 0))
            return false;
        if (way[axis]) {
            first = MAX(first, (way[axis] > 0 ? low : high) * FRACTION / way[axis]);
            last = MIN(last, (way[axis] > 0 ? high : low) * FRACTION / way[axis]);
        }
    }
    if (first >= last)
        return false;
    *from = (struct plan_point){start[0] + (int32_t)(way[0] * first / FRACTION),
                                start[1] + (int32_t)(way[1] * first / FRACTION)};
    *to = (struct plan_point){start[0] + (int32_t)(way[0] * last / FRACTION),
                              start[1] + (int32_t)(way[1] * last / FRACTION)};
    return true;
}

static void stand_by_wall(const struct quay *quay, struct point at, uint16_t heading,
                          int32_t setback, int32_t model, int32_t turn) {
    if (model != NO_NAME)
        build_prop(quay->site->builder,
                   (struct prop_plan){point_moved(at, heading, 0, -setback),
                                      (uint16_t)(heading + turn), .model = (uint16_t)model});
}

// The water lies on the right. A cell has one flight of steps, on the first wall with room for it.
static void furnish_wall(struct quay *quay, struct plan_point start, struct plan_point end) {
    if (!clip_line(quay->clear, &start, &end))
        return;
    const struct street_rules *rules = quay->works->rules;
    struct point from = on_quay(quay, start), to = on_quay(quay, end),
                 middle = point_between(from, to, 1, 2);
    uint16_t heading = heading_towards(from, to);
    int64_t length = point_distance(from, to);
    if (length > 2 * PROP_ROOM)
        stand_by_wall(quay, middle, heading, LAMP_SETBACK, rules->quay_lamp, HEADING_QUARTER);
    if (length > 4 * PROP_ROOM && quay->site->level <= CLUTTER_LEVEL)
        stand_by_wall(quay, point_between(from, to, 3, 4), heading, SEAT_SETBACK, rules->bench,
                      HEADING_QUARTER);
    if (quay->site->level > DETAIL_LEVEL)
        return;

    if (!quay->has_steps && length >= flight_length(from.y)) {
        quay->has_steps = true;
        build_steps(quay->works, from, heading);
        from = point_between(from, to, LANDING_LENGTH, length);
    }
    build_rail(quay, from, to);
}

// The part of a square where some measure is not below zero, counter-clockwise.
struct square_part {
    int count, whole_corners;
    struct plan_point outline[SADDLE_CORNERS];
    bool cuts[SADDLE_CORNERS]; // the side from that corner crosses the square
};

static struct square_part cut_square(const struct quay *quay, int32_t x, int32_t z,
                                     int32_t (*measure)(const struct quay *, int32_t, int32_t)) {
    const struct plan_point corners[] = {{x, z}, {x, z + 1}, {x + 1, z + 1}, {x + 1, z}, {x, z}};
    struct square_part part = {0};
    for (int i = 0; i < 4; i++) {
        int32_t here = measure(quay, corners[i].x, corners[i].z);
        int32_t next = measure(quay, corners[i + 1].x, corners[i + 1].z);
        struct plan_point from = lattice_place(quay, corners[i].x, corners[i].z);
        struct plan_point to = lattice_place(quay, corners[i + 1].x, corners[i + 1].z);
        part.whole_corners += here >= 0;
        if (here >= 0)
            part.outline[part.count++] = from;
        if ((here >= 0) == (next >= 0))
            continue;

        // From the inner end, so that the next square finds the same place.
        struct plan_point inner = here >= 0 ? from : to, outer = here >= 0 ? to : from;
        int32_t way =
            CLAMP(FRACTION * MAX(here, next) / abs(here - next), FRACTION / 8, FRACTION * 7 / 8);
        part.cuts[part.count] = here >= 0;
        part.outline[part.count++] = (struct plan_point){between(inner.x, outer.x, way, FRACTION),
                                                         between(inner.z, outer.z, way, FRACTION)};
    }
    return part;
}

static void plant_square(struct quay *quay, const struct square_part *square) {
    struct plan_point first = square->outline[0], last = square->outline[2];
    struct plan_point middle = {(first.x + last.x) / 2, (first.z + last.z) / 2};
    middle.x += rng_between(&quay->rng, -PROP_ROOM, PROP_ROOM);
    middle.z += rng_between(&quay->rng, -PROP_ROOM, PROP_ROOM);
    int32_t model = rng_weighted(&quay->rng, &quay->works->greenery->trees);
    if (rng_percent(&quay->rng, TREE_PERCENT) &&
        rect_holds(rect_grown(quay->clear, -PROP_ROOM), middle.x, middle.z))
        lay_tree(quay->site, middle, -QUAY_STEP, model, &quay->rng);
}

static void build_part(struct quay *quay, const struct square_part *part, int32_t material) {
    lay_polygon(quay->site, walled(quay->works, material, on_quay(quay, part->outline[0]).y),
                part->outline, part->count, -QUAY_STEP);
    for (int i = 0; i < part->count; i++)
        if (part->cuts[i])
            furnish_wall(quay, part->outline[i], part->outline[(i + 1) % part->count]);
}

// Between two opposite corners that are dry, the water runs through.
static void build_saddle(struct quay *quay, const struct square_part *saddle) {
    const struct plan_point *outline = saddle->outline;
    for (int i = 0; i < SADDLE_CORNERS; i++) {
        struct square_part corner = {
            3,
            1,
            {outline[i], outline[(i + 4) % SADDLE_CORNERS], outline[(i + 5) % SADDLE_CORNERS]},
            {true}};
        if (saddle->cuts[i])
            build_part(quay, &corner, quay->works->rules->materials.promenade);
    }
}

static void build_square(struct quay *quay, int32_t x, int32_t z) {
    const struct town_works *works = quay->works;
    struct square_part dry = cut_square(quay, x, z, above_water);
    struct square_part lawn = cut_square(quay, x, z, behind_promenade);
    if (dry.count == SADDLE_CORNERS)
        build_saddle(quay, &dry);
    else if (dry.count)
        build_part(quay, &dry,
                   lawn.whole_corners == 4 ? works->greenery->lawn
                                           : works->rules->materials.promenade);
    if (dry.whole_corners < 4)
        return;

    plant_square(quay, &dry);
    if (lawn.count && lawn.whole_corners < 4)
        lay_polygon(quay->site, (struct pad_style){(uint16_t)works->greenery->lawn, .layer = 1},
                    lawn.outline, lawn.count, LAWN_LIFT - QUAY_STEP);
}

void build_quay(const struct town_works *works, const struct worksite *site,
                const struct quarter *quarter, int32_t column, int32_t row) {
    struct planner *planner = works->planner;
    const struct street_grid *grid = &works->town->site.grid;
    struct rect extent = quarter_extent(quarter, one_cell(column, row));
    if (!worksite_touches(site, rect_grown(extent, STEPS_WIDTH)))
        return;

    struct quay quay = {works,
                        site,
                        extent,
                        extent,
                        .land = planner->probes,
                        .rng = grid_rng(grid, RANDOM_PARCEL,
                                        quarter->column * quarter->size[0] + column,
                                        quarter->row * quarter->size[1] + row)};
    for (int compass = 0; compass < 4; compass++) {
        struct stretch beside = stretch_beside(planner, works->town, quarter, column, row, compass);
        int axis = compass_axis(compass), sign = compass_sign(compass);
        quay.squares[axis] = MIN(grid->pitch[axis] / SQUARE_METRES, MAX_SQUARES);
        if (beside.type)
            (sign > 0 ? quay.clear.max : quay.clear.min)[axis] -=
                sign * street_half_width(beside.type);
    }

    struct rect squares = {{0, 0}, {quay.squares[0], quay.squares[1]}};
    int count = 0;
    FOR_EACH_IN_RECT(x, z, ((struct rect){{-1, -1}, {quay.squares[0] + 2, quay.squares[1] + 2}})) {
        struct point at = frame_to_world(site->frame, lattice_place(&quay, x, z));
        planner->probes[count++] = (struct land_probe){.x = metres_of(at.x), .z = metres_of(at.z)};
    }
    land_probe(planner->land, planner->probes, count);
    FOR_EACH_IN_RECT(x, z, squares) {
        build_square(&quay, x, z);
    }
}

// The apron under a wharf's parcel, whose sides are its walls. Each on the water has steps.
void build_wharf(const struct town_works *works, const struct parcel *parcel, struct rect extent) {
    const struct worksite *site = &parcel->site;
    struct plan_point middle = {rect_middle(extent, AXIS_X), rect_middle(extent, AXIS_Z)};
    int64_t top = frame_to_world(site->frame, middle).y;
    lay_rect(site, walled(works, works->rules->materials.quay_wall, top), extent, -QUAY_STEP);

    for (int compass = 0; compass < 4 && site->level <= DETAIL_LEVEL; compass++) {
        int axis = compass_axis(compass);
        struct plan_point corner = plan_step(
            middle, compass, rect_size(extent, !axis) / 2 - PROP_ROOM, rect_size(extent, axis) / 2);
        if (parcel->fronts[compass] == FRONTS_WATER)
            build_steps(works, point_raised(frame_to_world(site->frame, corner), -QUAY_STEP),
                        (uint16_t)(site->frame->heading + compass_heading(compass + 3)));
    }
}
