#include "server/fair/heap.h"

#include <assert.h>
#include <stddef.h>

static bool is_less(const struct heap_node *a, const struct heap_node *b) {
    return a->key != b->key ? a->key < b->key : a->tie_key < b->tie_key;
}

// Of two roots, the greater becomes the other's first child. Either may be NULL.
static struct heap_node *meld(struct heap_node *a, struct heap_node *b) {
    if (!a || !b)
        return a ? a : b;

    struct heap_node *parent = is_less(b, a) ? b : a, *child = parent == a ? b : a;
    child->previous = parent;
    child->next = parent->child;
    if (child->next)
        child->next->previous = child;
    parent->child = child;
    return parent;
}

static struct heap_node *pop(struct heap_node **list) {
    struct heap_node *node = *list;
    if (node) {
        *list = node->next;
        node->next = node->previous = NULL;
    }
    return node;
}

// In pairs from the left, and then those from the right: this keeps the tree shallow.
static struct heap_node *meld_siblings(struct heap_node *siblings) {
    struct heap_node *pairs = NULL, *root = NULL;
    while (siblings) {
        struct heap_node *first = pop(&siblings), *pair = meld(first, pop(&siblings));
        pair->next = pairs;
        pairs = pair;
    }
    while (pairs)
        root = meld(root, pop(&pairs));
    return root;
}

void heap_add(struct heap *heap, struct heap_node *node) {
    assert(!heap_holds(heap, node));
    heap->least = meld(heap->least, node);
}

void heap_remove(struct heap *heap, struct heap_node *node) {
    assert(heap_holds(heap, node));
    if (node == heap->least)
        heap->least = NULL;
    else if (node == node->previous->child)
        node->previous->child = node->next;
    else
        node->previous->next = node->next;
    if (node->next)
        node->next->previous = node->previous;

    heap->least = meld(heap->least, meld_siblings(node->child));
    node->child = node->next = node->previous = NULL;
}
