#include "common/png.h"

#include <stb/stb_image_write.h>

#include "common/basics.h"

static void put_bytes(void *file, void *bytes, int size) {
    buffer_put(file, bytes, size);
}

void png_encode(const void *pixels, int width, int height, int pixel_bytes, struct buffer *file) {
    if (!stbi_write_png_to_func(put_bytes, file, width, height, pixel_bytes, pixels, 0) ||
        file->failed)
        abort();
}
