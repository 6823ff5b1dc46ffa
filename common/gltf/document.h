// A .glb file as it grows: JSON arrays whose items refer to each other by index, and binary data.
// The JSON is printed as it comes, since a tree of a large city's would take gigabytes. No text in
// it is a user's.
#pragma once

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
    GLTF_SCENES,
    GLTF_ARRAYS,
};

struct document {
    struct buffer arrays[GLTF_ARRAYS]; // the text of their items, the last one still open
    int counts[GLTF_ARRAYS];
    struct buffer *file;
    size_t start; // of this document in the file, where its data lies until it is finished
};

// An object of an array. More may be printed to `json` until the array's next is added.
struct item {
    struct buffer *json;
    int index;
};

struct item document_add(struct document *document, enum gltf_array array);

// Adds a buffer view, and points *bytes at its data until the next one is added.
struct item document_add_view(struct document *document, size_t size, void **bytes);

// Puts the header and the JSON before the data, and frees the JSON.
bool document_finish(struct document *document, struct error *error);

// As printf, but that a ' in the format stands for a ". Aborts if memory runs out.
void json_print(struct buffer *json, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Adds a comma, and a member whose numbers read back as the same floats.
void json_print_floats(struct buffer *json, const char *key, const float *values, int count);

// Adds a comma and a member, unless there are no `indices`, and frees those. They are of type int.
void json_print_indices(struct buffer *json, const char *key, struct buffer *indices);
