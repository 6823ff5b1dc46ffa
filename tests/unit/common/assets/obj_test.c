#include "common/assets/model/fit.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/hash.h"
#include "tests/support/test.h"

#define SQUARE "v 0 0 0\nv 1.5 0 0\nv 1.5 2 0\nv 0 2 0\n"

static bool read_nothing(void *context, const char *name, struct buffer *contents,
                         struct error *error) {
    (void)context, (void)name, (void)contents, (void)error;
    return true;
}

static bool obj_parse(const char *name, const char *text, size_t size, struct model_mesh *mesh,
                      struct error *error) {
    struct model_draft draft = {name, &(struct asset_source){.read = read_nothing}, .error = error};
    bool parsed =
        draft_read_obj(&draft, &(struct buffer){.bytes = (uint8_t *)text, .size = size}) &&
        draft_weld(&draft, mesh);
    draft_free(&draft);
    return parsed;
}

static struct model_mesh parse(const char *text) {
    struct model_mesh mesh;
    struct error error;
    if (!obj_parse("m.obj", text, strlen(text), &mesh, &error))
        fail_msg("%s", error.text);
    return mesh;
}

static void assert_refused(const char *text, size_t size, const char *message) {
    struct model_mesh mesh;
    struct error error;
    assert_false(obj_parse("m.obj", text, size, &mesh, &error));
    if (!strstr(error.text, message))
        fail_msg("'%s' lacks '%s'", error.text, message);
}

TEST(a_file_in_blenders_form_loads) {
    struct model_mesh mesh = parse("# Blender 4.0.2\nmtllib my car.mtl\no Plane.001\n" SQUARE
                                   "vn -0.0000 3.0000 4.0000\nvt 0.25 1.0\nvt 0.5 0.25\ns 0\n"
                                   "usemtl Paint.001\nf 1/1/1 2/2/1 3/2/1 4/1/1\n"
                                   "g lamp\ns off\nusemtl glow\nf 1//1 2//1 3//1\n"
                                   "usemtl Material\nf 1/1 2/1 3/1\nl 1 2\n");
    assert_int_equal(mesh.index_count, 12);
    assert_int_equal(mesh.vertex_count, 10);
    const struct model_vertex expected[] = {
        {{1.5f, 0, 0}, {0, 0.6f, 0.8f}, {0.5f, 0.75f}, FINISH_PLAIN},
        {{1.5f, 0, 0}, {0, 0.6f, 0.8f}, {0.5f, 0.5f}, FINISH_PLAIN},
        {{1.5f, 0, 0}, {0, 0, 1}, {0.25f, 0}, FINISH_PLAIN},
    };
    for (int i = 0; i < 3; i++) {
        const struct model_vertex *vertex = &mesh.vertices[mesh.indices[(int[]){1, 7, 10}[i]]];
        for (int axis = 0; axis < 3; axis++) {
            assert_float_equal(vertex->position[axis], expected[i].position[axis], 1e-6);
            assert_float_equal(vertex->normal[axis], expected[i].normal[axis], 1e-6);
        }
        assert_memory_equal(vertex->uv, expected[i].uv, sizeof vertex->uv);
    }
    assert_true(glm_vec3_eq(mesh.min, 0) && glm_vec3_eqv(mesh.max, (vec3){1.5f, 2, 0}));
    model_mesh_free(&mesh);
}

TEST(other_spellings_give_the_same_mesh) {
    static const char *const spellings[] = {
        SQUARE "f 1 2 3 4",
        SQUARE "f -4 -3 -2 -1\n",
        SQUARE "f 1// 2// 3/ 4\n",
        SQUARE "f 1 2 \\\r\n 3 4 # a quad\n",
        SQUARE
        "vn nan nan nan\nvn -1.#IND 0 0\nvn 0 0 inf\nvn -nan(ind) 0 1\nf 1//1 2//2 3//3 4//4\n",
        SQUARE "vn 0 0 0\nf 1//1 2//1 3//1 4//1\nf 1 2 2\n",
        "\xef\xbb\xbfv 0 0 0\r\nv 1.5 0 0\r\n\r\nv 1.5 2 0\r\nv 0 2 0\r\nf 1 2 3 4\r\n",
        "v 0 0 0\rv 1.5 0 0\rv 1.5 2 0\rv 0 2 0\rf 1 2 3 4\r",
        "  V\t0 0  0 \nv +15e-1 0. .0\nv 1.5 2 0 1.0\no Wür\nv 0 2 0 0.8 0.1 0.1\nF 1 2 3 4\n",
    };
    struct model_mesh clean = parse(SQUARE "f 1 2 3 4\n");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        struct model_mesh mesh = parse(spellings[i]);
        assert_true(mesh.vertex_count == 4 && mesh.index_count == 6);
        assert_memory_equal(mesh.vertices, clean.vertices, 4 * sizeof *mesh.vertices);
        assert_memory_equal(mesh.indices, clean.indices, 6 * sizeof *mesh.indices);
        model_mesh_free(&mesh);
    }
    model_mesh_free(&clean);
}

// The area of the triangles, however they are turned: more than the face's if any strays.
static float area_of(const char *text) {
    struct model_mesh mesh = parse(text);
    float area = 0;
    for (const uint16_t *corners = mesh.indices; corners < mesh.indices + mesh.index_count;
         corners += 3) {
        struct model_vertex *first = &mesh.vertices[corners[0]];
        vec3 a, b, cross;
        glm_vec3_sub(mesh.vertices[corners[1]].position, first->position, a);
        glm_vec3_sub(mesh.vertices[corners[2]].position, first->position, b);
        glm_vec3_cross(a, b, cross);
        assert_true(glm_vec3_dot(cross, first->normal) >= 0);
        area += glm_vec3_norm(cross) / 2;
    }
    model_mesh_free(&mesh);
    return area;
}

