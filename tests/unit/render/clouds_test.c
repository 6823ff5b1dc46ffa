// Clouds lie at fixed heights, so an eye that climbs leaves them below.
// Runs on OpenGL ES too.
// Runs on the CPU back end too.
#include "client/render/light/lighting.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

enum { WHITE = 190, PLACES = 4, APART_METRES = 5000, TWICE_AS_HIGH = 2 * CLOUD_TOP };

// Neither the clear sky overhead nor dark rock is so red.
static int white_pixels(const struct studio *studio, double height, double pitch) {
    int count = 0;
    for (int place = 1; place <= PLACES; place++) {
        struct frame frame = studio_frame(place * APART_METRES, height, 16000, 0, pitch);
        frame.hour = 8; // with the sun out of the picture
        frame.camera.fov = 40;
        frame.view_distance = 100000;
        struct picture picture = studio_draw(studio, &frame);
        for (int i = 0; i < STUDIO_PIXELS; i++)
            count += picture.rgb[i / STUDIO_WIDTH][i % STUDIO_WIDTH][0] > WHITE;
    }
    return count;
}

static void show_plain(struct studio *studio, float height) {
    studio_clear(studio);
    struct chunk plain = level_grid((struct key){.level = MAX_LEVEL}, height, MATERIAL_DARK_ROCK);
    studio_show(studio, &plain);
}

TEST(clouds_are_overhead_from_below_and_hide_the_land_from_above) {
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        struct studio studio = studio_open(quality, USUAL_EXTRAS, NULL);
        show_plain(&studio, 10);
        assert_true(white_pixels(&studio, 20, 90) > STUDIO_PIXELS / 10);
        assert_int_equal(white_pixels(&studio, CLOUD_BASE - 1, -90), 0);
        assert_int_equal(white_pixels(&studio, CLOUD_TOP + 1, 90), 0);
        assert_true(white_pixels(&studio, TWICE_AS_HIGH, -90) > STUDIO_PIXELS / 10);

        show_plain(&studio, CLOUD_TOP + 100);
        assert_int_equal(white_pixels(&studio, TWICE_AS_HIGH, -90), 0);
        studio_close(&studio);
    }
}

RUN_TESTS(cmocka_unit_test(clouds_are_overhead_from_below_and_hide_the_land_from_above))
