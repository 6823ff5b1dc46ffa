#include "client/render/materials.h"

#include "common/assets/image.h"
#include "common/basics.h"

int material_size(const struct assets *assets, size_t most_texels) {
    int size = 1;
    for (uint32_t texture = 0; texture < assets->catalogue.texture_count; texture++)
        size = MAX(size, assets->textures[texture].width);
    while ((size_t)size * size * assets->catalogue.texture_count > most_texels)
        size /= 2;
    return size;
}

bool material_texels(const struct assets *assets, int texture, int size, struct texel *texels) {
    const struct image *own = &assets->textures[texture];
    if (!own->rgba)
        return false;

    uint8_t from_srgb[UINT8_MAX + 1];
    struct srgb_table srgb = srgb_table();
    for (int i = 0; i <= UINT8_MAX; i++)
        from_srgb[i] = light_byte(srgb.linear[i]);

    struct image sized =
        image_cut(own, (struct rectangle){0, 0, own->width, own->height}, size, &srgb);
    const uint8_t *rgba = or_exit(sized.rgba);
    for (int i = 0; i < size * size; i++, rgba += 4) {
        uint8_t glass = (uint8_t)MIN(2 * (UINT8_MAX - rgba[3]), UINT8_MAX); // whole at half alpha
        texels[i] =
            (struct texel){{from_srgb[rgba[0]], from_srgb[rgba[1]], from_srgb[rgba[2]], glass}};
    }
    free(sized.rgba);
    return true;
}
