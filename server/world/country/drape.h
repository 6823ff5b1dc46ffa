// Laying straight things over the smooth ground that a chunk's voxels are rounded from. They stop
// wherever it cannot be farmed: at a road, a town, a bank or a crag.
#pragma once

#include "server/world/country/plots.h"

struct worked_land {
    const struct country *country;
    struct builder *builder;
};

void drape_ribbon(struct worked_land land, const struct cross_section *section, struct point from,
                  struct point to);

// Stands a prop on the voxels, or on a ribbon's line if `draped`.
void drape_prop(struct worked_land land, struct prop_plan plan, bool draped);

void build_farm(struct worked_land land, const struct farm_plot *plot,
                const struct farm_field *paddock);
