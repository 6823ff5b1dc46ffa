// A client's exchange and a server's session, joined by hand, with packs that the client lacks.
#include <string.h>

#include "client/lib/exchange.h"
#include "common/basics.h"
#include "common/hash.h"
#include "server/stream/session.h"
#include "tests/support/server_bytes.h"
#include "tests/support/test.h"

enum { NOISE_SIDE = 256, NOISE_BYTES = 4 * NOISE_SIDE * NOISE_SIDE, ALL = 1 << 30 };

static struct error error;
static struct service service;
static struct session session;
static struct exchange exchange;
static int welcomes, new_worlds;
static uint64_t now_ms;

// The built-in assets, but that some textures, not side by side, are noise.
static struct world_pack *noisy_pack(uint64_t seed, int textures) {
    struct pack built_in = pack_built_in();
    struct assets *assets = pack_read(&built_in, &error);
    struct rng rng = {seed};
    for (int i = 0; i < textures; i++) {
        struct image *texture = &assets->textures[MATERIAL_WATER + 2 * i];
        free(texture->rgba);
        *texture = (struct image){NOISE_SIDE, NOISE_SIDE, or_exit(malloc(NOISE_BYTES))};
        for (int byte = 0; byte < NOISE_BYTES; byte++)
            texture->rgba[byte] = (uint8_t)rng_bits(&rng);
    }

    struct world_pack *pack;
    assert_true(world_pack_of(assets, &built_in, &pack, &error));
    assets_free(assets);
    return pack;
}

static void on_welcome(void *context, const struct welcome *welcome, bool is_new) {
    (void)context;
    assert_int_equal(world_pack_hash(exchange.pack), welcome->pack_hash);
    welcomes++;
    new_worlds += is_new;
}

static void ignore_wake(struct session *woken) {
    (void)woken;
}

static int begin(void **state) {
    (void)state;
    service = (struct service){.options = options_default()};
    status_init(&service.status);
    service.supply = supply_create(1 << 20, &service.status);
    session = (struct session){.state = SESSION_OVER};
    exchange = (struct exchange){.listener.welcome = on_welcome, .follow_new_world = true};
    welcomes = new_worlds = 0;
    return 0;
}

static int end(void **state) {
    (void)state;
    session_end(&session);
    supply_destroy(service.supply);
    exchange_free(&exchange);
    return 0;
}

static void connect_to(const struct world_pack *pack) {
    session_end(&session);
    service.pack = world_pack_view(pack);
    service.world.id = service.pack.hash + 1;
    session_begin(&session, &service, ignore_wake, 1, "test", 1000 * now_ms);
    exchange_start(&exchange, now_ms);
}

// A batch takes a second, on a very slow link. Returns the bytes that the server sent.
static size_t talk(int most_batches) {
    size_t sent = 0;
    for (bool busy = true; busy && most_batches--; now_ms += 1000) {
        struct buffer batch = {0};
        exchange_tick(&exchange, now_ms);
        if (exchange.output.size)
            session_receive(&session, exchange.output.bytes, exchange.output.size, 1000 * now_ms);
        exchange.output.size = 0;
        session_tick(&session, 1000 * now_ms);
        session_respond(&session, &batch, 1000 * now_ms);
        assert_true(batch.size <= 2 * BATCH_BYTES + 100);

        if (batch.size)
            exchange_receive(&exchange, batch.bytes, batch.size, now_ms);
        busy = batch.size && !exchange_has_ended(&exchange);
        sent += batch.size;
        buffer_free(&batch);
    }
    return sent;
}

TEST(nothing_is_sent_of_the_built_in_pack) {
    connect_to(NULL);
    assert_true(talk(1) < 100);
    assert_true(welcomes == 1 && !exchange.pack && !exchange.output.size && !session.lacks_pack);
}

TEST(only_what_the_client_lacks_is_sent_and_chunks_wait_for_it) {
    struct world_pack *pack = noisy_pack(1, 8);
    service.options.idle_seconds = 6;
    connect_to(pack);
    exchange_want(&exchange, &(struct key){0}, 1);
    size_t sent = talk(30); // longer than either side would wait in silence
    assert_true(exchange.phase == EXCHANGE_DOWNLOADING && !welcomes);
    assert_null(supply_take(service.supply, false));

    sent += talk(ALL);
    assert_in_range(sent, 8 * NOISE_BYTES,
                    8 * NOISE_BYTES + pack_head_size(pack->pack.count) + 4000);
    assert_true(exchange.phase == EXCHANGE_OPEN && welcomes == 1 && !new_worlds);
    assert_memory_equal(exchange.pack->bytes.bytes, pack->bytes.bytes, pack->bytes.size);
    assert_true(!session.lacks_pack && service.status.cache_misses == 1);
    world_pack_release(pack);
}

