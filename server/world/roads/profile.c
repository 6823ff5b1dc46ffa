// A centre line's heights, and so where it needs bridges, tunnels and guard rails. Every step keeps
// the rise between two points within the limit: envelopes, and means and clamps of what is within
// it.
#include <string.h>

#include "server/world/roads/roads_state.h"

// The inner lane of a bend is shorter and so steeper, and the points are not quite evenly spaced.
enum { DESIGN_PERCENT_OF_STEEPEST = 86 };

enum { EASING = 6 }; // points to each side over which a change of grade is spread
enum { EASING_LENGTH = EASING * STATION_SPACING, TAPER_LENGTH = TICKS(72) };
enum { FILL_PERCENT = 38 };                // of the earthworks, where the land is too steep
enum { DEEPEST_BALANCED_CUT = TICKS(50) }; // up to this, fills nearby make a cutting shallower
enum { LOWEST_DECK = TICKS(6), HIGHEST_DECK = TICKS(26), DECK_RISE = STATION_SPACING / 20 };

// A structure runs on until the land is this near the road.
enum { ABUTMENT_HEIGHT = TICKS(4), SHORTEST_OPEN_RUN = 6, SHORTEST_TUNNEL = 6, SHORE_POINTS = 2 };

enum { SIDE_STRIDE = 4, SIDE_DISTANCE = TICKS(16), RAIL_FALL = TICKS(3.5), RAIL_FILL = TICKS(2) };

typedef int32_t line_heights[MAX_LINE_POINTS];

static void cut_down(line_heights heights, int count, int32_t rise) {
    for (int i = 1; i < count; i++)
        heights[i] = MIN(heights[i], heights[i - 1] + rise);
    for (int i = count - 2; i >= 0; i--)
        heights[i] = MIN(heights[i], heights[i + 1] + rise);
}

static void fill_up(line_heights heights, int count, int32_t rise) {
    for (int i = 1; i < count; i++)
        heights[i] = MAX(heights[i], heights[i - 1] - rise);
    for (int i = count - 2; i >= 0; i--)
        heights[i] = MAX(heights[i], heights[i + 1] - rise);
}

static void ease(line_heights heights, int count) {
    line_heights before;
    memcpy(before, heights, count * sizeof *heights);
    int32_t sum = 0;
    for (int i = -EASING; i <= EASING; i++)
        sum += before[CLAMP(i, 0, count - 1)];
    for (int i = 0; i < count; i++) {
        heights[i] = sum / (2 * EASING + 1);
        sum += before[MIN(i + EASING + 1, count - 1)] - before[MAX(i - EASING, 0)];
    }
}

static struct land_probe probe_at(struct point at) {
    return (struct land_probe){metres_of(at.x), .z = metres_of(at.z)};
}

// As the region's city has graded it.
static void probe_graded(struct planner *planner, const struct road_network *network,
                         struct land_probe probes[], int count) {
    land_probe(planner->land, probes, count);
    const struct site *site = site_of_region(planner, network->column, network->row);
    for (struct land_probe *probe = probes; site->exists && probe < probes + count; probe++)
        if (rect_is_within(rect_around(probe->x, probe->z, 0), site->centre, site_reach(site)))
            probe->height = city_graded(planner, site, probe->x, probe->z, probe->height);
}

static void probe_line(struct planner *planner, const struct road_network *network,
                       struct road_line *line) {
    struct land_probe probes[MAX_LINE_POINTS];
    for (int i = 0; i < line->count; i++)
        probes[i] = probe_at(line->points[i].at);
    probe_graded(planner, network, probes, line->count);
    for (int i = 0; i < line->count; i++)
        line->facts[i].land = probes[i].height;
}

// Over water a deck rises towards the middle, so the wider the water, the taller the boats.
static void find_lowest(const struct road_line *line, int32_t rise, line_heights lowest) {
    for (int i = 0; i < line->count; i++)
        lowest[i] = line->facts[i].land < 0 ? HIGHEST_DECK : LOWEST_DECK;
    cut_down(lowest, line->count, MIN(DECK_RISE, rise));
    for (int i = 0; i < line->count; i++)
        lowest[i] = line->facts[i].land < 0 ? lowest[i] : LOWEST_ROAD;
    fill_up(lowest, line->count, rise / 2);
}

