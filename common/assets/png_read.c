#include "common/assets/png_read.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

#include <stb/stb_image.h>

#include "common/basics.h"

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static bool check_size(const char *name, uint32_t width, uint32_t height, struct error *error) {
    return (width <= MAX_IMAGE_PIXELS && height <= MAX_IMAGE_PIXELS) ||
           FAIL(error, "%s: %u x %u pixels is too large; the limit is %d x %d", name, width, height,
                MAX_IMAGE_PIXELS, MAX_IMAGE_PIXELS);
}

static bool check_header(const char *name, const uint8_t *png, size_t size, struct error *error) {
    static const uint8_t start[16] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    if (size == 0)
        return FAIL(error, "%s: the file is empty", name);
    if (size < sizeof start + 8 || size > INT_MAX || memcmp(png, start, sizeof start) != 0)
        return FAIL(error, "%s: this is not a PNG file; export the picture as PNG", name);
    return check_size(name, big_endian(png + sizeof start), big_endian(png + sizeof start + 4),
                      error);
}

// stb_image gives no reason for some failed allocations, but errno does if it was 0 before.
static bool check_pixels(const char *name, const void *pixels, struct error *error) {
    if (!pixels && errno == ENOMEM)
        return FAIL(error, "%s: " OUT_OF_MEMORY, name);
    return pixels || FAIL(error, "%s: the file is damaged or cut short; save it again", name);
}

static bool decode(const char *name, const uint8_t *bytes, size_t size, struct image *image,
                   struct error *error) {
    errno = 0;
    image->rgba = stbi_load_from_memory(bytes, (int)size, &image->width, &image->height, NULL, 4);
    return check_pixels(name, image->rgba, error);
}

bool image_decode_any(const char *name, const uint8_t *bytes, size_t size, struct image *image,
                      struct error *error) {
    int width, height;
    if (size > INT_MAX || !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) ||
        !width || !height)
        return FAIL(error, "%s: this is no PNG, JPEG, TGA or BMP file", name);
    return check_size(name, abs(width), abs(height), error) &&
           decode(name, bytes, size, image, error);
}

bool image_decode(const char *name, const uint8_t *png, size_t size, struct image *image,
                  struct error *error) {
    return check_header(name, png, size, error) && decode(name, png, size, image, error);
}
