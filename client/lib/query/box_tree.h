// Finds which of many boxes a probe passes through, nearest first. The boxes are sorted along a
// Z-order curve, which is then cut in four, again and again, where it leaves one cube for the next.
#pragma once

#include "client/lib/query/probe.h"
#include "common/buffer.h"

struct box_item {
    struct bounds box;
    uint32_t id;
};

// Frees `list`, a buffer of box_item. NULL if memory ran out; otherwise the caller frees it.
struct box_tree *box_tree_build(struct buffer *list);

// `visit` may bring probe->until forward, which spares it the boxes beyond.
void box_tree_search(const struct box_tree *tree, const struct probe *probe,
                     void (*visit)(void *context, uint32_t id), void *context);
