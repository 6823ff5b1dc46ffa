#include "common/gltf/kit.h"

#include <stdatomic.h>

#include <cglm/vec3.h>

#include "common/assets/image.h"
#include "common/basics.h"
#include "common/png.h"
#include "common/shapes.h"

struct gltf_kit *gltf_kit_create(const struct assets *assets) {
    struct gltf_kit *kit = or_abort(calloc(1, sizeof *kit));
    kit->assets = assets;
    for (int climate = 0; climate <= UINT8_MAX; climate++) {
        vec3 tint;
        climate_colour((uint8_t)climate, tint);
        glm_vec3_maxv(kit->tint_range, tint, kit->tint_range);
    }
    return kit;
}

static void free_png(struct buffer *png) {
    if (png)
        buffer_free(png);
    free(png);
}

void gltf_kit_destroy(struct gltf_kit *kit) {
    for (int material = 0; kit && material < MATERIAL_COUNT; material++)
        for (int picture = 0; picture < PICTURES; picture++)
            free_png(kit->pngs[material][picture]);
    free(kit);
}

static void paint_colours(const struct gltf_kit *kit, enum material material, const uint8_t *rgba,
                          size_t pixels, uint8_t *rgb) {
    struct srgb_table srgb = srgb_table();
    for (int channel = 0; channel < 3; channel++) {
        float gain = material_info[material].tinted ? kit->tint_range[channel] : 1;
        uint8_t brightened[256];
        for (int value = 0; value < 256; value++)
            brightened[value] = srgb_encode(fminf(srgb.linear[value] * gain, 1));
        for (size_t i = 0; i < pixels; i++)
            rgb[3 * i + channel] = brightened[rgba[4 * i + channel]];
    }
}

// glTF reads roughness from green. False if there is no glass.
static bool paint_roughness(const uint8_t *rgba, size_t pixels, uint8_t *rgb) {
    bool has_glass = false;
    for (size_t i = 0; i < pixels; i++) {
        bool is_glass = rgba[4 * i + 3] < UINT8_MAX;
        rgb[3 * i + 1] = (uint8_t)(UINT8_MAX * (is_glass ? GLOSSY_ROUGHNESS : MATT_ROUGHNESS));
        has_glass |= is_glass;
    }
    return has_glass;
}

static struct buffer *make_png(const struct gltf_kit *kit, enum material material,
                               enum picture picture) {
    const struct image *texture = &kit->assets->textures[material];
    size_t pixels = (size_t)texture->width * (size_t)texture->height;
    uint8_t *rgb = or_abort(calloc(pixels, 3));
    struct buffer *png = or_abort(calloc(1, sizeof *png));
    if (picture == PICTURE_COLOUR)
        paint_colours(kit, material, texture->rgba, pixels, rgb);
    if (picture == PICTURE_COLOUR || paint_roughness(texture->rgba, pixels, rgb))
        png_encode(rgb, texture->width, texture->height, 3, png);
    free(rgb);
    return png;
}

const struct buffer *kit_png(struct gltf_kit *kit, enum material material, enum picture picture) {
    struct buffer *kept = kit->pngs[material][picture];
    if (kept)
        return kept;
    struct buffer *made = make_png(kit, material, picture);
    if (atomic_compare_exchange_strong(&kit->pngs[material][picture], &kept, made))
        return made;
    free_png(made); // another thread was first
    return kept;
}
