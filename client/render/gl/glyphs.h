// Letters of any alphabet, drawn into one texture as they are first needed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The texture is square, and holds coverage. Its first texel is solid, for plain shapes.
enum { GLYPH_TEXTURE_SIDE = 1024 };

// Pixels.
struct glyph {
    int x, y, width, height; // in the texture
    int left, top;           // from the pen, which is on the baseline
    float advance;
};

struct glyphs *glyphs_create(void);
void glyphs_destroy(struct glyphs *glyphs);

void glyphs_bind(const struct glyphs *glyphs);

// Binds the texture, and makes room in it. Earlier glyphs may be gone.
void glyphs_begin_frame(struct glyphs *glyphs);

// Steps `*text`, which is UTF-8, past its first letter. `size` is the em in pixels.
struct glyph glyphs_take(struct glyphs *glyphs, const char **text, int size, bool bold);
