#include "server/supply/producer.h"

#include <string.h>
#include <xxhash.h>

#include "common/basics.h"
#include "common/codec.h"
#include "server/status/status.h"

struct producer {
    struct generator *generator;
    struct chunk_encoder *encoder;
    struct document_maker documents;
    struct buffer output;
};

struct producer *producer_create(const struct world *world, struct document_maker documents) {
    struct producer *producer = calloc(1, sizeof *producer);
    if (!producer)
        return NULL;
    producer->generator = generator_create(world, vector_path_best());
    producer->encoder = chunk_encoder_create();
    producer->documents = documents;
    if (producer->generator && producer->encoder)
        return producer;
    producer_destroy(producer);
    return NULL;
}

void producer_destroy(struct producer *producer) {
    if (!producer)
        return;
    generator_destroy(producer->generator);
    chunk_encoder_destroy(producer->encoder);
    free(producer);
}

static bool make_chunk(struct producer *producer, struct key key, struct chunk_facts *facts) {
    const struct chunk *chunk = world_build_unmeshed(producer->generator, key);
    *facts = (struct chunk_facts){
        .hash = chunk_encode(producer->encoder, chunk, &producer->output),
        .bounds = chunk->bounds,
    };
    return true;
}

static bool make(struct producer *producer, struct product *product, struct error *error) {
    const struct document_maker *documents = &producer->documents;
    if (product->order.kind == PRODUCT_CHUNK)
        return make_chunk(producer, product->order.key, &product->facts);
    return documents->make(documents->context, producer->generator, product->order,
                           &producer->output, error);
}

bool producer_make(struct producer *producer, struct product *product) {
    uint64_t start_us = clock_us(CLOCK_THREAD_CPUTIME_ID);
    struct buffer *output = &producer->output;
    struct error error;
    product->failed = !make(producer, product, &error);
    if (product->failed) {
        output->size = 0;
        buffer_put(output, error.text, strlen(error.text) + 1);
    }

    // An exact copy: shrinking the buffer instead would leave the heap full of holes.
    product->bytes = output->failed ? NULL : malloc(output->size);
    if (product->bytes) {
        memcpy(product->bytes, output->bytes, output->size);
        product->size = output->size;
        product->checksum = XXH3_64bits(output->bytes, output->size);
    }
    buffer_free(output);
    product->cpu_us = clock_us(CLOCK_THREAD_CPUTIME_ID) - start_us;
    return product->bytes != NULL;
}
