// Writing and reading little-endian bytes. A failure sticks, so callers check once, at the end.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A growing array of bytes or of anything else. Starts zeroed; its owner calls buffer_free.
struct buffer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed; // memory ran out
};

// Adds `size` bytes for the caller to fill, or returns NULL. Earlier pointers become stale.
void *buffer_extend(struct buffer *buffer, size_t size);
void buffer_put(struct buffer *buffer, const void *bytes, size_t size);
void buffer_put_uint(struct buffer *buffer, uint64_t value, size_t size); // of 8 bytes at most
void buffer_drop_front(struct buffer *buffer, size_t size);               // no more than it holds
void buffer_free(struct buffer *buffer);

// A cursor over borrowed bytes.
struct reader {
    const uint8_t *next;
    size_t left;
    bool failed; // something was asked for past the end
};

// Past the end these give NULL and 0.
const uint8_t *reader_take(struct reader *reader, size_t size);
uint64_t reader_take_uint(struct reader *reader, size_t size); // of 8 bytes at most
