// A step of the build: make-pack --whole|--preview FILE... writes these built-in files to standard
// output as a pack. A preview's pictures are small, for a browser to draw with until the whole has
// come. make-pack --catalogue PACK writes the pack's catalogue as C.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/assets/image.h"
#include "common/assets/import.h"
#include "common/assets/pack.h"
#include "common/basics.h"

enum { PREVIEW_TEXTURE = 32, PREVIEW_EFFECT = 128 }; // pixels along a side

static bool read_path(const char *path, struct buffer *contents, struct error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, "cannot read %s: %m", path);
    uint8_t piece[BUFSIZ];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file));)
        buffer_put(contents, piece, size);
    fclose(file);
    return true;
}

static bool read_by_name(void *context, const char *name, struct buffer *contents,
                         struct error *error) {
    const char *found = NULL;
    for (const char **path = context; *path; path++) {
        if (strcmp(basename(*path), basename(name)) != 0)
            continue;
        if (found)
            return FAIL(error, "%s and %s have one name", found, *path);
        found = *path;
    }
    return !found || read_path(found, contents, error);
}

static struct assets *import_paths(char **paths, struct error *error) {
    struct recipe_document document = {0};
    struct asset_manifest *manifest = recipe_add_preset(&document, DEFAULT_PRESET, error)
                                          ? manifest_read(&document, NULL, error)
                                          : NULL;
    struct asset_source source = {.read = read_by_name, .context = paths};
    struct assets *assets = manifest ? assets_import(manifest, NULL, &source, error) : NULL;
    free(manifest);
    recipe_document_free(&document);
    return assets;
}

static void shrink(struct image *image, int size, const struct srgb_table *srgb) {
    if (image->width <= size)
        return;
    struct image whole = *image;
    *image = image_cut(&whole, (struct rectangle){0, 0, whole.width, whole.height}, size, srgb);
    or_exit(image->rgba);
    free(whole.rgba);
}

// The other effects are small already, or need every texel.
static void make_preview(struct assets *assets) {
    struct srgb_table srgb = srgb_table();
    shrink(&assets->effects[EFFECT_CLOUDS], PREVIEW_EFFECT, &srgb);
    shrink(&assets->effects[EFFECT_WAVES], PREVIEW_EFFECT, &srgb);
    for (uint32_t texture = 0; texture < assets->catalogue.texture_count; texture++)
        shrink(&assets->textures[texture], PREVIEW_TEXTURE, &srgb);
}

static bool print_pack(char **paths, bool is_preview, struct error *error) {
    struct assets *assets = import_paths(paths, error);
    if (!assets)
        return false;
    if (is_preview)
        make_preview(assets);

    struct buffer pack = {0};
    pack_write(assets, NULL, &pack);
    bool printed = !pack.failed && fwrite(pack.bytes, pack.size, 1, stdout);
    buffer_free(&pack);
    assets_free(assets);
    return printed || FAIL(error, "cannot write the pack: %m");
}

// The struct's bytes are the same on every machine that Sprawl runs on.
static void print_definitions(const struct catalogue *catalogue, uint64_t hash) {
    printf("#include \"common/assets/pack.h\"\n"
           "const uint64_t built_in_pack_hash = 0x%" PRIx64 ";\n"
           "_Static_assert(sizeof(struct catalogue) == %zu, \"as where it was made\");\n"
           "static const _Alignas(struct catalogue) uint8_t bytes[sizeof(struct catalogue)] = {\n",
           hash, sizeof *catalogue);
    for (size_t i = 0; i < sizeof *catalogue; i++)
        if (((const uint8_t *)catalogue)[i])
            printf("[%zu] = %d,\n", i, ((const uint8_t *)catalogue)[i]);
    printf("};\nextern const struct catalogue built_in_catalogue "
           "__attribute__((alias(\"bytes\")));\n");
}

static bool print_catalogue(const char *path, struct error *error) {
    static struct catalogue catalogue;
    struct buffer bytes = {0};
    struct pack pack;
    bool read = read_path(path, &bytes, error) &&
                pack_open(bytes.bytes, bytes.size, &pack, error) &&
                pack_read_catalogue(&pack, &catalogue, error);
    if (read)
        print_definitions(&catalogue, pack.hash);
    buffer_free(&bytes);
    return read;
}

int main(int argc, char **argv) {
    struct error error = {"usage: make-pack --whole|--preview|--catalogue FILE..."};
    bool done = argc > 2 && (strcmp(argv[1], "--catalogue") == 0
                                 ? print_catalogue(argv[2], &error)
                                 : print_pack(argv + 2, strcmp(argv[1], "--preview") == 0, &error));
    if (done && fflush(stdout) == 0)
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", done ? "cannot write the pack" : error.text);
    return EXIT_FAILURE;
}
