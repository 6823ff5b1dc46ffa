#include <stdio.h>
#include <string.h>

#include "common/gltf/writer.h"

enum { GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987 };
#define WATER_OPACITY 0.8f
#define DARK_LENS 0.06f

// Textures repeat, which is glTF's default.
static int sampler(struct gltf *gltf) {
    if (gltf->made.sampler == NOT_YET) {
        struct item item = document_add(&gltf->document, GLTF_SAMPLERS);
        cJSON_AddNumberToObject(item.json, "magFilter", GL_LINEAR);
        cJSON_AddNumberToObject(item.json, "minFilter", GL_LINEAR_MIPMAP_LINEAR);
        gltf->made.sampler = item.index;
    }
    return gltf->made.sampler;
}

static int add_texture(struct gltf *gltf, const char *name, const struct buffer *png) {
    void *bytes;
    int view = document_add_view(&gltf->document, png->size, &bytes).index;
    memcpy(bytes, png->bytes, png->size);

    struct item image = document_add(&gltf->document, GLTF_IMAGES);
    cJSON_AddStringToObject(image.json, "name", name);
    cJSON_AddStringToObject(image.json, "mimeType", "image/png");
    cJSON_AddNumberToObject(image.json, "bufferView", view);

    struct item texture = document_add(&gltf->document, GLTF_TEXTURES);
    cJSON_AddNumberToObject(texture.json, "source", image.index);
    cJSON_AddNumberToObject(texture.json, "sampler", sampler(gltf));
    return texture.index;
}

// False where the material has no such picture.
static bool use_texture(struct gltf *gltf, cJSON *parent, const char *key, enum material material,
                        enum picture picture) {
    const struct buffer *png = kit_png(gltf->kit, material, picture);
    if (!png->size)
        return false;
    int *texture = &gltf->made.textures[material][picture];
    if (*texture == NOT_YET) {
        char name[64];
        snprintf(name, sizeof name, "%s%s", material_info[material].name,
                 picture == PICTURE_ROUGHNESS ? "_roughness" : "");
        *texture = add_texture(gltf, name, png);
    }
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(parent, key), "index", *texture);
    return true;
}

static void name_material(cJSON *json, const struct material_info *info, int coat) {
    char name[64];
    if (coat >= COAT_PAINT)
        snprintf(name, sizeof name, "%s_paint_%d", info->name, coat - COAT_PAINT);
    else
        snprintf(name, sizeof name, "%s%s", info->name,
                 (const char *[]){"", "_lit", "_dark"}[coat]);
    cJSON_AddStringToObject(json, "name", name);
    cJSON *extras = cJSON_AddObjectToObject(json, "extras");
    cJSON_AddStringToObject(extras, "label", label_names[info->label]);
    cJSON_AddBoolToObject(extras, "solid", info->solid);
}

static int add_material(struct gltf *gltf, enum material material, int coat) {
    struct item item = document_add(&gltf->document, GLTF_MATERIALS);
    name_material(item.json, &material_info[material], coat);
    bool is_water = material == MATERIAL_WATER, is_glossy = is_water || coat >= COAT_PAINT;

    cJSON *surface = cJSON_AddObjectToObject(item.json, "pbrMetallicRoughness");
    float shade = coat == COAT_DARK ? DARK_LENS : 1;
    float factor[4] = {shade, shade, shade, is_water ? WATER_OPACITY : 1};
    if (coat >= COAT_PAINT)
        paint_colour((uint8_t)(coat - COAT_PAINT), factor);
    json_add_floats(surface, "baseColorFactor", factor, 4);
    use_texture(gltf, surface, "baseColorTexture", material, PICTURE_COLOUR);
    cJSON_AddNumberToObject(surface, "metallicFactor", 0);
    if (is_glossy ||
        !use_texture(gltf, surface, "metallicRoughnessTexture", material, PICTURE_ROUGHNESS))
        cJSON_AddNumberToObject(surface, "roughnessFactor",
                                is_glossy ? GLOSSY_ROUGHNESS : MATT_ROUGHNESS);

    if (is_water)
        cJSON_AddStringToObject(item.json, "alphaMode", "BLEND");
    if (coat == COAT_LIT) {
        json_add_floats(item.json, "emissiveFactor", factor, 3);
        use_texture(gltf, item.json, "emissiveTexture", material, PICTURE_COLOUR);
    }
    return item.index;
}

int gltf_material(struct gltf *gltf, enum material material, int coat) {
    int *index = &gltf->made.materials[material][coat];
    if (*index == NOT_YET)
        *index = add_material(gltf, material, coat);
    return *index;
}
