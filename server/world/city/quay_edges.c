// Wherever a quay drops there is a rail, and here and there a flight of steps into the water.
#include "server/world/city/quay.h"

enum { WALL_FOOT = TICKS(-6), LOWEST_STEP = TICKS(-1.25), LOWEST_HANDRAIL = TICKS(0.5) };
enum { RISER = TICKS(0.25), TREAD = TICKS(0.3), LEAST_TREAD = TICKS(0.1) };
enum { RAIL_HEIGHT = TICKS(1.15), RAIL_SETBACK = TICKS(0.2), BAR = TICKS(0.03) };
enum { POST_PITCH = TICKS(1.5), WHOLE_EDGE = 1 << 16 };

struct quay quay_of(const struct town_works *works, const struct worksite *site,
                    const struct quarter *quarter, int32_t column, int32_t row) {
    struct rect extent = quarter_extent(quarter, one_cell(column, row));
    struct quay quay = {works, site, extent, .clear = extent};
    const int32_t cell[2] = {quarter->column * quarter->size[AXIS_X] + column,
                             quarter->row * quarter->size[AXIS_Z] + row};
    for (int compass = 0; compass < 4; compass++) {
        int axis = compass_axis(compass), sign = compass_sign(compass);
        struct plan_point next = plan_step((struct plan_point){cell[0], cell[1]}, compass, 0, 1);
        enum cell_use use = cell_use_at(works->planner, works->town, next.x, next.z);
        struct stretch beside =
            stretch_beside(works->planner, works->town, quarter, column, row, compass);
        quay.borders[compass] = beside.type && !beside.is_bridge ? BORDER_STREET
                                : use == USE_WHARF               ? BORDER_WHARF
                                : use == USE_QUAY                ? BORDER_QUAY
                                                                 : BORDER_OPEN;
        if (beside.type)
            (sign > 0 ? quay.clear.max : quay.clear.min)[axis] -=
                sign * street_half_width(beside.type);
        if (beside.is_bridge)
            quay.bridges[compass] =
                bridge_at(works->planner, works->town, !axis, cell[!axis], cell[axis] + (sign > 0));
    }

    for (int corner = 0; corner < 4; corner++) {
        struct junction junction =
            junction_at(works->planner, works->town, cell[0] + corner % 2, cell[1] + corner / 2);
        int32_t x = corner % 2 ? extent.max[0] : extent.min[0], east = junction.reach[AXIS_X];
        int32_t z = corner / 2 ? extent.max[1] : extent.min[1], south = junction.reach[AXIS_Z];
        quay.junctions[corner] = (struct rect){{x - east, z - south}, {x + east, z + south}};
    }
    return quay;
}

struct quay_outline rect_outline(struct rect rect) {
    return (struct quay_outline){4,
                                 {{rect.min[0], rect.min[1]},
                                  {rect.min[0], rect.max[1]},
                                  {rect.max[0], rect.max[1]},
                                  {rect.max[0], rect.min[1]}}};
}

struct quay_edge rect_edge(struct rect rect, int compass) {
    struct quay_outline outline = rect_outline(rect);
    return (struct quay_edge){outline.corners[WEST - compass],
                              outline.corners[(WEST - compass + 1) % 4]};
}

// How far a place lies to the left of a line, times the line's length.
static int64_t left_of(struct plan_point from, struct plan_point to, struct plan_point place) {
    return (int64_t)(to.z - from.z) * (place.x - from.x) -
           (int64_t)(to.x - from.x) * (place.z - from.z);
}

static struct plan_point along_edge(struct quay_edge edge, int64_t part, int64_t whole) {
    return (struct plan_point){edge.from.x + (int32_t)((edge.to.x - edge.from.x) * part / whole),
                               edge.from.z + (int32_t)((edge.to.z - edge.from.z) * part / whole)};
}

bool clip_edge(const struct quay_outline *outline, struct quay_edge *edge) {
    int64_t first = 0, last = WHOLE_EDGE;
    for (int i = 0; i < outline->count; i++) {
        struct plan_point a = outline->corners[i], b = outline->corners[(i + 1) % outline->count];
        int64_t start = left_of(a, b, edge->from), end = left_of(a, b, edge->to);
        if (start < 0 && end < 0)
            return false;
        if (start < 0)
            first = MAX(first, start * WHOLE_EDGE / (start - end));
        if (end < 0)
            last = MIN(last, start * WHOLE_EDGE / (start - end));
    }
    *edge = (struct quay_edge){along_edge(*edge, first, WHOLE_EDGE),
                               along_edge(*edge, last, WHOLE_EDGE)};
    return first < last;
}

