#include "client/render/gl/hud.h"

#include <math.h>

#include "client/render/gl/glyphs.h"
#include "client/render/gl/program.h"
#include "client/render/gl/textures.h"
#include "common/basics.h"

// Every shape is the glyph texture, cut to a box with round corners. All in pixels.
struct hud_vertex {
    struct hud_point place, texel;
    struct hud_point within; // from the box's centre, along its sides
    struct hud_point half_size;
    float radius;
    uint32_t colour;
};

struct hud {
    GLuint program, vertex_array, vertex_buffer;
    struct glyphs *glyphs;
    struct buffer vertices;
    int width, height;
    float scale;
};

static const struct hud_point UNCUT = {1, 1};
static const struct hud_point QUAD_CORNERS[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

static const struct vertex_layout LAYOUT = {
    sizeof(struct hud_vertex),
    .attributes = {{"place_and_texel", 4, GL_FLOAT, offsetof(struct hud_vertex, place)},
                   {"within_and_half_size", 4, GL_FLOAT, offsetof(struct hud_vertex, within)},
                   {"corner_radius", 1, GL_FLOAT, offsetof(struct hud_vertex, radius)},
                   {"reversed_colour", 4, GL_UNSIGNED_BYTE, offsetof(struct hud_vertex, colour),
                    true}},
};

struct hud *hud_create(const struct asset_source *source, struct error *error) {
    static const struct program_recipe recipe = {"hud_shape.vert", "hud_shape.frag", {&LAYOUT}};
    GLuint program = program_load(source, &recipe, "", error);
    if (!program)
        return NULL;

    struct hud *hud = or_exit(malloc(sizeof *hud));
    *hud = (struct hud){.program = program, .glyphs = glyphs_create()};
    glGenBuffers(1, &hud->vertex_buffer);
    hud->vertex_array = vertex_array_create(&LAYOUT, hud->vertex_buffer);
    return hud;
}

void hud_destroy(struct hud *hud) {
    if (!hud)
        return;
    glDeleteProgram(hud->program);
    glDeleteVertexArrays(1, &hud->vertex_array);
    glDeleteBuffers(1, &hud->vertex_buffer);
    glyphs_destroy(hud->glyphs);
    buffer_free(&hud->vertices);
    free(hud);
}

void hud_begin(struct hud *hud, int width, int height, float scale) {
    hud->width = width;
    hud->height = height;
    hud->scale = scale;
    hud->vertices.size = 0;
    glActiveTexture(GL_TEXTURE0);
    glyphs_begin_frame(hud->glyphs);
}

// Draws what has gathered, with the bound texture.
static void flush(struct hud *hud, bool is_picture) {
    if (!hud->vertices.size)
        return;

    glUseProgram(hud->program);
    glUniform1i(glGetUniformLocation(hud->program, "is_picture"), is_picture);
    glUniform2f(glGetUniformLocation(hud->program, "screen"), (float)hud->width,
                (float)hud->height);
    glBindVertexArray(hud->vertex_array);
    buffer_object_stream(hud->vertex_buffer, hud->vertices.bytes, hud->vertices.size);

    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(hud->vertices.size / sizeof(struct hud_vertex)));
    glDisable(GL_BLEND);
    hud->vertices.size = 0;
}

void hud_end(struct hud *hud) {
    flush(hud, false);
}

struct hud_point hud_size(const struct hud *hud) {
    return (struct hud_point){(float)hud->width / hud->scale, (float)hud->height / hud->scale};
}

static void add_triangle(struct hud *hud, struct hud_vertex a, struct hud_vertex b,
                         struct hud_vertex c) {
    buffer_put(&hud->vertices, (struct hud_vertex[]){a, b, c}, 3 * sizeof a);
}

static void add_quad(struct hud *hud, const struct hud_vertex corners[4]) {
    add_triangle(hud, corners[0], corners[1], corners[2]);
    add_triangle(hud, corners[0], corners[2], corners[3]);
}

static struct hud_point in_pixels(const struct hud *hud, struct hud_point point) {
    return (struct hud_point){point.x * hud->scale, point.y * hud->scale};
}

// `along` is the direction of the box's width.
static void add_round_box(struct hud *hud, struct hud_point centre, struct hud_point along,
                          struct hud_point half_size, float radius, uint32_t colour) {
    centre = in_pixels(hud, centre);
    half_size = in_pixels(hud, half_size);
    struct hud_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        // One more pixel holds the soft edge.
        float x = QUAD_CORNERS[i].x * (half_size.x + 1), y = QUAD_CORNERS[i].y * (half_size.y + 1);
        corners[i] = (struct hud_vertex){
            .place = {centre.x + x * along.x - y * along.y, centre.y + x * along.y + y * along.x},
            .within = {x, y},
            .half_size = half_size,
            .radius = radius * hud->scale,
            .colour = colour};
    }
    add_quad(hud, corners);
}

