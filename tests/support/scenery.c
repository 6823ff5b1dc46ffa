#include "tests/support/scenery.h"

#include "common/codec.h"
#include "tests/support/test.h"

struct chunk *chunk_off_the_wire(const struct chunk *chunk) {
    struct chunk_encoder *encoder = chunk_encoder_create();
    struct buffer wire = {0};
    chunk_encode(encoder, chunk, &wire);
    struct error error;
    struct chunk *copy = chunk_decode(wire.bytes, wire.size, &(size_t){0}, &error);
    if (!copy)
        fail_msg("%s", error.text);
    buffer_free(&wire);
    chunk_encoder_destroy(encoder);
    return copy;
}

void scene_show(struct scene *scene, const struct chunk *chunk) {
    sprawl_chunk *held = held_chunk_create(chunk_off_the_wire(chunk));
    scene_apply(scene, &(sprawl_change){.added = (const sprawl_chunk *[]){held}, .added_count = 1});
    held_chunk_release(held);
}
