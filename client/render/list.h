// A buffer as a list of items of one type.
#pragma once

#include <string.h>

#include "common/basics.h"
#include "common/buffer.h"

// A run of the items in a list or an array.
struct span {
    uint32_t first, count;
};

#define LIST_ITEMS(type, list) ((__typeof__(type) *)(list)->bytes)
#define LIST_COUNT(type, list) ((uint32_t)((list)->size / sizeof(type)))
#define LIST_ADD(type, list) ((__typeof__(type) *)or_exit(buffer_extend(list, sizeof(type))))

// The items that have been added since the list held `first`.
#define LIST_SINCE(type, list, first) ((struct span){first, LIST_COUNT(type, list) - (first)})

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH(type, item, list)            \
    for (type *item = LIST_ITEMS(type, list); \
         item && (const uint8_t *)item < (list)->bytes + (list)->size; item++)
// NOLINTEND(bugprone-macro-parentheses)

static inline void *list_insert(struct buffer *list, size_t index, size_t item_size) {
    size_t after = list->size - index * item_size;
    uint8_t *item = (uint8_t *)or_exit(buffer_extend(list, item_size)) - after;
    memmove(item + item_size, item, after);
    return item;
}

// Gives back the room that a finished list has to spare.
static inline void list_trim(struct buffer *list) {
    if (!list->size)
        return;
    list->bytes = or_exit(realloc(list->bytes, list->size));
    list->capacity = list->size;
}

static inline void list_remove(struct buffer *list, void *item, size_t item_size) {
    list->size -= item_size;
    memmove(item, (uint8_t *)item + item_size,
            (size_t)(list->bytes + list->size - (uint8_t *)item));
}
