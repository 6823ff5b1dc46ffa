// Models with their materials, as people save them.
#include <stdio.h>
#include <string.h>

#include <cglm/vec3.h>
#include <stb/stb_image_write.h>

#include "common/assets/import.h"
#include "common/basics.h"
#include "tests/support/test.h"

#define CORNERS "v 0 0 0\nv 4 0 0\nv 0 2 0\nv 0 0 2\n"
#define TWO_FACES(first, second) \
    CORNERS "vt 0.25 0.5\nusemtl " first "\nf 1/1 2/1 3/1\nusemtl " second "\nf 1/1 3/1 4/1\n"

enum { RED = 0xff0000ff, GREEN = 0xff00ff00, BLUE = 0xffff0000, GLASS = 0x80ffffff };

static struct user_file {
    const char *name;
    struct buffer contents;
} files[4];
static char warnings[2048];

static struct buffer *add_file(const char *name) {
    struct user_file *file = files;
    while (file->name)
        file++;
    file->name = name;
    return &file->contents;
}

static void add_text(const char *name, const char *text) {
    buffer_put(add_file(name), text, strlen(text));
}

static void append(void *context, void *bytes, int size) {
    buffer_put(context, bytes, size);
}

// Green on its left and blue on its right.
static void add_picture(const char *name) {
    const uint32_t pixels[] = {GREEN, GREEN, BLUE, BLUE};
    if (strstr(name, ".png"))
        stbi_write_png_to_func(append, add_file(name), 4, 1, 4, pixels, 0);
    else
        stbi_write_tga_to_func(append, add_file(name), 4, 1, 4, pixels);
}

static bool read_file(void *context, const char *name, struct buffer *contents,
                      struct error *error) {
    (void)context, (void)error;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i].name && strcmp(name, files[i].name) == 0)
            buffer_put(contents, files[i].contents.bytes, files[i].contents.size);
    return true;
}

static void warn(void *context, const char *text) {
    (void)context;
    strncat(warnings, text, sizeof warnings - strlen(warnings) - 1);
}

struct sedan {
    struct assets *assets;
    const struct model_mesh *mesh;
    const struct image *skin;
    struct error error;
};

static struct sedan load_sedan(void) {
    static struct assets *built_in;
    struct sedan sedan = {0};
    built_in = built_in ?: assets_built_in(&sedan.error);
    warnings[0] = '\0';
    sedan.assets =
        assets_restyle(built_in, &(struct asset_source){read_file, NULL, warn}, &sedan.error);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        buffer_free(&files[i].contents);
        files[i].name = NULL;
    }

    int model = catalogue_find_model(&built_in->catalogue, "car_sedan");
    if (sedan.assets) {
        sedan.mesh = &sedan.assets->models[model];
        sedan.skin = material_texture(sedan.assets, built_in->catalogue.models[model].material);
    }
    return sedan;
}

static const struct model_vertex *first_corner(const struct sedan *sedan, int face) {
    if (!sedan->assets)
        fail_msg("%s", sedan->error.text);
    return &sedan->mesh->vertices[sedan->mesh->indices[3 * face]];
}

static uint32_t colour_of(const struct sedan *sedan, int face) {
    const float *uv = first_corner(sedan, face)->uv;
    int side = sedan->skin->width;
    int x = (int)((uv[0] - floorf(uv[0])) * side), y = (int)((uv[1] - floorf(uv[1])) * side);
    uint32_t rgba;
    memcpy(&rgba, &sedan->skin->rgba[4 * (y * side + x)], sizeof rgba);
    return rgba;
}

static void assert_colours(uint32_t first, uint32_t second, const char *warning) {
    struct sedan sedan = load_sedan();
    assert_int_equal(colour_of(&sedan, 0), first);
    assert_int_equal(colour_of(&sedan, 1), second);
    assert_true(*warning ? strstr(warnings, warning) != NULL : !*warnings);
    assets_free(sedan.assets);
}