void hud_box(struct hud *hud, struct hud_rect rect, float corner_radius, uint32_t colour) {
    struct hud_point half = {rect.width / 2, rect.height / 2};
    add_round_box(hud, (struct hud_point){rect.x + half.x, rect.y + half.y},
                  (struct hud_point){1, 0}, half, corner_radius, colour);
}

void hud_disc(struct hud *hud, struct hud_point centre, float radius, uint32_t colour) {
    add_round_box(hud, centre, (struct hud_point){1, 0}, (struct hud_point){radius, radius}, radius,
                  colour);
}

void hud_line(struct hud *hud, struct hud_point from, struct hud_point to, float width,
              uint32_t colour) {
    float x = to.x - from.x, y = to.y - from.y, length = hypotf(x, y);
    if (length > 0)
        add_round_box(hud, (struct hud_point){from.x + x / 2, from.y + y / 2},
                      (struct hud_point){x / length, y / length},
                      (struct hud_point){(length + width) / 2, width / 2}, width / 2, colour);
}

static struct hud_vertex plain_vertex(struct hud_point pixel, uint32_t colour) {
    return (struct hud_vertex){.place = pixel, .half_size = UNCUT, .colour = colour};
}

void hud_convex_polygon(struct hud *hud, const struct hud_point *corners, int count,
                        uint32_t colour) {
    for (int i = 2; i < count; i++)
        add_triangle(hud, plain_vertex(in_pixels(hud, corners[0]), colour),
                     plain_vertex(in_pixels(hud, corners[i - 1]), colour),
                     plain_vertex(in_pixels(hud, corners[i]), colour));
}

unsigned hud_picture_create(const void *rgb, int side) {
    GLuint picture = texture_create(UNIT_PICTURE, GL_TEXTURE_2D, GL_CLAMP_TO_EDGE, GL_LINEAR);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, side, side, 0, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    return picture;
}

void hud_picture_destroy(unsigned picture) {
    glDeleteTextures(1, &picture);
}

// Its edges grow to whole pixels, so that no crack shows beside the next.
void hud_picture(struct hud *hud, unsigned picture, struct hud_rect part, struct hud_rect rect,
                 float opacity) {
    flush(hud, false);

    struct hud_point from = in_pixels(hud, (struct hud_point){rect.x, rect.y});
    struct hud_point to =
        in_pixels(hud, (struct hud_point){rect.x + rect.width, rect.y + rect.height});
    struct hud_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        bool right = QUAD_CORNERS[i].x > 0, below = QUAD_CORNERS[i].y > 0;
        corners[i] = plain_vertex((struct hud_point){right ? ceilf(to.x) : floorf(from.x),
                                                     below ? ceilf(to.y) : floorf(from.y)},
                                  hud_faded(UINT32_MAX, opacity));
        corners[i].texel = (struct hud_point){part.x + (right ? part.width : 0),
                                              part.y + (below ? part.height : 0)};
    }
    add_quad(hud, corners);

    glBindTexture(GL_TEXTURE_2D, picture);
    flush(hud, true);
    glyphs_bind(hud->glyphs);
}

static struct glyph take_glyph(struct hud *hud, struct text_style style, const char **text) {
    return glyphs_take(hud->glyphs, text, (int)lroundf(style.size * hud->scale), style.bold);
}

float hud_text_width(struct hud *hud, struct text_style style, const char *text) {
    float pixels = 0;
    while (*text)
        pixels += take_glyph(hud, style, &text).advance;
    return pixels / hud->scale;
}

// On whole pixels, to stay sharp.
static void add_glyph(struct hud *hud, struct hud_point pen, struct glyph glyph, uint32_t colour) {
    struct hud_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        int x = QUAD_CORNERS[i].x > 0 ? glyph.width : 0,
            y = QUAD_CORNERS[i].y > 0 ? glyph.height : 0;
        corners[i] = plain_vertex((struct hud_point){roundf(pen.x) + (float)(glyph.left + x),
                                                     roundf(pen.y) + (float)(glyph.top + y)},
                                  colour);
        corners[i].texel = (struct hud_point){(float)(glyph.x + x), (float)(glyph.y + y)};
    }
    add_quad(hud, corners);
}

float hud_text(struct hud *hud, struct hud_point place, struct text_style style, const char *text) {
    const float capital_height = 0.73F; // of the em
    float width = hud_text_width(hud, style, text);
    struct hud_point pen =
        in_pixels(hud, (struct hud_point){place.x - style.align * width,
                                          place.y + style.size * capital_height / 2});
    while (*text) {
        struct glyph glyph = take_glyph(hud, style, &text);
        add_glyph(hud, pen, glyph, style.colour);
        pen.x += glyph.advance;
    }
    return width;
}
