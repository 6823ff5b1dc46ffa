// A pairing heap. Its nodes lie within their owners, so it allocates nothing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The keys change only while the node is in no heap.
struct heap_node {
    int64_t key, tie_key;
    struct heap_node *child, *next;
    struct heap_node *previous; // a first child's parent
};

// Starts zeroed.
struct heap {
    struct heap_node *least;
};

static inline bool heap_holds(const struct heap *heap, const struct heap_node *node) {
    return node->previous || node == heap->least;
}

void heap_add(struct heap *heap, struct heap_node *node);
void heap_remove(struct heap *heap, struct heap_node *node);
