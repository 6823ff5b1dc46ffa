// Runs on OpenGL ES too.
// Runs on the CPU back end too.
#include <math.h>

#include "common/basics.h"
#include "tests/support/buildings.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

enum { FLOOR = 4, FRONT_Z = 32, PLACES = 40 };

static struct studio studio;

// A row of shops whose front, from X = 20 to 44, faces -Z.
static void show_shops(void) {
    struct building shops = regular_building(17, 4, 3);
    shops.type.ground_floor = GROUND_FLOOR_SHOPS;
    shops.features = 0;
    shops.x = 32 * FINE_PER_METRE;
    shops.y = FLOOR * FINE_PER_METRE;
    shops.z = (FRONT_Z + 12) * FINE_PER_METRE;

    struct chunk chunk = level_voxels((struct key){0}, FLOOR, MATERIAL_ROCK);
    chunk.buildings = &shops;
    chunk.building_count = 1;
    chunk.bounds.max[1] = FLOOR + 20;
    studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    studio_show(&studio, &chunk);
}

// At X = 34 on the front, from 4 m away and to one side.
static struct frame looking_from(double aside, float hour) {
    struct frame frame =
        studio_frame(34 + aside, FLOOR + 1.5, FRONT_Z - 4, 180 + glm_deg(atan2(aside, 4)), 0);
    frame.hour = hour;
    return frame;
}

// At a grid of places on the glass.
static void sample_glass(struct frame frame, int light[PLACES]) {
    struct picture picture = studio_draw(&studio, &frame);
    for (int i = 0; i < PLACES; i++)
        light[i] = brightness(pixel_at(&picture, &frame, 32.6 + i % 10 * 0.3,
                                       FLOOR + 0.8 + floor(i / 10.0) * 0.3, FRONT_Z + 0.22));
}

TEST(what_lies_behind_the_glass_moves_as_one_walks_past_and_is_lit_at_night) {
    show_shops();
    int left[PLACES], right[PLACES], night[PLACES], moved = 0, lit = 0;
    sample_glass(looking_from(-1, 12), left);
    sample_glass(looking_from(1, 12), right);
    sample_glass(looking_from(1, 0), night);
    for (int i = 0; i < PLACES; i++) {
        moved += abs(left[i] - right[i]) > 30;
        lit += night[i] > right[i];
    }
    assert_in_range(moved, PLACES / 4, PLACES);
    assert_in_range(lit, PLACES / 4, PLACES);
    studio_close(&studio);
}

TEST(a_picture_does_not_depend_on_whether_the_camera_has_been_close) {
    show_shops();
    struct frame far = studio_frame(32, FLOOR + 2, -60, 180, 0), near = looking_from(0, 12);
    struct picture before = studio_draw(&studio, &far);
    assert_true(studio_draw(&studio, &near).stats.triangles > 3 * before.stats.triangles);
    struct picture after = studio_draw(&studio, &far);
    assert_int_equal(after.stats.triangles, before.stats.triangles);
    assert_int_equal(pixels_apart(&before, &after, 0), 0);
    studio_close(&studio);
}

RUN_TESTS(cmocka_unit_test(what_lies_behind_the_glass_moves_as_one_walks_past_and_is_lit_at_night),
          cmocka_unit_test(a_picture_does_not_depend_on_whether_the_camera_has_been_close))
