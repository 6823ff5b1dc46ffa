// The pictures and models of a recipe. This is a file of its own so that libsprawl links no
// decoder.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <stb/stb_image.h>

#include "common/assets/import.h"
#include "common/assets/world_pack.h"
#include "common/basics.h"
#include "server/local.h"
#include "server/recipe_options.h"

enum { MAX_FILE_MIB = 256 };

static bool decode_heights(const struct buffer *file, struct recipe_heights *heights,
                           struct error *error) {
    static const uint8_t signature[8] = "\x89PNG\r\n\x1a\n";
    if (file->size > (size_t)MAX_FILE_MIB << 20)
        return FAIL(error, "the file is larger than %d MiB", MAX_FILE_MIB);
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
    bool read = read_file_up_to(path, (size_t)MAX_FILE_MIB << 20, &file, error) &&
                decode_heights(&file, heights, error);
    buffer_free(&file);
    return read;
}

static bool read_asset(void *context, const char *path, struct buffer *contents,
                       struct error *error) {
    (void)context;
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;

    size_t most = (size_t)MAX_FILE_MIB << 20;
    return (read_file_up_to(path, most, contents, error) &&
            (contents->size <= most ||
             FAIL(error, "the file is larger than %d MiB", MAX_FILE_MIB)) &&
            (contents->size || FAIL(error, "the file is empty"))) ||
           FAIL(error, "%s: %s", path_ending(path), error->text);
}

static void warn(void *context, const char *text) {
    (void)context;
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, text);
}

static bool import_art(const struct recipe_document *document, struct world_pack **pack,
                       struct error *error) {
    struct pack built_in = pack_built_in();
    struct asset_source files = {.read = read_asset, .warn = warn};
    struct asset_manifest *manifest = manifest_read(document, &built_in_catalogue, error);
    struct assets *base = manifest ? pack_read(&built_in, error) : NULL,
                  *assets = base ? assets_import(manifest, base, &files, error) : NULL;
    bool imported = assets && world_pack_of(assets, &built_in, pack, error);

    assets_free(assets);
    assets_free(base);
    free(manifest);
    return imported;
}

const struct recipe_decoders picture_decoders = {read_heights, import_art};