// Between the highest road that only cuts, and the lowest that only fills.
static void balance_earthworks(const struct road_line *line, int32_t rise, line_heights heights) {
    line_heights cut, lowest;
    int count = line->count;
    for (int i = 0; i < count; i++)
        heights[i] = MAX(line->facts[i].land, LOWEST_ROAD);

    memcpy(cut, heights, count * sizeof *cut);
    cut_down(cut, count, rise);
    for (int i = 0; i < count; i++)
        heights[i] = MIN(heights[i], cut[i] + DEEPEST_BALANCED_CUT);
    fill_up(heights, count, rise);

    find_lowest(line, rise, lowest);
    for (int i = 0; i < count; i++)
        heights[i] = MAX(between(cut[i], heights[i], FILL_PERCENT, 100), lowest[i]);
}

// What a mouth's own slope has yet to add to its height, so far from it.
static int32_t rise_to_come(const struct road_mouth *mouth, int64_t distance) {
    int64_t left = MAX(EASING_LENGTH - distance, 0);
    return (int32_t)(mouth->slope * left * left / (2 * EASING_LENGTH * SLOPE_UNIT));
}

static int32_t from_end(const struct road_line *line, int index, int end) {
    return end ? line->facts[line->count - 1].along - line->facts[index].along
               : line->facts[index].along;
}

// Level at both ends for as far as the easing reaches, so that it leaves the ends in place.
static void pin_ends(const struct road_line *line, const struct road_mouth mouths[2], int32_t rise,
                     line_heights heights) {
    int32_t ends[2], last = line->count - 1;
    for (int end = 0; end < 2; end++)
        ends[end] = (int32_t)mouths[end].waypoint.at.y + rise_to_come(&mouths[end], 0);
    rise = MAX(rise, abs(ends[1] - ends[0]) / MAX(last - 2 * EASING, 1) + 1);

    for (int end = 0; end < 2; end++)
        for (int i = 0; i <= last; i++) {
            int32_t leeway = MAX((end ? last - i : i) - EASING, 0) * rise;
            heights[i] = CLAMP(heights[i], ends[end] - leeway, ends[end] + leeway);
        }
}

static void set_heights(const struct highways *highways, const struct road_mouth mouths[2],
                        struct road_line *line) {
    int32_t rise =
        STATION_SPACING * highways->steepest_percent * DESIGN_PERCENT_OF_STEEPEST / (100 * 100);
    line_heights heights;
    balance_earthworks(line, rise, heights);
    ease(heights, line->count);
    pin_ends(line, mouths, rise, heights);
    ease(heights, line->count);

    for (int i = 0; i < line->count; i++) {
        struct waypoint *point = &line->points[i];
        point->at.y = heights[i];
        for (int end = 0; end < 2; end++) {
            const struct waypoint *mouth = &mouths[end].waypoint;
            int32_t distance = from_end(line, i, end), left = MAX(TAPER_LENGTH - distance, 0);
            point->at.y -= rise_to_come(&mouths[end], distance);
            point->bank =
                (int16_t)(point->bank + (end ? -1 : 1) * mouth->bank * left / TAPER_LENGTH);
            point->spread = (int16_t)(point->spread + mouth->spread * left / TAPER_LENGTH);
        }
    }
}

// How far the road lies under the land for a tunnel, or over it for a bridge.
static int32_t offset_for(const struct road_line *line, int index, enum carrier carrier) {
    int32_t depth = line->facts[index].land - (int32_t)line->points[index].at.y;
    if (carrier == IN_TUNNEL)
        return depth;
    for (int i = MAX(index - SHORE_POINTS, 0); i <= MIN(index + SHORE_POINTS, line->count - 1); i++)
        if (line->facts[i].land < 0)
            return INT32_MAX;
    return -depth;
}

