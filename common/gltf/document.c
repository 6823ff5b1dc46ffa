#include "common/gltf/document.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "common/basics.h"

enum {
    GLB_VERSION = 2,
    GLB_ALIGNMENT = 4,
    USUAL_ITEM_BYTES = 2048,
    ROOM_GROWTH = 4,
    ROOT_BYTES = 1024, // more than the JSON takes beside its arrays
};

struct glb_chunk_header {
    uint32_t size;
    char type[4];
};

struct glb_header {
    char magic[4];
    uint32_t version, size;
    struct glb_chunk_header json;
};

cJSON *gltf_named_item(const char *name) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToObjectCS(item, "name", cJSON_CreateStringReference(name));
    return item;
}

static void append(struct buffer *buffer, const void *bytes, size_t size) {
    memcpy(or_exit(buffer_extend(buffer, size)), bytes, size);
}

int gltf_add_item(struct gltf_document *document, enum gltf_array array, cJSON *item) {
    struct buffer *json = &document->arrays[array];
    append(json, document->counts[array] ? "," : "[", 1);

    size_t start = json->size;
    for (int room = USUAL_ITEM_BYTES; json->size == start; room *= ROOM_GROWTH) {
        char *text = or_exit(buffer_extend(json, room));
        json->size = start + (cJSON_PrintPreallocated(item, text, room, false) ? strlen(text) : 0);
    }
    cJSON_Delete(item);
    return document->counts[array]++;
}

static size_t padded(size_t size) {
    return (size + GLB_ALIGNMENT - 1) / GLB_ALIGNMENT * GLB_ALIGNMENT;
}

static size_t data_size(const struct gltf_document *document) {
    return document->file->size - document->start + document->tail_size;
}

static int add_view_of_next(struct gltf_document *document, cJSON *view, size_t size) {
    json_add_integer(view, "buffer", 0);
    json_add_integer(view, "byteOffset", data_size(document));
    json_add_integer(view, "byteLength", size);
    return gltf_add_item(document, GLTF_BUFFER_VIEWS, view);
}

static void *extend_padded(struct buffer *file, size_t size) {
    uint8_t *room = or_exit(buffer_extend(file, padded(size)));
    memset(room + size, 0, padded(size) - size);
    return room;
}

int gltf_add_view(struct gltf_document *document, cJSON *view, size_t size, void **bytes) {
    assert(!document->tail_size);
    int index = add_view_of_next(document, view, size);
    *bytes = extend_padded(document->file, size);
    return index;
}

int gltf_add_tail_view(struct gltf_document *document, const struct buffer *data) {
    int index = add_view_of_next(document, cJSON_CreateObject(), data->size);
    append(&document->tails, data, sizeof *data);
    document->tail_size += padded(data->size);
    return index;
}

// The root borrows the arrays' text. glTF forbids an empty array.
static cJSON *make_root(struct gltf_document *document) {
    static const char *const names[GLTF_ARRAYS] = {
        "nodes",    "meshes",    "materials",   "textures", "images",
        "samplers", "accessors", "bufferViews", "scenes",
    };
    cJSON *root = cJSON_CreateObject(), *asset = cJSON_AddObjectToObject(root, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", "Sprawl " SPRAWL_VERSION);
    json_add_integer(root, "scene", 0);

    for (int array = 0; array < GLTF_ARRAYS; array++) {
        if (!document->counts[array])
            continue;
        append(&document->arrays[array], "]", sizeof "]");
        cJSON *text = or_exit(cJSON_CreateStringReference((char *)document->arrays[array].bytes));
        text->type = cJSON_Raw | cJSON_IsReference;
        cJSON_AddItemToObject(root, names[array], text);
    }

    if (data_size(document)) {
        cJSON *buffer = cJSON_CreateObject();
        json_add_integer(buffer, "byteLength", data_size(document));
        cJSON_AddItemToArray(cJSON_AddArrayToObject(root, "buffers"), buffer);
    }
    return root;
}

// Frees the arrays. NULL if the text would pass what cJSON can count.
static char *print_json(struct gltf_document *document) {
    size_t size = ROOT_BYTES;
    for (int array = 0; array < GLTF_ARRAYS; array++)
        size += document->arrays[array].size;
    cJSON *root = make_root(document);
    char *json = size <= INT_MAX ? or_exit(cJSON_PrintBuffered(root, (int)size, false)) : NULL;

    cJSON_Delete(root);
    for (int array = 0; array < GLTF_ARRAYS; array++)
        buffer_free(&document->arrays[array]);
    return json;
}

// Moves the data up, to make room for the headers and the JSON.
static bool put_in_front(struct gltf_document *document, const char *json) {
    size_t length = strlen(json), data = data_size(document);
    struct glb_chunk_header binary = {(uint32_t)data, "BIN"};
    size_t front = sizeof(struct glb_header) + padded(length) + (data ? sizeof binary : 0);
    if (front + data > UINT32_MAX)
        return false;

    or_exit(buffer_extend(document->file, front));
    uint8_t *next = document->file->bytes + document->start;
    memmove(next + front, next, data - document->tail_size);

    struct glb_header header = {
        "glTF", GLB_VERSION, (uint32_t)(front + data), {(uint32_t)padded(length), "JSON"}};
    next = mempcpy(next, &header, sizeof header);
    memset(mempcpy(next, json, length), ' ', padded(length) - length);
    if (data)
        memcpy(next + padded(length), &binary, sizeof binary);
    return true;
}

bool gltf_close_document(struct gltf_document *document, struct error *error) {
    char *json = print_json(document);
    bool fits = json && put_in_front(document, json);
    cJSON_free(json);

    const struct buffer *tails = (const void *)document->tails.bytes;
    for (size_t i = 0; fits && i < document->tails.size / sizeof *tails; i++)
        memcpy(extend_padded(document->file, tails[i].size), tails[i].bytes, tails[i].size);
    buffer_free(&document->tails);
    return fits || FAIL(error, "a .glb file cannot pass 4 GiB, nor its JSON 2 GiB");
}
