// Letters as strokes, so that they are sharp however near one stands.
#include <string.h>

#include "common/shapes/building/parts.h"

enum { LETTER_HEIGHT = 8, SPACE_WIDTH = 2 };

// A glyph is lines with spaces between them. A line is points, each a digit across and a digit up.
// It only ever bends a little: at a sharp corner another begins.
static const char *const GLYPHS[] = {
    ['A'] = "0038 3860 1252",
    ['B'] = "0008 083847453404 344453514000",
    ['C'] = "5748180701104051",
    ['D'] = "0008 083856523000",
    ['E'] = "0008 0848 0434 0040",
    ['F'] = "0008 0848 0434",
    ['G'] = "574818070110405154 5434",
    ['H'] = "0008 5058 0454",
    ['I'] = "0008",
    ['J'] = "4841301001",
    ['K'] = "0008 0358 2550",
    ['L'] = "0008 0040",
    ['M'] = "0008 0832 3268 6860",
    ['N'] = "0008 0850 5058",
    ['O'] = "28180701104051574828",
    ['P'] = "0008 084857544303",
    ['Q'] = "28180701104051574828 3260",
    ['R'] = "0008 084857554404 2450",
    ['S'] = "574818070514445351401001",
    ['T'] = "0868 3038",
    ['U'] = "080110405158",
    ['V'] = "0830 3068",
    ['W'] = "0820 2046 4660 6088",
    ['X'] = "0058 0850",
    ['Y'] = "0834 6834 3430",
    ['Z'] = "0858 5800 0050",
    ['\''] = "0806",
};

static const char *glyph_of(char letter) {
    return (size_t)letter < COUNT_OF(GLYPHS) && GLYPHS[(size_t)letter] ? GLYPHS[(size_t)letter]
                                                                       : "";
}

static float glyph_width(const char *glyph) {
    int width = *glyph ? 0 : SPACE_WIDTH;
    for (; *glyph; glyph += *glyph == ' ' ? 1 : 2)
        width = MAX(width, *glyph - '0');
    return (float)width;
}

// Where a letter's own units lie on the wall.
struct type_setter {
    struct coat coat;
    struct typeface face;
    vec2 origin;
    float unit, z;
};

static void set_point(const struct type_setter *setter, const char *digits, vec2 point) {
    float x = (float)(digits[0] - '0'), y = (float)(digits[1] - '0');
    point[0] = setter->origin[0] + (x * setter->face.width + y * setter->face.slant) * setter->unit;
    point[1] = setter->origin[1] + y * setter->unit;
}

// Strokes overshoot their points, so that they close at square corners and at bends.
static void draw_glyph(struct mason *mason, const struct type_setter *setter, const char *glyph) {
    const float at_corner = 0.5f, at_bend = 0.21f; // of the stroke's width
    float width = setter->face.weight * setter->unit;
    for (bool first = true; *glyph;) {
        if (glyph[2] == ' ' || !glyph[2]) {
            glyph += glyph[2] ? 3 : 2;
            first = true;
            continue;
        }

        bool square = glyph[0] == glyph[2] || glyph[1] == glyph[3];
        bool last = glyph[4] == ' ' || !glyph[4];
        vec2 from, to, way;
        set_point(setter, glyph, from);
        set_point(setter, glyph + 2, to);
        glm_vec2_sub(to, from, way);
        glm_vec2_scale_as(way, width, way);
        glm_vec2_muladds(way, square && first ? -at_corner : -at_bend, from);
        glm_vec2_muladds(way, square && last ? at_corner : at_bend, to);
        draw_stroke(mason, setter->coat, from, to, width, setter->z);
        glyph += 2;
        first = false;
    }
}

void draw_text(struct mason *mason, struct coat coat, const char *text, struct typeface face,
               struct patch patch, float z) {
    float gap = face.weight + face.spacing, length = LETTER_HEIGHT * face.slant - gap;
    for (const char *letter = text; *letter; letter++)
        length += glyph_width(glyph_of(*letter)) * face.width + gap;

    struct type_setter setter = {coat, face, .z = z};
    setter.unit = glm_min((patch.top - patch.bottom) / (LETTER_HEIGHT + face.weight),
                          patch_width(patch) / (length + face.weight));
    setter.origin[0] = patch_middle(patch) - length * setter.unit / 2;
    setter.origin[1] = (patch.bottom + patch.top - LETTER_HEIGHT * setter.unit) / 2;
    for (const char *letter = text; *letter && setter.unit > 0; letter++) {
        draw_glyph(mason, &setter, glyph_of(*letter));
        setter.origin[0] += (glyph_width(glyph_of(*letter)) * face.width + gap) * setter.unit;
    }
}
