// A recipe with a model of its own, as the library takes it.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "client/lib/compact.h"
#include "common/basics.h"
#include "server/local.h"
#include "tests/support/test.h"

static const char RECIPE[] =
    "{\"base\": \"terrain\", \"models\": {\"seat\": {\"like\": \"bench\"}}}";

static sprawl_client *open_world(const char *option, const char *value, sprawl_status *status) {
    sprawl_client *client =
        sprawl_open_world_without_threads((const char *[]){option, value, NULL}, NULL);
    assert_null(sprawl_load_world_assets(client));
    do {
        sprawl_wait(client, 1);
        sprawl_get_status(client, status);
    } while (status->state == SPRAWL_CONNECTING);
    return client;
}

static void write_file(char *path, const void *bytes, size_t size) {
    int file = mkstemp(path);
    assert_int_equal(write(file, bytes, size), size);
    close(file);
}

static void write_pack(char *path) {
    char json[] = "/tmp/sprawl-recipe-XXXXXX";
    write_file(json, RECIPE, strlen(RECIPE));
    struct error error;
    struct pack_writer writer = {0};
    struct world_pack *art;
    assert_true(world_recipe_pack(json, &writer, &art, &error));

    struct assets *assets = pack_read(&art->pack, &error);
    struct buffer pack = {0};
    writer.base = &art->pack;
    pack_put_assets(&writer, assets);
    pack_finish(&writer, &pack);
    write_file(path, pack.bytes, pack.size);

    buffer_free(&pack);
    assets_free(assets);
    world_pack_release(art);
    unlink(json);
}

static const struct recipe_decoders *decoders;

const struct recipe_decoders *program_decoders(void) {
    return decoders;
}

TEST(it_takes_a_pack_in_place_of_files_and_keeps_the_built_in_numbers) {
    sprawl_status status;
    sprawl_close(open_world("recipe-json", RECIPE, &status));
    assert_true(status.state == SPRAWL_FAILED && strstr(status.message, "sprawl pack --recipe"));

    char path[] = "/tmp/sprawl-pack-XXXXXX";
    decoders = &picture_decoders;
    write_pack(path);
    sprawl_client *client = open_world("recipe", path, &status);
    unlink(path);

    sprawl_assets *own = sprawl_load_world_assets(client), *built_in = sprawl_load_assets();
    assert_int_equal(own->model_count, built_in->model_count + 1);
    assert_string_equal(own->models[built_in->model_count].name, "seat");
    for (uint32_t i = 0; i < built_in->material_count; i++)
        assert_string_equal(own->materials[i].name ?: "", built_in->materials[i].name ?: "");

    sprawl_pin(client, &(sprawl_area){0, 0, 1, 1, 0});
    sprawl_change change;
    while (!sprawl_poll(client, &change))
        sprawl_wait(client, 1);
    assert_int_equal(chunk_catalogue(compact_chunk(change.added[0]))->model_count,
                     own->model_count);

    sprawl_free_assets(own);
    sprawl_free_assets(built_in);
    sprawl_close(client);
}

RUN_TESTS(cmocka_unit_test(it_takes_a_pack_in_place_of_files_and_keeps_the_built_in_numbers))
