#include "common/assets/pack.h"

#include <math.h>
#include <string.h>

#include "common/assets/import.h"
#include "common/basics.h"
#include "tests/support/test.h"

static struct error error;

static void assert_same_image(const struct image *a, const struct image *b) {
    assert_true(a->width == b->width && a->height == b->height);
    assert_true(!a->width || memcmp(a->rgba, b->rgba, 4 * (size_t)a->width * a->height) == 0);
}

static void assert_same_mesh(const struct model_mesh *a, const struct model_mesh *b) {
    assert_true(a->vertex_count == b->vertex_count && a->index_count == b->index_count);
    assert_memory_equal(a->vertices, b->vertices, a->vertex_count * sizeof *a->vertices);
    assert_memory_equal(a->indices, b->indices, a->index_count * sizeof *a->indices);
    assert_memory_equal(a->min, b->min, sizeof a->min);
    assert_memory_equal(a->max, b->max, sizeof a->max);
}

TEST(the_built_in_pack_holds_just_what_its_files_do) {
    struct assets *packed = assets_built_in(&error), *imported = assets_import(NULL, &error);
    for (int material = 0; material < MATERIAL_COUNT; material++)
        assert_same_image(&packed->textures[material], &imported->textures[material]);
    assert_memory_equal(packed->average, imported->average, sizeof packed->average);
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        assert_same_image(&packed->effects[effect], &imported->effects[effect]);
    for (int model = 0; model < MODEL_COUNT; model++) {
        struct model_mesh alone;
        assert_true(assets_built_in_model(model, &alone, &error));
        assert_same_mesh(&alone, &imported->models[model]);
        assert_same_mesh(&packed->models[model], &imported->models[model]);
        assert_same_mesh(&packed->far_models[model], &imported->far_models[model]);
        model_mesh_free(&alone);
    }
    assets_free(packed);
    assets_free(imported);
}

static uint8_t pixels[16];
static struct model_vertex vertices[3];
static uint16_t indices[3];

// Every picture is one pixel, and every model one triangle.
static struct assets *tiny_assets(void) {
    static struct assets assets;
    memcpy(pixels, (uint8_t[16]){10, 20, 30, 255}, sizeof pixels);
    for (uint16_t i = 0; i < 3; i++) {
        vertices[i] = (struct model_vertex){.position = {i, i % 2, 0}, .normal = {0, 0, 1}};
        indices[i] = i;
    }
    for (int material = 0; material < MATERIAL_COUNT; material++)
        if (material_info[material].name)
            assets.textures[material] = (struct image){1, 1, pixels};
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        assets.effects[effect] = (struct image){1, 1, pixels};
    for (int model = 0; model < MODEL_COUNT; model++)
        assets.models[model] = (struct model_mesh){vertices, indices, 3, 3, {0}, {2, 1, 0}};
    return &assets;
}

static uint64_t hash_of(const struct assets *assets) {
    struct buffer pack = {0};
    uint64_t hash = pack_write(assets, &pack);
    assert_int_equal(pack_hash(pack.bytes, pack.size), hash);
    buffer_free(&pack);
    return hash;
}

TEST(a_packs_hash_follows_its_contents) {
    struct assets *assets = tiny_assets();
    uint64_t hash = hash_of(assets);
    assert_int_equal(hash, 0x8c579f9a4f0dd27a); // of version 1, which users store
    pixels[0]++;
    assert_int_not_equal(hash_of(assets), hash);
}

TEST(damage_anywhere_is_refused_or_changes_nothing) {
    struct assets *assets = tiny_assets();
    struct buffer pack = {0};
    uint64_t hash = pack_write(assets, &pack);
    for (size_t at = 0; at < pack.size; at += 1 + at / 64 % 41) {
        assert_null(pack_read(pack.bytes, at, &error));
        pack.bytes[at] ^= 1 << at % 8;
        struct assets *read = pack_read(pack.bytes, pack.size, &error);
        assert_true(!read || hash_of(read) == hash); // zstd has bits that mean nothing
        assets_free(read);
        pack.bytes[at] ^= 1 << at % 8;
    }
    pack.bytes[8] = PACK_VERSION + 1;
    assert_null(pack_read(pack.bytes, pack.size, &error));
    assert_string_equal(error.text, "the pack is of version 2, and this Sprawl reads version 1");
    buffer_free(&pack);
}

static void assert_refused(const struct assets *assets, const char *cause) {
    struct buffer pack = {0};
    pack_write(assets, &pack);
    assert_null(pack_read(pack.bytes, pack.size, &error));
    assert_string_equal(error.text, cause);
    buffer_free(&pack);
}

TEST(an_intact_pack_of_what_cannot_be_drawn_is_refused) {
    const char *bad_mesh = "the pack's car_sedan is no valid mesh";
    struct assets *assets = tiny_assets();
    indices[1] = 3;
    assert_refused(assets, bad_mesh);
    tiny_assets()->models[MODEL_CAR_SEDAN].index_count = 2;
    assert_refused(assets, bad_mesh);
    tiny_assets()->models[MODEL_CAR_SEDAN].vertices[2].position[1] = NAN;
    assert_refused(assets, bad_mesh);
    tiny_assets()->models[MODEL_CAR_SEDAN].vertices[0].finish = FINISH_COUNT;
    assert_refused(assets, bad_mesh);

    tiny_assets()->textures[MATERIAL_ROCK] = (struct image){2, 2, pixels};
    assert_refused(assets, "the pack's rock is not 1 x 1 pixels");
    tiny_assets()->textures[MATERIAL_ROCK] = (struct image){MAX_TEXTURE_PIXELS + 1, 0, pixels};
    assert_refused(assets, "the pack has no rock of a size that is allowed");
    tiny_assets()->effects[EFFECT_MOON].rgba = NULL;
    assert_refused(assets, "the pack has no moon of a size that is allowed");
}

RUN_TESTS(cmocka_unit_test(the_built_in_pack_holds_just_what_its_files_do),
          cmocka_unit_test(a_packs_hash_follows_its_contents),
          cmocka_unit_test(damage_anywhere_is_refused_or_changes_nothing),
          cmocka_unit_test(an_intact_pack_of_what_cannot_be_drawn_is_refused))
