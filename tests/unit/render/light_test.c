// Each light, by the pixels that it reaches and those that it does not.
// Runs on OpenGL ES too.
// Runs on the CPU back end too.
#include <string.h>

#include "common/basics.h"
#include "common/mesh/mesher.h"
#include "common/shapes.h"
#include "server/world/builder.h"
#include "tests/support/random_voxels.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

enum { FLOOR = 4, MIDNIGHT = 0 };

// Opening one takes a while, so the tests share one of each quality.
static struct studio *empty_studio(enum quality quality) {
    static struct studio studios[2];
    if (!studios[quality].renderer)
        studios[quality] = studio_open(quality, USUAL_EXTRAS, NULL);
    studio_clear(&studios[quality]);
    return &studios[quality];
}

static struct studio *yard(enum quality quality, struct building *building, struct prop *props,
                           uint32_t prop_count) {
    struct studio *studio = empty_studio(quality);
    struct chunk chunk = level_voxels((struct key){0}, FLOOR, MATERIAL_CONCRETE);
    chunk.building_count = building != NULL;
    chunk.buildings = building;
    chunk.prop_count = prop_count;
    chunk.props = props;
    studio_show(studio, &chunk);
    return studio;
}

static struct frame from_above(double x, double z, double height, float hour) {
    struct frame frame = studio_frame(x, FLOOR + height, z, 0, -90);
    frame.hour = hour;
    return frame;
}

static int light_at(const struct studio *studio, const struct frame *frame, double x, double y,
                    double z) {
    struct picture picture = studio_draw(studio, frame);
    return brightness(pixel_at(&picture, frame, x, y, z));
}

static int headlight_gain(const struct studio *studio, double height, double off_axis) {
    struct frame frame = from_above(32, 32, 30, MIDNIGHT),
                 lamp = from_above(32, 32, height, MIDNIGHT);
    int without = light_at(studio, &frame, 32 + off_axis, FLOOR, 32);
    frame.headlight = &lamp.camera;
    return light_at(studio, &frame, 32 + off_axis, FLOOR, 32) - without;
}

TEST(the_headlight_fades_with_angle_and_distance) {
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        struct studio *studio = yard(quality, NULL, NULL, 0);
        int on_axis = headlight_gain(studio, 20, 0);
        assert_true(on_axis > 300);
        assert_in_range(headlight_gain(studio, 20, 9), 30, on_axis - 60);
        assert_int_equal(headlight_gain(studio, 20, 26), 0);
        assert_in_range(headlight_gain(studio, 90, 0), 30, on_axis - 60);
        assert_int_equal(headlight_gain(studio, 200, 0), 0);
    }
}

// At noon the sun stands towards +Z, 52 degrees up. The camera sees the shadow but not the tower.
TEST(a_caster_out_of_view_shades_the_ground_in_every_cascade) {
    studio_needs_gl();
    struct building tower = square_building(32, FLOOR, 52, 10, 12, FACADE_CONCRETE);
    for (int height = 20; height < 3000; height *= 4) {
        struct frame frame = from_above(38, 20, height, 12);
        frame.camera.fov = glm_deg(2 * atan(12.0 / height));
        struct studio *studio = yard(QUALITY_HIGH, &tower, NULL, 0);
        struct picture picture = studio_draw(studio, &frame);
        assert_int_equal(picture.stats.buildings_drawn, 0);
        int lit = brightness(pixel_at(&picture, &frame, 50, FLOOR, 20));
        assert_true(brightness(pixel_at(&picture, &frame, 32, FLOOR, 20)) < lit - 60);
        // The shadow goes with the tower, and low quality has none.
        assert_true(light_at(yard(QUALITY_HIGH, NULL, NULL, 0), &frame, 32, FLOOR, 20) > lit - 40);
        assert_true(light_at(yard(QUALITY_LOW, &tower, NULL, 0), &frame, 32, FLOOR, 20) > lit - 40);
    }
}

TEST(shadows_follow_the_sun) {
    studio_needs_gl();
    struct building tower = square_building(32, FLOOR, 32, 8, 8, FACADE_CONCRETE);
    struct studio *studio = yard(QUALITY_HIGH, &tower, NULL, 0);
    struct frame morning = from_above(32, 32, 90, 7), evening = from_above(32, 32, 90, 17);
    assert_true(light_at(studio, &morning, 12, FLOOR, 29) <
                light_at(studio, &morning, 52, FLOOR, 29) - 30);
    assert_true(light_at(studio, &evening, 52, FLOOR, 29) <
                light_at(studio, &evening, 12, FLOOR, 29) - 30);
}

