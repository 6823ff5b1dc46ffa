// A .glb file as it grows: JSON arrays whose items refer to each other by index, and binary data.
#pragma once

#include <cjson/cJSON.h>

#include "common/buffer.h"
#include "common/error.h"

enum gltf_array {
    GLTF_NODES,
    GLTF_MESHES,
    GLTF_MATERIALS,
    GLTF_TEXTURES,
    GLTF_IMAGES,
    GLTF_SAMPLERS,
    GLTF_ACCESSORS,
    GLTF_BUFFER_VIEWS,
    GLTF_BUFFERS,
    GLTF_SCENES,
    GLTF_ARRAYS,
};

struct document {
    cJSON *root, *arrays[GLTF_ARRAYS];
    int counts[GLTF_ARRAYS];
    struct buffer *file;
    size_t start; // of this document in the file, where its data lies until it is finished
};

struct item {
    cJSON *json;
    int index;
};

struct document document_begin(struct buffer *file);
struct item document_add(struct document *document, enum gltf_array array);

// Adds a buffer view, and points *bytes at its data until the next one is added.
struct item document_add_view(struct document *document, size_t size, void **bytes);

// Puts the header and the JSON before the data, and frees the JSON.
bool document_finish(struct document *document, struct error *error);

static inline void json_add_floats(cJSON *object, const char *key, const float *values, int count) {
    cJSON_AddItemToObjectCS(object, key, cJSON_CreateFloatArray(values, count));
}
