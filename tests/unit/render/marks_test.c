// What a frame can ask for beside the plain picture.
// Runs on OpenGL ES too.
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

RUN_TESTS(cmocka_unit_test(the_overview_marks_and_counts_what_the_watched_camera_culls),
          cmocka_unit_test(levels_differ_in_colour_and_a_wireframe_is_open),
          cmocka_unit_test(the_ship_stays_put_on_screen_however_both_are_turned))