// A structure is wherever the offset stays above `ends`, if somewhere there it passes `needed`. At
// an end that another line goes on from, both must decide alike, and so by that point alone.
static void mark_structures(struct road_line *line, const struct road_mouth mouths[2],
                            enum carrier carrier, int32_t ends, int32_t needed) {
    int last_point = line->count - 1, open_since = -SHORTEST_OPEN_RUN;
    for (int first = 0, last; first <= last_point; first = last + 1) {
        int32_t most = 0;
        for (last = first; last <= last_point && offset_for(line, last, carrier) > ends; last++)
            most = MAX(most, offset_for(line, last, carrier));
        if (last == first)
            continue;

        bool goes_back = first == 0 && mouths[0].goes_on;
        bool goes_on = last > last_point && mouths[1].goes_on;
        bool is_short = carrier == IN_TUNNEL && last - first < SHORTEST_TUNNEL;
        if (!goes_back && !goes_on && (most <= needed || is_short))
            continue;

        int from = first - open_since < SHORTEST_OPEN_RUN ? open_since : first, to = last - 1;
        from = goes_on ? MIN(from, last_point - 1) : from;
        to = goes_back ? MAX(to, 1) : to;
        if (carrier == IN_TUNNEL) { // a junction lies in the open
            from = mouths[0].goes_on ? from : MAX(from, EASING);
            to = mouths[1].goes_on ? to : MIN(to, last_point - EASING);
        }
        for (int i = from; i < to; i++)
            line->facts[i].carrier = (uint8_t)carrier;
        open_since = to;
    }
}

static void measure_insides(struct road_line *line, const struct road_mouth mouths[2]) {
    enum { FAR_INSIDE = TICKS(1000) };
    struct line_point *facts = line->facts;
    for (int first = 0, end; first < line->count - 1; first = end) {
        end = line_run_end(line, first);
        bool goes_back = first == 0 && mouths[0].goes_on;
        bool goes_on = end == line->count - 1 && mouths[1].goes_on;
        for (int i = first; i <= end && facts[first].carrier != ON_GROUND; i++)
            facts[i].inside = MIN(goes_back ? FAR_INSIDE : facts[i].along - facts[first].along,
                                  goes_on ? FAR_INSIDE : facts[end].along - facts[i].along);
    }
}

static void mark_falls(struct planner *planner, const struct road_network *network,
                       struct road_line *line) {
    struct land_probe probes[2 * MAX_LINE_POINTS / SIDE_STRIDE];
    int groups = (line->count - 1) / SIDE_STRIDE;
    if (!groups)
        return;
    for (int i = 0; i < 2 * groups; i++) {
        const struct waypoint *point = &line->points[i / 2 * SIDE_STRIDE + SIDE_STRIDE / 2];
        probes[i] = probe_at(
            point_moved(point->at, point->heading, 0, i % 2 ? SIDE_DISTANCE : -SIDE_DISTANCE));
    }
    probe_graded(planner, network, probes, 2 * groups);

    for (int i = 0; i < 2 * groups; i++) {
        int first = i / 2 * SIDE_STRIDE, middle = first + SIDE_STRIDE / 2;
        int64_t height = line->points[middle].at.y, fall = height - probes[i].height;
        bool on_bank = height - line->facts[middle].land > RAIL_FILL && fall > RAIL_FILL;
        if (!on_bank && fall <= RAIL_FALL && probes[i].height >= 0)
            continue;
        // A rail begins a little before the danger, and leaves the mouths clear.
        int last = MIN(first + SIDE_STRIDE + SIDE_STRIDE / 2, line->count - 2);
        for (int point = MAX(first - SIDE_STRIDE / 2, 1); point < last; point++)
            line->facts[point].falls |= i % 2 ? SIDE_RIGHT : SIDE_LEFT;
    }
}

void profile_line(struct planner *planner, const struct road_network *network,
                  const struct road_stretch *stretch, struct road_line *line) {
    const struct highways *highways = highways_of(planner);
    struct road_mouth mouths[2];
    for (int end = 0; end < 2; end++) {
        mouths[end] = stretch_mouth(network, stretch, end);
        int32_t half_width = network->nodes[stretch->ends[end].node].half_width;
        if (half_width)
            mouths[end].waypoint.spread =
                (int16_t)(half_width * SPREAD_UNIT / highways->half_width - SPREAD_UNIT);
    }

    probe_line(planner, network, line);
    set_heights(highways, mouths, line);
    mark_structures(line, mouths, ON_BRIDGE, ABUTMENT_HEIGHT, highways->embankment_metres);
    mark_structures(line, mouths, IN_TUNNEL, TUNNEL_COVER, highways->cutting_metres);
    measure_insides(line, mouths);
    mark_falls(planner, network, line);
}
