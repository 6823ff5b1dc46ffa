// The CPU's share of a picture against the shaders that it stands in for.
#include "client/render/renderer.h"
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

RUN_TESTS(cmocka_unit_test(woods_and_mountains_look_the_same),
          cmocka_unit_test(the_sea_looks_the_same_from_above_and_below),
          cmocka_unit_test(a_city_looks_the_same_with_its_ship_and_its_markings))
