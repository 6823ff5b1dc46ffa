// How far places are from the rivers' straight reaches, once those are made to meander.
#pragma once

#include "common/basics.h"
#include "server/world/land/erosion.h"
#include "server/world/land/site.h"

struct offset {
    lanes x, z; // REACH_PER_METRE
};

// Noise along one axis of the world, as a sideways shift of up to `swing` metres. The sine
// lets it use the whole swing, which noise seldom would.
INLINE lanes sway(lanes place, lanes offset, int32_t salt, int32_t metres, int32_t swing) {
    struct octave at = octave_at(place, all(0), salt, metres);
    struct octave step = octave_at(offset, all(0), 0, metres);
    at.u += step.u / REACH_PER_METRE;
    at.v += step.v / REACH_PER_METRE;
    return times(sine(noise(at) * 3 / 8), all(swing * REACH_PER_METRE));
}

// Shears, one after another. However strong, they never fold the plane over itself, which would
// cut ponds off from a river.
static inline struct offset meander_at(const struct site *site) {
    static const struct {
        int32_t metres, swing;
    } bends[] = {{150, 25}, {520, 175}, {1600, MEANDER_METRES - 200}};
    struct offset offset = {0};
    int32_t salt = site->geology->salts[NOISE_MEANDERS];
#pragma GCC unroll 3
    for (size_t i = 0; i < COUNT_OF(bends); i++, salt *= 69069) {
        offset.x += sway(site->z, offset.z, salt, bends[i].metres, bends[i].swing);
        offset.z += sway(site->x, offset.x, ~salt, bends[i].metres, bends[i].swing);
    }
    return offset;
}

// From the nearest river's or lake's edge, in REACH_PER_METRE, and below 0 in the water.
static inline lanes bank_distance(const struct site *site, const struct reaches *reaches) {
    lanes nearest = all(VALLEY_METRES * REACH_PER_METRE);
    if (!reaches->count)
        return nearest;
    struct offset bend = meander_at(site);

    // A river narrower than the cells would fall apart into ponds, so it is widened or left dry.
    int32_t least_radius = REACH_PER_METRE * 7 / 8 << MIN(site->level, 6);
    for (const struct reach *reach = reaches->items; reach < reaches->items + reaches->count;
         reach++) {
        lanes affected = (site->z >= reach->min_z) & (site->z <= reach->max_z) &
                         (site->x >= reach->min_x) & (site->x <= reach->max_x);
        if (!any(affected))
            continue;
        lanes x = (site->x - reach->x) * REACH_PER_METRE + bend.x;
        lanes z = (site->z - reach->z) * REACH_PER_METRE + bend.z;
        lanes along = (x * reach->direction_x + z * reach->direction_z) >> REACH_UNIT_BITS;
        lanes across = (x * reach->direction_z - z * reach->direction_x) >> REACH_UNIT_BITS;
        lanes abreast = clamp(along, 0, reach->length);
        lanes radius = reach->radius + (abreast * reach->widening >> REACH_UNIT_BITS);
        radius = choose(radius > least_radius / 3, greater(radius, all(least_radius)),
                        lesser(radius, all(0)));
        nearest =
            choose(affected, lesser(nearest, length(along - abreast, across) - radius), nearest);
    }
    return nearest;
}

INLINE lanes from_bank(lanes distance, int32_t from_metres, int32_t to_metres) {
    return ramp(distance, from_metres * REACH_PER_METRE, to_metres * REACH_PER_METRE);
}
