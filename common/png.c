#include "common/png.h"

#include <png.h>
#include <string.h>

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
    if (!png_image_write_to_memory(&image, or_abort(buffer_extend(file, size)), &size, 0, pixels, 0,
                                   NULL))
        fatal(OUT_OF_MEMORY);
    file->size = start + size;
}

bool png_is_whole(const struct buffer *file, int width, int height) {
    static const uint8_t last_chunk[12] = "\0\0\0\0IEND\xae\x42\x60\x82";
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool whole =
        file->size > sizeof last_chunk &&
        memcmp(file->bytes + file->size - sizeof last_chunk, last_chunk, sizeof last_chunk) == 0 &&
        png_image_begin_read_from_memory(&image, file->bytes, file->size) &&
        image.width == (uint32_t)width && image.height == (uint32_t)height;

    image.format = PNG_FORMAT_RGB;
    void *pixels = whole ? malloc_or_abort(PNG_IMAGE_SIZE(image)) : NULL;
    whole = whole && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    png_image_free(&image);
    free(pixels);
    return whole;
}
