#include "client/app/overlay/frustum.h"

#include <assert.h>

#include "client/app/overlay/style.h"
#include "client/lib/space.h"

enum { MOST_CORNERS = 8 };
enum { UNSCALED_HEIGHT = 720 }; // pixels; in a taller picture the lines are thicker

static const double NEAR_PLANE = 0.05; // of the way to the watched camera
static const float FILL_OPACITY = 0.06F;

// In the axes of the frame's camera.
struct clip_polygon {
    vector corners[MOST_CORNERS];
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
static void draw_side(struct hud *hud, const struct frame *frame, vector apex, vector one,
                      vector other) {
    const struct camera *camera = &frame->camera;
    struct clip_polygon side = {
        {camera_sees(camera, apex), camera_sees(camera, one), camera_sees(camera, other)}, 3};
    double ground = fmin(0, apex.y - 1);
    side = clip(&side, camera_from_world(camera, VECTOR(0, 1, 0)), camera->at[1] - ground);
    side = clip(&side, VECTOR(0, 0, -1), -vector_length(camera_sees(camera, apex)) * NEAR_PLANE);

    struct point size = hud_size(hud), points[MOST_CORNERS];
    for (int i = 0; i < side.count; i++) {
        vector place = camera_project(camera, size.x, size.y, side.corners[i]);
        points[i] = (struct point){(float)place.x, (float)place.y};
    }
    hud_convex_polygon(hud, points, side.count, hud_faded(ACCENT, FILL_OPACITY));
    for (int i = 0; i < side.count; i++)
        hud_line(hud, points[i], points[(i + 1) % side.count], LINE_WIDTH, ACCENT);
}

void frustum_draw(struct hud *hud, const struct frame *frame) {
    const struct camera *watched = frame->watched;
    double width = frame->width, height = frame->height;
    vector apex = vector_of(watched->at), far[4];
    for (int i = 0; i < 4; i++) {
        vector ray =
            camera_ray(watched, width, height, i == 1 || i == 2 ? width : 0, i < 2 ? 0 : height);
        far[i] = vector_add(
            apex, vector_scale(camera_to_world(watched, vector_unit(ray)), frame->view_distance));
    }
    for (int i = 0; i < 4; i++)
        draw_side(hud, frame, apex, far[i], far[(i + 1) % 4]);
}

void frustum_draw_alone(struct hud *hud, const struct frame *frame) {
    hud_begin(hud, frame->width, frame->height, fmaxf(1, (float)frame->height / UNSCALED_HEIGHT));
    frustum_draw(hud, frame);
    hud_end(hud);
}
