// Ribbons and pads, from a planner's description to the polygons of several chunks.
#include "server/world/builder.h"

#include "common/codec/works.h"
#include "common/shapes/works.h"
#include "tests/support/random_works.h"
#include "tests/support/test.h"

enum { MOST_FACES = 4096, FAR = WORLD_REACH - 1024 };

// Corners are in metres from `origin`.
static struct {
    struct point origin;
    float shift[3];
    int count;
    struct polygon faces[MOST_FACES];
} seen;

static struct builder *builder;
static struct chunk chunk;

static void begin(struct key key) {
    builder = builder ? builder : builder_create();
    chunk = (struct chunk){.key = key, .bounds.max = {key_metres(key), 0, key_metres(key)}};
    builder_begin(builder, &chunk);
}

static void keep(void *context __attribute__((unused)), const struct polygon *polygon) {
    assert_true(seen.count < MOST_FACES);
    struct polygon *face = &seen.faces[seen.count++];
    *face = *polygon;
    for (int i = 0; i < face->corner_count; i++)
        glm_vec3_add(face->corners[i].position, seen.shift, face->corners[i].position);
}

static void collect(void) {
    struct error error;
    if (!check_works(&chunk, &error))
        fail_msg("%s", error.text);
    seen.shift[0] = (float)(key_origin_x(chunk.key) - metres_of(seen.origin.x));
    seen.shift[2] = (float)(key_origin_z(chunk.key) - metres_of(seen.origin.z));
    shape_works(&chunk, (struct polygon_sink){keep, NULL});
}

// From chunks of level 0 in the west and of level 1 in the east, around a corner far out.
static void collect_ribbon(struct ribbon_plan plan) {
    seen.count = 0;
    for (int z = -128; z < 128; z += CHUNK_CELLS)
        for (int x = -128; x <= 0; x += CHUNK_CELLS) {
            if (x == 0 && z % 128)
                continue;
            begin(key_at(x == 0, FAR + x, -FAR + z));
            build_ribbon(builder, plan);
            collect();
        }
}

static bool is_at(const struct corner *a, const struct corner *b) {
    return glm_vec3_eqv((float *)a->position, (float *)b->position);
}

// The corner of another face at which the edge from `from` to `to` starts the other way.
static const struct corner *twin_of(const struct corner *from, const struct corner *to) {
    for (const struct polygon *face = seen.faces; face < seen.faces + seen.count; face++)
        for (int i = 0; i < face->corner_count; i++)
            if (is_at(&face->corners[i], to) &&
                is_at(&face->corners[(i + 1) % face->corner_count], from))
                return &face->corners[i];
    return NULL;
}

// Its volume is positive if all its faces look outwards.
static double assert_closed(void) {
    double volume = 0;
    for (struct polygon *face = seen.faces; face < seen.faces + seen.count; face++)
        for (int i = 0; i < face->corner_count; i++) {
            struct corner *next = &face->corners[(i + 1) % face->corner_count];
            assert_non_null(twin_of(&face->corners[i], next));
            vec3 cross;
            glm_vec3_cross(face->corners[i].position, next->position, cross);
            volume += glm_vec3_dot(cross, face->corners[0].position) / 6;
        }
    return volume;
}

enum { POINTS = 20, STEP = TICKS(8) };

static void wind(struct rng *rng, struct waypoint points[POINTS]) {
    seen.origin = point_at_metres(FAR, 0, -FAR);
    uint16_t heading = rng_bits(rng);
    struct point at = point_moved(seen.origin, heading, -TICKS(50), 0);
    for (int i = 0; i < POINTS; i++) {
        points[i] = (struct waypoint){at, .bank = rng_between(rng, -200, 200)};
        at = point_moved(at, heading, STEP - TICKS(0.5), 0);
        at.y += rng_between(rng, -TICKS(0.9), TICKS(0.9));
        heading += rng_between(rng, -2000, 2000);
    }
    aim_waypoints(points, POINTS);
}

TEST(a_capped_ribbon_is_watertight_across_chunks_of_two_levels) {
    const struct cross_section bar = {5, 0, true,
                                      .corners = {{-TICKS(2), 0, .material = MATERIAL_ROCK},
                                                  {TICKS(2), 0, .material = MATERIAL_ROCK},
                                                  {TICKS(2), -TICKS(1), .material = MATERIAL_ROCK},
                                                  {-TICKS(2), -TICKS(1), .material = MATERIAL_ROCK},
                                                  {-TICKS(2), .up = 0}}};
    struct rng rng = {1};
    for (int round = 0; round < 10; round++) {
        struct waypoint points[POINTS];
        wind(&rng, points);
        collect_ribbon((struct ribbon_plan){&bar, points, .count = POINTS});
        assert_float_equal(assert_closed(), 4 * 7.5 * (POINTS - 1), 10);
    }
}

