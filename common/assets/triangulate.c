#include "common/assets/triangulate.h"

#include <math.h>
#include <string.h>

// Twice the area of a triangle of corners as seen along an axis; positive if counter-clockwise.
static double signed_area(const struct face *face, int axis, int a, int b, int c) {
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const float *p = face->corners[a].position, *q = face->corners[b].position,
                *r = face->corners[c].position;
    return ((double)q[u] - p[u]) * ((double)r[v] - p[v]) -
           ((double)q[v] - p[v]) * ((double)r[u] - p[u]);
}

bool face_normal(const struct face *face, float normal[3]) {
    double area[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 2; i < face->corner_count; i++)
            area[axis] += signed_area(face, axis, 0, i - 1, i);
    }
    double length = sqrt(area[0] * area[0] + area[1] * area[1] + area[2] * area[2]);
    for (int axis = 0; axis < 3 && length > 0; axis++)
        normal[axis] = (float)(area[axis] / length);
    return length > 0;
}

// What is left of a face, seen along the axis that it faces most.
struct ear_clipper {
    const struct face *face;
    int axis;
    double sign;
    int count;
    uint8_t corners[MAX_FACE_CORNERS];
};

static double orientation(const struct ear_clipper *clipper, int a, int b, int c) {
    return clipper->sign * signed_area(clipper->face, clipper->axis, a, b, c);
}

// An ear is a convex corner whose triangle holds no other corner. One that coincides with the
// triangle's own, as where a hole is bridged to the rim, lies on two edges and does not count.
static bool is_ear(const struct ear_clipper *clipper, const uint8_t ear[3]) {
    if (orientation(clipper, ear[0], ear[1], ear[2]) <= 0)
        return false;
    for (int i = 0; i < clipper->count; i++) {
        int inside = 0, on_edge = 0;
        for (int edge = 0; edge < 3; edge++) {
            double side = orientation(clipper, ear[edge], ear[(edge + 1) % 3], clipper->corners[i]);
            inside += side > 0;
            on_edge += side == 0;
        }
        if (inside + on_edge == 3 && on_edge < 2)
            return false;
    }
    return true;
}

void face_triangulate(const struct face *face, const float normal[3], uint8_t triangles[][3]) {
    struct ear_clipper clipper = {.face = face, .count = face->corner_count};
    for (int axis = 1; axis < 3; axis++) {
        if (fabsf(normal[axis]) > fabsf(normal[clipper.axis]))
            clipper.axis = axis;
    }
    clipper.sign = normal[clipper.axis] < 0 ? -1 : 1;
    for (int i = 0; i < clipper.count; i++)
        clipper.corners[i] = (uint8_t)i;

    // A face that crosses itself may have no ear. After a whole round without one, any corner does.
    for (int at = 1, misses = 0; clipper.count >= 3; at %= clipper.count) {
        uint8_t *ear = *triangles;
        for (int i = 0; i < 3; i++)
            ear[i] = clipper.corners[(at + clipper.count - 1 + i) % clipper.count];
        if (misses < clipper.count && !is_ear(&clipper, ear)) {
            misses++;
            at++;
            continue;
        }
        if (misses < clipper.count)
            misses = 0;
        clipper.count--;
        memmove(&clipper.corners[at], &clipper.corners[at + 1], clipper.count - at);
        triangles++;
    }
}
