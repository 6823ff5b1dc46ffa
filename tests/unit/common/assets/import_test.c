#include "common/assets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <cglm/vec3.h>
#include <stb/stb_image_write.h>

#include "common/assets/image.h"
#include "common/assets/import.h"
#include "common/assets/png_read.h"
#include "common/basics.h"
#include "tests/support/test.h"

// The one file in the user's folder.
static const char *users_name;
static struct buffer users_file;

static bool read_users(void *context, const char *name, struct buffer *contents,
                       struct error *error) {
    (void)context, (void)error;
    if (strcmp(name, users_name) == 0)
        buffer_put(contents, users_file.bytes, users_file.size);
    return true;
}

static struct assets *load_as(const char *name, struct error *error) {
    users_name = name;
    struct assets *built_in = assets_built_in(error),
                  *assets =
                      assets_restyle(built_in, &(struct asset_source){.read = read_users}, error);
    assets_free(built_in);
    buffer_free(&users_file);
    return assets;
}

static void append(void *context, void *bytes, int size) {
    buffer_put(context, bytes, size);
}

static void write_png(int width, int height, uint32_t (*rgba)(int x, int y)) {
    uint32_t *pixels = or_exit(malloc(4 * (size_t)width * height));
    for (int i = 0; i < width * height; i++)
        pixels[i] = rgba(i % width, i / width);
    stbi_write_png_to_func(append, &users_file, width, height, 4, pixels, 0);
    free(pixels);
}

static uint32_t chequers(int x, int y) {
    return (x + y) % 2 ? 0xffffffff : 0x01000000;
}

static uint32_t tile_colour(int tile) {
    return 0x80000000U | (tile % 2 ? 0xff0000 : 0xff00) | 4 * tile;
}

static uint32_t tiles_of_25(int x, int y) {
    return tile_colour(y / 25 * ATLAS_COLUMNS + x / 25);
}

static float glass_share(const struct image *texture) {
    int glass = 0, count = texture->width * texture->height;
    for (int i = 0; i < count; i++)
        glass += texture->rgba[4 * i + 3] < 192;
    return (float)glass / count;
}

TEST(every_material_has_a_texture_and_no_block_has_glass) {
    struct error error;
    struct assets *assets = assets_built_in(&error);
    assert_memory_equal(&assets->catalogue, &built_in_catalogue, sizeof built_in_catalogue);
    for (uint32_t material = 0; material < built_in_catalogue.material_count; material++) {
        const struct material_info *info = &built_in_catalogue.materials[material];
        if (!info->name[0])
            continue;
        const struct image *texture = material_texture(assets, material);
        assert_true(texture->width == 128 && texture->height == 128);
        assert_true(glm_vec3_max(assets->average[material]) > 0.01f);
        assert_true(!info->block || glass_share(texture) == 0);
        assert_int_equal(catalogue_find_material(&built_in_catalogue, info->name), material);
    }
    assets_free(assets);
}

// Negative if the model is inside out.
static float volume_of(const struct model_mesh *mesh) {
    float volume = 0;
    for (const uint16_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count;
         corners += 3) {
        vec3 cross;
        glm_vec3_cross(mesh->vertices[corners[0]].position, mesh->vertices[corners[1]].position,
                       cross);
        volume += glm_vec3_dot(cross, mesh->vertices[corners[2]].position) / 6;
    }
    return volume;
}

static unsigned finishes_of(const struct model_mesh *mesh) {
    unsigned finishes = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        finishes |= 1U << mesh->vertices[i].finish;
    return finishes;
}

TEST(models_are_light_and_their_records_fit_them) {
    struct error error;
    struct assets *assets = assets_built_in(&error);
    for (int model = 0; model < BUILT_IN_MODELS; model++) {
        const struct model_mesh *mesh = &assets->models[model], *far = &assets->far_models[model];
        const struct model_info *info = &built_in_catalogue.models[model];
        assert_in_range(mesh->index_count / 3, 1, model == MODEL_GRASS ? 6 : 1000);
        assert_true(far->index_count < mesh->index_count);
        assert_int_equal(finishes_of(mesh) >> FINISH_RED, info->light == LIGHT_SIGNAL ? 7 : 0);
        assert_true(model_material(&built_in_catalogue, model)->label != LABEL_CAR ||
                    volume_of(mesh) > 1);

        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            const float *metres = mesh->vertices[i].position;
            assert_true(16 * hypotf(metres[0], metres[2]) <= info->reach);
            for (int axis = 0; axis < 3; axis++)
                assert_true(info->min[axis] <= 16 * metres[axis] &&
                            16 * metres[axis] <= info->max[axis]);
        }
    }
    assets_free(assets);
}

