// Arenas, and the loading of users' shaders.
// Runs on OpenGL ES too.
#include "client/render/gl/arena.h"
#include "client/render/gl/program.h"
#include "client/render/gl/renderer.h"
#include "common/hash.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

static uint8_t *read_arena(const struct gl_arena *arena) {
    size_t size = arena->capacity * arena->unit;
    uint8_t *bytes = malloc(size);
    if (!arena->format) {
        glBindBuffer(GL_ARRAY_BUFFER, arena->name);
        return memcpy(bytes, glMapBufferRange(GL_ARRAY_BUFFER, 0, size, GL_MAP_READ_BIT), size);
    }

    GLuint reader;
    glGenFramebuffers(1, &reader);
    glBindFramebuffer(GL_FRAMEBUFFER, reader);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, arena->name, 0);
    struct texel_format texel = texel_format_of(arena->format);
    glReadPixels(0, 0, arena_row_texels(), arena->capacity / arena_row_texels(), texel.layout,
                 texel.type, bytes);
    glDeleteFramebuffers(1, &reader);
    return bytes;
}

static void assert_keeps_its_contents(struct gl_arena arena) {
    enum { SPANS = 24, MOST_BYTES = 300000 };
    uint32_t first_capacity = arena.capacity;
    struct span spans[SPANS] = {0};
    struct rng rng = {4};
    struct buffer bytes = {0};
    for (int round = 0; round < 100; round++) {
        int i = rng_between(&rng, 0, SPANS - 1);
        size_t size = rng_between(&rng, 1, MOST_BYTES / arena.unit) * arena.unit;
        bytes.size = 0;
        memset(or_exit(buffer_extend(&bytes, size)), i + 1, size);
        arena_release(&arena, spans[i]);
        spans[i] = arena_put(&arena, &bytes);
    }
    assert_in_range(arena.capacity, first_capacity + 1, 2 * SPANS * MOST_BYTES / arena.unit);

    uint8_t *held = read_arena(&arena);
    for (int i = 0; i < SPANS; i++) {
        for (uint32_t unit = 0; unit < spans[i].count; unit++)
            assert_int_equal(held[(spans[i].first + unit) * arena.unit], i + 1);
        arena_release(&arena, spans[i]);
    }
    assert_int_equal(LIST_COUNT(struct span, &arena.gaps), 1);
    assert_int_equal(LIST_ITEMS(struct span, &arena.gaps)->count, arena.capacity);
    arena_destroy(&arena);
    buffer_free(&bytes);
    free(held);
}

TEST(an_arena_keeps_its_contents_as_it_grows_and_merges_its_gaps) {
    studio_open_context();
    assert_keeps_its_contents(arena_of_vertices(1024));
    assert_keeps_its_contents(arena_of_texels(GL_RGBA8));
    assert_keeps_its_contents(arena_of_texels(GL_RGBA32UI));
}

TEST(a_texture_that_the_driver_cannot_hold_is_noticed) {
    struct error error;
    studio_open_context();
    GLuint texture = texture_create(UNIT_PICTURE, GL_TEXTURE_2D_ARRAY, GL_REPEAT, GL_NEAREST);
    pyramids_allocate(1, 1);
    assert_true(render_check(&error));
    GLint most;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most);
    pyramids_allocate(1, most + 1);
    assert_false(render_check(&error));
    glDeleteTextures(1, &texture);
}

static struct studio with_sky(const char *text) {
    struct one_file file = {"sky.frag", text, strlen(text)};
    struct asset_source source = one_file_source(&file);
    return studio_open(QUALITY_LOW, USUAL_EXTRAS, &source);
}

TEST(a_users_shader_replaces_ours_however_it_was_saved) {
    struct studio studio = with_sky("\xef\xbb\xbf#version 330 core\r\n  #  include "
                                    "\"air.glsl\"\r\nout vec4 colour;\r// Gr\xc3\xbcn\r"
                                    "void main() { colour = vec4(0, square(1.0), 0, 1); }");
    struct frame frame = studio_frame(0, 0, 0, 0, 0);
    struct picture picture = studio_draw(&studio, &frame);
    assert_memory_equal(picture.rgb[0][0], "\0\xff\0", 3);
    studio_close(&studio);
}

static void assert_refused(const char *name, const char *text, size_t size, const char *expected) {
    struct one_file file = {name, text, size};
    struct asset_source source = one_file_source(&file);
    struct error error;
    studio_open_context();
    struct assets *built_in = assets_built_in(&error),
                  *assets = assets_restyle(built_in, &source, &error);
    assets_free(built_in);
    assert_true(!assets || !gl_renderer_create(QUALITY_LOW, assets, &source, &error));
    assets_free(assets);
    if (!strstr(error.text, expected) || strchr(error.text, '\n'))
        fail_msg("'%s' is not one line with '%s'", error.text, expected);
}

#define ASSERT_REFUSED(name, text, expected) assert_refused(name, text, sizeof(text) - 1, expected)

TEST(a_broken_shader_is_refused_with_its_file_and_line) {
    ASSERT_REFUSED("voxel.frag", "#include \"air.glsl\"\r\n\r\nvoid main() { nonsense(); }",
                   "voxel.frag:3: ");
    ASSERT_REFUSED("spotlight.glsl", "\nfloat spotlight(;\n", "spotlight.glsl:2: ");
    ASSERT_REFUSED("voxel.frag", "#include \"absent.glsl\"\n",
                   "absent.glsl: there is no such shader");
    ASSERT_REFUSED("voxel.frag", "\xff\xfev\0o\0", "voxel.frag: not plain text");
    ASSERT_REFUSED("voxel.frag", "void other() {}\n", "voxel.frag");
}

static void assert_first_error(const char *log, const char *expected) {
    char *copy = strdup(log);
    assert_string_equal(program_first_error(copy), expected);
    free(copy);
}

TEST(a_log_keeps_its_error_behind_headings_and_warnings) {
    assert_first_error("Vertex info\n-----------\n0(3) : warning C7050: \"error\" is unset\n"
                       "(0) : error C5145: must write to gl_Position\n\nFragment info\n",
                       "(0) : error C5145: must write to gl_Position");
    assert_first_error("Link info\nToo many varyings", "Link info Too many varyings");
    assert_first_error("", "");
}

TEST(a_place_outside_a_quad_reads_that_quads_faces) {
    const char text[] = "#include \"face.glsl\"\nout vec4 colour;\nvoid main() { colour = vec4("
                        "face_value_at(vec2(-3)), face_value_at(vec2(5, 500)), "
                        "face_value_at(vec2(90, 63)), 1); }";
    struct one_file file = {"voxel.frag", text, strlen(text)};
    struct asset_source source = one_file_source(&file);
    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, &source);
    struct chunk chunk = level_voxels((struct key){0}, 4, MATERIAL_ROCK);
    studio_show(&studio, &chunk);
    struct frame frame = studio_frame(32, 10, 32, 0, -90);
    assert_memory_equal(studio_draw(&studio, &frame).rgb[0][0], "\xff\xff\xff", 3);
    studio_close(&studio);
}

RUN_TESTS(cmocka_unit_test(a_log_keeps_its_error_behind_headings_and_warnings),
          cmocka_unit_test(a_place_outside_a_quad_reads_that_quads_faces),
          cmocka_unit_test(an_arena_keeps_its_contents_as_it_grows_and_merges_its_gaps),
          cmocka_unit_test(a_texture_that_the_driver_cannot_hold_is_noticed),
          cmocka_unit_test(a_users_shader_replaces_ours_however_it_was_saved),
          cmocka_unit_test(a_broken_shader_is_refused_with_its_file_and_line))
