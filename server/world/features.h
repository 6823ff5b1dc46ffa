// What a map marks however small it is, read from the plan without making a chunk.
#pragma once

#include "server/world/world.h"

enum feature_kind { FEATURE_STREET, FEATURE_AVENUE, FEATURE_ROAD, FEATURE_CITY, FEATURE_KINDS };

// A straight stretch, as X and Z in metres. A city's two ends are both its centre.
struct feature {
    enum feature_kind kind;
    int32_t from[2], to[2];
};

struct feature_sink {
    void (*take)(void *context, struct feature feature);
    void *context;
};

// Each gives all that lie within a few cells of a chunk, and perhaps more.
void world_trace_streets(struct generator *generator, struct key key, struct feature_sink sink);
void world_trace_roads(struct generator *generator, struct key key, struct feature_sink sink);
void world_trace_cities(struct generator *generator, struct key key, struct feature_sink sink);