TEST(textures_run_on_and_posts_keep_their_step_across_chunks) {
    const struct cross_section road = {
        2, 1, .corners = {{-TICKS(3), 0, MATERIAL_ROAD, .repeat = TICKS(7)}, {TICKS(3), .up = 0}},
        .rows = {{0, 0, TICKS(1), TICKS(0.1), TICKS(0.1), TICKS(2.5), .material = MATERIAL_BARK}}};
    struct rng rng = {2};
    for (int round = 0; round < 10; round++) {
        struct waypoint points[POINTS];
        wind(&rng, points);
        collect_ribbon(
            (struct ribbon_plan){&road, points, POINTS, .along = RIBBON_PERIOD - TICKS(60)});

        int posts = 0, joins = 0;
        for (const struct polygon *face = seen.faces; face < seen.faces + seen.count; face++) {
            posts += face->material == MATERIAL_BARK && face->normal[1] > 0.9f;
            const struct corner *twin = twin_of(&face->corners[0], &face->corners[1]);
            if (face->material != MATERIAL_ROAD || !twin)
                continue;
            joins++;
            assert_float_equal(remainderf(twin->uv[1] - face->corners[1].uv[1], 1), 0, 1e-3);
        }
        assert_true(joins >= POINTS - 2);
        assert_int_equal(posts, 3 * (POINTS - 1));
    }
}

TEST(a_box_belongs_to_one_chunk_and_is_closed) {
    struct rng rng = {3};
    seen.origin = point_at_metres(-FAR, 0, FAR);
    for (int round = 0; round < 50; round++) {
        struct point foot = seen.origin;
        foot.x += rng_between(&rng, -2, 2);
        foot.z += rng_between(&rng, -2, 2);
        uint16_t heading = rng_bits(&rng);
        struct pad_style style = {MATERIAL_ROCK, .depth = TICKS(2), .flags = PAD_CLOSED};
        seen.count = 0;
        for (int i = 0; i < 4; i++) {
            begin(key_at(0, -FAR - i % 2, FAR - i / 2));
            build_box(builder, style, foot, heading, TICKS(3), TICKS(5));
            collect();
        }
        assert_int_equal(seen.count, 6);
        assert_float_equal(assert_closed(), 30, 0.2);
    }
}

static void check_tuft(void *count, const struct tuft *tuft) {
    ++*(int *)count;
    assert_in_range(tuft->prop.z, 10 * FINE_PER_METRE, 50 * FINE_PER_METRE);
    assert_false(abs(tuft->prop.x - 30 * FINE_PER_METRE) < 2 * FINE_PER_METRE);
    assert_true(abs(tuft->prop.y - (tuft->prop.x - 10 * FINE_PER_METRE) / 10) <= 1);
}

TEST(grass_follows_a_sloping_pad_and_keeps_off_its_path) {
    begin((struct key){0});
    const struct point lawn[] = {point_at_metres(10, 0, 10), point_at_metres(50, 4, 10),
                                 point_at_metres(50, 4, 50), point_at_metres(10, 0, 50)};
    const struct point path[] = {
        point_between(lawn[0], lawn[1], 18, 40), point_between(lawn[0], lawn[1], 22, 40),
        point_between(lawn[3], lawn[2], 22, 40), point_between(lawn[3], lawn[2], 18, 40)};
    build_pad(builder, (struct pad_style){MATERIAL_PATH, .layer = 1}, path, 4);
    build_pad(builder, (struct pad_style){MATERIAL_LAWN, .flags = PAD_GRASSY}, lawn, 4);
    int count = 0;
    scatter_tufts(&chunk, (struct tuft_sink){check_tuft, &count});
    assert_int_equal(count, 36 * 40);
}

TEST(a_prop_takes_a_fine_heading_and_leans_with_the_ground) {
    begin((struct key){0});
    uint16_t heading = heading_of_degrees(31);
    build_prop(builder, (struct prop_plan){point_at_metres(9, 0, 9), heading, MODEL_GRASS,
                                           .pitch = SLOPE_UNIT / 8, .roll = -SLOPE_UNIT / 16});
    float axes[4][4];
    prop_transform(chunk.props, axes);
    assert_float_equal(glm_deg(atan2f(-axes[2][0], axes[2][2])), 31, 0.1);
    assert_float_equal(-axes[2][1], 1.0 / 8, 0.005);
    assert_float_equal(axes[0][1], -1.0 / 16, 0.005);
}

