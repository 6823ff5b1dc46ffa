// The CPU back end against OpenGL's, and against itself on other threads and vector paths.
#include "client/render/list.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

// One place on OpenGL, and on the CPU by each vector path.
struct comparison {
    struct studio gl, cpus[VECTOR_AVX512 + 1];
    double x, ground, z;
    bool is_intricate; // so that many pixels' centres lie on an edge
};

static struct comparison compare_in(enum preset preset, const char *biome) {
    struct world world = numbered_world(1, settings_with(preset));
    struct generator *generator = generator_create(&world, vector_path_best());
    struct place place =
        biome ? place_in_biome(generator, &(struct rng){3}, biome) : (struct place){0};
    struct comparison both = {studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL), .x = place.x + 0.3,
                              .ground = world_locate(generator, place.x, place.z).ground_y,
                              .z = place.z + 0.6, .is_intricate = preset == PRESET_CITY};
    studio_show_world(&both.gl, generator, place.x, place.z, 0);
    generator_destroy(generator);

    for (enum vector_path path = 0; path <= vector_path_best(); path++) {
        both.cpus[path] = studio_open_cpu(path, 1, NULL);
        FOR_EACH (struct chunk *, chunk, &both.gl.chunks)
            renderer_add_chunk(both.cpus[path].renderer, *chunk);
    }
    return both;
}

static void end_comparison(struct comparison *both) {
    for (enum vector_path path = 0; path <= vector_path_best(); path++)
        studio_close(&both->cpus[path]);
    studio_close(&both->gl);
}

static struct frame look(const struct comparison *both, double height, double yaw, double pitch,
                         float hour) {
    struct frame frame = studio_frame(both->x, both->ground + height, both->z, yaw, pitch);
    frame.hour = hour;
    return frame;
}

struct studio_layers {
    float depth[STUDIO_PIXELS];
    uint8_t labels[STUDIO_PIXELS];
    uint64_t instances[STUDIO_PIXELS];
};

static void read_layers(const struct studio *studio, const struct frame *frame,
                        struct studio_layers *into) {
    renderer_read_layers(studio->renderer, frame,
                         &(struct layers){into->depth, into->labels, into->instances});
}

static bool pixel_differs(const struct studio_layers *one, const struct studio_layers *other, int i,
                          float depth_share) {
    return fabsf(one->depth[i] - other->depth[i]) > depth_share * other->depth[i] ||
           one->labels[i] != other->labels[i] || one->instances[i] != other->instances[i];
}

// Where OpenGL itself shows something else, once the camera turns by a thirtieth of a pixel.
static void find_edges(const struct comparison *both, const struct frame *frame,
                       const struct studio_layers *still, bool on_edge[STUDIO_PIXELS]) {
    static struct studio_layers turned;
    for (int way = -1; way <= 1; way += 2) {
        struct frame nudged = *frame;
        struct look look = camera_look(&frame->camera);
        look.yaw += way * 0.02;
        look.pitch += way * 0.02;
        camera_set_look(&nudged.camera, look);
        read_layers(&both->gl, &nudged, &turned);
        for (int i = 0; i < STUDIO_PIXELS; i++)
            on_edge[i] |= pixel_differs(&turned, still, i, 1e-2f);
    }
}

// Returns how many pixels show `label`. A few may differ, where a pixel's centre lies on an edge.
static int assert_layers_agree(const struct comparison *both, const struct frame *frame,
                               enum label label) {
    static struct studio_layers gl, cpu;
    read_layers(&both->gl, frame, &gl);
    bool on_edge[STUDIO_PIXELS] = {0};
    if (both->is_intricate)
        find_edges(both, frame, &gl, on_edge);

    int labelled = 0;
    for (enum vector_path path = 0; path <= vector_path_best(); path++) {
        read_layers(&both->cpus[path], frame, &cpu);
        int apart = labelled = 0;
        for (int i = 0; i < STUDIO_PIXELS; i++) {
            apart += !on_edge[i] && pixel_differs(&cpu, &gl, i, 2e-3f);
            labelled += cpu.labels[i] == label;
        }
        assert_in_range(apart, 0, STUDIO_PIXELS / 100);
    }
    return labelled;
}

// The looks are their own, but nothing may be missing, dark or wrongly lit in one of them.
static void assert_pictures_resemble(const struct comparison *both, const struct frame *frame) {
    struct picture gl = studio_draw(&both->gl, frame), first;
    for (enum vector_path path = 0; path <= vector_path_best(); path++) {
        struct picture cpu = studio_draw(&both->cpus[path], frame);
        first = path ? first : cpu;
        assert_in_range(pixels_apart(&cpu, &gl, 40), 0, STUDIO_PIXELS / 12);
        assert_in_range(pixels_apart(&cpu, &first, 2), 0, STUDIO_PIXELS / 200);
        assert_int_equal(cpu.stats.triangles, gl.stats.triangles);
        assert_int_equal(cpu.stats.buildings_drawn, gl.stats.buildings_drawn);
    }
}

