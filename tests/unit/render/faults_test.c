// Faults that renderers of streamed voxel worlds are known for.
// Runs on OpenGL ES too.
// Runs on the CPU back end too.
#include <limits.h>

#include "client/render/list.h"
#include "tests/support/scenery.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const float MAGENTA[4] = {1, 0, 1, 1};

// Samples of it that are blended with ground count too.
static int magenta_pixels(const struct studio *studio, struct frame frame) {
    frame.backdrop = MAGENTA;
    struct picture over_magenta = studio_draw(studio, &frame);
    frame.backdrop = GLM_VEC4_BLACK;
    struct picture over_black = studio_draw(studio, &frame);
    return pixels_apart(&over_magenta, &over_black, 24);
}

static struct generator *open_world(enum preset preset) {
    static struct world world;
    world = numbered_world(1, settings_with(preset));
    return generator_create(&world, vector_path_best());
}

TEST(no_crack_opens_between_levels) {
    struct generator *generator = open_world(PRESET_TERRAIN);
    struct rng rng = {1};
    struct place place = place_in_biome(generator, &rng, "mountains");
    int32_t ground = world_locate(generator, place.x, place.z).ground_y;
    for (int round = 0; round < 3; round++) {
        struct studio studio =
            studio_open(round == 2 ? QUALITY_HIGH : QUALITY_LOW, round % EXTRAS_MODES, NULL);
        studio_show_world(&studio, generator, place.x, place.z, 0);
        for (int i = 0; i < (round == 2 ? 1 : 5); i++) {
            struct frame frame = studio_frame(place.x, ground + 150 + 60 * i, place.z, 47 * i, -65);
            assert_int_equal(magenta_pixels(&studio, frame), 0);
        }
        // The backdrop does show where there is nothing.
        assert_true(magenta_pixels(&studio, studio_frame(place.x, 4000, place.z, 0, 40)) > 0);
        studio_close(&studio);
    }
    generator_destroy(generator);
}

// Rows that are one long quad lie between rows of single cells.
TEST(no_pinhole_opens_at_t_junctions) {
    enum { QUADS = CHUNK_CELLS / 2 * (1 + CHUNK_CELLS) };
    static uint8_t x[QUADS], z[QUADS], width[QUADS], height[QUADS], block[QUADS];
    static int16_t y[QUADS];
    for (int i = 0; i < QUADS; i++) {
        int within = i % (1 + CHUNK_CELLS);
        x[i] = MAX(within - 1, 0);
        z[i] = i / (1 + CHUNK_CELLS) * 2 + (within > 0);
        width[i] = within ? 1 : CHUNK_CELLS;
        height[i] = 1;
        block[i] = MATERIAL_ROCK;
    }
    struct chunk chunk = level_voxels((struct key){0}, 1, MATERIAL_ROCK);
    chunk.quads[FACE_POS_Y] = (struct quads){QUADS, y, x, z, width, height, block};
    for (enum extras_mode mode = 0; mode < EXTRAS_MODES; mode++) {
        struct studio studio = studio_open(QUALITY_LOW, mode, NULL);
        studio_show(&studio, &chunk);
        for (int i = 0; i < 24; i++)
            assert_int_equal(
                magenta_pixels(&studio, studio_frame(32, 4 + 0.4 * i, 32, 17 * i + 1, -90 + i)), 0);
        studio_close(&studio);
    }
}

TEST(far_from_the_origin_the_picture_is_the_same) {
    const int32_t far = 15261 << 16; // just over 10^9, where ids, patterns and clouds repeat
    struct generator *generator = open_world(PRESET_CITY);
    struct studio studio = studio_open(QUALITY_HIGH, USUAL_EXTRAS, NULL);
    struct picture pictures[3];
    for (int i = 0; i < 3; i++) {
        int32_t shift = (i - 1) * far;
        studio_clear(&studio);
        studio_show_world(&studio, generator, 100, 100, shift);
        struct frame frame = studio_frame(shift + 100.375, 130, shift + 100.125, 30, -30);
        pictures[i] = studio_draw(&studio, &frame);
    }
    assert_true(pictures[1].stats.buildings_drawn > 10);
    assert_int_equal(pixels_apart(&pictures[1], &pictures[0], 2), 0);
    assert_int_equal(pixels_apart(&pictures[1], &pictures[2], 2), 0);
    studio_close(&studio);
    generator_destroy(generator);
}

