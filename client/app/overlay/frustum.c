#include "client/app/overlay/frustum.h"

#include "client/app/overlay/style.h"
#include "client/lib/space.h"

enum { MOST_CORNERS = 8 };

// In the axes of the frame's camera.
struct outline {
    vector corners[MOST_CORNERS];
    int count;
};

// Keeps what lies on the side of a plane that `normal` points to.
static struct outline clip(const struct outline *outline, vector normal, double offset) {
    struct outline kept = {0};
    for (int i = 0; i < outline->count; i++) {
        vector from = outline->corners[i], to = outline->corners[(i + 1) % outline->count];
        double from_side = vector_dot(from, normal) + offset,
               to_side = vector_dot(to, normal) + offset;
        if (from_side >= 0)
            kept.corners[kept.count++] = from;
        if ((from_side >= 0) != (to_side >= 0))
            kept.corners[kept.count++] = vector_mix(from, to, from_side / (from_side - to_side));
    }
    return kept;
}

// Only the part above the ground shows, and that part's lower edge is where culling cuts the land.
static void draw_side(struct hud *hud, const struct frame *frame, vector apex, vector one,
                      vector other) {
    const struct camera *camera = &frame->camera;
    struct outline side = {
        {camera_sees(camera, apex), camera_sees(camera, one), camera_sees(camera, other)}, 3};
    double ground = fmin(0, apex.y - 1);
    side = clip(&side, camera_from_world(camera, VECTOR(0, 1, 0)), camera->at[1] - ground);
    side = clip(&side, VECTOR(0, 0, -1), -vector_length(camera_sees(camera, apex)) / 20);

    struct point size = hud_size(hud), points[MOST_CORNERS];
    for (int i = 0; i < side.count; i++) {
        vector place = camera_project(camera, size.x, size.y, side.corners[i]);
        points[i] = (struct point){(float)place.x, (float)place.y};
    }
    hud_convex_polygon(hud, points, side.count, hud_faded(ACCENT, 0.06F));
    for (int i = 0; i < side.count; i++)
        hud_line(hud, points[i], points[(i + 1) % side.count], 1.5F, ACCENT);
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
    hud_begin(hud, frame->width, frame->height, fmaxf(1, (float)frame->height / 720));
    frustum_draw(hud, frame);
    hud_end(hud);
}
