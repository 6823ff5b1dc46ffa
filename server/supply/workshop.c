#include "server/supply/workshop.h"

#include <string.h>
#include <xxhash.h>

#include "common/basics.h"
#include "common/codec.h"
#include "common/map.h"
#include "common/png.h"
#include "server/status/status.h"

struct workshop {
    struct generator *generator;
    struct chunk_encoder *encoder;
    struct artwork *artwork;
    struct buffer output;
};

struct workshop *workshop_create(const struct world *world, struct artwork *artwork) {
    struct workshop *workshop = or_abort(calloc(1, sizeof *workshop));
    workshop->generator = generator_create(world, vector_path_best());
    workshop->encoder = or_abort(chunk_encoder_create());
    workshop->artwork = artwork;
    return workshop;
}

void workshop_destroy(struct workshop *workshop) {
    generator_destroy(workshop->generator);
    chunk_encoder_destroy(workshop->encoder);
    free(workshop);
}

static bool make_chunk(struct workshop *workshop, struct key key, struct chunk_facts *facts) {
    const struct chunk *chunk = world_build_chunk(workshop->generator, key);
    *facts = (struct chunk_facts){
        .hash = chunk_encode(workshop->encoder, chunk, &workshop->output),
        .quads = chunk_quad_count(chunk),
        .buildings = chunk->building_count,
        .props = chunk->prop_count,
        .lights = chunk_light_count(chunk),
        .bounds = chunk->bounds,
    };
    return true;
}

// The generator holds one chunk at a time. A trip through the codec gives a copy to keep.
static struct chunk *copy_chunk(struct workshop *workshop, struct key key, struct error *error) {
    struct buffer wire = {0};
    chunk_encode(workshop->encoder, world_build_chunk(workshop->generator, key), &wire);
    struct chunk *copy = chunk_decode(wire.bytes, wire.size, &(size_t){0}, error);
    buffer_free(&wire);
    return copy;
}

static bool make_tile(struct workshop *workshop, struct key key, struct error *error) {
    const struct chunk *around[3][3] = {0};
    bool made = artwork_load(workshop->artwork, error);
    for (int i = 0; made && i < 9; i++) {
        struct key neighbour = {key.level, key.x + i % 3 - 1, key.z + i / 3 - 1};
        if (key_is_valid(neighbour))
            made = (around[i / 3][i % 3] = copy_chunk(workshop, neighbour, error));
    }
    uint8_t rgb[MAP_TILE_PIXELS][MAP_TILE_PIXELS][3];
    made =
        made && (map_paint(workshop->artwork->assets, around, rgb) || FAIL(error, "out of memory"));
    if (made)
        png_encode(rgb, MAP_TILE_PIXELS, MAP_TILE_PIXELS, 3, &workshop->output);
    for (int i = 0; i < 9; i++)
        free((void *)around[i / 3][i % 3]);
    return made;
}

static bool make_glb(struct workshop *workshop, struct key key, struct error *error) {
    return artwork_load(workshop->artwork, error) &&
           gltf_write_chunk(workshop->artwork->kit, world_build_chunk(workshop->generator, key),
                            &workshop->output, error);
}

static bool make_location(struct workshop *workshop, struct key point) {
    struct location location = world_locate(workshop->generator, point.x, point.z);
    buffer_put(&workshop->output, &location, sizeof location);
    return true;
}

static bool make(struct workshop *workshop, struct product *product, struct error *error) {
    struct key key = product->order.key;
    switch (product->order.kind) {
    case PRODUCT_TILE:
        return make_tile(workshop, key, error);
    case PRODUCT_GLB:
        return make_glb(workshop, key, error);
    case PRODUCT_LOCATION:
        return make_location(workshop, key);
    default:
        return make_chunk(workshop, key, &product->facts);
    }
}

void workshop_make(struct workshop *workshop, struct product *product) {
    uint64_t start_us = clock_us(CLOCK_THREAD_CPUTIME_ID);
    struct buffer *output = &workshop->output;
    struct error error;
    product->failed = !make(workshop, product, &error);
    if (product->failed) {
        output->size = 0;
        buffer_put(output, error.text, strlen(error.text) + 1);
    }
    if (output->failed)
        abort();

    // An exact copy: shrinking the buffer instead would leave the heap full of holes.
    product->bytes = memcpy(or_abort(malloc(output->size)), output->bytes, output->size);
    product->size = output->size;
    product->checksum = XXH3_64bits(output->bytes, output->size);
    buffer_free(output);
    product->cpu_us = clock_us(CLOCK_THREAD_CPUTIME_ID) - start_us;
}