TEST(voxels_and_buildings_darken_the_ground_at_their_foot) {
    static struct slab slab;
    clear_slab(&slab, 0, MATERIAL_AIR);
    fill_box(&slab, (struct cell_box){{-1, -1, -1}, {65, FLOOR, 65}}, MATERIAL_SNOW);
    fill_box(&slab, (struct cell_box){{4, FLOOR, 10}, {20, FLOOR + 3, 20}}, MATERIAL_SNOW);
    struct mesher *mesher = mesher_create(VECTOR_BASELINE);
    struct building house = square_building(44, FLOOR, 13, 10, 3, FACADE_CONCRETE);
    struct chunk chunk = level_voxels((struct key){0}, FLOOR, MATERIAL_SNOW);
    mesh_begin(mesher, chunk.quads);
    mesh_slab(mesher, &slab, chunk.quads);
    chunk.building_count = 1;
    chunk.buildings = &house;
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        struct studio *studio = empty_studio(quality);
        studio_show(studio, &chunk);
        // Both feet are on the sunny side.
        for (int x = 12; x <= (studio->high ? 44 : 12); x += 32) {
            struct frame frame = studio_frame(x, FLOOR + 2, 28, 0, -25);
            assert_true(light_at(studio, &frame, x, FLOOR, 20.4) <
                        light_at(studio, &frame, x, FLOOR, 25) - 8);
        }
    }
    mesher_destroy(mesher);
}

TEST(spotlights_light_their_building_and_its_lot_at_night) {
    struct building tower = square_building(32, FLOOR, 32, 10, 10, FACADE_CONCRETE), turned = tower;

    tower.type.ground_floor = turned.type.ground_floor =
        GROUND_FLOOR_HOME; // a home has no shop windows to light the lot
    turned.spotlight_yaw = 60;
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        struct studio *studio = yard(quality, &tower, NULL, 0);
        struct frame above = from_above(32, 32, 200, MIDNIGHT);
        above.camera.fov = 18;
        int dark = light_at(studio, &above, 4, FLOOR, 4);
        for (int i = 0; i < BUILDING_SPOTLIGHTS; i++) {
            const float *at = building_spotlight(&tower, i).position;
            assert_true(light_at(studio, &above, 32 + (at[0] - 32) * 0.85, FLOOR,
                                 32 + (at[2] - 32) * 0.85) > dark + 120);
        }
        // The first one faces the wall on -Z, until it is turned away. The top is out of its reach.
        struct frame front = studio_frame(32, 24, -20, 180, 0);
        front.hour = MIDNIGHT;
        int low = light_at(studio, &front, 32, FLOOR + 8.1, 24.9),
            high = light_at(studio, &front, 32, FLOOR + 36.1, 24.9);
        studio = yard(quality, &turned, NULL, 0);
        assert_true(light_at(studio, &front, 32, FLOOR + 8.1, 24.9) < low - 60);
        assert_true(abs(light_at(studio, &front, 32, FLOOR + 36.1, 24.9) - high) < 10);
    }
}

// Neither stands in view.
TEST(lamps_and_signals_make_pools_of_light_at_night_only) {
    struct prop props[] = {{16 * FINE_PER_METRE, FLOOR * FINE_PER_METRE, 40 * FINE_PER_METRE,
                            MODEL_LAMP, .scale = PROP_UNIT_SCALE},
                           {44 * FINE_PER_METRE, FLOOR * FINE_PER_METRE, 40 * FINE_PER_METRE,
                            MODEL_SIGNAL, .scale = PROP_UNIT_SCALE, .paint = SIGNAL_GREEN}};
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        struct studio *studio = yard(quality, NULL, props, COUNT_OF(props));
        struct frame frame = from_above(32, 22, 22, MIDNIGHT);
        struct picture night = studio_draw(studio, &frame);
        int near = brightness(pixel_at(&night, &frame, 16, FLOOR, 36));
        assert_in_range(brightness(pixel_at(&night, &frame, 16, FLOOR, 28)),
                        brightness(pixel_at(&night, &frame, 16, FLOOR, 10)) + 20, near - 60);
        const uint8_t *green = pixel_at(&night, &frame, 47.5, FLOOR, 36);
        assert_true(green[1] > green[0] + 40);
        frame.hour = 12;
        int day = light_at(studio, &frame, 20, FLOOR, 36);
        assert_int_equal(day, light_at(yard(quality, NULL, NULL, 0), &frame, 20, FLOOR, 36));
    }
}

