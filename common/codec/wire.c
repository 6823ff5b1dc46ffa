// On the wire a chunk is one zstd frame.
#include <zstd.h>

#include "common/basics.h"
#include "common/codec/packed.h"

// A shorter plane would not earn back a code table of its own, and shares the next one's block.
enum { SHORTEST_BLOCK = 200 };

// Tracing halves a chunk's bytes and more than doubles the time to encode and decode it. Only
// chunks as heavy as a forest's can make a view too large, so only they are worth that.
enum { FEWEST_TRACED_QUADS = 4096 };

struct chunk_encoder {
    ZSTD_CCtx *zstd;
    struct packed_chunk packed;
};

struct chunk_encoder *chunk_encoder_create(void) {
    struct chunk_encoder *encoder = malloc(sizeof *encoder);
    if (!encoder)
        return NULL;
    encoder->zstd = ZSTD_createCCtx();
    if (!encoder->zstd) {
        free(encoder);
        return NULL;
    }
    // Planes seldom repeat themselves, so the search for matches is cut to the least there is.
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_hashLog, 6);
    return encoder;
}

void chunk_encoder_destroy(struct chunk_encoder *encoder) {
    if (encoder)
        ZSTD_freeCCtx(encoder->zstd);
    free(encoder);
}

// Each plane gets a block, and so a Huffman code, of its own.
static bool compress_planes(ZSTD_CCtx *zstd, const struct packed_chunk *packed,
                            ZSTD_outBuffer *out) {
    ZSTD_CCtx_reset(zstd, ZSTD_reset_session_only);
    ZSTD_CCtx_setPledgedSrcSize(zstd, packed->size);
    ZSTD_inBuffer in = {.src = packed->bytes};
    for (int plane = 0; plane < packed->plane_count; plane++) {
        in.size = packed->plane_ends[plane];
        bool earns_block = in.size - in.pos >= SHORTEST_BLOCK && in.size < packed->size;
        if (earns_block && ZSTD_compressStream2(zstd, out, &in, ZSTD_e_flush) != 0)
            return false;
    }
    in.size = packed->size;
    return ZSTD_compressStream2(zstd, out, &in, ZSTD_e_end) == 0;
}

uint64_t chunk_encode(struct chunk_encoder *encoder, const struct chunk *chunk,
                      struct buffer *wire) {
    struct packed_chunk *packed = &encoder->packed;
    uint64_t hash = chunk_pack(chunk, packed);
    if (chunk_quad_count(chunk) >= FEWEST_TRACED_QUADS && !chunk_pack_traced(chunk, packed))
        chunk_pack(chunk, packed);
    ZSTD_outBuffer out = {.dst = packed->scratch, .size = sizeof packed->scratch};
    if (compress_planes(encoder->zstd, packed, &out))
        buffer_put(wire, out.dst, out.pos);
    else
        wire->failed = true;
    return hash;
}

struct chunk *chunk_decode(const uint8_t *wire, size_t size, size_t *memory, struct error *error) {
    // zstd's answers for an error and for an unstated size are both larger than the limit.
    unsigned long long packed_size = ZSTD_getFrameContentSize(wire, size);
    if (size > MAX_CHUNK_BYTES || packed_size > MAX_CHUNK_BYTES || packed_size == 0 ||
        ZSTD_findFrameCompressedSize(wire, size) != size) {
        error_set(error, "the chunk is not one zstd frame that states a size of at most %d bytes",
                  MAX_CHUNK_BYTES);
        return NULL;
    }
    uint8_t *packed = malloc(packed_size);
    if (!packed) {
        error_set(error, "out of memory");
        return NULL;
    }
    struct chunk *chunk = NULL;
    size_t result = ZSTD_decompress(packed, packed_size, wire, size);
    if (ZSTD_isError(result))
        error_set(error, "the chunk does not decompress: %s", ZSTD_getErrorName(result));
    else
        chunk = chunk_unpack(packed, result, memory, error);
    free(packed);
    return chunk;
}