TEST(a_new_connection_goes_on_where_the_last_was_cut) {
    struct world_pack *pack = noisy_pack(1, 3);
    int connections = 0;
    for (; !welcomes; connections++) {
        assert_true(connections < 20);
        connect_to(pack);
        talk(6);
    }
    assert_true(connections > 3);

    connect_to(pack);
    assert_true(talk(ALL) < 100 && welcomes == 2 && !new_worlds);
    world_pack_release(pack);
}

TEST(another_world_brings_its_own_pack) {
    struct world_pack *first = noisy_pack(1, 1), *second = noisy_pack(2, 1);
    connect_to(NULL);
    talk(ALL);
    connect_to(first);
    talk(4);
    assert_true(welcomes == 1 && !exchange.pack);

    const struct world_pack *packs[] = {second, first, NULL};
    for (int i = 0; i < 3; i++) {
        connect_to(packs[i]);
        talk(ALL);
        assert_true(welcomes == 2 + i && new_worlds == 1 + i && !session.lacks_pack);
    }
    world_pack_release(first);
    world_pack_release(second);
}

static void assert_refused(const char *cause) {
    assert_true(exchange.phase == EXCHANGE_REFUSED && !welcomes);
    if (!strstr(exchange.error.text, cause))
        fail_msg("'%s' lacks '%s'", exchange.error.text, cause);
}

static void hear(struct buffer *bytes) {
    exchange_receive(&exchange, bytes->bytes, bytes->size, now_ms);
    buffer_free(bytes);
}

TEST(a_pack_that_is_not_as_promised_is_refused) {
    struct world_pack *pack = noisy_pack(1, 1);
    connect_to(pack);
    service.pack.hash++;
    talk(ALL);
    assert_refused("not the one that WELCOME named");

    struct buffer bytes = {0};
    connect_to(pack);
    talk(2);
    protocol_put_pack_data(&bytes, &(struct pack_data){0, 1, pack->bytes.bytes});
    hear(&bytes);
    assert_refused("nothing asked for its bytes");

    connect_to(pack);
    talk(2);
    put_empty_chunk(&bytes, (struct key){0}, (struct key){0});
    hear(&bytes);
    assert_refused("a pack must come before chunks");

    struct pack_item noise;
    assert_true(pack_find(&pack->pack, ENTRY_TEXTURE, MATERIAL_WATER, &noise));
    pack->bytes.bytes[noise.offset + noise.size / 2]++;
    connect_to(pack);
    talk(ALL);
    assert_refused("texture 1 is damaged");
    world_pack_release(pack);
}

TEST(a_small_pack_that_would_swell_is_refused_by_its_head) {
    static const uint8_t black[4 * MAX_TEXTURE_PIXELS * MAX_TEXTURE_PIXELS];
    struct pack_entry entry = {ENTRY_TEXTURE, .counts = {MAX_TEXTURE_PIXELS, MAX_TEXTURE_PIXELS}};
    struct pack_writer writer = {0};
    pack_put(&writer, entry, black);
    memcpy(&entry, writer.table.bytes, sizeof entry);
    while (++entry.number <= MAX_WORLD_PACK_MIB) {
        buffer_put(&writer.table, &entry, sizeof entry);
        buffer_put_uint(&writer.sizes, 0, 4);
    }

    static struct world_pack bomb;
    pack_finish(&writer, &bomb.bytes);
    assert_true(pack_open(bomb.bytes.bytes, bomb.bytes.size, &bomb.pack, &error));
    connect_to(&bomb);
    talk(ALL);
    assert_refused("take 129 MiB");
    buffer_free(&bomb.bytes);
}

TEST(the_server_reads_nothing_outside_its_pack_and_one_list_at_a_time) {
    uint32_t size = (uint32_t)pack_built_in().size;
    const struct pack_range asks[][2] = {
        {{size, 1}}, {{1, size}}, {{UINT32_MAX, 2}}, {{5, 0}}, {{0, size}, {0, 1}}};
    for (size_t i = 0; i < COUNT_OF(asks); i++) {
        connect_to(NULL);
        for (int message = 0; message < 1 + (asks[i][1].size > 0); message++)
            protocol_put_read_pack(&exchange.output, &asks[i][message], 1);
        talk(1);
        assert_true(exchange.phase == EXCHANGE_REFUSED && strstr(exchange.error.text, "READ_PACK"));
    }
}

#define JOINED(test) cmocka_unit_test_setup_teardown(test, begin, end)
RUN_TESTS(JOINED(nothing_is_sent_of_the_built_in_pack),
          JOINED(only_what_the_client_lacks_is_sent_and_chunks_wait_for_it),
          JOINED(a_new_connection_goes_on_where_the_last_was_cut),
          JOINED(another_world_brings_its_own_pack),
          JOINED(a_pack_that_is_not_as_promised_is_refused),
          JOINED(a_small_pack_that_would_swell_is_refused_by_its_head),
          JOINED(the_server_reads_nothing_outside_its_pack_and_one_list_at_a_time))