static bool clip_to_junction(struct rect junction, struct quay_edge *edge) {
    struct quay_outline inside = rect_outline(rect_grown(junction, -1));
    return !rect_is_empty(junction) && clip_edge(&inside, edge);
}

bool crosses_junction(const struct quay *quay, struct quay_edge edge) {
    for (int corner = 0; corner < 4; corner++)
        if (clip_to_junction(quay->junctions[corner], &(struct quay_edge){edge.from, edge.to}))
            return true;
    return false;
}

struct pad_style walled_style(const struct town_works *works, int32_t material, int64_t top) {
    // Whole metres, so that neighbours share a style.
    int64_t depth = CLAMP(metres_of(top - WALL_FOOT) * (int64_t)TICKS_PER_METRE, 0, INT16_MAX);
    return (struct pad_style){(uint16_t)material, (uint16_t)works->rules->materials.quay_wall,
                              .depth = (uint16_t)depth};
}

static void build_rail(const struct quay *quay, struct point from, struct point to) {
    if (quay->site->level > DETAIL_LEVEL || point_distance(from, to) <= POST_PITCH / 4)
        return;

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
    build_beam(quay->site->builder, &rail, from, to);
}

static int32_t along_deck(const struct street_bridge *bridge, struct point at) {
    struct plan_point place = frame_to_plan(&bridge->frame, at);
    return (bridge->compass == EAST ? place.x : place.z) - bridge->start;
}

static bool lies_beyond_deck(const struct street_bridge *bridge, int32_t along) {
    return along < 0 || along > bridge->length;
}

static bool lies_under_hump(const struct street_bridge *bridge, int32_t along) {
    return !lies_beyond_deck(bridge, along) && bridge_hump(bridge, along) > RAIL_HEIGHT;
}

// Rails the runs of a line that pass a test of how far along a bridge they lie.
static void rail_by_bridge(const struct quay *quay, struct point from, struct point to,
                           const struct street_bridge *bridge,
                           bool (*needs_rail)(const struct street_bridge *, int32_t along)) {
    int32_t first = along_deck(bridge, from), last = along_deck(bridge, to);
    int32_t pieces = abs(last - first) / RAIL_SETBACK + 1, start = 0;
    for (int32_t i = 0; i <= pieces; i++) {
        if (i < pieces && needs_rail(bridge, between(first, last, 2 * i + 1, 2 * pieces)))
            continue;
        if (i > start)
            build_rail(quay, point_between(from, to, start, pieces),
                       point_between(from, to, i, pieces));
        start = i + 1;
    }
}

static void rail_under_bridges(const struct quay *quay, struct quay_edge edge) {
    for (int compass = 0; compass < 4; compass++) {
        const struct street_bridge *bridge = &quay->bridges[compass];
        int axis = compass_axis(compass);
        struct rect deck = quay->extent;
        if (compass_sign(compass) > 0)
            deck.min[axis] = quay->clear.max[axis];
        else
            deck.max[axis] = quay->clear.min[axis];

        struct quay_outline outline = rect_outline(deck);
        struct quay_edge part = edge;
        if (bridge->length > 0 && clip_edge(&outline, &part))
            rail_by_bridge(quay, on_quay(quay, part.from), on_quay(quay, part.to), bridge,
                           lies_under_hump);
    }
}

// Leaves out what the junctions cover, from that of one corner on.
static void rail_around_junctions(const struct quay *quay, struct quay_edge edge, int corner) {
    struct quay_edge covered = edge;
    if (corner == 4) {
        build_rail(quay, on_quay(quay, edge.from), on_quay(quay, edge.to));
    } else if (clip_to_junction(quay->junctions[corner], &covered)) {
        rail_around_junctions(quay, (struct quay_edge){edge.from, covered.from}, corner + 1);
        rail_around_junctions(quay, (struct quay_edge){covered.to, edge.to}, corner + 1);
    } else {
        rail_around_junctions(quay, edge, corner + 1);
    }
}

