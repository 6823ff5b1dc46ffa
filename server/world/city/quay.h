// A cell of the grid that is a quay or a wharf, and what guards its edges.
#pragma once

#include "server/world/city/populate.h"

enum { SADDLE_CORNERS = 6 };

// A convex polygon, counter-clockwise: going round it, the outside lies on the right.
struct quay_outline {
    int count;
    struct plan_point corners[SADDLE_CORNERS];
};

// The drop lies on its right.
struct quay_edge {
    struct plan_point from, to;
};

// What lies beyond one side of the cell.
enum quay_border {
    BORDER_OPEN, // land or water, as nature left it
    BORDER_QUAY,
    BORDER_WHARF,
    BORDER_STREET,
};

struct quay {
    const struct town_works *works;
    const struct worksite *site;
    struct rect extent, clear; // the cell, and what its streets and bridges leave of it
    struct rect junctions[4];  // at its corners; empty where there is none
    enum quay_border borders[4];
    struct street_bridge bridges[4]; // without length where none runs along that side
};

struct quay quay_of(const struct town_works *works, const struct worksite *site,
                    const struct quarter *quarter, int32_t column, int32_t row);

struct quay_outline rect_outline(struct rect rect);
struct quay_edge rect_edge(struct rect rect, int compass);

// Cuts an edge down to its part within an outline. False if there is none.
bool clip_edge(const struct quay_outline *outline, struct quay_edge *edge);

bool crosses_junction(const struct quay *quay, struct quay_edge edge);

static inline struct point on_quay(const struct quay *quay, struct plan_point place) {
    return point_raised(frame_to_world(quay->site->frame, place), -QUAY_STEP);
}

// For a pad whose sides reach from `top` to well under water.
struct pad_style walled_style(const struct town_works *works, int32_t material, int64_t top);

// Along as much of an edge as no street or low bridge covers.
void rail_quay_edge(const struct quay *quay, struct quay_edge edge);

// The same, with a gap for a flight of steps into the water, if there is room for one.
void rail_with_steps(const struct quay *quay, struct quay_edge edge, bool has_rail);

// Where some water comes up to the streets and wharves around the cell.
void rail_borders(const struct quay *quay, const struct quay_outline *water);
