#include "common/assets/pack.h"

#include <math.h>
#include <string.h>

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

static struct assets *read_bytes(const uint8_t *bytes, size_t size) {
    struct pack pack;
    return pack_open(bytes, size, &pack, &error) ? pack_read(&pack, &error) : NULL;
}

TEST(assets_come_back_as_they_went) {
    struct pack built_in = pack_built_in();
    struct assets *first = pack_read(&built_in, &error);
    first->textures[MATERIAL_ROCK].rgba[0]++;
    first->models[MODEL_SHIP].vertices[0].uv[0]++;
    struct buffer pack = {0};
    assert_int_equal(built_in.hash, built_in_pack_hash);
    assert_int_not_equal(pack_write(first, &built_in, &pack), built_in.hash);

    struct assets *second = read_bytes(pack.bytes, pack.size);
    assert_memory_equal(&first->catalogue, &second->catalogue, sizeof first->catalogue);
    for (int texture = 0; texture < MAX_TEXTURES; texture++)
        assert_same_image(&first->textures[texture], &second->textures[texture]);
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        assert_same_image(&first->effects[effect], &second->effects[effect]);
    for (uint32_t model = 0; model < first->catalogue.model_count; model++) {
        assert_same_mesh(&first->models[model], &second->models[model]);
        assert_same_mesh(&first->far_models[model], &second->far_models[model]);
    }
    assets_free(first);
    assets_free(second);
    buffer_free(&pack);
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
    assets.catalogue = built_in_catalogue;
    for (uint32_t texture = 0; texture < assets.catalogue.texture_count; texture++)
        if (assets.catalogue.textures[texture].name[0]) // a reader skips unused numbers
            assets.textures[texture] = (struct image){1, 1, pixels};
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        assets.effects[effect] = (struct image){1, 1, pixels};
    for (uint32_t model = 0; model < assets.catalogue.model_count; model++)
        assets.models[model] = (struct model_mesh){vertices, indices, 3, 3, {0}, {2, 1, 0}};
    return &assets;
}

static uint64_t hash_of(const struct assets *assets) {
    struct buffer pack = {0};
    uint64_t hash = pack_write(assets, NULL, &pack);
    buffer_free(&pack);
    return hash;
}

TEST(a_packs_hash_follows_its_contents) {
    struct assets *assets = tiny_assets();
    uint64_t hash = hash_of(assets);
    assert_int_equal(hash_of(tiny_assets()), hash);
    pixels[0]++;
    assert_int_not_equal(hash_of(assets), hash);
}

TEST(damage_anywhere_is_refused_or_changes_nothing) {
    struct assets *assets = tiny_assets();
    struct buffer pack = {0};
    uint64_t hash = pack_write(assets, NULL, &pack);
    for (size_t at = 0; at < pack.size; at += 1 + at / 8) {
        assert_null(read_bytes(pack.bytes, at));
        pack.bytes[at] ^= 1 << at % 8;
        struct assets *read = read_bytes(pack.bytes, pack.size);
        assert_true(!read || hash_of(read) == hash); // zstd has bits that mean nothing
        assets_free(read);
        pack.bytes[at] ^= 1 << at % 8;
    }
    pack.bytes[8] = PACK_VERSION + 1;
    assert_null(read_bytes(pack.bytes, pack.size));
    assert_string_equal(error.text, "the pack is of version 2, and this Sprawl reads version 1");
    buffer_free(&pack);
}

static void assert_refused(const struct assets *assets, const char *cause) {
    struct buffer pack = {0};
    pack_write(assets, NULL, &pack);
    assert_null(read_bytes(pack.bytes, pack.size));
    assert_string_equal(error.text, cause);
    buffer_free(&pack);
}

TEST(an_intact_pack_of_what_cannot_be_drawn_is_refused) {
    const char *bad_mesh = "the pack's model 0 is no valid mesh";
    struct assets *assets = tiny_assets();
    indices[1] = 3;
    assert_refused(assets, bad_mesh);
    tiny_assets()->models[0].index_count = 2;
    assert_refused(assets, bad_mesh);
    tiny_assets()->models[0].vertices[2].position[1] = NAN;
    assert_refused(assets, bad_mesh);
    tiny_assets()->models[0].vertices[0].finish = FINISH_COUNT;
    assert_refused(assets, bad_mesh);

    tiny_assets()->textures[MATERIAL_WATER] = (struct image){2, 1, pixels};
    assert_refused(assets, "the pack's texture 1 is not square");
    tiny_assets()->textures[MATERIAL_WATER] = (struct image){MAX_TEXTURE_PIXELS + 1, 0, pixels};
    assert_refused(assets, "the pack's texture 1 has a size that is not allowed");
    tiny_assets()->effects[EFFECT_MOON].rgba = NULL;
    assert_refused(assets, "the pack lacks effect 2");
}

TEST(a_catalogue_whose_numbers_lead_nowhere_is_refused) {
    const char *invalid = "the pack's catalogue is not valid";
    struct assets *assets = tiny_assets();
    struct catalogue *catalogue = &assets->catalogue;
    struct material_info *of_model = &catalogue->materials[catalogue->models[0].material];
#define REFUSED(fault) (tiny_assets(), (fault), assert_refused(assets, invalid))
    REFUSED(of_model->texture = (uint16_t)catalogue->texture_count);
    REFUSED(of_model->label = LABEL_COUNT);
    REFUSED(of_model->block = true);
    REFUSED(of_model->name[0] = '"');
    REFUSED(memset(of_model->name, 'a', CATALOGUE_NAME_BYTES));
    REFUSED(catalogue->models[0].material = (uint16_t)catalogue->material_count);
    REFUSED(catalogue->models[0].light = LIGHT_KINDS);
    REFUSED(catalogue->model_count = KNOWN_MODELS - 1);
    REFUSED(catalogue->materials[MATERIAL_WATER] = (struct material_info){0});
    REFUSED(catalogue->materials[MATERIAL_WATER].texture++);
}

RUN_TESTS(cmocka_unit_test(a_catalogue_whose_numbers_lead_nowhere_is_refused),
          cmocka_unit_test(assets_come_back_as_they_went),
          cmocka_unit_test(a_packs_hash_follows_its_contents),
          cmocka_unit_test(damage_anywhere_is_refused_or_changes_nothing),
          cmocka_unit_test(an_intact_pack_of_what_cannot_be_drawn_is_refused))