TEST(culling_changes_no_pixel) {
    struct generator *generator = open_world(PRESET_MIXED);
    struct spawn spawn = world_spawn(generator);
    struct rng rng = {2};
    for (int round = 0; round < 3; round++) {
        struct studio studio =
            studio_open(round == 2 ? QUALITY_HIGH : QUALITY_LOW, round % EXTRAS_MODES, NULL);
        studio_show_world(&studio, generator, spawn.at[0], spawn.at[2], 0);
        uint32_t culled = 0;
        for (int i = 0; i < (round == 2 ? 1 : 4); i++) {
            struct frame frame =
                studio_frame(spawn.at[0], real_between(&rng, 20, 300), spawn.at[2], 0, 0);
            struct look look = {.yaw = real_between(&rng, 0, 360)};
            look.pitch = real_between(&rng, -90, 20);
            look.roll = real_between(&rng, -180, 180);
            camera_set_look(&frame.camera, look);
            frame.camera.fov = real_between(&rng, 5, 140);
            frame.hour = round == 1 ? 23 : 8 + i % 8;
            struct picture some = studio_draw(&studio, &frame);
            frame.no_cull = true;
            struct picture all = studio_draw(&studio, &frame);
            assert_int_equal(pixels_apart(&some, &all, 0), 0);
            assert_int_equal(all.stats.chunks_culled, 0);
            assert_true(some.stats.triangles < all.stats.triangles);
            culled += all.stats.buildings_drawn - some.stats.buildings_drawn;
        }
        assert_true(culled > 0);
        studio_close(&studio);
    }
    generator_destroy(generator);
}

TEST(the_order_in_which_chunks_come_and_go_leaves_no_trace) {
    struct generator *generator = open_world(PRESET_CITY);
    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    studio_show_world(&studio, generator, 0, 0, 0);
    struct frame frame = studio_frame(0, 200, 0, 45, -25);
    struct picture first = studio_draw(&studio, &frame);
    struct chunk **chunks = LIST_ITEMS(struct chunk *, &studio.chunks);
    uint32_t count = LIST_COUNT(struct chunk *, &studio.chunks);
    for (uint32_t i = 0; i < count; i++)
        renderer_remove_chunk(studio.renderer, chunks[i]);
    assert_int_equal(studio_draw(&studio, &frame).stats.triangles, 0);
    while (count-- > 0)
        renderer_add_chunk(studio.renderer, chunks[count]);
    struct picture second = studio_draw(&studio, &frame);
    assert_int_equal(pixels_apart(&first, &second, 0), 0);
    studio_close(&studio);
    generator_destroy(generator);
}

TEST(more_grids_than_there_was_room_for_keep_their_colours) {
    struct studio studio = studio_open(QUALITY_LOW, OTHER_EXTRAS, NULL);
    struct frame frame = studio_frame(256, 200, 256, 0, -90);
    struct picture pictures[2];
    for (int i = 0; i < 300; i++) {
        struct chunk chunk =
            level_grid((struct key){3, i, 0}, 8, i ? MATERIAL_SNOW : MATERIAL_GRASS);
        studio_show(&studio, &chunk);
        if (i == 0 || i == 299)
            pictures[i > 0] = studio_draw(&studio, &frame);
    }
    assert_int_equal(pixels_apart(&pictures[0], &pictures[1], 0), 0);
    studio_close(&studio);
}

