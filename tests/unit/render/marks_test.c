// What a frame can ask for beside the plain picture.
// Runs on OpenGL ES too.
// Runs on the CPU back end too.
#include <string.h>

#include "client/render/gl/hud.h"
#include "common/basics.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

// Snow, with a chunk of level 0 and its tower to -Z of the origin, and one of level 1 to +Z.
static struct studio two_chunks(void) {
    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    struct building tower = square_building(32, 4, 12, 8, 3, FACADE_CONCRETE);
    struct chunk chunk = level_voxels((struct key){0, 0, -2}, 4, MATERIAL_SNOW);
    chunk.building_count = 1;
    chunk.buildings = &tower;
    studio_show(&studio, &chunk);
    chunk = level_voxels((struct key){1, 0, 1}, 2, MATERIAL_SNOW);
    studio_show(&studio, &chunk);
    return studio;
}

static bool is_reddened(const uint8_t *pixel) {
    return pixel[0] > pixel[1] + 40;
}

TEST(the_overview_marks_and_counts_what_the_watched_camera_culls) {
    struct studio studio = two_chunks();
    struct frame frame = studio_frame(32, 400, 50, 0, -90);
    for (int yaw = 0; yaw <= 180; yaw += 180) {
        struct frame watched = studio_frame(32, 10, 0, yaw, 0);
        frame.watched = &watched.camera;
        struct picture picture = studio_draw(&studio, &frame);
        assert_int_equal(is_reddened(pixel_at(&picture, &frame, 32, 4, -80)), yaw == 180);
        assert_int_equal(is_reddened(pixel_at(&picture, &frame, 32, 16, -116)), yaw == 180);
        assert_int_equal(is_reddened(pixel_at(&picture, &frame, 32, 4, 190)), yaw == 0);
        assert_true(picture.stats.chunks_drawn == 1 && picture.stats.chunks_culled == 1);
        assert_int_equal(picture.stats.buildings_culled, yaw == 180);
    }
    studio_close(&studio);
}

TEST(levels_differ_in_colour_and_a_wireframe_is_open) {
    struct studio studio = two_chunks();
    struct frame frame = studio_frame(32, 400, 50, 0, -90);
    frame.backdrop = GLM_VEC4_BLACK;
    frame.level_colours = true;
    struct picture picture = studio_draw(&studio, &frame);
    assert_true(pixel_at(&picture, &frame, 32, 4, 190)[1] >
                pixel_at(&picture, &frame, 32, 4, -80)[1] + 40);
    frame.wireframe = true;
    struct picture lines = studio_draw(&studio, &frame), nothing = {0};
    assert_in_range(pixels_apart(&lines, &nothing, 0), 50, pixels_apart(&picture, &nothing, 0) / 2);
    studio_close(&studio);
}

TEST(the_ship_stays_put_on_screen_however_both_are_turned) {
    static float depths[2][STUDIO_PIXELS];
    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    for (int i = 0; i < 2; i++) {
        struct frame frame = studio_frame(1e9 * i, 500, -1e9 * i, 0, 0);
        camera_set_look(&frame.camera, (struct look){270 * i, 90 * i, 123 * i});
        struct placed_model ship = {.model = MODEL_SHIP, .scale = 0.1f};
        vec3 ahead;
        pixel_ray(&frame, STUDIO_WIDTH / 2, STUDIO_HEIGHT * 3 / 4, ahead);
        for (int axis = 0; axis < 3; axis++)
            ship.at[axis] = frame.camera.at[axis] + 0.6 * ahead[axis];
        glm_quat_copy(frame.camera.orientation, ship.orientation);
        frame.movers = &ship;
        frame.mover_count = 1;
        renderer_read_layers(studio.renderer, &frame, &(struct layers){.depth = depths[i]});
    }
    int covered = 0, moved = 0;
    for (int i = 0; i < STUDIO_PIXELS; i++) {
        covered += depths[0][i] > 0;
        moved += fabsf(depths[0][i] - depths[1][i]) > 1e-3f;
    }
    assert_true(covered > 200 && moved < 4);
    studio_close(&studio);
}

// Each shows the backdrop through its triangles, and so fewer pixels, but reaches just as far.
static void assert_drawn_in_lines(const struct studio *studio, struct frame frame) {
    static const float magenta[4] = {1, 0, 1, 1};
    static struct picture bare;
    for (int i = 0; i < STUDIO_PIXELS; i++)
        memcpy(bare.rgb[i / STUDIO_WIDTH][i % STUDIO_WIDTH], "\xff\0\xff", 3);
    frame.backdrop = magenta;
    struct picture solid = studio_draw(studio, &frame);
    frame.wireframe = true;
    struct picture lines = studio_draw(studio, &frame);

    int covered = pixels_apart(&solid, &bare, 0);
    assert_in_range(pixels_apart(&lines, &bare, 0), covered / 50 + 1, covered * 3 / 4);
}

