#include "client/app/overlay/frustum.h"

#include <assert.h>
#include <float.h>

#include "client/app/overlay/style.h"
#include "client/lib/space.h"

enum { SIDES = 4, MOST_CORNERS = 8 };
enum { UNSCALED_HEIGHT = 720 }; // pixels; in a taller picture the lines are thicker

static const double NEAR_PLANE = 0.05; // of the way to the watched camera
static const float FILL_OPACITY = 0.06F;

// In the axes of the frame's camera.
struct clip_polygon {
    vector corners[MOST_CORNERS];
    int count;
};

// On the screen.
struct side_outline {
    struct hud_point corners[MOST_CORNERS];
    int count;
};

// Keeps what lies on the side of a plane that `normal` points to.
static struct clip_polygon clip(const struct clip_polygon *polygon, vector normal, double offset) {
    struct clip_polygon kept = {0};
    for (int i = 0; i < polygon->count; i++) {
        vector from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->count];
        double from_side = vector_dot(from, normal) + offset,
               to_side = vector_dot(to, normal) + offset;
        if (from_side >= 0)
            kept.corners[kept.count++] = from;
        if ((from_side >= 0) != (to_side >= 0))
            kept.corners[kept.count++] = vector_mix(from, to, from_side / (from_side - to_side));
    }
    assert(kept.count <= polygon->count + 1);
    return kept;
}

// Only the part above the ground shows, and that part's lower edge is where culling cuts the land.
static struct side_outline outline_of(const struct frame *frame, struct hud_point size, vector apex,
                                      vector one, vector other) {
    const struct camera *camera = &frame->camera;
    struct clip_polygon side = {
        {camera_sees(camera, apex), camera_sees(camera, one), camera_sees(camera, other)}, 3};
    double ground = fmin(0, apex.y - 1);
    side = clip(&side, camera_from_world(camera, VECTOR(0, 1, 0)), camera->at[1] - ground);
    side = clip(&side, VECTOR(0, 0, -1), -vector_length(camera_sees(camera, apex)) * NEAR_PLANE);

    struct side_outline outline = {.count = side.count};
    for (int i = 0; i < side.count; i++) {
        vector place = camera_project(camera, size.x, size.y, side.corners[i]);
        outline.corners[i] = (struct hud_point){(float)place.x, (float)place.y};
    }
    return outline;
}

static void find_outlines(const struct frame *frame, struct hud_point size,
                          struct side_outline outlines[SIDES]) {
    const struct camera *watched = frame->watched;
    double width = frame->width, height = frame->height;
    vector apex = vector_of(watched->at), far[SIDES];
    for (int i = 0; i < SIDES; i++) {
        vector ray =
            camera_ray(watched, width, height, i == 1 || i == 2 ? width : 0, i < 2 ? 0 : height);
        far[i] = vector_add(
            apex, vector_scale(camera_to_world(watched, vector_unit(ray)), frame->view_distance));
    }
    for (int i = 0; i < SIDES; i++)
        outlines[i] = outline_of(frame, size, apex, far[i], far[(i + 1) % SIDES]);
}

void frustum_draw(struct hud *hud, const struct frame *frame) {
    struct side_outline outlines[SIDES];
    find_outlines(frame, hud_size(hud), outlines);
    for (const struct side_outline *side = outlines; side < outlines + SIDES; side++) {
        hud_convex_polygon(hud, side->corners, side->count, hud_faded(ACCENT, FILL_OPACITY));
        for (int i = 0; i < side->count; i++)
            hud_line(hud, side->corners[i], side->corners[(i + 1) % side->count], LINE_WIDTH,
                     ACCENT);
    }
}

// How much of a pixel a side covers, with its fill and its lines.
static float opacity_at(const struct side_outline *side, vec2 centre, float line_pixels) {
    float nearest = INFINITY;
    int turns = 0;
    for (int i = 0; i < side->count; i++) {
        struct hud_point from = side->corners[i], to = side->corners[(i + 1) % side->count];
        vec2 edge = {to.x - from.x, to.y - from.y}, way = {centre[0] - from.x, centre[1] - from.y};
        turns += glm_vec2_cross(edge, way) > 0 ? 1 : -1;
        float along = glm_vec2_dot(way, edge) / (glm_vec2_norm2(edge) + FLT_MIN);
        glm_vec2_muladds(edge, -glm_clamp_zo(along), way);
        nearest = glm_min(nearest, glm_vec2_norm2(way));
    }
    float fill = side->count && abs(turns) == side->count ? FILL_OPACITY : 0;
    return glm_max(fill, glm_clamp_zo(line_pixels / 2 + 0.5F - sqrtf(nearest)));
}

void frustum_paint(const struct frame *frame, uint8_t *rgb) {
    struct side_outline outlines[SIDES];
    find_outlines(frame, (struct hud_point){(float)frame->width, (float)frame->height}, outlines);
    float line_pixels = LINE_WIDTH * fmaxf(1, (float)frame->height / UNSCALED_HEIGHT);

    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            vec2 centre = {(float)x + 0.5F, (float)y + 0.5F};
            float left = 1;
            for (int side = 0; side < SIDES; side++)
                left *= 1 - opacity_at(&outlines[side], centre, line_pixels);
            for (int shift = 24; shift > 0; shift -= 8, rgb++)
                *rgb = (uint8_t)(glm_lerp((uint8_t)(ACCENT >> shift), *rgb, left) + 0.5F);
        }
}