// A bed one metre under water, 10 km off, where a plain depth buffer has steps of 60 m. The eye
// keeps under the clouds.
TEST(far_shallow_water_is_steady) {
    static uint8_t labels[STUDIO_PIXELS];
    for (enum extras_mode mode = 0; mode < EXTRAS_MODES; mode++) {
        struct studio studio = studio_open(QUALITY_LOW, mode, NULL);
        struct chunk chunk = level_grid((struct key){7, 0, 0}, -1, MATERIAL_SAND);
        studio_show(&studio, &chunk);
        struct picture pictures[2];
        for (int i = 0; i < 2; i++) {
            struct frame frame = studio_frame(4096, 2400, 13800 + 3.7 * i, 0, -14);
            frame.camera.fov = 4;
            pictures[i] = studio_draw(&studio, &frame);
            renderer_read_layers(studio.renderer, &frame, &(struct layers){.labels = labels});
            for (int pixel = 0; pixel < STUDIO_PIXELS; pixel++)
                assert_int_equal(labels[pixel], LABEL_WATER);
        }
        assert_int_equal(pixels_apart(&pictures[0], &pictures[1], 2), 0);
        studio_close(&studio);
    }
}

TEST(a_frame_with_no_area_draws_nothing_and_the_next_is_whole) {
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        struct studio studio = studio_open(quality, USUAL_EXTRAS, NULL);
        struct chunk chunk = level_voxels((struct key){0}, 4, MATERIAL_GRASS);
        studio_show(&studio, &chunk);
        struct frame frame = studio_frame(32, 10, 60, 0, -10), odd = frame;
        struct picture before = studio_draw(&studio, &frame);
        static const int sizes[][2] = {{0, 0}, {50, 0}, {0, 50}, {1, 1}, {37, 101}};
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            odd.width = sizes[i][0];
            odd.height = sizes[i][1];
            assert_int_equal(studio_draw(&studio, &odd).stats.triangles > 0,
                             odd.width * odd.height > 0);
        }
        uint8_t last[101][37][3] = {0};
        renderer_read_picture(studio.renderer, last[0][0]);
        assert_true(brightness(last[0][36]) > 0 && brightness(last[100][36]) > 0);
        struct picture after = studio_draw(&studio, &frame);
        assert_int_equal(pixels_apart(&before, &after, 0), 0);
        studio_close(&studio);
    }
}

// From a driver's seat 25 m before it, a pixel is 15 times as long on the street as it is wide.
TEST(a_crossing_keeps_its_stripes_at_a_slant) {
    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    struct chunk chunk =
        level_voxels((struct key){0}, 4,
                     (enum material)catalogue_find_material(&built_in_catalogue, "crossing"));
    studio_show(&studio, &chunk);
    struct frame frame = studio_frame(32, 5.6, 62, 0, 0);
    frame.camera.fov = 28; // pixels as in a picture of 640x360
    struct picture picture = studio_draw(&studio, &frame);

    const uint8_t *pixel = pixel_at(&picture, &frame, 32, 4, 36);
    int darkest = INT_MAX, brightest = 0;
    for (int column = -20; column <= 20; column++) {
        darkest = MIN(darkest, brightness(pixel + 3 * column));
        brightest = MAX(brightest, brightness(pixel + 3 * column));
    }
    assert_true(brightest > darkest + 250);
    studio_close(&studio);
}

RUN_TESTS(cmocka_unit_test(a_crossing_keeps_its_stripes_at_a_slant),
          cmocka_unit_test(no_crack_opens_between_levels),
          cmocka_unit_test(no_pinhole_opens_at_t_junctions),
          cmocka_unit_test(far_from_the_origin_the_picture_is_the_same),
          cmocka_unit_test(culling_changes_no_pixel),
          cmocka_unit_test(the_order_in_which_chunks_come_and_go_leaves_no_trace),
          cmocka_unit_test(more_grids_than_there_was_room_for_keep_their_colours),
          cmocka_unit_test(far_shallow_water_is_steady),
          cmocka_unit_test(a_frame_with_no_area_draws_nothing_and_the_next_is_whole))
