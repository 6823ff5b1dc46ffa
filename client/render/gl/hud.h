// Flat shapes and text over a finished frame, in one draw call, and pictures. Places are in points
// from the top left corner, and colours are 0xRRGGBBAA.
#pragma once

#include "common/assets.h"

struct hud_point {
    float x, y;
};

struct hud_rect {
    float x, y, width, height;
};

struct text_style {
    float size; // of the em
    uint32_t colour;
    bool bold;
    float align; // the share of the text that lies left of its place: 0, 0.5 or 1
};

struct hud *hud_create(const struct asset_source *source, struct error *error);
void hud_destroy(struct hud *hud);

// For the bound framebuffer, of this many pixels and with `scale` of them to a point.
void hud_begin(struct hud *hud, int width, int height, float scale);
void hud_end(struct hud *hud);

// In points.
struct hud_point hud_size(const struct hud *hud);

void hud_box(struct hud *hud, struct hud_rect rect, float corner_radius, uint32_t colour);
void hud_disc(struct hud *hud, struct hud_point centre, float radius, uint32_t colour);
void hud_line(struct hud *hud, struct hud_point from, struct hud_point to, float width,
              uint32_t colour);
void hud_convex_polygon(struct hud *hud, const struct hud_point *corners, int count,
                        uint32_t colour);

// A square of three bytes a pixel, top row first. Not between hud_begin and hud_end.
unsigned hud_picture_create(const void *rgb, int side);
void hud_picture_destroy(unsigned picture);

// Fills `rect` with a part of a picture, given in shares of its side. Each takes a draw call.
void hud_picture(struct hud *hud, unsigned picture, struct hud_rect part, struct hud_rect rect,
                 float opacity);

// One line of UTF-8, with its capitals centred on place.y. Returns its width.
float hud_text(struct hud *hud, struct hud_point place, struct text_style style, const char *text);
float hud_text_width(struct hud *hud, struct text_style style, const char *text);

// `colour` with its opacity multiplied.
static inline uint32_t hud_faded(uint32_t colour, float opacity) {
    return (colour & ~0xffU) | (uint32_t)((float)(colour & 0xff) * opacity);
}
