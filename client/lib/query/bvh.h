// A bounding volume hierarchy: which boxes a probe passes through, nearest first. They are sorted
// by Morton code, and then split in four, again and again, where one cube ends and the next begins.
#pragma once

#include "client/lib/query/probe.h"
#include "common/buffer.h"

struct bvh_item {
    struct bounds box;
    uint32_t id;
};

// Frees `list`, a buffer of bvh_item. NULL if memory ran out; otherwise the caller frees it.
struct bvh *bvh_build(struct buffer *list);

// `visit` may bring probe->until forward, which spares it the boxes beyond.
void bvh_search(const struct bvh *tree, const struct probe *probe,
                void (*visit)(void *context, uint32_t id), void *context);
