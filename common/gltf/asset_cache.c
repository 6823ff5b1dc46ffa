#include "common/gltf/asset_cache.h"

#include <stdatomic.h>

#include <cglm/vec3.h>

#include "common/assets/image.h"
#include "common/basics.h"
#include "common/png.h"
#include "common/shapes.h"

struct gltf_asset_cache *gltf_asset_cache_create(const struct assets *assets) {
    struct gltf_asset_cache *cache = or_exit(calloc(1, sizeof *cache));
    cache->assets = assets;
    for (int climate = 0; climate <= UINT8_MAX; climate++) {
        vec3 tint;
        climate_colour((uint8_t)climate, tint);
        glm_vec3_maxv(cache->tint_range, tint, cache->tint_range);
    }
    return cache;
}

static void free_png(struct buffer *png) {
    if (png)
        buffer_free(png);
    free(png);
}

void gltf_asset_cache_destroy(struct gltf_asset_cache *cache) {
    for (int material = 0; cache && material < MAX_MATERIALS; material++)
        for (int slot = 0; slot < TEXTURE_SLOTS; slot++)
            free_png(cache->pngs[material][slot]);
    free(cache);
}

static void paint_colours(const struct gltf_asset_cache *cache, enum material material,
                          const uint8_t *rgba, size_t pixels, uint8_t *rgb) {
    struct srgb_table srgb = srgb_table();
    bool tinted = cache->assets->catalogue.materials[material].tinted;
    for (int channel = 0; channel < 3; channel++) {
        float gain = tinted ? cache->tint_range[channel] : 1;
        uint8_t brightened[UINT8_MAX + 1];
        for (int value = 0; value <= UINT8_MAX; value++)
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

static struct buffer *make_png(const struct gltf_asset_cache *cache, enum material material,
                               enum texture_slot slot) {
    const struct image *texture = material_texture(cache->assets, material);
    size_t pixels = (size_t)texture->width * (size_t)texture->height;
    uint8_t *rgb = or_exit(calloc(pixels, 3));
    struct buffer *png = or_exit(calloc(1, sizeof *png));

    if (slot == SLOT_COLOUR)
        paint_colours(cache, material, texture->rgba, pixels, rgb);
    if (slot == SLOT_COLOUR || paint_roughness(texture->rgba, pixels, rgb))
        png_encode(rgb, texture->width, texture->height, 3, png);
    free(rgb);
    return png;
}

const struct buffer *gltf_cached_png(struct gltf_asset_cache *cache, enum material material,
                                     enum texture_slot slot) {
    struct buffer *kept = cache->pngs[material][slot];
    if (kept)
        return kept;

    struct buffer *made = make_png(cache, material, slot);
    if (atomic_compare_exchange_strong(&cache->pngs[material][slot], &kept, made))
        return made;
    free_png(made); // another thread was first
    return kept;
}
