#include "common/png.h"

#include <png.h>

#include "common/basics.h"

// libpng's fast setting takes a fifth of the time of stb_image_write, and gives smaller files.
void png_encode(const void *pixels, int width, int height, int pixel_bytes, struct buffer *file) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = pixel_bytes == 1   ? PNG_FORMAT_GRAY
                                 : pixel_bytes == 3 ? PNG_FORMAT_RGB
                                                    : PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    size_t start = file->size, size = PNG_IMAGE_PNG_SIZE_MAX(image);
    if (!png_image_write_to_memory(&image, or_exit(buffer_extend(file, size)), &size, 0, pixels, 0,
                                   NULL))
        fatal(OUT_OF_MEMORY);
    file->size = start + size;
}
