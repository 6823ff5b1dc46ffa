// Skips the boxes that miss a tile, and those that are already hidden in it.
#include "client/render/cpu/rasterise.h"

static const float MARGIN_PIXELS = 0.1f; // for rounding, and for polygons that grow

// `centre` and `half` bound a place on the screen times its depth, and the others one over that.
INLINE struct pixel_ranges project_interval(floats centre, floats half, floats nearest,
                                            floats farthest, int size) {
    floats low = centre - half, high = centre + half;
    return pixels_between(minimum(low * nearest, low * farthest) - MARGIN_PIXELS,
                          maximum(high * nearest, high * farthest) + MARGIN_PIXELS, size);
}

unsigned cull_boxes(const struct raster_tile *tile, const struct buffer *batches, uint32_t first,
                    uint32_t count, const vec3 origin, struct screen_boxes *boxes) {
    const struct box_batch *batch = (const struct box_batch *)batches->bytes + first / BATCH;
    struct floats3 centre = {0}, half = {0};
    for (int axis = 0; axis < 3; axis++) {
        vec3 reach;
        glm_vec3_abs((float *)tile->to_screen[axis], reach);
        centre = add_scaled(centre, tile->to_screen[axis],
                            load_floats(&batch->centre[axis][first % BATCH]) + origin[axis]);
        half = add_scaled(half, reach, load_floats(&batch->half[axis][first % BATCH]));
    }

    float near = tile->job->near;
    floats most_depth = centre.z + half.z, farthest = 1 / most_depth;
    floats nearest = boxes->nearness = 1 / maximum(centre.z - half.z, splat(near));
    boxes->columns = project_interval(centre.x, half.x, nearest, farthest, tile->width);
    boxes->rows = project_interval(centre.y, half.y, nearest, farthest, tile->height);
    return mask_bits((lane_numbers() < (int32_t)(count - first)) & (most_depth >= near) &
                     (boxes->columns.first <= boxes->columns.last) &
                     (boxes->rows.first <= boxes->rows.last));
}

// From the top down, since what shows at all mostly shows there.
bool box_is_hidden(const struct raster_tile *tile, const struct screen_boxes *boxes, int lane) {
    if (tile->job->no_cull)
        return false;
    int left = boxes->columns.first[lane] & -PACKET_WIDTH, right = boxes->columns.last[lane];
    int bottom = boxes->rows.first[lane] & -PACKET_HEIGHT;
    for (int y = boxes->rows.last[lane] & -PACKET_HEIGHT; y >= bottom; y -= PACKET_HEIGHT) {
        floats farthest = splat(INFINITY);
        for (struct packet packet = {left, y}; packet.x <= right; packet.x += PACKET_WIDTH)
            farthest = minimum(farthest, load_floats(&tile->solids.nearness[packet_index(packet)]));
        if (any(farthest <= boxes->nearness[lane]))
            return false;
    }
    return true;
}
