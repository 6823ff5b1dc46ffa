// The CPU's share of a picture against the shaders that it stands in for.
#include "client/render/renderer.h"
#include "common/basics.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static struct picture draw_by(const struct studio *studio, struct raster *raster,
                              const struct frame *frame) {
    struct raster *own = studio->renderer->cpu_share.raster;
    studio->renderer->cpu_share.raster = raster;
    struct picture picture = studio_draw(studio, frame);
    studio->renderer->cpu_share.raster = own;
    return picture;
}

// The two round differently at the edges of polygons, texels and mipmaps, which moves a few pixels
// far. Other light would move many a little, and `percent` of them may. That is more where wide
// polygons show, since the driver finds haze and reflections at their corners alone.
static void assert_both_agree(const struct studio *studio, const struct frame *frame, int percent) {
    struct picture drivers = draw_by(studio, NULL, frame);
    for (enum vector_path path = 0; path <= vector_path_best(); path++) {
        struct raster *raster = raster_create(path);
        struct picture own = draw_by(studio, raster, frame);
        raster_destroy(raster);
        assert_true(own.stats.draw_calls < drivers.stats.draw_calls);
        assert_in_range(own.stats.triangles, drivers.stats.triangles * 0.8,
                        drivers.stats.triangles);
        assert_int_equal(own.stats.chunks_drawn, drivers.stats.chunks_drawn);
        assert_int_equal(own.stats.buildings_drawn, drivers.stats.buildings_drawn);
        assert_in_range(pixels_apart(&own, &drivers, 32), 0, STUDIO_PIXELS / 80);
        assert_in_range(pixels_apart(&own, &drivers, 2), 0, STUDIO_PIXELS * percent / 100);
    }
}

struct outing {
    struct world world;
    struct generator *generator;
    struct studio studio;
    double x, ground, z;
};

static void set_out(struct outing *outing, enum preset preset, const char *biome) {
    outing->world = numbered_world(1, settings_with(preset));
    outing->generator = generator_create(&outing->world, vector_path_best());
    struct place place = {0};
    if (biome)
        place = place_in_biome(outing->generator, &(struct dice){3}, biome);
    outing->x = place.x + 0.3;
    outing->z = place.z + 0.6;
    outing->ground = world_locate(outing->generator, place.x, place.z).ground_y;
    outing->studio = studio_open(QUALITY_LOW, REVERSED_FLOAT, NULL);
    studio_show_world(&outing->studio, outing->generator, place.x, place.z, 0);
}

static struct frame look(const struct outing *outing, double height, double yaw, double pitch,
                         float hour) {
    struct frame frame = studio_frame(outing->x, outing->ground + height, outing->z, yaw, pitch);
    frame.hour = hour;
    return frame;
}

static void go_home(struct outing *outing) {
    studio_close(&outing->studio);
    generator_destroy(outing->generator);
}

static void assert_agree_around_the_clock(const struct outing *outing, double height, double pitch,
                                          int percent) {
    static const float hours[] = {10, 17.2f, 23};
    for (int i = 0; i < 3; i++) {
        struct frame frame = look(outing, height, 100 + 130 * i, pitch, hours[i]);
        assert_both_agree(&outing->studio, &frame, percent);
    }
}

TEST(woods_and_mountains_look_the_same) {
    struct outing outing;
    set_out(&outing, PRESET_TERRAIN, "forest");
    assert_agree_around_the_clock(&outing, 1.7, -5, 4);
    assert_agree_around_the_clock(&outing, 60, -25, 6);
    struct frame frame = look(&outing, 25, 0, -50, 0);
    frame.headlight = &frame.camera;
    assert_both_agree(&outing.studio, &frame, 4);
    go_home(&outing);

    set_out(&outing, PRESET_TERRAIN, "mountains");
    assert_agree_around_the_clock(&outing, 500, -25, 4);
    go_home(&outing);
}

TEST(the_sea_looks_the_same_from_above_and_below) {
    struct outing outing;
    set_out(&outing, PRESET_TERRAIN, "ocean");
    assert_agree_around_the_clock(&outing, 600 - outing.ground, -30, 9);
    struct frame frame = look(&outing, 1.5, 0, -20, 12);
    assert_true(frame.camera.at[1] < 0);
    assert_both_agree(&outing.studio, &frame, 22);
    go_home(&outing);
}

