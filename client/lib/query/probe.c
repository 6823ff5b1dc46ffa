#include "client/lib/query/probe.h"

#include "common/basics.h"

// Metres by which a polygon grows, so that no ray slips between two that floats keep apart.
static const double SEAM = 1.0 / 4096;
// The sine of the angle below which motion runs along a face, not into it.
static const double GRAZE = 1e-9;

struct vector {
    double x, y, z;
};

static struct vector vector_of(const double values[3]) {
    return (struct vector){values[0], values[1], values[2]};
}

static struct vector minus(struct vector a, struct vector b) {
    return (struct vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static struct vector scaled(struct vector a, double by) {
    return (struct vector){a.x * by, a.y * by, a.z * by};
}

static double dot(struct vector a, struct vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct vector cross(struct vector a, struct vector b) {
    return (struct vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A polygon as seen from where the probe starts.
struct outline {
    int count;
    struct vector corners[MAX_SIDES + 1]; // and the first one again
    struct vector normal;
};

// False if the probe cannot be moving into its front.
static bool take_outline(const struct probe *probe, const struct polygon *polygon,
                         struct outline *outline) {
    struct vector *corners = outline->corners, area = {0};
    outline->count = polygon->corner_count;
    for (int i = 0; i < outline->count; i++) {
        const float *at = polygon->corners[i].position;
        corners[i] = minus((struct vector){at[0], at[1], at[2]}, vector_of(probe->from));
        if (i >= 2)
            area = minus(area,
                         cross(minus(corners[i], corners[0]), minus(corners[i - 1], corners[0])));
    }
    struct vector motion = vector_of(probe->motion);
    double approach = -dot(area, motion), size = dot(area, area);
    if (outline->count < 3 || approach <= 0 ||
        approach * approach <= GRAZE * GRAZE * size * dot(motion, motion))
        return false;
    corners[outline->count] = corners[0];
    outline->normal = scaled(area, 1 / sqrt(size));
    return true;
}

static bool note_contact(struct probe *probe, double time, struct vector normal) {
    probe->until = time;
    // Adding zero turns -0 into 0.
    probe->normal[0] = normal.x + 0;
    probe->normal[1] = normal.y + 0;
    probe->normal[2] = normal.z + 0;
    return true;
}

bool probe_ray_meets(struct probe *probe, const struct polygon *polygon) {
    struct outline outline;
    if (!take_outline(probe, polygon, &outline))
        return false;
    struct vector motion = vector_of(probe->motion);
    double time = dot(outline.corners[0], outline.normal) / dot(motion, outline.normal);
    if (time < 0 || time >= probe->until)
        return false;
    struct vector at = scaled(motion, time);
    for (int i = 0; i < outline.count; i++) {
        struct vector edge = minus(outline.corners[i + 1], outline.corners[i]);
        double inside = dot(cross(edge, minus(at, outline.corners[i])), outline.normal);
        if (inside < 0 && inside * inside > SEAM * SEAM * dot(edge, edge))
            return false;
    }
    return note_contact(probe, time, outline.normal);
}

// Two convex shapes overlap just while their shadows do on every axis that could part them: the
// normals of both, and the cross products of their edges. This is that time, so far.
struct overlap {
    double begins, ends;
    struct vector normal; // the axis along which it begins
};

// False once no time is left.
static bool narrow(struct overlap *overlap, const struct probe *probe,
                   const struct outline *outline, struct vector axis) {
    double size = dot(axis, axis);
    if (size < 1e-12)
        return true;
    double speed = dot(axis, vector_of(probe->motion));
    if (speed < 0) {
        axis = scaled(axis, -1);
        speed = -speed;
    }
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < outline->count; i++) {
        double shadow = dot(axis, outline->corners[i]);
        low = MIN(low, shadow);
        high = MAX(high, shadow);
    }
    struct vector sizes = {fabs(axis.x), fabs(axis.y), fabs(axis.z)};
    double radius = dot(sizes, vector_of(probe->half_size));
    low -= radius;
    high += radius;
    if (speed == 0)
        return low <= 0 && high >= 0;
    if (low / speed > overlap->begins) {
        overlap->begins = low / speed;
        overlap->normal = scaled(axis, -1 / sqrt(size));
    }
    overlap->ends = MIN(overlap->ends, high / speed);
    return overlap->begins <= overlap->ends && overlap->ends > 0 && overlap->begins < probe->until;
}

bool probe_box_meets(struct probe *probe, const struct polygon *polygon) {
    static const struct vector box_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    struct outline outline;
    struct overlap overlap = {.begins = -INFINITY, .ends = INFINITY};
    if (!take_outline(probe, polygon, &outline) ||
        !narrow(&overlap, probe, &outline, outline.normal))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (!narrow(&overlap, probe, &outline, box_axes[axis]))
            return false;
    for (int i = 0; i < outline.count; i++) {
        struct vector edge = minus(outline.corners[i + 1], outline.corners[i]);
        for (int axis = 0; axis < 3; axis++)
            if (!narrow(&overlap, probe, &outline, cross(edge, box_axes[axis])))
                return false;
    }
    if (overlap.begins >= 0)
        return note_contact(probe, overlap.begins, overlap.normal);
    bool centre_is_in_front = dot(outline.corners[0], outline.normal) <= 0;
    return centre_is_in_front && probe->until > 0 && note_contact(probe, 0, outline.normal);
}
