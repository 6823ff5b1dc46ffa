#include "server/supply/workshop.h"

#include <string.h>
#include <xxhash.h>

#include "common/basics.h"
#include "common/codec.h"
#include "server/status/status.h"

struct workshop {
    struct generator *generator;
    struct chunk_encoder *encoder;
    struct buffer output;
};

struct workshop *workshop_create(const struct world *world) {
    struct workshop *workshop = or_abort(calloc(1, sizeof *workshop));
    workshop->generator = generator_create(world, vector_path_best());
    workshop->encoder = or_abort(chunk_encoder_create());
    return workshop;
}

void workshop_destroy(struct workshop *workshop) {
    generator_destroy(workshop->generator);
    chunk_encoder_destroy(workshop->encoder);
    buffer_free(&workshop->output);
    free(workshop);
}

static void make_chunk(struct workshop *workshop, struct product *product) {
    const struct chunk *chunk = world_build_chunk(workshop->generator, product->order.key);
    product->facts = (struct chunk_facts){
        .hash = chunk_encode(workshop->encoder, chunk, &workshop->output),
        .quads = chunk_quad_count(chunk),
        .buildings = chunk->building_count,
        .props = chunk->prop_count,
        .lights = chunk_light_count(chunk),
        .bounds = chunk->bounds,
    };
}

static void make_location(struct workshop *workshop, struct key point) {
    struct location location = world_locate(workshop->generator, point.x, point.z);
    buffer_put(&workshop->output, &location, sizeof location);
}

void workshop_make(struct workshop *workshop, struct product *product) {
    uint64_t start_us = clock_us(CLOCK_THREAD_CPUTIME_ID);
    struct buffer *output = &workshop->output;
    output->size = 0;
    if (product->order.kind == PRODUCT_LOCATION)
        make_location(workshop, product->order.key);
    else
        make_chunk(workshop, product);
    if (output->failed)
        abort();

    product->bytes = memcpy(or_abort(malloc(output->size)), output->bytes, output->size);
    product->size = output->size;
    product->checksum = XXH3_64bits(output->bytes, output->size);
    product->cpu_us = clock_us(CLOCK_THREAD_CPUTIME_ID) - start_us;
}