static void assert_agree_around_the_clock(const struct comparison *both, double height,
                                          double pitch, enum label shown) {
    static const float hours[] = {10, 17.2f, 23};
    int labelled = 0;
    for (int i = 0; i < 3; i++) {
        struct frame frame = look(both, height, 100 + 130 * i, pitch, hours[i]);
        labelled += assert_layers_agree(both, &frame, shown);
        assert_pictures_resemble(both, &frame);
    }
    assert_true(labelled > STUDIO_PIXELS / 20);
}

TEST(woods_agree_from_the_ground_and_from_the_air) {
    struct comparison both = compare_in(PRESET_TERRAIN, "forest");
    assert_agree_around_the_clock(&both, 1.7, -5, LABEL_TREE);
    assert_agree_around_the_clock(&both, 700, -25, LABEL_GRASS);
    end_comparison(&both);
}

TEST(the_sea_agrees_from_above_and_below) {
    struct comparison both = compare_in(PRESET_TERRAIN, "ocean");
    assert_true(both.ground + 1.5 < 0);
    assert_agree_around_the_clock(&both, 300 - both.ground, -30, LABEL_WATER);
    assert_agree_around_the_clock(&both, 1.5, 20, LABEL_WATER);
    end_comparison(&both);
}

TEST(a_city_agrees_with_its_movers_and_its_tints) {
    struct comparison both = compare_in(PRESET_CITY, NULL);
    assert_agree_around_the_clock(&both, 2, 5, LABEL_ROAD);
    assert_agree_around_the_clock(&both, 150, -30, LABEL_BUILDING);

    struct frame frame = look(&both, 400, 0, -10, 9);
    struct placed_model van = {MODEL_CAR_VAN,
                               {both.x, both.ground + 398, both.z - 9},
                               .scale = 1.5f,
                               .id = UINT64_MAX - 5};
    glm_quat(van.orientation, 1, 0.3f, 1, 0.2f);
    frame.movers = &van;
    frame.mover_count = 1;
    assert_true(assert_layers_agree(&both, &frame, LABEL_CAR) > STUDIO_PIXELS / 20);
    assert_pictures_resemble(&both, &frame);

    struct frame overview = look(&both, 900, 20, -60, 12);
    overview.watched = &frame.camera;
    overview.level_colours = true;
    overview.view_distance = 1000;
    assert_pictures_resemble(&both, &overview);
    end_comparison(&both);
}

// Rounding must not decide which side of the floor the eye is on.
TEST(a_plane_that_holds_the_eye_does_not_show) {
    struct chunk floor = level_voxels((struct key){0}, 4, MATERIAL_CONCRETE);
    struct picture nothing = {0};
    for (enum vector_path path = 0; path <= vector_path_best(); path++) {
        struct studio studio = studio_open_cpu(path, 1, NULL);
        studio_show(&studio, &floor);
        for (int i = 0; i < 24; i++) {
            struct frame frame = studio_frame(5 + 2 * i, 4, 60 - i, 15 * i + i % 2 * 7, 0);
            frame.backdrop = GLM_VEC4_BLACK;
            frame.close_up = i % 3;
            frame.height--; // puts a row of pixels' centres on the horizon
            struct picture picture = {0};
            renderer_draw(studio.renderer, &frame);
            renderer_read_picture(studio.renderer, picture.rgb[0][0]);
            assert_int_equal(pixels_apart(&picture, &nothing, 0), 0);
        }
        studio_close(&studio);
    }
}

// The ray passes a fifth of a degree from the floor's edge, on one side and then on the other.
TEST(a_frame_of_one_pixel_shows_what_its_ray_meets) {
    struct chunk floor = level_voxels((struct key){0}, 4, MATERIAL_CONCRETE);
    for (enum vector_path path = 0; path <= vector_path_best(); path++) {
        struct studio studio = studio_open_cpu(path, 1, NULL);
        studio_show(&studio, &floor);
        for (int i = 0; i < 4; i++) {
            struct frame frame = studio_frame(i % 2 ? 0.035 : -0.035, 14, 32, 0, -90);
            frame.width = frame.height = 1;
            frame.camera.fov = i < 2 ? 70 : 170;
            float depth;
            renderer_read_layers(studio.renderer, &frame, &(struct layers){.depth = &depth});
            assert_true(fabsf(depth - (i % 2 ? 10 : 0)) < 0.01f);
        }
        studio_close(&studio);
    }
}

RUN_TESTS(cmocka_unit_test(a_frame_of_one_pixel_shows_what_its_ray_meets),
          cmocka_unit_test(a_plane_that_holds_the_eye_does_not_show),
          cmocka_unit_test(woods_agree_from_the_ground_and_from_the_air),
          cmocka_unit_test(the_sea_agrees_from_above_and_below),
          cmocka_unit_test(a_city_agrees_with_its_movers_and_its_tints))
