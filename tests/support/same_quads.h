#pragma once

#include "tests/support/test.h"

#include "common/chunk.h"

static inline void assert_same_quads(const struct quads a[QUAD_GROUPS],
                                     const struct quads b[QUAD_GROUPS]) {
    for (int group = 0; group < QUAD_GROUPS; group++, a++, b++) {
        assert_int_equal(a->count, b->count);
        assert_memory_equal(a->x, b->x, a->count);
        assert_memory_equal(a->y, b->y, a->count * sizeof *a->y);
        assert_memory_equal(a->z, b->z, a->count);
        assert_memory_equal(a->width, b->width, a->count);
        assert_memory_equal(a->height, b->height, a->count);
        assert_memory_equal(a->block, b->block, a->count);
    }
}
