// The overlay's colours and type.
#pragma once

#include "client/render/gl/hud.h"

#define INK 0xffffffffU
#define DIM_INK 0xb4bfd0ffU
#define ACCENT 0xffc857ffU
#define PANEL 0x0b1018b8U
#define SOLID_PANEL 0x0b1018f8U
#define WARNING_PANEL 0x8a2b1ae0U
#define KEY_CAP 0xffffff30U
#define CUBE_EDGE 0xf2f5faffU
#define CUBE_SHADE 0x00000070U

// Points.
#define LINE_WIDTH 1.5F
enum { MARGIN = 14, PADDING = 12, CORNER = 9 };

#define BODY(ink) ((struct text_style){.size = 13, .colour = (ink)})
#define HEADING(ink) ((struct text_style){.size = 13, .colour = (ink), .bold = true})
