// One frame's pixels on their way to its files.
#pragma once

#include "client/app/capture/formats.h"

// In the order in which they take their names, so a camera file marks a finished frame.
enum shot_file {
    SHOT_COLOR,
    SHOT_DEPTH,
    SHOT_LABELS,
    SHOT_INSTANCES,
    SHOT_LEGEND,
    SHOT_CAMERA,
    SHOT_FILES,
};

enum { SHOT_LAYERS = SHOT_LEGEND }; // the files before this one hold pixels

extern const struct shot_kind {
    const char *name, *extension;
    const char *npy_type;    // NULL for a picture
    int pixel_bytes;         // in memory
    double disk_pixel_bytes; // about
} shot_kinds[SHOT_FILES];

struct shot {
    int width, height;
    char *paths[SHOT_FILES];            // NULL for files that are not wanted
    struct buffer contents[SHOT_FILES]; // of a layer its pixels, otherwise the file itself
    const char *lock;                   // as for files_write
};

// Room for a layer's pixels, or NULL if it is not wanted.
void *shot_pixels(struct shot *shot, enum shot_file layer);

// Encodes the layers and writes every file, or none. For any thread.
bool shot_write(struct shot *shot, struct error *error);

// Whether every layer that is wanted has a file already, and an undamaged one.
bool shot_is_on_disk(const struct shot *shot);

void shot_free(struct shot *shot);
