#include "common/buffer.h"

#include <assert.h>
#include <string.h>

#include "common/basics.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "integers are copied as they lie");

enum { LEAST_CAPACITY = 64 };

void *buffer_extend(struct buffer *buffer, size_t size) {
    if (buffer->failed)
        return NULL;
    if (!buffer->bytes || size > buffer->capacity - buffer->size) {
        size_t capacity = MAX(buffer->size + size, MAX(2 * buffer->capacity, LEAST_CAPACITY));
        uint8_t *bytes = size < SIZE_MAX / 2 ? realloc(buffer->bytes, capacity) : NULL;
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

void buffer_put(struct buffer *buffer, const void *bytes, size_t size) {
    void *room = buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void buffer_put_uint(struct buffer *buffer, uint64_t value, size_t size) {
    assert(size <= sizeof value);
    buffer_put(buffer, &value, size);
}

void buffer_drop_front(struct buffer *buffer, size_t size) {
    assert(size <= buffer->size);
    buffer->size -= size;
    if (size)
        memmove(buffer->bytes, buffer->bytes + size, buffer->size);
}

void buffer_free(struct buffer *buffer) {
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

const uint8_t *reader_take(struct reader *reader, size_t size) {
    if (reader->failed || size > reader->left) {
        reader->failed = true;
        return NULL;
    }
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

uint64_t reader_take_uint(struct reader *reader, size_t size) {
    uint64_t value = 0;
    assert(size <= sizeof value);
    const uint8_t *bytes = reader_take(reader, size);
    if (bytes)
        memcpy(&value, bytes, size);
    return value;
}
