// A .glb file as it grows: JSON arrays whose items refer to each other by index, and binary data.
// Each item is printed as it comes, since a cJSON tree of a large city's would take gigabytes.
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "common/json.h"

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

struct gltf_document {
    struct buffer arrays[GLTF_ARRAYS]; // the text of each, but for its closing bracket
    int counts[GLTF_ARRAYS];
    struct buffer *file;
    size_t start;        // of this document in the file, where its data lies until it is finished
    struct buffer tails; // of struct buffer: borrowed data that is to follow
    size_t tail_size;
};

// An object with a name, as most of glTF's are. It borrows the name.
cJSON *gltf_named_item(const char *name);

// Deletes the item, and returns its index.
int gltf_add_item(struct gltf_document *document, enum gltf_array array, cJSON *item);

// Likewise for a buffer view, which it completes. *bytes is its data until the next one is added.
int gltf_add_view(struct gltf_document *document, cJSON *view, size_t size, void **bytes);

// A view of data that must last until the document is closed. It is copied only then, which saves
// moving it, so no view of the other kind may follow.
int gltf_add_tail_view(struct gltf_document *document, const struct buffer *data);

// Puts the header and the JSON before the data, and frees the JSON.
bool gltf_close_document(struct gltf_document *document, struct error *error);
