#include "client/lib/query/probe.h"

#include "client/lib/space.h"

// Metres by which a polygon grows, so that no ray slips between two that floats keep apart.
static const double SEAM = 1.0 / 4096;
// The sine of the angle below which motion runs along a face, not into it.
static const double GRAZE = 1e-9;
static const double DEGENERATE = 1e-12; // an axis's length, squared

// A polygon as seen from where the probe starts.
struct relative_polygon {
    int count;
    vector corners[MAX_SIDES + 1]; // and the first one again
    vector normal;
};

// False if the probe cannot be moving into its front.
static bool make_relative(const struct probe *probe, const struct polygon *polygon,
                          struct relative_polygon *face) {
    vector *corners = face->corners, area = {0};
    face->count = polygon->corner_count;
    for (int i = 0; i < face->count; i++) {
        const float *at = polygon->corners[i].position;
        corners[i] = vector_subtract(VECTOR(at[0], at[1], at[2]), vector_of(probe->from));
        if (i >= 2)
            area = vector_subtract(area, vector_cross(vector_subtract(corners[i], corners[0]),
                                                      vector_subtract(corners[i - 1], corners[0])));
    }

    vector motion = vector_of(probe->motion);
    double approach = -vector_dot(area, motion), size = vector_dot(area, area);
    if (face->count < 3 || approach <= 0 ||
        approach * approach <= GRAZE * GRAZE * size * vector_dot(motion, motion))
        return false;
    corners[face->count] = corners[0];
    face->normal = vector_scale(area, 1 / sqrt(size));
    return true;
}

static bool note_contact(struct probe *probe, double time, vector normal) {
    probe->until = time;
    // Adding zero turns -0 into 0.
    probe->normal[0] = normal.x + 0;
    probe->normal[1] = normal.y + 0;
    probe->normal[2] = normal.z + 0;
    return true;
}

bool probe_ray_meets(struct probe *probe, const struct polygon *polygon) {
    struct relative_polygon face;
    if (!make_relative(probe, polygon, &face))
        return false;
    vector motion = vector_of(probe->motion);
    double time = vector_dot(face.corners[0], face.normal) / vector_dot(motion, face.normal);
    if (time < 0 || time >= probe->until)
        return false;

    vector at = vector_scale(motion, time);
    for (int i = 0; i < face.count; i++) {
        vector edge = vector_subtract(face.corners[i + 1], face.corners[i]);
        double inside =
            vector_dot(vector_cross(edge, vector_subtract(at, face.corners[i])), face.normal);
        if (inside < 0 && inside * inside > SEAM * SEAM * vector_dot(edge, edge))
            return false;
    }
    return note_contact(probe, time, face.normal);
}

// The separating axis test. Two convex shapes overlap just while their projections do on the
// normals of both, and on the cross products of their edges. This is that time, so far.
struct contact_interval {
    double begins, ends;
    vector normal; // the axis along which it begins
};

// False once no time is left.
static bool test_axis(struct contact_interval *overlap, const struct probe *probe,
                      const struct relative_polygon *face, vector axis) {
    double size = vector_dot(axis, axis);
    if (size < DEGENERATE)
        return true;
    double speed = vector_dot(axis, vector_of(probe->motion));
    if (speed < 0) {
        axis = vector_scale(axis, -1);
        speed = -speed;
    }

    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < face->count; i++) {
        double projection = vector_dot(axis, face->corners[i]);
        low = MIN(low, projection);
        high = MAX(high, projection);
    }
    vector sizes = VECTOR(fabs(axis.x), fabs(axis.y), fabs(axis.z));
    double radius = vector_dot(sizes, vector_of(probe->half_size));
    low -= radius;
    high += radius;

    if (speed == 0)
        return low <= 0 && high >= 0;
    if (low / speed > overlap->begins) {
        overlap->begins = low / speed;
        overlap->normal = vector_scale(axis, -1 / sqrt(size));
    }
    overlap->ends = MIN(overlap->ends, high / speed);
    return overlap->begins <= overlap->ends && overlap->ends > 0 && overlap->begins < probe->until;
}

bool probe_box_meets(struct probe *probe, const struct polygon *polygon) {
    static const vector box_axes[3] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    struct relative_polygon face;
    struct contact_interval overlap = {.begins = -INFINITY, .ends = INFINITY};
    if (!make_relative(probe, polygon, &face) || !test_axis(&overlap, probe, &face, face.normal))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (!test_axis(&overlap, probe, &face, box_axes[axis]))
            return false;
    for (int i = 0; i < face.count; i++) {
        vector edge = vector_subtract(face.corners[i + 1], face.corners[i]);
        for (int axis = 0; axis < 3; axis++)
            if (!test_axis(&overlap, probe, &face, vector_cross(edge, box_axes[axis])))
                return false;
    }

    if (overlap.begins >= 0)
        return note_contact(probe, overlap.begins, overlap.normal);
    bool centre_is_in_front = vector_dot(face.corners[0], face.normal) <= 0;
    return centre_is_in_front && probe->until > 0 && note_contact(probe, 0, face.normal);
}
