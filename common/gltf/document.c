#include "common/gltf/document.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"

void json_print(struct buffer *json, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert(length < sizeof text);
    char *room = or_abort(buffer_extend(json, length));
    for (size_t i = 0; i < length; i++)
        room[i] = text[i] == '\'' ? '"' : text[i];
}

void json_print_floats(struct buffer *json, const char *key, const float *values, int count) {
    json_print(json, ",'%s':[", key);
    for (int i = 0; i < count; i++)
        json_print(json, "%.9g%c", values[i], i + 1 < count ? ',' : ']');
}

void json_print_indices(struct buffer *json, const char *key, struct buffer *indices) {
    size_t count = indices->size / sizeof(int);
    if (count)
        json_print(json, ",'%s':[", key);
    for (size_t i = 0; i < count; i++)
        json_print(json, "%d%c", ((int *)indices->bytes)[i], i + 1 < count ? ',' : ']');
    json->failed |= indices->failed;
    buffer_free(indices);
}

struct item document_add(struct document *document, enum gltf_array array) {
    struct item item = {&document->arrays[array], document->counts[array]++};
    json_print(item.json, item.index ? "},{" : "{");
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
    json_print(view.json, "'buffer':0,'byteOffset':%zu,'byteLength':%zu", data_size(document),
               size);
    uint8_t *room = or_abort(buffer_extend(document->file, padded(size)));
    memset(room + size, 0, padded(size) - size);
    *bytes = room;
    return view;
}

// glTF forbids an empty array.
static void print_root(struct document *document, struct buffer *json) {
    static const char *const names[GLTF_ARRAYS] = {
        "nodes",    "meshes",    "materials",   "textures", "images",
        "samplers", "accessors", "bufferViews", "scenes",
    };
    json_print(json, "{'asset':{'version':'2.0','generator':'Sprawl %s'},'scene':0",
               SPRAWL_VERSION);
    for (int array = 0; array < GLTF_ARRAYS; array++) {
        struct buffer *items = &document->arrays[array];
        if (!items->size)
            continue;
        json_print(json, ",'%s':[", names[array]);
        buffer_put(json, items->bytes, items->size);
        json_print(json, "}]");
        json->failed |= items->failed;
        buffer_free(items);
    }
    if (data_size(document))
        json_print(json, ",'buffers':[{'byteLength':%zu}]", data_size(document));
    json_print(json, "}");
    buffer_put(json, "   ", padded(json->size) - json->size);
}

// All that goes before the data: the file's header, the JSON section, and the data section's
// header.
static struct buffer make_front(struct document *document) {
    struct {
        char magic[4];
        uint32_t version, size, json_size;
        char json_type[4];
    } header = {"glTF", 2, .json_type = "JSON"};
    struct buffer front = {0};
    buffer_extend(&front, sizeof header);
    print_root(document, &front);
    header.json_size = (uint32_t)(front.size - sizeof header);
    if (data_size(document)) {
        buffer_put_uint(&front, data_size(document), 4);
        buffer_put(&front, "BIN", 4);
    }
    header.size = (uint32_t)(front.size + data_size(document));
    memcpy(front.bytes, &header, sizeof header);
    return front;
}

bool document_finish(struct document *document, struct error *error) {
    size_t data = data_size(document);
    struct buffer front = make_front(document);
    bool fits = front.size + data <= UINT32_MAX;
    if (fits) {
        or_abort(front.failed ? NULL : buffer_extend(document->file, front.size));
        uint8_t *start = document->file->bytes + document->start;
        memmove(start + front.size, start, data);
        memcpy(start, front.bytes, front.size);
    }
    buffer_free(&front);
    return fits || FAIL(error, "a .glb file cannot pass 4 GiB");
}
