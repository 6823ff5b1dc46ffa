// The pictures of a recipe. This is a file of its own so that libsprawl links no decoder.
#include <errno.h>
#include <string.h>

#include <stb/stb_image.h>

#include "common/basics.h"
#include "server/local.h"
#include "server/recipe_options.h"

enum { MAX_HEIGHTS_MIB = 256 };

static bool decode_heights(const struct buffer *file, struct recipe_heights *heights,
                           struct error *error) {
    static const uint8_t signature[8] = "\x89PNG\r\n\x1a\n";
    if (file->size > (size_t)MAX_HEIGHTS_MIB << 20)
        return FAIL(error, "the file is larger than %d MiB", MAX_HEIGHTS_MIB);
    if (file->size < sizeof signature || memcmp(file->bytes, signature, sizeof signature) != 0)
        return FAIL(error, "this is not a PNG file; export the picture as PNG, in 16-bit grey");

    int width = 0, height = 0;
    stbi_info_from_memory(file->bytes, (int)file->size, &width, &height, NULL);
    if (width > MAX_HEIGHTS_SIDE || height > MAX_HEIGHTS_SIDE)
        return FAIL(error, "%d x %d pixels is too large; the limit is %d x %d", width, height,
                    MAX_HEIGHTS_SIDE, MAX_HEIGHTS_SIDE);

    errno = 0;
    const uint16_t *samples =
        width ? stbi_load_16_from_memory(file->bytes, (int)file->size, &width, &height, NULL, 1)
              : NULL;
    *heights = (struct recipe_heights){width, height, samples};
    return samples || FAIL(error, "%s",
                           errno == ENOMEM ? OUT_OF_MEMORY
                                           : "the PNG file is damaged or cut short; save it again");
}

static bool read_heights(void *context, const char *path, struct recipe_heights *heights,
                         struct error *error) {
    (void)context;
    struct buffer file = {0};
    bool read = read_file_up_to(path, (size_t)MAX_HEIGHTS_MIB << 20, &file, error) &&
                decode_heights(&file, heights, error);
    buffer_free(&file);
    return read;
}

void local_server_allow_pictures(void) {
    recipe_files.read_heights = read_heights;
}
