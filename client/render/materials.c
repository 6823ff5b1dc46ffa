#include "client/render/materials.h"

#include "common/assets/image.h"
#include "common/basics.h"

int material_size(const struct assets *assets) {
    return assets->textures[MATERIAL_GRASS].width;
}

bool material_texels(const struct assets *assets, enum material material, struct texel *texels) {
    const uint8_t *rgba = assets->textures[material].rgba;
    if (!rgba)
        return false;

    uint8_t from_srgb[UINT8_MAX + 1];
    struct srgb_table srgb = srgb_table();
    for (int i = 0; i <= UINT8_MAX; i++)
        from_srgb[i] = light_byte(srgb.linear[i]);

    int size = material_size(assets);
    for (int i = 0; i < size * size; i++, rgba += 4) {
        uint8_t glass = (uint8_t)MIN(2 * (UINT8_MAX - rgba[3]), UINT8_MAX); // whole at half alpha
        texels[i] =
            (struct texel){{from_srgb[rgba[0]], from_srgb[rgba[1]], from_srgb[rgba[2]], glass}};
    }
    return true;
}
