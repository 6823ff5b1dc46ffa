// Farmland is a lattice of four-sided plots, whose corners are shaken so that no two are alike. A
// plot is farmed whole or not at all, and is cut into a few fields.
#pragma once

#include "server/world/country/country.h"
#include "server/world/country/country_recipe.h"

enum { PLOT_SIDES = 4, MOST_FIELDS = 3 };
enum { LAST_ROWS_LEVEL = 1, LAST_FARM_LEVEL = 4, LAST_SOWN_LEVEL = 7 };

// Convex, and clockwise from above.
struct quadrangle {
    struct point corners[PLOT_SIDES];
};

// Side i runs from corner i to the next. Sides 0 and 2 lie along the lattice's rows.
struct farm_plot {
    int32_t column, row;
    struct quadrangle outline;
    struct point middle; // on the land
    const struct farming *farming;
    enum climate_zone zone;
    bool has_farm; // at its middle
};

// Its rows run along side 0.
struct farm_field {
    struct quadrangle outline;
    const struct crop *crop; // NULL round a farm
    uint64_t bits;           // random
};

enum { MOST_PLOTS_IN_ROW = 72, MOST_KEPT_PLOTS = 128 };

struct country {
    struct world world;
    const struct country_recipe *recipe;
    struct land *land;
    struct planner *planner;

    // Of the ground that was last sown. Plots are kept up to LAST_FARM_LEVEL.
    const struct ground *ground;
    uint8_t open[GROUND_SIDE][GROUND_SIDE]; // cells that can be farmed; set if there are plots
    struct farm_plot plots[MOST_KEPT_PLOTS];
    int plot_count;
};

// Visits the farmed plots that may touch an area, in an order that all areas share.
typedef void plot_visitor(struct country *country, const struct farm_plot *plot, void *context);
void visit_plots(struct country *country, struct rect area, plot_visitor *visit, void *context);

// Returns how many there are.
int plot_fields(const struct country *country, const struct farm_plot *plot,
                struct farm_field fields[MOST_FIELDS]);

// What runs along a side of a plot. Its two plots agree on all but the kind of boundary.
struct plot_side {
    struct point from, to;
    int64_t length;
    bool is_track;
    const struct boundary *boundary; // or NULL
    uint64_t bits;                   // random
};

struct plot_side plot_side(const struct country *country, const struct farm_plot *plot, int side);

// The Zs between which a band, `reach` to either side of an X, lies `reach` within a quadrangle.
// False if there are none.
bool quadrangle_span(const struct quadrangle *quadrangle, int64_t x, int64_t reach,
                     int64_t span[2]);

// Within this of a farm's middle the ground is level.
enum { FARMYARD_METRES = 26 };
