// Cities, villages and landmarks, as the generator names them and as clients receive them.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum place_kind { PLACE_CITY, PLACE_VILLAGE, PLACE_LANDMARK, PLACE_KINDS };

enum { PLACE_NAME_BYTES = 96, MAX_PLACES_RADIUS = 50000 }; // metres

// A camera, in whole metres and degrees.
struct place_view {
    int32_t at[3];
    int32_t yaw, pitch;
};

struct named_place {
    enum place_kind kind;
    int32_t at[3]; // its middle, on the ground
    struct place_view from_air, on_foot;
    char name[PLACE_NAME_BYTES]; // UTF-8
};

extern const char *const place_kind_names[PLACE_KINDS];

// Keeps those within `radius` metres of a point, nearest first. Returns how many they are.
size_t places_keep_near(struct named_place *places, size_t count, double x, double z,
                        double radius);
