#include "common/places.h"

#include <string.h>

const char *const place_kind_names[PLACE_KINDS] = {"city", "village", "landmark"};

static double squared_distance(const struct named_place *place, double x, double z) {
    double east = place->at[0] - x, south = place->at[2] - z;
    return east * east + south * south;
}

// By insertion, which is stable and needs no context for its comparison.
size_t places_keep_near(struct named_place *places, size_t count, double x, double z,
                        double radius) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct named_place place = places[i];
        double squared = squared_distance(&place, x, z);
        if (squared > radius * radius)
            continue;

        size_t rank = kept;
        while (rank > 0 && squared_distance(&places[rank - 1], x, z) > squared)
            rank--;
        memmove(&places[rank + 1], &places[rank], (kept++ - rank) * sizeof place);
        places[rank] = place;
    }
    return kept;
}