// Of a pier that stands on paving beside a lamp, seen just below its top.
static int lamplight_on_pier(enum quality quality, int32_t metres) {
    int light[2];
    for (int lit = 0; lit < 2; lit++) {
        struct studio *studio = empty_studio(quality);
        struct chunk chunk = level_voxels((struct key){0}, FLOOR, MATERIAL_CONCRETE);
        struct builder *builder = builder_create();
        struct point foot = point_at_metres(32, FLOOR, 32);
        builder_begin(builder, &chunk);
        build_box(builder, (struct pad_style){MATERIAL_CONCRETE, .depth = TICKS(0.1)}, foot, 0,
                  TICKS(20), TICKS(20));
        build_box(builder,
                  (struct pad_style){MATERIAL_BOARDS, MATERIAL_BOARDS,
                                     .depth = (uint16_t)(metres * TICKS_PER_METRE)},
                  foot, 0, TICKS(4), TICKS(4));
        if (lit)
            build_prop(builder,
                       (struct prop_plan){point_at_metres(33, FLOOR, 38), .model = MODEL_LAMP});
        studio_show(studio, &chunk);
        builder_destroy(builder);

        struct frame frame = studio_frame(32, FLOOR + metres - 1, 37, 0, 0);
        frame.hour = MIDNIGHT;
        light[lit] = light_at(studio, &frame, 32, FLOOR + metres - 1, 34);
    }
    return light[1] - light[0];
}

TEST(lamps_light_a_parapet_but_not_a_bridges_tower) {
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        assert_true(lamplight_on_pier(quality, 2) > 60);
        assert_true(abs(lamplight_on_pier(quality, 30)) < 6);
    }
}

TEST(far_streets_glow_and_far_meadows_do_not) {
    int light[2];
    for (int street = 0; street < 2; street++) {
        struct studio *studio = empty_studio(QUALITY_LOW);
        struct chunk chunk =
            level_grid((struct key){4, 0, 0}, FLOOR, street ? MATERIAL_ASPHALT : MATERIAL_GRASS);
        studio_show(studio, &chunk);
        struct frame frame = from_above(512, 512, 3000, MIDNIGHT);
        light[street] = light_at(studio, &frame, 512, FLOOR, 512);
    }
    assert_true(light[1] > light[0] + 60);
}

static struct picture tower_from(double distance, double sidestep, float fov, float hour) {
    struct building tower = square_building(32, FLOOR, 32, 30, 50, FACADE_RIBBON);
    struct frame frame = studio_frame(32 + sidestep, 120 + sidestep, 32 + distance, 0, 0);
    frame.camera.fov = fov;
    frame.hour = hour;
    return studio_draw(yard(QUALITY_HIGH, &tower, NULL, 0), &frame);
}

TEST(some_windows_are_lit_at_night) {
    struct picture picture = tower_from(60, 0, 35, MIDNIGHT);
    int lit = 0;
    for (int row = 0; row < STUDIO_HEIGHT; row++)
        for (int column = 0; column < STUDIO_WIDTH; column++)
            lit += brightness(picture.rgb[row][column]) > 350;
    assert_in_range(lit, STUDIO_PIXELS / 100, STUDIO_PIXELS / 2);
}

// A window is a third of a pixel wide, and the camera moves by a sixth of one.
TEST(distant_windows_do_not_shimmer) {
    for (int hour = MIDNIGHT; hour <= 12; hour += 12) {
        struct picture before = tower_from(1100, 0, 70, hour),
                       after = tower_from(1100, 2, 70, hour);
        for (int row = STUDIO_HEIGHT / 2 - 4; row < STUDIO_HEIGHT / 2 + 4; row++)
            assert_true(abs(brightness(before.rgb[row][STUDIO_WIDTH / 2]) -
                            brightness(after.rgb[row][STUDIO_WIDTH / 2])) < 60);
    }
}

TEST(voxels_and_grids_of_one_material_look_alike) {
    const enum material materials[] = {MATERIAL_GRASS, MATERIAL_SAND, MATERIAL_ROCK, MATERIAL_SNOW};
    for (size_t i = 0; i < 2 * COUNT_OF(materials); i++) {
        long sums[2][3] = {0};
        for (int grid = 0; grid < 2; grid++) {
            struct studio *studio = empty_studio(i % 2);
            struct chunk chunk =
                grid ? level_grid((struct key){3, 0, 0}, FLOOR, materials[i / 2])
                     : level_voxels((struct key){1, 0, 0}, FLOOR / 2, materials[i / 2]);
            memset(chunk.climate, 200, sizeof chunk.climate);
            studio_show(studio, &chunk);
            struct frame frame = from_above(64, 64, 400, 10);
            frame.camera.fov = 10;
            struct picture picture = studio_draw(studio, &frame);
            for (int at = 0; at < 3 * STUDIO_PIXELS; at++)
                sums[grid][at % 3] += ((uint8_t *)picture.rgb)[at];
        }
        for (int channel = 0; channel < 3; channel++)
            assert_in_range(labs(sums[0][channel] - sums[1][channel]) / STUDIO_PIXELS, 0, 7);
    }
}

