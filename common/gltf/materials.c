// Materials and their textures, each added when a mesh first uses it.
#include <stdio.h>

#include <cglm/vec3.h>

#include "common/gltf/writer.h"

enum { GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987 };
#define WATER_OPACITY 0.8f
#define DARK_LENS 0.06f

// Textures repeat, which is glTF's default.
static int shared_sampler(struct gltf *gltf) {
    if (gltf->shared.sampler == NO_INDEX) {
        cJSON *sampler = cJSON_CreateObject();
        json_add_integer(sampler, "magFilter", GL_LINEAR);
        json_add_integer(sampler, "minFilter", GL_LINEAR_MIPMAP_LINEAR);
        gltf->shared.sampler = gltf_add_item(&gltf->document, GLTF_SAMPLERS, sampler);
    }
    return gltf->shared.sampler;
}

// Materials that share a texture share its image too, unless only one of them is tinted.
static enum material first_alike(const struct gltf *gltf, enum material material) {
    const struct material_info *all = gltf_catalogue(gltf)->materials;
    enum material first = 0;
    while (all[first].texture != all[material].texture || all[first].tinted != all[material].tinted)
        first++;
    return first;
}

static void use_texture(struct gltf *gltf, cJSON *object, const char *key, enum material material,
                        enum texture_slot slot) {
    material = first_alike(gltf, material);
    int *index = &gltf->shared.textures[material][slot];
    if (*index == NO_INDEX) {
        *index = gltf->document.counts[GLTF_TEXTURES];
        gltf->images[*index] = (struct gltf_image){material, slot};
        cJSON *texture = cJSON_CreateObject();
        json_add_integer(texture, "source", *index);
        json_add_integer(texture, "sampler", shared_sampler(gltf));
        gltf_add_item(&gltf->document, GLTF_TEXTURES, texture);
    }
    json_add_integer(cJSON_AddObjectToObject(object, key), "index", *index);
}

void gltf_add_images(struct gltf *gltf) {
    for (int i = 0; i < gltf->document.counts[GLTF_TEXTURES]; i++) {
        struct gltf_image image = gltf->images[i];
        char name[GLTF_NAME_BYTES];
        snprintf(name, sizeof name, "%s%s", gltf_catalogue(gltf)->materials[image.material].name,
                 image.slot == SLOT_ROUGHNESS ? "_roughness" : "");

        const struct buffer *png = gltf_cached_png(gltf->cache, image.material, image.slot);
        cJSON *item = gltf_named_item(name);
        cJSON_AddStringToObject(item, "mimeType", "image/png");
        json_add_integer(item, "bufferView", gltf_add_tail_view(&gltf->document, png));
        gltf_add_item(&gltf->document, GLTF_IMAGES, item);
    }
}

static void describe_surface(struct gltf *gltf, cJSON *pbr, enum material material, int variant) {
    float shade = variant == VARIANT_DARK ? DARK_LENS : 1;
    float factor[4] = {shade, shade, shade, material == MATERIAL_WATER ? WATER_OPACITY : 1};
    if (variant >= VARIANT_PAINT)
        paint_colour((uint8_t)(variant - VARIANT_PAINT), factor);
    json_add_integer(pbr, "metallicFactor", 0);
    json_add_floats(pbr, "baseColorFactor", factor, 4);
    use_texture(gltf, pbr, "baseColorTexture", material, SLOT_COLOUR);

    bool is_glossy = material == MATERIAL_WATER || variant >= VARIANT_PAINT;
    if (!is_glossy && gltf_cached_png(gltf->cache, material, SLOT_ROUGHNESS)->size)
        use_texture(gltf, pbr, "metallicRoughnessTexture", material, SLOT_ROUGHNESS);
    else
        cJSON_AddNumberToObject(pbr, "roughnessFactor",
                                is_glossy ? GLOSSY_ROUGHNESS : MATT_ROUGHNESS);
}

static int add_material(struct gltf *gltf, enum material material, int variant) {
    static const char *const suffixes[VARIANT_PAINT] = {"", "_lit", "_dark"};
    const struct material_info *info = &gltf_catalogue(gltf)->materials[material];
    char name[GLTF_NAME_BYTES];
    if (variant >= VARIANT_PAINT)
        snprintf(name, sizeof name, "%s_paint_%d", info->name, variant - VARIANT_PAINT);
    else
        snprintf(name, sizeof name, "%s%s", info->name, suffixes[variant]);

    cJSON *item = gltf_named_item(name), *extras = cJSON_AddObjectToObject(item, "extras");
    cJSON_AddStringToObject(extras, "label", label_names[info->label]);
    cJSON_AddBoolToObject(extras, "solid", info->solid);

    describe_surface(gltf, cJSON_AddObjectToObject(item, "pbrMetallicRoughness"), material,
                     variant);
    if (material == MATERIAL_WATER)
        cJSON_AddStringToObject(item, "alphaMode", "BLEND");
    if (variant == VARIANT_LIT) {
        json_add_floats(item, "emissiveFactor", GLM_VEC3_ONE, 3);
        use_texture(gltf, item, "emissiveTexture", material, SLOT_COLOUR);
    }
    return gltf_add_item(&gltf->document, GLTF_MATERIALS, item);
}

int gltf_material(struct gltf *gltf, enum material material, int variant) {
    int *index = &gltf->shared.materials[material][variant];
    if (*index == NO_INDEX)
        *index = add_material(gltf, material, variant);
    return *index;
}
