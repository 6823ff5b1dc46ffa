// What a map marks however small it is, read from the plan without making a chunk.
#pragma once

#include "common/map/features.h"
#include "server/world/world.h"

// Each gives all that lie within a few cells of a chunk, and perhaps more.
void world_trace_streets(struct generator *generator, struct key key, struct feature_sink sink);
void world_trace_roads(struct generator *generator, struct key key, struct feature_sink sink);
void world_trace_cities(struct generator *generator, struct key key, struct feature_sink sink);

// Those of the three that a map needs at the chunk's level.
void world_trace_features(struct generator *generator, struct key key, struct feature_sink sink);