void rail_quay_edge(const struct quay *quay, struct quay_edge edge) {
    struct quay_outline clear = rect_outline(quay->clear);
    rail_under_bridges(quay, edge);
    if (clip_edge(&clear, &edge))
        rail_around_junctions(quay, edge, 0);
}

// A landing, and a flight down along the wall until it is well under water. Its handrail stops
// short, so that a swimmer gets in.
static void build_steps(const struct quay *quay, struct point top, uint16_t heading,
                        int64_t tread) {
    const struct town_works *works = quay->works;
    struct pad_style style = walled_style(works, works->rules->materials.quay_wall, top.y);
    int64_t ahead = 0;
    for (int64_t y = top.y, length = LANDING_LENGTH; y >= LOWEST_STEP; y -= RISER, length = tread) {
        struct point foot = point_moved(top, heading, ahead + length / 2, STEPS_WIDTH / 2);
        foot.y = y - style.depth;
        build_box(works->builder, style, foot, heading, STEPS_WIDTH, (int32_t)length);
        ahead += length;
    }

    struct point corner = point_moved(top, heading, 0, STEPS_WIDTH);
    struct point brink = point_moved(corner, heading, LANDING_LENGTH, 0);
    struct point end = point_moved(brink, heading, (top.y - LOWEST_HANDRAIL) * tread / RISER, 0);
    end.y = LOWEST_HANDRAIL;
    build_rail(quay, top, corner);
    build_rail(quay, corner, brink);
    build_rail(quay, brink, end);
}

void rail_with_steps(const struct quay *quay, struct quay_edge edge, bool has_rail) {
    struct quay_outline clear = rect_outline(quay->clear);
    rail_under_bridges(quay, edge);
    if (quay->site->level > DETAIL_LEVEL || !clip_edge(&clear, &edge))
        return;

    for (int corner = 0; corner < 4; corner++) {
        struct quay_edge covered = edge;
        if (!clip_to_junction(quay->junctions[corner], &covered))
            continue;
        if (rect_holds(rect_grown(quay->junctions[corner], 1), edge.from.x, edge.from.z))
            edge.from = covered.to;
        else
            edge.to = covered.from;
    }

    // Along a short wall the flight is steeper.
    struct point from = on_quay(quay, edge.from), to = on_quay(quay, edge.to);
    int64_t length = point_distance(from, to), steps = MAX((from.y - LOWEST_STEP) / RISER, 1);
    int64_t tread = MIN((length - LANDING_LENGTH) / steps, TREAD);
    if (tread >= LEAST_TREAD) {
        build_steps(quay, from, heading_towards(from, to), tread);
        from = point_between(from, to, LANDING_LENGTH, length);
    }
    if (has_rail)
        build_rail(quay, from, to);
}

static void rail_junctions(const struct quay *quay, const struct quay_outline *water) {
    struct quay_outline clear = rect_outline(rect_grown(quay->clear, -RAIL_SETBACK));
    for (int corner = 0; corner < 4; corner++)
        for (int compass = 0; compass < 4 && !rect_is_empty(quay->junctions[corner]); compass++) {
            struct quay_edge edge = rect_edge(quay->junctions[corner], compass);
            if (clip_edge(&clear, &edge) && clip_edge(water, &edge))
                build_rail(quay, frame_to_world(quay->site->frame, edge.from),
                           frame_to_world(quay->site->frame, edge.to));
        }
}

// A bridge has parapets, but the junctions at its ends have none.
void rail_borders(const struct quay *quay, const struct quay_outline *water) {
    rail_junctions(quay, water);
    for (int compass = 0; compass < 4; compass++) {
        const struct street_bridge *bridge = &quay->bridges[compass];
        struct quay_edge edge = rect_edge(quay->clear, compass);
        if (!clip_edge(water, &edge))
            continue;

        struct point from = on_quay(quay, edge.to), to = on_quay(quay, edge.from);
        if (bridge->length > 0)
            rail_by_bridge(quay, point_raised(from, QUAY_STEP), point_raised(to, QUAY_STEP), bridge,
                           lies_beyond_deck);
        else if (quay->borders[compass] == BORDER_STREET)
            build_rail(quay, point_raised(from, QUAY_STEP), point_raised(to, QUAY_STEP));
        else if (quay->borders[compass] == BORDER_WHARF)
            rail_around_junctions(quay, (struct quay_edge){edge.to, edge.from}, 0);
    }
}