TEST(an_mtl_gives_colours_glass_and_pictures) {
    static const struct {
        const char *second, *picture;
        uint32_t colour;
        const char *warning;
    } cases[] = {
        {"Kd 0 0 1", NULL, BLUE, ""},
        {"\tKD 1\r\nd 0.5", NULL, GLASS, ""},
        {"Kd 0 0 0\nmap_Kd my skin.png ", "my skin.png", GREEN, ""},
        {"map_Kd -clamp on -s 3 1 1 maps\\skin.tga", "maps/skin.tga", BLUE, ""},
        {"map_Kd C:\\Users\\me\\skin.png", "skin.png", GREEN, ""},
        {"Kd 0 0 1\nmap_Kd /home/me/private.png", "/home/me/private.png", BLUE, "not beside it"},
        {"Kd 0 0 1\nmap_Kd ../../private.png", "../../private.png", BLUE, "not beside it"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char mtl[256];
        sprintf(mtl, "\xef\xbb\xbfnewmtl my body\r\nKd 1 0 0\r\nnewmtl b\n%s", cases[i].second);
        add_text("my car.mtl", mtl);
        add_text("car_sedan.obj", "mtllib my car.mtl\n" TWO_FACES("my body", "b"));
        if (cases[i].picture)
            add_picture(cases[i].picture);
        assert_colours(RED, cases[i].colour, cases[i].warning);
    }
}

TEST(vertices_give_colours) {
    add_text("car_sedan.obj", "v 0 0 0 1 0 0\nv 4 0 0 1 0 0\nv 0 2 0 1 0 0\nf 1 2 3\n"
                              "v 0 0 0 0 0 1\nv 4 0 0 0 0 1\nv 0 0 2 0 0 1\nf 4 5 6\n");
    assert_colours(RED, BLUE, "");
}

TEST(a_picture_of_the_models_name_covers_it_and_keeps_its_finishes) {
    add_text("m.mtl", "newmtl paint\nKd 0.8 0.8 0.8\n");
    add_text("car_sedan.obj", "mtllib m.mtl\n" TWO_FACES("Paint.001", "glow"));
    add_picture("car_sedan.png");
    struct sedan sedan = load_sedan();
    assert_int_equal(colour_of(&sedan, 0), GREEN);
    assert_int_equal(first_corner(&sedan, 0)->finish, FINISH_PAINT);
    assert_int_equal(first_corner(&sedan, 1)->finish, FINISH_GLOW);
    assert_non_null(strstr(warnings, "car_sedan.png covers the colours"));
    assets_free(sedan.assets);
}

TEST(a_mere_name_changes_no_look) {
    static const struct {
        const char *obj;
        enum finish finishes[2];
    } cases[] = {
        {TWO_FACES("red", "Green"), {FINISH_PLAIN, FINISH_PLAIN}},
        {"mtllib m.mtl\n" TWO_FACES("paint", "glow"), {FINISH_PLAIN, FINISH_PLAIN}},
        {"mtllib m.mtl\n" TWO_FACES("Sprawl_Paint.002", "lamp"), {FINISH_PAINT, FINISH_GLOW}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_text("m.mtl", "newmtl paint\nKd 1 0 0\nKe 0 0 0\nnewmtl lamp\nKd 1\nKe 1 1 0\n");
        add_text("car_sedan.obj", cases[i].obj);
        struct sedan sedan = load_sedan();
        for (int face = 0; face < 2; face++)
            assert_int_equal(first_corner(&sedan, face)->finish, cases[i].finishes[face]);
        assets_free(sedan.assets);
    }
}

TEST(a_dense_mesh_without_normals_is_shaded_smoothly) {
    enum { SIDE = 110 };
    struct buffer *text = add_file("car_sedan.obj");
    char line[128];
    for (int i = 0; i < SIDE * SIDE; i++)
        buffer_put(text, line,
                   sprintf(line, "v %f %f %f\n", i % SIDE / 30.0, sin(i) / 200,
                           floor((double)i / SIDE) / 30));
    for (int i = 1; i < SIDE * (SIDE - 1); i++)
        if (i % SIDE)
            buffer_put(text, line,
                       sprintf(line, "f %d %d %d\nf %d %d %d\n", i, i + SIDE, i + 1, i + 1,
                               i + SIDE, i + SIDE + 1));

    struct sedan sedan = load_sedan();
    first_corner(&sedan, 0);
    assert_int_equal(sedan.mesh->vertex_count, SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_true(sedan.mesh->vertices[i].normal[1] > 0.9f &&
                    sedan.mesh->vertices[i].normal[1] <= 1.001f);
    assets_free(sedan.assets);
}

TEST(a_model_of_the_wrong_size_is_reported) {
    add_text("car_sedan.obj", "v 0 0 0\nv 150 0 0\nv 0 20 0\nf 1 2 3\n");
    assets_free(load_sedan().assets);
    assert_non_null(strstr(warnings, "car_sedan.obj measures 150 m"));
}

// One triangle, which faces +Z: red, and mirrored and moved with a picture.
static void add_gltf(void) {
    static const float numbers[] = {0, 0, 1, 3, 0, 1, 0, 2, 1, 0.9f, 0, 0.9f, 0, 0.9f, 0};
    buffer_put(add_file("my data.bin"), numbers, sizeof numbers);
    add_picture("maps/skin.png");
    add_text(
        "car_sedan.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0,\"children\":[1]},"
        "{\"mesh\":1,\"scale\":[-1,1,1],\"translation\":[0,1,0]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]},"
        "{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"material\":1}]}],"
        "\"materials\":[{\"name\":\"paint\",\"pbrMetallicRoughness\":{\"baseColorFactor\":"
        "[1,0,0,1]}},{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"maps/skin.png\"}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,"
        "\"type\":\"VEC2\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":60}],"
        "\"buffers\":[{\"uri\":\"my%20data.bin\",\"byteLength\":60}]}");
}

TEST(a_gltf_model_has_its_nodes_and_materials_and_faces_forwards) {
    add_gltf();
    struct sedan sedan = load_sedan();
    assert_int_equal(colour_of(&sedan, 0), RED);
    assert_int_equal(colour_of(&sedan, 1), BLUE);
    for (int face = 0; face < 2; face++) {
        assert_true(glm_vec3_eqv((float *)first_corner(&sedan, face)->normal, (vec3){0, 0, -1}));
        assert_int_equal(first_corner(&sedan, face)->finish, FINISH_PLAIN);
    }
    assert_true(glm_vec3_eqv((float *)sedan.mesh->min, (vec3){-3, 0, -1}));
    assert_true(glm_vec3_eqv((float *)sedan.mesh->max, (vec3){3, 3, -1}));
    assets_free(sedan.assets);
}

TEST(a_gltf_model_that_lacks_its_data_is_refused) {
    add_gltf();
    files[0].name = "elsewhere.bin";
    struct sedan sedan = load_sedan();
    assert_null(sedan.assets);
    assert_non_null(strstr(sedan.error.text, "car_sedan.gltf: this cannot be read as glTF"));
    assert_non_null(strstr(sedan.error.text, "data.bin"));
}

TEST(a_glb_file_that_claims_more_than_it_holds_is_refused) {
    static const char glb[] = "glTF\2\0\0\0\30\0\0\0\0\0\0\x79JSON{}  ";
    buffer_put(add_file("car_sedan.glb"), glb, sizeof glb - 1);
    assert_string_equal(load_sedan().error.text, "car_sedan.glb: the file is damaged or cut short");
}

RUN_TESTS(cmocka_unit_test(an_mtl_gives_colours_glass_and_pictures),
          cmocka_unit_test(vertices_give_colours),
          cmocka_unit_test(a_picture_of_the_models_name_covers_it_and_keeps_its_finishes),
          cmocka_unit_test(a_mere_name_changes_no_look),
          cmocka_unit_test(a_dense_mesh_without_normals_is_shaded_smoothly),
          cmocka_unit_test(a_model_of_the_wrong_size_is_reported),
          cmocka_unit_test(a_gltf_model_has_its_nodes_and_materials_and_faces_forwards),
          cmocka_unit_test(a_gltf_model_that_lacks_its_data_is_refused),
          cmocka_unit_test(a_glb_file_that_claims_more_than_it_holds_is_refused))
