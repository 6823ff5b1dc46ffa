#include "common/assets/png_read.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

#include <stb/stb_image.h>

#include "common/basics.h"

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static bool check_header(const char *name, const uint8_t *png, size_t size, struct error *error) {
    static const uint8_t start[16] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    if (size == 0)
        return FAIL(error, "%s: the file is empty", name);
    if (size < sizeof start + 8 || size > INT_MAX || memcmp(png, start, sizeof start) != 0)
        return FAIL(error, "%s: this is not a PNG file; export the picture as PNG", name);
    uint32_t width = big_endian(png + sizeof start), height = big_endian(png + sizeof start + 4);
    if (width > MAX_IMAGE_PIXELS || height > MAX_IMAGE_PIXELS)
        return FAIL(error, "%s: %u x %u pixels is too large; the limit is %d x %d", name, width,
                    height, MAX_IMAGE_PIXELS, MAX_IMAGE_PIXELS);
    return true;
}

// stb_image gives no reason for some failed allocations, but errno does if it was 0 before.
static bool check_pixels(const char *name, const void *pixels, struct error *error) {
    if (!pixels && errno == ENOMEM)
        return FAIL(error, "%s: " OUT_OF_MEMORY, name);
    return pixels || FAIL(error, "%s: the PNG file is damaged or cut short; save it again", name);
}

bool image_decode(const char *name, const uint8_t *png, size_t size, struct image *image,
                  struct error *error) {
    if (!check_header(name, png, size, error))
        return false;
    errno = 0;
    image->rgba = stbi_load_from_memory(png, (int)size, &image->width, &image->height, NULL, 4);
    return check_pixels(name, image->rgba, error);
}
