// Writing PNG files.
#pragma once

#include "common/buffer.h"

// Appends 8-bit pixels, top row first: grey, RGB or RGBA by their size. Aborts if memory runs out.
void png_encode(const void *pixels, int width, int height, int pixel_bytes, struct buffer *file);
