// How far places are from the rivers' straight reaches, once those are made to meander.
#include "server/world/land/noise.h"
#include "server/world/land/relief.h"

enum { LAST_WIDENED_LEVEL = 6 };

struct meander {
    lanes x, z; // REACH_PER_METRE
};

// Noise along one axis of the world, as a sideways shift of up to `swing` metres. The sine
// lets it use the whole swing, which noise seldom would.
INLINE lanes shear(lanes place, lanes offset, int32_t salt, int32_t metres, int32_t swing) {
    struct octave at = octave_at(place, all(0), salt, metres);
    struct octave step = octave_at(offset, all(0), 0, metres);
    at.u += step.u / REACH_PER_METRE;
    at.v += step.v / REACH_PER_METRE;
    return times(sine(noise(at) * 3 / 8), all(swing * REACH_PER_METRE));
}

// Shears, one after another. However strong, they never fold the plane over itself, which would
// cut ponds off from a river.
static inline struct meander meander_at(lanes x, lanes z, int32_t salt) {
    static const struct {
        int32_t metres, swing;
    } bends[] = {{150, 25}, {520, 175}, {1600, MEANDER_METRES - 200}};
    struct meander offset = {0};
#pragma GCC unroll 3
    for (size_t i = 0; i < COUNT_OF(bends); i++, salt *= SALT_MULTIPLIER) {
        offset.x += shear(z, offset.z, salt, bends[i].metres, bends[i].swing);
        offset.z += shear(x, offset.x, ~salt, bends[i].metres, bends[i].swing);
    }
    return offset;
}

static inline lanes nearer_bank(lanes nearest, lanes world_x, lanes world_z, int32_t salt,
                                const struct reaches *reaches, int32_t level) {
    struct meander bend = meander_at(world_x, world_z, salt);

    // A river narrower than the cells would fall apart into ponds, so it is widened or left dry.
    int32_t least_radius = REACH_PER_METRE * 7 / 8 << MIN(level, LAST_WIDENED_LEVEL);
    for (const struct reach *reach = reaches->items; reach < reaches->items + reaches->count;
         reach++) {
        lanes affected = (world_z >= reach->min_z) & (world_z <= reach->max_z) &
                         (world_x >= reach->min_x) & (world_x <= reach->max_x);
        if (!any(affected))
            continue;
        lanes x = (world_x - reach->x) * REACH_PER_METRE + bend.x;
        lanes z = (world_z - reach->z) * REACH_PER_METRE + bend.z;
        lanes along = (x * reach->direction_x + z * reach->direction_z) >> REACH_UNIT_BITS;
        lanes across = (x * reach->direction_z - z * reach->direction_x) >> REACH_UNIT_BITS;
        lanes on_reach = clamp(along, 0, reach->length);
        lanes radius = reach->radius + (on_reach * reach->widening >> REACH_UNIT_BITS);
        radius = choose(radius > least_radius / 3, greater(radius, all(least_radius)),
                        lesser(radius, all(0)));
        nearest =
            choose(affected, lesser(nearest, length(along - on_reach, across) - radius), nearest);
    }
    return nearest;
}

void VECTOR_KERNEL(measure_banks)(const struct land_params *params, const struct reaches *reaches,
                                  int32_t level, struct points *points) {
    for (int32_t i = 0, count = points->count; i < count; i += LANES) {
        lanes distance = all(VALLEY_METRES * REACH_PER_METRE);
        if (reaches->count)
            distance = nearer_bank(distance, load(points->x + i), load(points->z + i),
                                   params->salts[NOISE_MEANDERS], reaches, level);
        store(points->bank + i, distance);
    }
}
