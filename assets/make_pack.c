// A step of the build: writes the built-in assets to standard output, as a pack. With --preview
// its pictures are small, for a browser to draw with until the whole pack has come.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/assets/image.h"
#include "common/assets/import.h"
#include "common/assets/pack.h"
#include "common/basics.h"

enum { PREVIEW_TEXTURE = 32, PREVIEW_EFFECT = 128 }; // pixels along a side

static bool shrink(struct image *image, int size, const struct srgb_table *srgb) {
    if (image->width <= size)
        return true;
    struct image whole = *image;
    *image = image_cut(&whole, (struct rectangle){0, 0, whole.width, whole.height}, size, srgb);
    free(whole.rgba);
    return image->rgba;
}

// The other effects are small already, or need every texel.
static bool make_preview(struct assets *assets, struct error *error) {
    struct srgb_table srgb = srgb_table();
    bool done = shrink(&assets->effects[EFFECT_CLOUDS], PREVIEW_EFFECT, &srgb) &&
                shrink(&assets->effects[EFFECT_WAVES], PREVIEW_EFFECT, &srgb);
    for (int material = 0; done && material < MATERIAL_COUNT; material++)
        done = shrink(&assets->textures[material], PREVIEW_TEXTURE, &srgb);
    return done || FAIL(error, OUT_OF_MEMORY);
}

int main(int argc, char **argv) {
    bool is_preview = argc > 1 && strcmp(argv[1], "--preview") == 0;
    struct error error;
    struct assets *assets = assets_import(NULL, &error);
    if (!assets || (is_preview && !make_preview(assets, &error))) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }

    struct buffer pack = {0};
    pack_write(assets, &pack);
    bool done = !pack.failed && fwrite(pack.bytes, pack.size, 1, stdout) && fflush(stdout) == 0;
    if (!done)
        perror("cannot write the pack");
    buffer_free(&pack);
    assets_free(assets);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
