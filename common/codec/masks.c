#include "common/codec/masks.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "common/codec/values.h"

// The flags of this many masks fill a word, so that one loop visits all of their bytes.
enum { BATCH = sizeof(uint64_t) };

// A bit for each byte that is not zero. A carry sets the top bit of such a byte, and the product
// gathers the eight top bits.
static uint64_t nonzero_bytes(uint64_t mask) {
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f, gather = 0x0002040810204081;
    return ((((mask & low_bits) + low_bits) | mask) & ~low_bits) * gather >> 56;
}

void pack_masks(const uint64_t *masks, const uint64_t *expected, int count, uint8_t *out[PLANES]) {
    assert(count <= MOST_MASKS);
    int first = 0, end = count;
    while (end > 0 && masks[end - 1] == expected[end - 1])
        end--;
    while (first < end && masks[first] == expected[first])
        first++;
    out[PLANE_SPANS] = put_count(put_count(out[PLANE_SPANS], first), end - first);

    uint64_t changes[MOST_MASKS + BATCH];
    for (int i = first; i < end; i++)
        changes[i] = masks[i] ^ expected[i];
    memset(&changes[end], 0, BATCH * sizeof *changes);

    uint8_t *bytes = out[PLANE_BYTES];
    for (int batch = first; batch < end; batch += BATCH) {
        uint64_t flags = 0;
        for (int i = 0; i < BATCH; i++)
            flags |= nonzero_bytes(changes[batch + i]) << CHAR_BIT * i;
        memcpy(out[PLANE_FLAGS] + batch - first, &flags, sizeof flags);
        for (; flags; flags &= flags - 1)
            *bytes++ = ((const uint8_t *)&changes[batch])[__builtin_ctzll(flags)];
    }
    out[PLANE_FLAGS] += end - first;
    out[PLANE_BYTES] = bytes;
}

void unpack_masks(struct reader in[PLANES], uint64_t *masks, int count) {
    int first = take_at_most(&in[PLANE_SPANS], count);
    int end = first + take_at_most(&in[PLANE_SPANS], count - first);

    struct reader bytes = in[PLANE_BYTES];
    for (int batch = first; batch < end; batch += BATCH) {
        uint64_t flags = reader_take_uint(&in[PLANE_FLAGS], MIN(BATCH, end - batch));
        for (; flags; flags &= flags - 1)
            ((uint8_t *)&masks[batch])[__builtin_ctzll(flags)] ^= take_byte(&bytes);
    }
    in[PLANE_BYTES] = bytes;
}

void pack_chain(const uint64_t *masks, uint64_t first, int count, uint8_t *out[PLANES]) {
    uint64_t expected[MOST_MASKS] = {first};
    memcpy(expected + 1, masks, (count - 1) * sizeof *masks);
    pack_masks(masks, expected, count, out);
}

void unpack_chain(struct reader in[PLANES], uint64_t *masks, uint64_t first, int count) {
    memset(masks, 0, count * sizeof *masks);
    unpack_masks(in, masks, count);
    for (int i = 0; i < count; i++)
        masks[i] ^= i ? masks[i - 1] : first;
}
