#include "server/supply/producer.h"

#include <string.h>
#include <xxhash.h>

#include "common/basics.h"
#include "common/codec.h"
#include "common/png.h"
#include "server/map/tile.h"
#include "server/status/status.h"

struct producer {
    struct generator *generator;
    struct chunk_encoder *encoder;
    struct lazy_assets *shared;
    struct buffer output;
};

struct producer *producer_create(const struct world *world, struct lazy_assets *shared) {
    struct producer *producer = or_abort(calloc(1, sizeof *producer));
    producer->generator = generator_create(world, vector_path_best());
    producer->encoder = or_abort(chunk_encoder_create());
    producer->shared = shared;
    return producer;
}

void producer_destroy(struct producer *producer) {
    generator_destroy(producer->generator);
    chunk_encoder_destroy(producer->encoder);
    free(producer);
}

static bool make_chunk(struct producer *producer, struct key key, struct chunk_facts *facts) {
    const struct chunk *chunk = world_build_chunk(producer->generator, key);
    *facts = (struct chunk_facts){
        .hash = chunk_encode(producer->encoder, chunk, &producer->output),
        .quads = chunk_quad_count(chunk),
        .buildings = chunk->building_count,
        .props = chunk->prop_count,
        .lights = chunk_light_count(chunk),
        .bounds = chunk->bounds,
    };
    return true;
}

static bool make_tile(struct producer *producer, struct key key, struct error *error) {
    if (!lazy_assets_load(producer->shared, error))
        return false;

    map_tile rgb;
    map_draw_tile(producer->generator, producer->shared->assets, key, rgb);
    png_encode(rgb, MAP_TILE_PIXELS, MAP_TILE_PIXELS, sizeof rgb[0][0], &producer->output);
    return true;
}

static bool make_glb(struct producer *producer, struct key key, struct error *error) {
    return lazy_assets_load(producer->shared, error) &&
           gltf_write_chunk(producer->shared->kit, world_build_chunk(producer->generator, key),
                            &producer->output, error);
}

static bool make_location(struct producer *producer, struct key point) {
    struct location location = world_locate(producer->generator, point.x, point.z);
    buffer_put(&producer->output, &location, sizeof location);
    return true;
}

static bool make(struct producer *producer, struct product *product, struct error *error) {
    struct key key = product->order.key;
    switch (product->order.kind) {
    case PRODUCT_TILE:
        return make_tile(producer, key, error);
    case PRODUCT_GLB:
        return make_glb(producer, key, error);
    case PRODUCT_LOCATION:
        return make_location(producer, key);
    default:
        return make_chunk(producer, key, &product->facts);
    }
}

void producer_make(struct producer *producer, struct product *product) {
    uint64_t start_us = clock_us(CLOCK_THREAD_CPUTIME_ID);
    struct buffer *output = &producer->output;
    struct error error;
    product->failed = !make(producer, product, &error);
    if (product->failed) {
        output->size = 0;
        buffer_put(output, error.text, strlen(error.text) + 1);
    }
    if (output->failed)
        fatal(OUT_OF_MEMORY);

    // An exact copy: shrinking the buffer instead would leave the heap full of holes.
    product->bytes = memcpy(or_abort(malloc(output->size)), output->bytes, output->size);
    product->size = output->size;
    product->checksum = XXH3_64bits(output->bytes, output->size);
    buffer_free(output);
    product->cpu_us = clock_us(CLOCK_THREAD_CPUTIME_ID) - start_us;
}