TEST(the_world_has_faded_into_the_sky_where_the_view_ends) {
    for (int i = 0; i < 6; i++) {
        struct studio *studio = empty_studio(i % 2);
        double height = 1000 * i + 1500;
        struct frame frame = studio_frame(2048, height, 17000, 0, -glm_deg(atan(height / 16000)));
        frame.camera.fov = 4;
        frame.hour = 12 + 1.4f * i;
        struct picture sky = studio_draw(studio, &frame);
        struct chunk chunk = level_grid((struct key){6, 0, 0}, 1, MATERIAL_DARK_ROCK);
        studio_show(studio, &chunk);
        struct picture land = studio_draw(studio, &frame);
        assert_true(pixels_apart(&sky, &land, 4) > 0);
        for (int row = 0; row <= STUDIO_HEIGHT / 2; row++)
            assert_true(abs(brightness(sky.rgb[row][STUDIO_WIDTH / 2]) -
                            brightness(land.rgb[row][STUDIO_WIDTH / 2])) <= 12);
    }
}

static struct studio *sea(enum quality quality, int depth, struct building *building) {
    struct studio *studio = empty_studio(quality);
    struct chunk chunk = level_voxels((struct key){0}, -depth, MATERIAL_SAND);
    chunk.quads[FACE_WATER] = chunk.quads[FACE_POS_Y];
    chunk.quads[FACE_WATER].y = &(int16_t){-1};
    chunk.quads[FACE_WATER].block = &(uint8_t){MATERIAL_WATER};
    chunk.building_count = building != NULL;
    chunk.buildings = building;
    studio_show(studio, &chunk);
    return studio;
}

TEST(water_shows_its_bed_where_shallow_and_the_sky_where_seen_edge_on) {
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        struct frame above = from_above(32, 32, 10, 8), along = studio_frame(32, 1, 63, 0, 0);
        along.hour = 8;
        along.camera.fov = 20;
        int shallow = light_at(sea(quality, 1, NULL), &above, 32, 0, 32);
        struct studio *deep = sea(quality, 30, NULL);
        assert_true(light_at(deep, &above, 32, 0, 32) < shallow - 100);
        assert_true(light_at(deep, &along, 32, 0, 25) > light_at(deep, &above, 32, 0, 32) + 150);
    }
}

TEST(water_mirrors_what_stands_beside_it) {
    studio_needs_gl();
    struct building tower = square_building(32, 0, 14, 12, 10, FACADE_BLACK_STEEL);
    struct frame frame = studio_frame(32, 2, 63, 0, 0);
    frame.hour = 8;
    int open = light_at(sea(QUALITY_HIGH, 30, NULL), &frame, 32, 0, 48);
    assert_true(light_at(sea(QUALITY_HIGH, 30, &tower), &frame, 32, 0, 48) < open - 60);
}

TEST(water_does_not_mirror_what_lies_under_it) {
    studio_needs_gl();
    struct building sunken = square_building(32, -14, 48, 8, 3, FACADE_BLACK_STEEL);
    struct frame frame = studio_frame(32, 4, 63, 0, 0);
    frame.hour = 8;
    int open = light_at(sea(QUALITY_HIGH, 30, NULL), &frame, 32, 0, 24);
    assert_in_range(light_at(sea(QUALITY_HIGH, 30, &sunken), &frame, 32, 0, 24), open - 9,
                    open + 9);
}

// Its top lies far outside the first cascade, whose reach is 40 m.
TEST(a_caster_beyond_a_cascade_still_shades_it) {
    studio_needs_gl();
    struct building tower = square_building(32, FLOOR, 22, 14, 60, FACADE_CONCRETE);
    struct studio *studio = yard(QUALITY_HIGH, NULL, NULL, 0);
    struct chunk chunk = level_voxels((struct key){0, 0, 2}, FLOOR, MATERIAL_CONCRETE);
    chunk.building_count = 1;
    chunk.buildings = &tower;
    studio_show(studio, &chunk);

    struct frame frame = from_above(38, 20, 15, 12);
    struct picture picture = studio_draw(studio, &frame);
    assert_true(brightness(pixel_at(&picture, &frame, 32, FLOOR, 20)) <
                brightness(pixel_at(&picture, &frame, 50, FLOOR, 20)) - 60);
}

