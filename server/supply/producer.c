#include "server/supply/producer.h"

#include <string.h>
#include <xxhash.h>

#include "common/basics.h"
#include "common/codec.h"
#include "server/map/map.h"
#include "server/status/status.h"

// Growing the output anew for each glTF file would take a tenth of its time.
enum { MAX_KEPT_OUTPUT_BYTES = 2 << 20 };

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
    buffer_free(&producer->output);
    free(producer);
}

static bool make(struct producer *producer, struct product *product, struct error *error) {
    const struct document_maker *documents = &producer->documents;
    if (product->order.kind == PRODUCT_SHEET) {
        map_make_sheet(producer->generator, producer->encoder, product->order.key,
                       &producer->output);
        return true;
    }
    if (product->order.kind != PRODUCT_CHUNK)
        return documents->make(documents->context, producer->generator, product->order,
                               &producer->output, error);

    const struct chunk *chunk = world_build_unmeshed(producer->generator, product->order.key);
    product->facts = (struct chunk_facts){
        .hash = chunk_encode(producer->encoder, chunk, &producer->output),
        .bounds = chunk->bounds,
    };
    return true;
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
    product->bytes = output->failed ? NULL : malloc(MAX(output->size, 1));
    if (product->bytes) {
        if (output->size)
            memcpy(product->bytes, output->bytes, output->size);
        product->size = output->size;
        product->checksum = XXH3_64bits(output->bytes, output->size);
    }
    output->size = 0;
    if (output->capacity > MAX_KEPT_OUTPUT_BYTES)
        buffer_free(output);
    product->cpu_us = clock_us(CLOCK_THREAD_CPUTIME_ID) - start_us;
    return product->bytes != NULL;
}
