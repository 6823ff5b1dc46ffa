// What a map marks however small it is.
#pragma once

#include <stdint.h>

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
