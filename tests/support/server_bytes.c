#include "tests/support/server_bytes.h"

#include "common/assets/pack.h"
#include "common/basics.h"
#include "common/map/sheet.h"

void put_opening(struct buffer *stream, uint64_t world_id, uint16_t window) {
    protocol_put_greeting(stream);
    protocol_put_welcome(stream, &(struct welcome){.world_id = world_id,
                                                   .window = window,
                                                   .idle_seconds = 60,
                                                   .pack_hash = built_in_pack_hash});
}

void put_empty_chunk(struct buffer *stream, struct key key, struct key inner_key) {
    struct chunk_encoder *encoder = or_exit(chunk_encoder_create());
    struct buffer wire = {0};
    chunk_encode(encoder, &(struct chunk){.key = inner_key}, &wire);
    protocol_put_chunk(stream, key, wire.bytes, wire.size);
    buffer_free(&wire);
    chunk_encoder_destroy(encoder);
}

void put_small_sheet(struct buffer *stream, struct key key, const struct named_place *place) {
    struct buffer sheet = {0};
    struct chunk_encoder *encoder = chunk_encoder_create();
    sheet_put_chunk(&sheet, encoder, &(struct chunk){.key = key});
    sheet_put_place(&sheet, place);
    sheet_put_feature(&sheet, (struct feature){FEATURE_ROAD, {0, 0}, {900, 70}});
    protocol_put_sheet(stream, key, sheet.bytes, sheet.size);
    chunk_encoder_destroy(encoder);
    buffer_free(&sheet);
}