TEST(concave_faces_are_covered_exactly) {
    for (int trial = 0; trial < 300; trial++) {
        struct rng rng = {trial};
        int count = rng_between(&rng, 4, 40), length = 0;
        float step = (trial % 2 ? 2 : -2) * GLM_PIf / count, radii[40], area = 0;
        char text[4096];
        for (int i = 0; i < count; i++) {
            vec3 point = {0};
            radii[i] = rng_between(&rng, 1, 10);
            point[trial % 3] = radii[i] * cosf(i * step);
            point[(trial + 1) % 3] = radii[i] * sinf(i * step);
            length += sprintf(text + length, "v %f %f %f\n", point[0], point[1], point[2]);
        }
        length += sprintf(text + length, "f");
        for (int i = 0; i < count; i++) {
            length += sprintf(text + length, " %d", i + 1);
            area += radii[i] * radii[(i + 1) % count] * fabsf(sinf(step)) / 2;
        }
        assert_float_equal(area_of(text), area, 1e-3);
    }
}

TEST(faces_may_have_straight_corners_and_bridged_holes) {
    assert_float_equal(area_of("v 0 0 0\nv 1 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\n"
                               "f 1 2 3 4 5 6 7"),
                       3, 1e-6);
    assert_float_equal(area_of("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\n"
                               "v 2 1 0\nf 1 2 3 4 1 5 6 7 8 5"),
                       8, 1e-6);
}

TEST(errors_give_the_name_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {"", "m.obj: there are no faces"},
        {SQUARE, "m.obj: there are no faces"},
        {"\r\n\r\nv 1 2\r\n", "m.obj:3: too few numbers: found 2, expected 3"},
        {"v 1 2 3x", "m.obj:1: '3x' is not a number"},
        {"v 1 2 nan", "'nan' is not a number"},
        {"v 1 2 1e99", "1e99 is too large"},
        {"v 1,5 2 3", "'1,5' has a comma"},
        {SQUARE "f 1 2", "m.obj:5: a face needs 3 corners"},
        {SQUARE "f 1 2 5", "m.obj:5: there is no vertex 5"},
        {SQUARE "f 0 1 2", "there is no vertex 0"},
        {SQUARE "f 1 2 -5", "there is no vertex -5"},
        {SQUARE "f 1/1 2/1 3/1", "there is no texture coordinate 1"},
        {SQUARE "f 1//1 2//1 3//1", "there is no normal 1"},
        {SQUARE "f 1 2 3.0", "'3.0' is not a corner"},
        {SQUARE "f 1 2 3///", "'3///' is not a corner"},
        {"cstype bspline", "convert them to a mesh"},
        {"\x1b[2J", "m.obj:1: '?[2J' is not an OBJ statement"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
    assert_refused("\xff\xfev\0 \0", 6, "not UTF-8 text");
}

TEST(a_model_is_turned_scaled_and_stood_on_the_ground) {
    static char text[] = "v 20 10 0\nv 148 10 0\nv 20 42 0\nf 1 2 3\n";
    struct model_draft draft = {.path = "m.obj", .error = &(struct error){""}};
    assert_true(draft_read_obj(&draft, &(struct buffer){(uint8_t *)text, .size = strlen(text)}));
    drafts_fit(&draft, 1, (struct model_fit){.metres = 8, .yaw = 90});

    struct draft_triangle *triangle = DRAFT_ITEMS(triangle, &draft);
    vec3 expected[] = {{0, 0, -4}, {0, 0, 4}, {0, 2, -4}};
    for (int i = 0; i < 3; i++)
        assert_true(glm_vec3_distance(triangle->corners[i].position, expected[i]) < 1e-4f);
    assert_true(triangle->normal[0] < -0.999f);
    draft_free(&draft);
}

static void assert_too_many(const char *start, const char *repeated, int count,
                            const char *message) {
    struct buffer text = {0};
    buffer_put(&text, start, strlen(start));
    for (int i = 0; i < count; i++)
        buffer_put(&text, repeated, strlen(repeated));
    assert_refused((const char *)text.bytes, text.size, message);
    buffer_free(&text);
}

TEST(limits_are_kept) {
    assert_too_many(SQUARE "f", " 1", 257, "m.obj:5: a face has more than 256 corners");
    assert_too_many(SQUARE, "f 1 2 3\n", MAX_MODEL_TRIANGLES + 1, "more than 131070 tri");

    char *text = or_exit(calloc(MAX_MODEL_FILE_BYTES + 1, 1));
    assert_refused(text, MAX_MODEL_FILE_BYTES + 1, "larger than 32 MiB");
    int length = sprintf(text, "v 0 0 0\nv 0 1 0\n");
    for (int x = 1; x <= MAX_MODEL_VERTICES - 2; x++)
        length += sprintf(text + length, "v %d 0 0\nf 1 -1 2\n", x);
    struct model_mesh mesh = parse(text);
    assert_int_equal(mesh.vertex_count, MAX_MODEL_VERTICES);
    model_mesh_free(&mesh);
    length += sprintf(text + length, "v 1 1 0\nf 1 -1 2\n");
    assert_refused(text, length, "more than 65535 vertices");
    free(text);
}

RUN_TESTS(cmocka_unit_test(a_file_in_blenders_form_loads),
          cmocka_unit_test(other_spellings_give_the_same_mesh),
          cmocka_unit_test(concave_faces_are_covered_exactly),
          cmocka_unit_test(faces_may_have_straight_corners_and_bridged_holes),
          cmocka_unit_test(errors_give_the_name_the_line_and_the_cause),
          cmocka_unit_test(a_model_is_turned_scaled_and_stood_on_the_ground),
          cmocka_unit_test(limits_are_kept))
