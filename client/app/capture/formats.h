// The bytes of a capture's files. Each function appends a whole file. Pixels come top row first.
#pragma once

#include "client/render/render.h"

// A NumPy array of shape (height, width). `type` is NumPy's name for a pixel, such as "<f4".
void format_npy(const void *pixels, int width, int height, const char *type, int pixel_bytes,
                struct buffer *file);

// What the numbers in a picture of labels mean.
void format_legend(struct buffer *file);

struct provenance {
    const char *world_id, *renderer;
    enum quality quality;
    uint64_t assets_hash;
};

// How a frame was taken, in OpenCV's terms.
void format_camera(const struct frame *frame, const struct provenance *provenance,
                   struct buffer *file);

// The first member that differs between two camera files, the renderer aside, or NULL.
const char *camera_files_differ(const struct buffer *one, const struct buffer *other);
