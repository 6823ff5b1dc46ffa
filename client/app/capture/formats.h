// The bytes of a capture's files. Each format_ function appends a whole file.
#pragma once

#include <cjson/cJSON.h>

#include "client/render/render.h"

// What the layers mean, as a camera file says. Those of 0.1.0 do not say.
enum { FIRST_FORMAT = 1, LATEST_FORMAT = 2 };

// What comes before the pixels of a NumPy array of shape (height, width). `type` is NumPy's name
// for a pixel, such as "<f4".
void format_npy_header(int width, int height, const char *type, struct buffer *file);

// What the numbers in a picture of labels mean.
void format_legend(struct buffer *file);

// Deletes `json`.
void format_json(cJSON *json, struct buffer *file);

struct provenance {
    const char *world_id, *recipe, *backend, *renderer;
    enum quality quality;
    uint64_t assets_hash;
    bool view_distance_given;
};

// How a frame was taken, in OpenCV's terms.
cJSON *camera_file_create(const struct frame *frame, const struct provenance *provenance);

// NULL if it is damaged.
cJSON *camera_file_parse(const struct buffer *file);
int camera_file_format(const cJSON *camera);

// What all frames of a dataset share, or that and what all files of a frame do.
enum camera_scope { CAMERA_SETTINGS, CAMERA_POSE };

// The error names the first member that differs, as in `another "width": 640, not 320`.
bool camera_files_agree(const cJSON *found, const cJSON *wanted, enum camera_scope scope,
                        struct error *error);