// The sun rises along +X, and the moon follows 10.5 hours behind it.
TEST(the_sky_holds_the_sun_by_day_and_the_moon_and_stars_by_night) {
    struct studio *studio = empty_studio(QUALITY_LOW);
    for (int night = 0; night < 2; night++) {
        struct frame frame = studio_frame(0, 100, 0, 180, 52);
        frame.camera.fov = 20;
        frame.hour = night ? 22.5f : 12;
        frame.seconds = 700; // when no cloud is in the way
        struct picture picture = studio_draw(studio, &frame);
        int middle = brightness(picture.rgb[STUDIO_HEIGHT / 2][STUDIO_WIDTH / 2]);
        assert_true(middle > (night ? 450 : 760) && brightness(picture.rgb[0][0]) < middle - 100);

        int stars = 0;
        for (int row = 3; row < STUDIO_HEIGHT - 3; row++)
            for (int column = 3; column < STUDIO_WIDTH / 3; column++) {
                int around = MAX(brightness(picture.rgb[row][column - 3]),
                                 brightness(picture.rgb[row][column + 3]));
                stars += brightness(picture.rgb[row][column]) > around + 60;
            }
        assert_int_equal(stars > 0, night);
    }
}

TEST(clouds_and_waves_move_with_the_clock) {
    struct studio *studio = sea(QUALITY_LOW, 30, NULL);
    struct frame views[] = {studio_frame(32, 2, 63, 0, 45), studio_frame(32, 2, 63, 0, -9)};
    views[1].camera.fov = 10;
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        struct picture before = studio_draw(studio, &views[i]);
        views[i].seconds = 200;
        struct picture after = studio_draw(studio, &views[i]);
        assert_true(pixels_apart(&before, &after, 12) > STUDIO_PIXELS / 20);
    }
}

TEST(a_lamp_shows_as_a_point_from_afar_unless_a_wall_hides_it) {
    struct prop lamp = {32 * FINE_PER_METRE, FLOOR * FINE_PER_METRE, 8 * FINE_PER_METRE, MODEL_LAMP,
                        .scale = PROP_UNIT_SCALE};
    struct building home = square_building(32, FLOOR, 45, 14, 6, FACADE_CONCRETE);
    home.type.ground_floor = GROUND_FLOOR_HOME;
    home.features = 0;
    struct frame frame = studio_frame(32, FLOOR + 6.8, 400, 0, 0);
    frame.hour = MIDNIGHT;
    for (int hidden = 0; hidden < 2; hidden++) {
        struct building *wall = hidden ? &home : NULL;
        int gain = light_at(yard(QUALITY_LOW, wall, &lamp, 1), &frame, 32, FLOOR + 6.8, 6) -
                   light_at(yard(QUALITY_LOW, wall, NULL, 0), &frame, 32, FLOOR + 6.8, 6);
        assert_true(hidden ? gain == 0 : gain > 100);
    }
}

RUN_TESTS(cmocka_unit_test(the_sky_holds_the_sun_by_day_and_the_moon_and_stars_by_night),
          cmocka_unit_test(clouds_and_waves_move_with_the_clock),
          cmocka_unit_test(a_lamp_shows_as_a_point_from_afar_unless_a_wall_hides_it),
          cmocka_unit_test(water_does_not_mirror_what_lies_under_it),
          cmocka_unit_test(a_caster_beyond_a_cascade_still_shades_it),
          cmocka_unit_test(the_headlight_fades_with_angle_and_distance),
          cmocka_unit_test(a_caster_out_of_view_shades_the_ground_in_every_cascade),
          cmocka_unit_test(shadows_follow_the_sun),
          cmocka_unit_test(voxels_and_buildings_darken_the_ground_at_their_foot),
          cmocka_unit_test(spotlights_light_their_building_and_its_lot_at_night),
          cmocka_unit_test(lamps_and_signals_make_pools_of_light_at_night_only),
          cmocka_unit_test(lamps_light_a_parapet_but_not_a_bridges_tower),
          cmocka_unit_test(far_streets_glow_and_far_meadows_do_not),
          cmocka_unit_test(some_windows_are_lit_at_night),
          cmocka_unit_test(distant_windows_do_not_shimmer),
          cmocka_unit_test(voxels_and_grids_of_one_material_look_alike),
          cmocka_unit_test(the_world_has_faded_into_the_sky_where_the_view_ends),
          cmocka_unit_test(water_shows_its_bed_where_shallow_and_the_sky_where_seen_edge_on),
          cmocka_unit_test(water_mirrors_what_stands_beside_it))
