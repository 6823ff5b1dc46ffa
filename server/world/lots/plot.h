// A plot is a rectangle of a parcel that faces one way, and the record of what is taken in it.
// Layouts draw the same numbers at every level and for every chunk, and only `place.h` leaves
// things out. So each thing has one place, whoever asks.
#pragma once

#include "server/world/lots/cuts.h"
#include "server/world/lots/lots_recipe.h"

enum { MAX_CLAIMS = 96, HALF_METRE = TICKS(0.5) };

// A parcel, and the parts of the recipe that apply to it.
struct estate {
    const struct parcel *parcel;
    const struct layout *layout;
    const struct planting *planting;
    const struct lot_parts *parts;
    struct rect core; // what its rows of plots leave
};

struct plot {
    const struct estate *estate;
    const struct layout *layout;
    const struct lot_props *props;
    struct rect rect;
    int front;
    int number; // along its row, from the left
    struct rng rng;

    int claim_count;
    struct plot_claim {
        struct rect rect;
        bool tall; // a tree may overhang what is not
    } claims[MAX_CLAIMS];
};

// Its numbers follow from the parcel's and its own place. Returns whether it touches the chunk.
bool plot_begin(struct plot *plot, const struct estate *estate, struct rect rect, int front);

// A full record has no room left anywhere.
void plot_claim(struct plot *plot, struct rect rect, bool tall);
bool plot_has_room(const struct plot *plot, struct rect foot, struct rect crown);

static inline bool plot_rolls(struct plot *plot, int32_t percent) {
    return rng_between(&plot->rng, 0, 99) < percent;
}

static inline bool plot_tosses(struct plot *plot) {
    return plot_rolls(plot, 50);
}

// In half metres, which cost the fewest bytes.
static inline int32_t plot_length(struct plot *plot, struct recipe_range range) {
    return rng_in_range(&plot->rng, range) / HALF_METRE * HALF_METRE;
}

// RIGHT or LEFT of the plot, as a compass.
static inline int plot_either_side(struct plot *plot) {
    return plot->front + (plot_tosses(plot) ? RIGHT : LEFT);
}

// What lies beyond a side of a rectangle: nothing, unless that is the parcel's edge.
enum parcel_front parcel_fronts(const struct parcel *parcel, struct rect rect, int side);

static inline bool is_street(enum parcel_front front) {
    return front == FRONTS_STREET || front == FRONTS_AVENUE;
}

// The side with the best street: an avenue, and then a long side. It may have none.
int parcel_main_side(const struct parcel *parcel);

// The longest side on the water.
enum { NO_QUAY = -1 };
int parcel_quay_side(const struct parcel *parcel);

// The rows of plots that line a parcel's streets, by compass, and what they leave in its middle.
// A side that has no street, or no room, has an empty row.
struct plot_rows {
    struct rect rows[SIDES], core;
};

struct row_rule {
    int32_t least_depth, most_depth;
    int32_t least_core; // the rows share a narrower one between them
    bool ends_first;    // the corners go to the rows along the short sides
};

struct plot_rows rows_of(const struct parcel *parcel, struct row_rule rule);

// Cuts the next plot off the left of a row that faces `front`. None is narrower than the range,
// unless the row is, and none is twice that unless the range allows it.
struct rect next_plot(struct rect *row, int front, struct recipe_range widths, struct rng *rng);

// A layout's plot widths and depth, which grow towards the edge of town.
struct recipe_range estate_plot_widths(const struct estate *estate);
int32_t estate_plot_depth(const struct estate *estate);

// Only in the outskirts, and more often the further out it lies.
bool plot_stays_empty(struct plot *plot);

// Calls `build` for those plots of all the rows that touch the chunk.
void for_each_plot(const struct estate *estate, const struct plot_rows *rows,
                   struct recipe_range widths, void (*build)(struct plot *plot));
