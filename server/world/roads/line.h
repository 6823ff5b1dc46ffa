// A stretch's centre line: a smooth curve in plan and in profile, with what carries it.
#pragma once

#include "server/world/roads/network.h"

enum { STATION_SPACING = TICKS(8), MAX_LINE_POINTS = 1024 };
enum { LEAST_RADIUS = TICKS(25) };
enum { STRAY_METRES = 256 }; // how far it may lie from the straight lines between its guides

enum carrier { ON_GROUND, ON_BRIDGE, IN_TUNNEL };
enum road_side { SIDE_LEFT = 1, SIDE_RIGHT = 2 };

// What is known at a point of the line, besides its place.
struct line_point {
    int32_t along;   // from the start, on the level
    int32_t land;    // the height of the land, before the road was built
    int32_t inside;  // how far into its bridge or tunnel
    uint8_t carrier; // of the segment that starts here
    uint8_t falls;   // the sides of that on which the land falls away
};

// It runs from the mouth of the stretch's first node to that of its second. Traffic keeps right.
struct road_line {
    int count;
    struct waypoint points[MAX_LINE_POINTS];
    struct line_point facts[MAX_LINE_POINTS];
};

// A memo, which lasts until the planner has been asked for LINE_MEMOS others.
enum { LINE_MEMOS = 32 };
const struct road_line *line_of_stretch(struct planner *planner, const struct road_network *network,
                                        const struct road_stretch *stretch);

// Whether its centre line may enter an area, which is far quicker to find than that line.
bool stretch_may_enter(const struct road_network *network, const struct road_stretch *stretch,
                       struct rect area);

// The two steps that make one. The first sets the places, the headings and `along`.
void align_line(struct planner *planner, const struct road_network *network,
                const struct road_stretch *stretch, struct road_line *line);
void profile_line(struct planner *planner, const struct road_network *network,
                  const struct road_stretch *stretch, struct road_line *line);

// Points at even steps along the spline. Each mouth faces along it, from the control point at its
// end.
void sweep_spline(const struct point controls[], int count, const struct waypoint mouths[2],
                  struct road_line *line);

// The radius of the bend at a point, below 0 to the left. INT32_MAX where it is straight.
int32_t line_radius(const struct road_line *line, int index);

// The point at which the carrier of the segment from `first` gives way to another.
static inline int line_run_end(const struct road_line *line, int first) {
    int end = first + 1;
    while (end < line->count - 1 && line->facts[end].carrier == line->facts[first].carrier)
        end++;
    return end;
}