TEST(a_wireframe_opens_grids_buildings_and_models) {
    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    struct frame frame = studio_frame(32, 20, 32, 0, 0);
    struct placed_model van = {MODEL_CAR_VAN, {32, 19, 28}, GLM_QUAT_IDENTITY_INIT, .scale = 1};
    frame.movers = &van;
    frame.mover_count = 1;
    assert_drawn_in_lines(&studio, frame);

    struct building tower = square_building(32, 4, 12, 8, 9, FACADE_CONCRETE);
    struct chunk chunk = level_grid((struct key){3, 0, 0}, 4, MATERIAL_SNOW);
    chunk.building_count = 1;
    chunk.buildings = &tower;
    studio_show(&studio, &chunk);
    assert_drawn_in_lines(&studio, studio_frame(32, 20, 32, 0, 20));
    assert_drawn_in_lines(&studio, studio_frame(256, 200, 256, 0, -90));
    studio_close(&studio);
}

TEST(movers_keep_their_whole_ids_and_cast_no_shadows) {
    static uint64_t ids[STUDIO_HEIGHT][STUDIO_WIDTH];
    struct studio studio = studio_open(QUALITY_HIGH, USUAL_EXTRAS, NULL);
    struct chunk chunk = level_voxels((struct key){0}, 4, MATERIAL_SNOW);
    studio_show(&studio, &chunk);
    const struct placed_model movers[] = {
        {MODEL_CAR_VAN, {29, 8, 32}, GLM_QUAT_IDENTITY_INIT, 1, 0x7123456789abcdef},
        {MODEL_CAR_VAN, {35, 8, 32}, GLM_QUAT_IDENTITY_INIT, 1, 1ULL << 32},
    };
    struct frame frame = studio_frame(32, 24, 32, 0, -90);
    frame.movers = movers;
    frame.mover_count = COUNT_OF(movers);
    renderer_read_layers(studio.renderer, &frame, &(struct layers){.instances = ids[0]});
    assert_true(ids[STUDIO_HEIGHT / 2][STUDIO_WIDTH / 2 - 19] == movers[0].id);
    assert_true(ids[STUDIO_HEIGHT / 2][STUDIO_WIDTH / 2 + 19] == movers[1].id);

    // The sun stands towards +Z.
    struct picture first = studio_draw(&studio, &frame);
    assert_in_range(brightness(pixel_at(&first, &frame, 29, 4, 27.5)),
                    brightness(pixel_at(&first, &frame, 29, 4, 38)) - 20, 3 * UINT8_MAX);
    studio_close(&studio);
}

TEST(the_hud_lays_boxes_and_letters_over_the_picture) {
    studio_needs_gl();
    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    struct frame frame = studio_frame(0, 0, 0, 0, 0);
    frame.backdrop = GLM_VEC4_BLACK;
    struct picture bare = studio_draw(&studio, &frame), covered;
    struct error error;
    struct hud *hud = hud_create(NULL, &error);

    hud_begin(hud, STUDIO_WIDTH, STUDIO_HEIGHT, 1);
    hud_box(hud, (struct hud_rect){10, 10, 20, 20}, 0, 0xff8000ff);
    hud_text(hud, (struct hud_point){60, 80}, (struct text_style){.size = 30, .colour = ~0U}, "Hi");
    hud_end(hud);
    renderer_read_picture(studio.renderer, (uint8_t *)covered.rgb);

    assert_memory_equal(covered.rgb[20][20], "\xff\x80\0", 3);
    assert_in_range(pixels_apart(&bare, &covered, 0), 20 * 20 + 100, 20 * 20 + 400);
    hud_destroy(hud);
    studio_close(&studio);
}

RUN_TESTS(cmocka_unit_test(the_hud_lays_boxes_and_letters_over_the_picture),
          cmocka_unit_test(a_wireframe_opens_grids_buildings_and_models),
          cmocka_unit_test(movers_keep_their_whole_ids_and_cast_no_shadows),
          cmocka_unit_test(the_overview_marks_and_counts_what_the_watched_camera_culls),
          cmocka_unit_test(levels_differ_in_colour_and_a_wireframe_is_open),
          cmocka_unit_test(the_ship_stays_put_on_screen_however_both_are_turned))