TEST(tiles_of_any_size_take_nothing_from_their_neighbours) {
    struct error error;
    write_png(200, 200, tiles_of_25);
    struct assets *assets = load_as("blocks.png", &error);
    for (int block = 0; block < BLOCK_NUMBERS; block++) {
        const struct texture_info *texture = &assets->catalogue.textures[block];
        if (strcmp(texture->name, "blocks") != 0)
            continue;
        uint32_t expected = tile_colour(texture->tile), differences = 0;
        for (int i = 0; i < 25 * 25; i++)
            differences |= ((uint32_t *)assets->textures[block].rgba)[i] ^ expected;
        assert_int_equal(differences, 0);
    }
    assets_free(assets);
}

TEST(a_large_picture_shrinks_in_linear_light_and_enlarges_no_other) {
    struct error error;
    write_png(1024, 2, chequers);
    struct assets *assets = load_as("bench.png", &error);
    int bench = catalogue_find_material(&assets->catalogue, "bench");
    assert_int_equal(material_texture(assets, MATERIAL_GRASS)->width, 128);
    assert_int_equal(material_texture(assets, bench)->width, 512);
    assert_memory_equal(material_texture(assets, bench)->rgba, "\xbc\xbc\xbc\x80", 4);
    assert_float_equal(assets->average[bench][1], 0.5, 0.01);
    assets_free(assets);
}

TEST(a_users_model_loses_the_built_in_stand_in) {
    static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    struct error error;
    buffer_put(&users_file, triangle, strlen(triangle));
    struct assets *assets = load_as("car_van.obj", &error);
    assert_int_equal(assets->models[MODEL_CAR_VAN].index_count, 3);
    assert_int_equal(assets->far_models[MODEL_CAR_VAN].index_count, 0);
    assert_true(assets->far_models[MODEL_CAR_SEDAN].index_count > 0);
    assets_free(assets);
}

TEST(every_kind_of_png_gives_the_same_pixels) {
    static const char *const kinds[] = {"rgb8",       "rgb16",  "grey8",       "indexed",
                                        "interlaced", "rgba16", "grey_alpha8", "indexed_alpha"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        char path[128];
        uint8_t png[256];
        snprintf(path, sizeof path, "tests/unit/common/assets/pictures/%s.png", kinds[i]);
        FILE *file = or_exit(fopen(path, "rb"));
        size_t size = fread(png, 1, sizeof png, file);
        fclose(file);
        struct image image;
        assert_true(image_decode(path, png, size, &image, &(struct error){0}));
        const uint8_t row[] = {64, 64, 64, 255, 192, 192, 192, i < 5 ? 255 : 128};
        assert_memory_equal(image.rgba + sizeof row, row, sizeof row);
        free(image.rgba);
    }
}

static void assert_refused(const char *name, const char *cause) {
    struct error error;
    assert_null(load_as(name, &error));
    if (strncmp(error.text, name, strlen(name)) != 0 || !strstr(error.text, cause))
        fail_msg("'%s' lacks '%s' or '%s'", error.text, name, cause);
}

TEST(a_broken_file_is_named_with_its_fault) {
    assert_refused("blocks.png", "empty");
    buffer_put(&users_file, "\xff\xd8\xff\xe0 the start of a JPEG file", 29);
    assert_refused("blocks.png", "not a PNG");
    write_png(64, 64, chequers);
    users_file.size /= 2;
    assert_refused("blocks.png", "cut short");
    write_png(60, 60, chequers);
    assert_refused("blocks.png", "60 x 60 pixels do not divide");
    write_png(64, 32, chequers);
    assert_refused("buildings.png", "64 x 32 pixels do not divide");
    write_png(8193, 1, chequers);
    assert_refused("ship.png", "8193 x 1 pixels is too large");
    buffer_put(&users_file, "\nf 1 2 3", 8);
    assert_refused("tree_tall_far.obj", ":2: there is no vertex 1");
}

RUN_TESTS(cmocka_unit_test(every_material_has_a_texture_and_no_block_has_glass),
          cmocka_unit_test(models_are_light_and_their_records_fit_them),
          cmocka_unit_test(tiles_of_any_size_take_nothing_from_their_neighbours),
          cmocka_unit_test(a_large_picture_shrinks_in_linear_light_and_enlarges_no_other),
          cmocka_unit_test(a_users_model_loses_the_built_in_stand_in),
          cmocka_unit_test(every_kind_of_png_gives_the_same_pixels),
          cmocka_unit_test(a_broken_file_is_named_with_its_fault))
