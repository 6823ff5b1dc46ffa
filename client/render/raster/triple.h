// A point, a direction or a colour in each lane.
#pragma once

#include <cglm/types.h>

#include "client/render/raster/reals.h"

struct triple {
    reals x, y, z;
};

INLINE struct triple everywhere(const vec3 point) {
    return (struct triple){every(point[0]), every(point[1]), every(point[2])};
}

INLINE struct triple plus(struct triple a, struct triple b) {
    return (struct triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE struct triple minus(struct triple a, struct triple b) {
    return (struct triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE struct triple scaled(struct triple a, reals factor) {
    return (struct triple){a.x * factor, a.y * factor, a.z * factor};
}

INLINE struct triple times(struct triple a, struct triple b) {
    return (struct triple){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE struct triple mixed(struct triple from, struct triple to, reals share) {
    return plus(from, scaled(minus(to, from), share));
}

INLINE struct triple picked(lanes mask, struct triple yes, struct triple no) {
    return (struct triple){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y),
                           pick(mask, yes.z, no.z)};
}

INLINE reals dot(struct triple a, struct triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE struct triple normalised(struct triple a) {
    return scaled(a, 1 / root(dot(a, a)));
}

INLINE struct triple cross(struct triple a, struct triple b) {
    return (struct triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE struct triple transformed(const vec3 columns[3], struct triple a) {
    return plus(plus(scaled(everywhere(columns[0]), a.x), scaled(everywhere(columns[1]), a.y)),
                scaled(everywhere(columns[2]), a.z));
}
