#include "client/render/gl/glyphs.h"

#include <stb/stb_truetype.h>
#include <string.h>

#include "client/render/gl/opengl.h"
#include "common/basics.h"
#include "common/embedded.h"
#include "common/hash.h"

extern const struct embedded_file embedded_fonts[];

enum { SLOTS = 2048 };

struct glyphs {
    stbtt_fontinfo fonts[2]; // plain and bold
    GLuint texture;
    struct glyph_slot {
        uint64_t key; // 0 if free
        struct glyph glyph;
    } slots[SLOTS];
    int count;
    int next_x, shelf_y, shelf_height; // the texture fills shelf by shelf
};

static void upload(int x, int y, int width, int height, const uint8_t *coverage) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RED, GL_UNSIGNED_BYTE, coverage);
}

static void forget_all(struct glyphs *glyphs) {
    memset(glyphs->slots, 0, sizeof glyphs->slots);
    glyphs->count = glyphs->shelf_y = 0;
    glyphs->next_x = glyphs->shelf_height = 1;
}

struct glyphs *glyphs_create(void) {
    struct glyphs *glyphs = or_exit(malloc(sizeof *glyphs));
    stbtt_InitFont(&glyphs->fonts[0], embedded_find(embedded_fonts, "DejaVuSans.ttf")->bytes, 0);
    stbtt_InitFont(&glyphs->fonts[1], embedded_find(embedded_fonts, "DejaVuSans-Bold.ttf")->bytes,
                   0);
    forget_all(glyphs);

    glGenTextures(1, &glyphs->texture);
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, GLYPH_TEXTURE_SIDE, GLYPH_TEXTURE_SIDE, 0, GL_RED,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    upload(0, 0, 1, 1, &(uint8_t){255});
    return glyphs;
}

void glyphs_destroy(struct glyphs *glyphs) {
    glDeleteTextures(1, &glyphs->texture);
    free(glyphs);
}

void glyphs_bind(const struct glyphs *glyphs) {
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
}

void glyphs_begin_frame(struct glyphs *glyphs) {
    glyphs_bind(glyphs);
    if (glyphs->count > SLOTS / 2 || glyphs->shelf_y > GLYPH_TEXTURE_SIDE * 3 / 4)
        forget_all(glyphs);
}

static bool find_room(struct glyphs *glyphs, struct glyph *glyph) {
    if (glyphs->next_x + glyph->width > GLYPH_TEXTURE_SIDE) {
        glyphs->shelf_y += glyphs->shelf_height;
        glyphs->next_x = glyphs->shelf_height = 0;
    }
    glyph->x = glyphs->next_x;
    glyph->y = glyphs->shelf_y;
    glyphs->next_x += glyph->width;
    glyphs->shelf_height = MAX(glyphs->shelf_height, glyph->height);
    return glyphs->next_x <= GLYPH_TEXTURE_SIDE && glyph->y + glyph->height <= GLYPH_TEXTURE_SIDE;
}

static struct glyph rasterise(struct glyphs *glyphs, int letter, int size, bool bold) {
    const stbtt_fontinfo *font = &glyphs->fonts[bold];
    float scale = stbtt_ScaleForMappingEmToPixels(font, (float)size);
    int advance;
    stbtt_GetCodepointHMetrics(font, letter, &advance, NULL);
    struct glyph glyph = {.advance = (float)advance * scale};
    uint8_t *coverage = stbtt_GetCodepointBitmap(font, scale, scale, letter, &glyph.width,
                                                 &glyph.height, &glyph.left, &glyph.top);
    if (coverage && find_room(glyphs, &glyph))
        upload(glyph.x, glyph.y, glyph.width, glyph.height, coverage);
    else
        glyph.width = 0;
    stbtt_FreeBitmap(coverage, NULL);
    return glyph;
}

static int take_letter(const char **text) {
    uint8_t lead = (uint8_t) * (*text)++;
    int more = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    int letter = more ? lead & 0x3f >> more : lead;
    for (; more && (**text & 0xc0) == 0x80; more--)
        letter = letter << 6 | (*(*text)++ & 0x3f);
    return letter;
}

struct glyph glyphs_take(struct glyphs *glyphs, const char **text, int size, bool bold) {
    int letter = take_letter(text);
    uint64_t key = (uint64_t)letter << 32 | (uint64_t)size << 2 | (uint64_t)bold << 1 | 1;
    size_t index = hash_mix(key) % SLOTS;
    while (glyphs->slots[index].key && glyphs->slots[index].key != key)
        index = (index + 1) % SLOTS;
    struct glyph_slot *slot = &glyphs->slots[index];
    if (!slot->key && glyphs->count < SLOTS - 1) {
        *slot = (struct glyph_slot){key, rasterise(glyphs, letter, size, bold)};
        glyphs->count++;
    }
    return slot->glyph;
}
