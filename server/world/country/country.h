// The countryside: a patchwork of fields, with their hedges, tracks and farms.
#pragma once

#include "server/world/builder.h"
#include "server/world/ground.h"

// One thread's scratch memory for one world. It borrows the rest. NULL if memory ran out.
struct land;
struct planner;
struct country *country_create(const struct world *world, struct land *land,
                               struct planner *planner);
void country_destroy(struct country *country);

// Sows the ground that towns and roads have left untouched, and levels the farmyards.
void country_sow(struct country *country, struct ground *ground);

// Lists what stands on the ground that was last sown, which is that of the builder's chunk.
void country_populate(const struct country *country, struct builder *builder);