TEST(of_things_that_would_share_an_id_the_largest_stays) {
    for (int first = 0; first < 3; first++) {
        begin((struct key){0});
        for (int i = 0; i < 3; i++) {
            struct point at = {TICKS(8) + i * TICKS(0.75), TICKS(i), TICKS(9)};
            uint8_t scale = (uint8_t)(PROP_UNIT_SCALE - (first + i) % 3);
            build_prop(builder, (struct prop_plan){at, .model = MODEL_BENCH, .scale = scale});
        }
        assert_int_equal(chunk.prop_count, 1);
        assert_int_equal(chunk.props[0].scale, PROP_UNIT_SCALE);
    }

    build_prop(builder, (struct prop_plan){point_at_metres(9, 0, 9), .model = MODEL_CAR_VAN});
    build_prop(builder, (struct prop_plan){point_at_metres(10, 0, 9), .model = MODEL_BENCH});
    assert_int_equal(chunk.prop_count, 3);
}

static void check_finite(void *context __attribute__((unused)), const struct polygon *polygon) {
    for (int i = 0; i < polygon->corner_count; i++)
        assert_true(isfinite(glm_vec3_norm((float *)polygon->corners[i].position) +
                             polygon->corners[i].uv[0] + polygon->corners[i].uv[1]));
}

TEST(whatever_is_asked_the_chunk_keeps_its_limits) {
    struct rng rng = {4};
    for (int round = 0; round < 2; round++) {
        begin(key_at(round, FAR, FAR));
        give_random_works(&chunk, &rng, 2 * MAX_PADS);
        assert_true(chunk.works.ribbon_count > 0 && chunk.works.pad_count > 0);
        assert_true(check_works(&chunk, &(struct error){0}));
        shape_works(&chunk, (struct polygon_sink){check_finite, NULL});
    }
}

TEST(what_is_out_of_range_is_refused) {
    const struct cross_section fence = {.row_count = 1, .rows = {{.top = 9, .spacing = TICKS(1)}}};
    for (int fault = 0; fault < 7; fault++) {
        begin((struct key){0});
        build_beam(builder, &fence, point_at_metres(1, 1, 1), point_at_metres(60, 1, 60));
        build_box(builder, (struct pad_style){MATERIAL_ROCK, .depth = 9}, point_at_metres(9, 1, 9),
                  0, 99, 99);
        assert_true(check_works(&chunk, &(struct error){0}));

        struct works *works = &chunk.works;
        works->ribbons->section += fault == 0;
        works->ribbons->layer += fault == 1 ? WORKS_LAYERS : 0;
        works->stations->y += fault == 2 ? TICKS(9) : 0;
        works->sections->rows->spacing = fault == 3 ? 1 : TICKS(1);
        works->sections->rows->material = fault == 4 ? MAX_MATERIALS : 0;
        works->pads->style.side_material = fault == 5 ? MAX_MATERIALS : 0;
        works->corners->x -= fault == 6 ? TICKS(20) : 0;
        assert_false(check_works(&chunk, &(struct error){0}));
    }
}

TEST(sines_and_headings_are_those_of_mathematics) {
    for (int heading = 0; heading < HEADING_TURN; heading += 7) {
        assert_true(fabs(heading_sine(heading) - SINE_UNIT * sin(heading_radians(heading))) < 4);
        struct point from = point_at_metres(FAR, 0, -FAR);
        assert_int_equal(heading_towards(from, point_moved(from, heading, TICKS(1000), 0)),
                         heading);
    }
}

RUN_TESTS(cmocka_unit_test(a_capped_ribbon_is_watertight_across_chunks_of_two_levels),
          cmocka_unit_test(textures_run_on_and_posts_keep_their_step_across_chunks),
          cmocka_unit_test(a_box_belongs_to_one_chunk_and_is_closed),
          cmocka_unit_test(grass_follows_a_sloping_pad_and_keeps_off_its_path),
          cmocka_unit_test(a_prop_takes_a_fine_heading_and_leans_with_the_ground),
          cmocka_unit_test(of_things_that_would_share_an_id_the_largest_stays),
          cmocka_unit_test(whatever_is_asked_the_chunk_keeps_its_limits),
          cmocka_unit_test(what_is_out_of_range_is_refused),
          cmocka_unit_test(sines_and_headings_are_those_of_mathematics))
