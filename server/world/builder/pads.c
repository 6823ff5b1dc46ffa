#include "server/world/builder/state.h"

// Twice the area, which is positive if the corners run counter-clockwise seen from above.
static int64_t signed_area(const struct pad_corner *corners, int count) {
    int64_t area = 0;
    for (int i = 0, before = count - 1; i < count; before = i++)
        area +=
            (int64_t)corners[before].z * corners[i].x - (int64_t)corners[before].x * corners[i].z;
    return area;
}

// The first corner stays first.
static void reverse_corners(struct pad_corner *corners, int count) {
    for (int low = 1, high = count - 1; low < high; low++, high--) {
        struct pad_corner kept = corners[low];
        corners[low] = corners[high];
        corners[high] = kept;
    }
}

void build_pad(struct builder *builder, struct pad_style style, const struct point *corners,
               int count) {
    struct works *works = &builder->chunk->works;
    if (count < 3 || count > MAX_PAD_SIDES || !style.material)
        return;

    struct point sum = {0};
    for (int i = 0; i < count; i++)
        sum = point_plus(sum, point_minus(corners[i], builder->origin));
    struct point middle = {floor_div(sum.x, count), 0, floor_div(sum.z, count)};
    if (!builder_owns(builder, middle) || works->pad_count == MAX_PADS ||
        works->corner_count + count > MAX_PAD_CORNERS || pad_faces(count) > builder->faces_left)
        return;

    struct pad_corner *listed = &works->corners[works->corner_count];
    for (int i = 0; i < count; i++) {
        struct point at = builder_rounded(builder, point_minus(corners[i], builder->origin));
        if (!builder_hold(builder, at, 0, at.y - style.depth, at.y + WORKS_LAYERS * WORKS_LIFT))
            return;
        listed[i] = (struct pad_corner){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z};
    }
    int64_t area = signed_area(listed, count);
    if (area == 0)
        return;
    if (area < 0)
        reverse_corners(listed, count);

    style.layer = MIN(style.layer, WORKS_LAYERS - 1);
    style.paint %= PAINT_COLOURS;
    works->pads[works->pad_count++] =
        (struct pad){style, (uint8_t)count, (uint16_t)works->corner_count};
    works->corner_count += count;
    builder->faces_left -= pad_faces(count);
}

void build_box(struct builder *builder, struct pad_style style, struct point foot, uint16_t heading,
               int32_t width, int32_t length) {
    if (!builder_is_near(builder, foot, TICKS_PER_METRE))
        return;

    struct rotation rotation = rotation_of(heading);
    struct point top = point_raised(foot, style.depth);
    struct point right = rotated((struct point){width / 2, 0, 0}, rotation);
    struct point ahead = rotated((struct point){0, 0, -length / 2}, rotation);
    struct point back = point_minus(top, ahead), front = point_plus(top, ahead);
    const struct point corners[] = {point_minus(back, right), point_plus(back, right),
                                    point_plus(front, right), point_minus(front, right)};
    style.heading = heading;
    build_pad(builder, style, corners, COUNT_OF(corners));
}
