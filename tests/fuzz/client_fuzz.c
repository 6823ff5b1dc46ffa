// A server's bytes, in pieces, into a client's exchange and selection, and on to meshes and
// queries. The first byte gives the size of the pieces, and whether a first view is open.
#include <math.h>

#include "client/lib/exchange.h"
#include "client/lib/query/query.h"
#include "client/lib/selection/selection.h"
#include "common/basics.h"
#include "common/codec.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/random_chunk.h"
#include "tests/support/server_bytes.h"

struct client {
    struct exchange exchange;
    struct selection *selection;
    struct query_scene scene;
};

static struct models models; // parsing them anew would take most of the time

static const struct key SHEET_KEY = {MAX_LEVEL, 0, 0};

static void ask(struct client *client) {
    const struct key *keys;
    size_t count = selection_missing(client->selection, &keys);
    exchange_want(&client->exchange, keys, count);
    exchange_want_sheets(&client->exchange, &SHEET_KEY, 1);
}

static void on_welcome(void *client, const struct welcome *welcome, bool is_new) {
    (void)welcome, (void)is_new;
    ask(client);
}

static void on_chunk(void *context, struct chunk *chunk, size_t memory) {
    struct client *client = context;
    selection_put(client->selection, chunk->key, held_chunk_create(chunk, NULL), &chunk->bounds,
                  memory);
}

static void on_sheet(void *client, struct map_sheet *sheet) {
    (void)client;
    places_keep_near((struct named_place *)sheet->places.bytes,
                     sheet->places.size / sizeof(struct named_place), 0, 0, MAX_PLACES_RADIUS);
}

static void start(struct client *client) {
    client->exchange.listener = (struct exchange_listener){on_welcome, on_chunk, on_sheet, client};
    client->selection = selection_create((struct selection_options){.release = held_chunk_release});
    selection_set_camera(client->selection, &(sprawl_camera){{96, 0, 96}, .view_distance = 1});
    client->scene.models = models;
    exchange_start(&client->exchange, 0);
}

static void stop(struct client *client) {
    models = client->scene.models;
    client->scene.models = (struct models){0};
    scene_free(&client->scene);
    selection_destroy(client->selection);
    exchange_free(&client->exchange);
}

static void use_chunks(struct client *client) {
    for (sprawl_change change; selection_next_change(client->selection, &change);) {
        scene_forget_removed(&client->scene);
        scene_apply(&client->scene, &change);
        for (uint32_t i = 0; i < change.added_count; i++)
            sprawl_free_geometry(sprawl_make_geometry(change.added[i], 0));
        const double from[3] = {96, WORLD_TOP, 96}, way[3] = {-70, -5000, 9};
        query_ray(&client->scene, from, way, INFINITY, &(sprawl_hit){0});
        query_sweep(&client->scene, from, (double[]){9, 9, 9}, way, &(sprawl_hit){0});
        query_ground(&client->scene, 96, 96, &(double){0});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *stream = fuzz_mend_checks(bytes, size, 1 + GREETING_BYTES);
    struct client client = {0};
    start(&client);
    if (size && stream[0] % 2)
        exchange_want_view(&client.exchange, &(struct view_request){0});
    size_t piece = size ? 1 + (size_t)stream[0] * stream[0] : 1;
    for (size_t at = 1; at < size && !exchange_has_ended(&client.exchange); at += piece) {
        exchange_receive(&client.exchange, stream + at, MIN(piece, size - at), at);
        exchange_tick(&client.exchange, at);
        if (client.exchange.partial.size >
            MESSAGE_HEADER_BYTES + MAX_SERVER_BODY_BYTES + MESSAGE_CHECKSUM_BYTES)
            abort();
        if (exchange_is_hungry(&client.exchange))
            ask(&client);
    }
    use_chunks(&client);
    stop(&client);
    free(stream);
    return 0;
}

// A pack that differs from the built-in one in a single small entry.
static void seed_download(void) {
    struct pack built_in = pack_built_in();
    struct assets *assets = or_exit(pack_read(&built_in, &(struct error){0}));
    assets->effects[EFFECT_MOON].width = assets->effects[EFFECT_MOON].height = 1;
    struct world_pack *own;
    world_pack_of(assets, &built_in, &own, &(struct error){0});
    const struct pack *pack = &((struct world_pack *)or_exit(own))->pack;
    struct pack_item moon;
    pack_find(pack, ENTRY_EFFECT, EFFECT_MOON, &moon);

    struct buffer stream = {0};
    buffer_put_uint(&stream, 100, 1);
    protocol_put_greeting(&stream);
    protocol_put_welcome(&stream, &(struct welcome){.window = LEAST_WINDOW,
                                                    .idle_seconds = 60,
                                                    .pack_hash = pack->hash,
                                                    .pack_entries = (uint16_t)pack->count});
    protocol_put_pack_data(
        &stream, &(struct pack_data){0, (uint32_t)pack_head_size(pack->count), pack->bytes});
    protocol_put_pack_data(&stream, &(struct pack_data){(uint32_t)moon.offset, (uint32_t)moon.size,
                                                        pack->bytes + moon.offset});
    fuzz_seed(stream.bytes, stream.size);

    buffer_free(&stream);
    world_pack_release(own);
    assets_free(assets);
}

// Each other seed answers one of the client's first requests with a random chunk.
void fuzz_seeds(void) {
    seed_download();
    struct client client = {0};
    start(&client);
    struct chunk_encoder *encoder = chunk_encoder_create();
    struct rng rng = {1};
    const struct key *keys;
    size_t count = selection_missing(client.selection, &keys);
    for (size_t i = 0; i < count; i++) {
        struct buffer stream = {0}, wire = {0};
        buffer_put_uint(&stream, i * 13, 1);
        put_opening(&stream, 1, 512);
        struct chunk *chunk;
        do
            chunk = random_chunk(&rng, keys[i].level == MAX_LEVEL, 2);
        while (chunk->key.level != keys[i].level);
        chunk->key = keys[i];
        chunk_encode(encoder, chunk, &wire);
        protocol_put_chunk(&stream, keys[i], wire.bytes, wire.size);
        protocol_put_view_end(&stream);
        protocol_put_pong(&stream);
        if (i % 2 == 0)
            put_small_sheet(&stream, SHEET_KEY, &(struct named_place){.name = "Elmby"});
        protocol_put_keys(&stream, MESSAGE_CANCELLED, &keys[count - 1], i % 2);
        protocol_put_goodbye(&stream, GOODBYE_DRAINING, "shutting down");
        fuzz_seed(stream.bytes, stream.size);
        buffer_free(&stream);
        buffer_free(&wire);
    }
    chunk_encoder_destroy(encoder);
    stop(&client);
}