TEST(a_city_looks_the_same_with_its_ship_and_its_markings) {
    struct outing outing;
    set_out(&outing, PRESET_CITY, NULL);
    struct frame street = look(&outing, 2, 100, 5, 10);
    assert_both_agree(&outing.studio, &street, 14);
    assert_agree_around_the_clock(&outing, 120, -30, 5);

    struct frame frame = look(&outing, 200, 0, -30, 9);
    struct placed_model ship = {
        MODEL_SHIP, {outing.x, outing.ground + 196, outing.z - 7}, GLM_QUAT_IDENTITY_INIT, 1};
    frame.ship = &ship;
    assert_both_agree(&outing.studio, &frame, 6);

    struct frame overview = look(&outing, 900, 20, -60, 12);
    overview.watched = &frame.camera;
    overview.level_colours = true;
    overview.view_distance = 1000;
    assert_both_agree(&outing.studio, &overview, 3);
    go_home(&outing);
}

static struct studio yard(struct building *building, struct prop *props, uint32_t prop_count) {
    struct studio studio = studio_open(QUALITY_LOW, REVERSED_FLOAT, NULL);
    struct chunk chunk = level_voxels((struct key){0}, 4, MATERIAL_CONCRETE);
    chunk.bounds.max[1] = 512;
    chunk.building_count = building != NULL;
    chunk.buildings = building;
    chunk.prop_count = prop_count;
    chunk.props = props;
    studio_show(&studio, &chunk);
    return studio;
}

// Rounding must not decide which side of the floor the eye is on.
TEST(a_plane_that_holds_the_eye_does_not_show) {
    struct studio studio = yard(NULL, NULL, 0);
    struct picture nothing = {0};
    for (enum vector_path path = 0; path <= vector_path_best(); path++) {
        struct raster *raster = raster_create(path);
        for (int i = 0; i < 24; i++) {
            struct frame frame = studio_frame(5 + 2 * i, 4, 60 - i, 15 * i + i % 2 * 7, 0);
            frame.backdrop = GLM_VEC4_BLACK;
            frame.height -= i > 0; // puts a row of pixels' centres on the horizon
            struct picture picture = draw_by(&studio, raster, &frame);
            assert_int_equal(pixels_apart(&picture, &nothing, 0), 0);
        }
        raster_destroy(raster);
    }
    studio_close(&studio);
}

// The driver draws depth and labels, and colour has to match them.
TEST(both_cut_off_what_is_too_near) {
    struct studio studio = yard(NULL, NULL, 0);
    struct frame frame = studio_frame(32, 4.05, 32, 30, -30);
    assert_both_agree(&studio, &frame, 2);
    studio_close(&studio);
}

TEST(lenses_paint_and_gloss_look_the_same) {
    const int32_t middle = 32 * FINE_PER_METRE, floor = 4 * FINE_PER_METRE;
    struct prop props[] = {{middle, floor, middle, MODEL_SIGNAL, 128, PROP_UNIT_SCALE, 0},
                           {middle + 160, floor, middle, MODEL_CAR_VAN, 0, PROP_UNIT_SCALE, 5}};
    struct studio studio = yard(NULL, props, COUNT_OF(props));
    struct frame signal = studio_frame(28.5, 9.3, 52, 0, 0),
                 car = studio_frame(46, 7, 62, -7.6, -3.5);
    signal.camera.fov = 4;
    car.camera.fov = 5;
    assert_both_agree(&studio, &signal, 2);
    assert_both_agree(&studio, &car, 9);
    studio_close(&studio);
}

TEST(a_tower_stands_out_of_the_haze_alike) {
    struct building tower = square_building(32, 4, 32, 12, 100, FACADE_LIMESTONE);
    struct studio studio = yard(&tower, NULL, 0);
    struct frame frame = studio_frame(32, 250, 1000, 0, 0);
    frame.camera.fov = 3;
    frame.view_distance = 1000;
    frame.level_colours = true; // has the driver find haze at each pixel
    assert_both_agree(&studio, &frame, 13);
    studio_close(&studio);
}

TEST(a_headlight_by_day_looks_the_same) {
    struct studio studio = yard(NULL, NULL, 0);
    struct frame frame = studio_frame(32, 12, 32, 0, -90);
    frame.headlight = &frame.camera;
    assert_both_agree(&studio, &frame, 2);
    studio_close(&studio);
}

RUN_TESTS(cmocka_unit_test(a_plane_that_holds_the_eye_does_not_show),
          cmocka_unit_test(both_cut_off_what_is_too_near),
          cmocka_unit_test(lenses_paint_and_gloss_look_the_same),
          cmocka_unit_test(a_tower_stands_out_of_the_haze_alike),
          cmocka_unit_test(a_headlight_by_day_looks_the_same),
          cmocka_unit_test(woods_and_mountains_look_the_same),
          cmocka_unit_test(the_sea_looks_the_same_from_above_and_below),
          cmocka_unit_test(a_city_looks_the_same_with_its_ship_and_its_markings))
