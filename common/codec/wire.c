// On the wire a chunk is its format's number, one zstd frame, and a checksum of both.
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "common/basics.h"
#include "common/codec/packed.h"

// A shorter section would not earn back a code table of its own, and shares the next one's block.
enum { SHORTEST_BLOCK = 400 };

// XXH32 is sure to change with any one bit. It covers the bytes as they are sent, since zstd's own
// checksum passes over the bits of a frame that mean nothing.
enum { FORMAT_BYTES = 1, CHECKSUM_BYTES = sizeof(XXH32_hash_t) };

struct chunk_encoder {
    ZSTD_CCtx *zstd;
    struct packed_chunk packed;
    uint8_t wire[MAX_CHUNK_BYTES];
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

// Each section gets a block, and so a Huffman code, of its own.
static bool compress_sections(ZSTD_CCtx *zstd, const struct packed_chunk *packed,
                              ZSTD_outBuffer *out) {
    ZSTD_CCtx_reset(zstd, ZSTD_reset_session_only);
    ZSTD_CCtx_setPledgedSrcSize(zstd, packed_size(packed));

    ZSTD_inBuffer in = {.src = packed->bytes};
    for (int section = 0; section < packed->section_count; section++) {
        in.size = packed->section_ends[section];
        bool earns_block = in.size - in.pos >= SHORTEST_BLOCK && in.size < packed_size(packed);
        if (earns_block && ZSTD_compressStream2(zstd, out, &in, ZSTD_e_flush) != 0)
            return false;
    }
    in.size = packed_size(packed);
    return ZSTD_compressStream2(zstd, out, &in, ZSTD_e_end) == 0;
}

uint64_t chunk_encode(struct chunk_encoder *encoder, const struct chunk *chunk,
                      struct buffer *wire) {
    uint64_t hash = chunk_pack(chunk, &encoder->packed);

    encoder->wire[0] = CHUNK_FORMAT;
    ZSTD_outBuffer out = {encoder->wire, sizeof encoder->wire - CHECKSUM_BYTES, FORMAT_BYTES};
    wire->failed |=
        encoder->packed.failed || !compress_sections(encoder->zstd, &encoder->packed, &out);

    buffer_put(wire, out.dst, out.pos);
    buffer_put_uint(wire, XXH32(out.dst, out.pos, 0), CHECKSUM_BYTES);
    return hash;
}

void chunk_decoder_free(struct chunk_decoder *decoder) {
    ZSTD_freeDCtx(decoder->zstd);
    decoder->zstd = NULL;
}

static bool check_envelope(const uint8_t *wire, size_t size, struct error *error) {
    if (size < FORMAT_BYTES + CHECKSUM_BYTES || size > MAX_CHUNK_BYTES)
        return FAIL(error, "the chunk has %zu bytes, too few or too many", size);
    if (wire[0] != CHUNK_FORMAT)
        return FAIL(error, "the chunk is not of format %d: it is damaged, or from another version",
                    CHUNK_FORMAT);

    XXH32_hash_t checksum;
    memcpy(&checksum, wire + size - CHECKSUM_BYTES, CHECKSUM_BYTES);
    return checksum == XXH32(wire, size - CHECKSUM_BYTES, 0) ||
           FAIL(error, "the chunk was damaged on its way: its checksum is wrong");
}

static struct chunk *decode_frame(struct chunk_decoder *decoder, const uint8_t *frame, size_t size,
                                  size_t *memory, struct error *error) {
    // zstd's answers for an error and for an unstated size are both larger than the limit.
    unsigned long long content_size = ZSTD_getFrameContentSize(frame, size);
    if (content_size > MAX_CHUNK_BYTES || content_size == 0 ||
        ZSTD_findFrameCompressedSize(frame, size) != size) {
        error_set(error, "the chunk is not one zstd frame that states a size of at most %d bytes",
                  MAX_CHUNK_BYTES);
        return NULL;
    }

    if (!decoder->zstd)
        decoder->zstd = ZSTD_createDCtx();
    uint8_t *content = decoder->zstd ? malloc((size_t)content_size) : NULL;
    if (!content) {
        error_set(error, OUT_OF_MEMORY);
        return NULL;
    }

    struct chunk *chunk = NULL;
    size_t result = ZSTD_decompressDCtx(decoder->zstd, content, (size_t)content_size, frame, size);
    if (ZSTD_isError(result))
        error_set(error, "the chunk does not decompress: %s", ZSTD_getErrorName(result));
    else
        chunk =
            chunk_unpack(content, result, decoder->catalogue, vector_path_best(), memory, error);
    free(content);
    return chunk;
}

struct chunk *chunk_decode(struct chunk_decoder *decoder, const uint8_t *wire, size_t size,
                           size_t *memory, struct error *error) {
    if (!check_envelope(wire, size, error))
        return NULL;
    return decode_frame(decoder, wire + FORMAT_BYTES, size - FORMAT_BYTES - CHECKSUM_BYTES, memory,
                        error);
}
