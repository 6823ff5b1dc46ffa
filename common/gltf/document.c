#include "common/gltf/document.h"

#include <string.h>

#include "common/basics.h"

struct document document_begin(struct buffer *file) {
    return (struct document){
        .root = or_abort(cJSON_CreateObject()), .file = file, .start = file->size};
}

struct item document_add(struct document *document, enum gltf_array array) {
    static const char *const names[GLTF_ARRAYS] = {
        "nodes",    "meshes",    "materials",   "textures", "images",
        "samplers", "accessors", "bufferViews", "buffers",  "scenes",
    };
    if (!document->arrays[array]) // glTF forbids an empty one
        document->arrays[array] = or_abort(cJSON_AddArrayToObject(document->root, names[array]));
    struct item item = {or_abort(cJSON_CreateObject()), document->counts[array]++};
    cJSON_AddItemToArray(document->arrays[array], item.json);
    return item;
}

static size_t padded(size_t size) {
    return (size + 3) & ~(size_t)3;
}

static size_t data_size(const struct document *document) {
    return document->file->size - document->start;
}

struct item document_add_view(struct document *document, size_t size, void **bytes) {
    struct item view = document_add(document, GLTF_BUFFER_VIEWS);
    cJSON_AddNumberToObject(view.json, "buffer", 0);
    cJSON_AddNumberToObject(view.json, "byteOffset", (double)data_size(document));
    cJSON_AddNumberToObject(view.json, "byteLength", (double)size);
    uint8_t *room = or_abort(buffer_extend(document->file, padded(size)));
    memset(room + size, 0, padded(size) - size);
    *bytes = room;
    return view;
}

enum { HEADER_BYTES = 12, SECTION_HEADER_BYTES = 8, GLB_VERSION = 2 };

static void put_section_header(struct buffer *front, size_t size, const char *type) {
    buffer_put_uint(front, size, 4);
    buffer_put(front, type, 4);
}

// All that goes before the data.
static struct buffer make_front(const char *json, size_t data) {
    size_t length = strlen(json);
    size_t total = HEADER_BYTES + SECTION_HEADER_BYTES + padded(length) +
                   (data ? SECTION_HEADER_BYTES + data : 0);
    struct buffer front = {0};
    buffer_put(&front, "glTF", 4);
    buffer_put_uint(&front, GLB_VERSION, 4);
    buffer_put_uint(&front, total, 4);
    put_section_header(&front, padded(length), "JSON");
    buffer_put(&front, json, length);
    buffer_put(&front, "   ", padded(length) - length);
    if (data)
        put_section_header(&front, data, "BIN");
    return front;
}

bool document_finish(struct document *document, struct error *error) {
    size_t data = data_size(document);
    if (data)
        cJSON_AddNumberToObject(document_add(document, GLTF_BUFFERS).json, "byteLength",
                                (double)data);
    char *json = or_abort(cJSON_PrintUnformatted(document->root));
    cJSON_Delete(document->root);
    struct buffer front = make_front(json, data);
    free(json);

    bool done = front.size + data <= UINT32_MAX || FAIL(error, "a .glb file cannot pass 4 GiB");
    done = done && ((!front.failed && buffer_extend(document->file, front.size)) ||
                    FAIL(error, "out of memory"));
    if (done) {
        uint8_t *start = document->file->bytes + document->start;
        memmove(start + front.size, start, data);
        memcpy(start, front.bytes, front.size);
    }
    buffer_free(&front);
    return done;
}
