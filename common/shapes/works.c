// What ribbons and pads share.
#include "common/shapes/works.h"

static const float MOST_TWIST = 0.002f; // metres by which a quad's last corner may leave its plane
static const float LEAST_AREA = 1e-6f;
static const float LEAST_RISE = 0.01f; // of the normal of what is not a wall

// Returns twice the area.
static float find_normal(const struct corner *a, const struct corner *b, const struct corner *c,
                         vec3 normal) {
    vec3 first, second;
    glm_vec3_sub((float *)b->position, (float *)a->position, first);
    glm_vec3_sub((float *)c->position, (float *)a->position, second);
    glm_vec3_cross(first, second, normal);
    float area = glm_vec3_norm(normal);
    glm_vec3_scale(normal, area > LEAST_AREA ? 1 / area : 0, normal);
    return area;
}

// Whether the next triangle of a fan makes a flat, convex quad of the polygon's.
static bool extends(const struct polygon *triangle, const struct corner *next) {
    const struct corner *corners = triangle->corners;
    vec3 way, turn;
    glm_vec3_sub((float *)next->position, (float *)corners[0].position, way);
    if (fabsf(glm_vec3_dot(way, (float *)triangle->normal)) > MOST_TWIST)
        return false;

    for (int i = 0; i < 3; i++) {
        find_normal(&corners[i], &corners[(i + 1) % 3], next, turn);
        if (glm_vec3_dot(turn, (float *)triangle->normal) * (i == 2 ? -1.0f : 1.0f) <= 0)
            return false;
    }
    return true;
}

void emit_fan(struct works_shaper *shaper, int material, const struct corner *corners, int count) {
    struct polygon *polygon = &shaper->face.polygon;
    polygon->material = material;
    for (int i = 1; i + 1 < count; i++) {
        if (find_normal(corners, &corners[i], &corners[i + 1], polygon->normal) <= LEAST_AREA)
            continue;
        polygon->corners[0] = corners[0];
        polygon->corners[1] = corners[i];
        polygon->corners[2] = corners[i + 1];
        polygon->corner_count = 3;
        if (i + 2 < count && extends(polygon, &corners[i + 2]))
            polygon->corners[polygon->corner_count++] = corners[++i + 1];
        shaper->sink.take(shaper->sink.context, polygon);
    }
}

void emit_reversed(struct works_shaper *shaper, int material, const struct corner *corners,
                   int count) {
    struct corner reversed[MAX_SECTION_CORNERS];
    for (int i = 0; i < count; i++)
        reversed[i] = corners[(count - i) % count];
    emit_fan(shaper, material, reversed, count);
}

uint32_t works_paint(uint8_t paint) {
    vec3 colour;
    paint_colour(paint, colour);
    uint32_t roots = 0;
    for (int i = 0; i < 3; i++)
        roots = roots << 8 | (uint32_t)CLAMP(lrintf(sqrtf(colour[i]) * UINT8_MAX), 1, UINT8_MAX);
    return roots;
}

void map_from_above(struct key key, uint16_t heading, float repeat, struct corner *corners,
                    int count) {
    double sine = sin(heading_radians(heading)) / repeat;
    double cosine = cos(heading_radians(heading)) / repeat;
    double x = key_origin_x(key), z = key_origin_z(key);
    double u = x * cosine + z * sine, v = z * cosine - x * sine;
    for (struct corner *corner = corners; corner < corners + count; corner++) {
        const float *at = corner->position;
        corner->uv[0] = (float)(u - floor(u) + at[0] * cosine + at[2] * sine);
        corner->uv[1] = (float)(v - floor(v) + at[2] * cosine - at[0] * sine);
    }
}

void polygon_grow_box(const struct polygon *polygon, vec3 min, vec3 max) {
    for (int i = 0; i < polygon->corner_count; i++) {
        glm_vec3_minv(min, (float *)polygon->corners[i].position, min);
        glm_vec3_maxv(max, (float *)polygon->corners[i].position, max);
    }
}

float polygon_height_at(const struct polygon *polygon, float x, float z) {
    const float *normal = polygon->normal, *anchor = polygon->corners[0].position;
    if (normal[1] < LEAST_RISE)
        return -INFINITY;

    for (int i = 0, before = polygon->corner_count - 1; i < polygon->corner_count; before = i++) {
        const float *from = polygon->corners[before].position, *to = polygon->corners[i].position;
        if ((to[2] - from[2]) * ((double)x - from[0]) < (to[0] - from[0]) * ((double)z - from[2]))
            return -INFINITY;
    }
    return anchor[1] - (normal[0] * (x - anchor[0]) + normal[2] * (z - anchor[2])) / normal[1];
}

void shape_piece(const struct chunk *chunk, uint32_t piece, struct polygon_sink sink) {
    const struct works *works = &chunk->works;
    struct works_shaper shaper = {chunk, sink, .face.thickness = INFINITY};
    if (piece < works->pad_count) {
        shape_pad(&shaper, &works->pads[piece]);
        return;
    }

    const struct station *from = &works->stations[piece - works->pad_count];
    if (piece + 1 < piece_count(works) && from[1].ribbon == from->ribbon)
        shape_segment(&shaper, from);
}

void shape_works(const struct chunk *chunk, struct polygon_sink sink) {
    for (uint32_t piece = 0; piece < piece_count(&chunk->works); piece++)
        shape_piece(chunk, piece, sink);
}
