#include <string.h>

#include "common/gltf/writer.h"

enum { GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987 };
#define WATER_OPACITY 0.8f
#define DARK_LENS 0.06f

// Textures repeat, which is glTF's default.
static int sampler(struct gltf *gltf) {
    if (gltf->made.sampler == NOT_YET) {
        struct item item = document_add(&gltf->document, GLTF_SAMPLERS);
        json_print(item.json, "'magFilter':%d,'minFilter':%d", GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR);
        gltf->made.sampler = item.index;
    }
    return gltf->made.sampler;
}

static int add_texture(struct gltf *gltf, enum material material, enum picture picture) {
    const struct buffer *png = kit_png(gltf->kit, material, picture);
    void *bytes;
    int view = document_add_view(&gltf->document, png->size, &bytes).index;
    memcpy(bytes, png->bytes, png->size);

    struct item image = document_add(&gltf->document, GLTF_IMAGES);
    json_print(image.json, "'name':'%s%s','mimeType':'image/png','bufferView':%d",
               material_info[material].name, picture == PICTURE_ROUGHNESS ? "_roughness" : "",
               view);
    struct item texture = document_add(&gltf->document, GLTF_TEXTURES);
    json_print(texture.json, "'source':%d,'sampler':%d", image.index, sampler(gltf));
    return texture.index;
}

static void print_texture(struct gltf *gltf, struct buffer *json, const char *key,
                          enum material material, enum picture picture) {
    int *texture = &gltf->made.textures[material][picture];
    if (*texture == NOT_YET)
        *texture = add_texture(gltf, material, picture);
    json_print(json, ",'%s':{'index':%d}", key, *texture);
}

static void print_surface(struct gltf *gltf, struct buffer *json, enum material material,
                          int coat) {
    float shade = coat == COAT_DARK ? DARK_LENS : 1;
    float factor[4] = {shade, shade, shade, material == MATERIAL_WATER ? WATER_OPACITY : 1};
    if (coat >= COAT_PAINT)
        paint_colour((uint8_t)(coat - COAT_PAINT), factor);
    json_print(json, ",'pbrMetallicRoughness':{'metallicFactor':0");
    json_print_floats(json, "baseColorFactor", factor, 4);
    print_texture(gltf, json, "baseColorTexture", material, PICTURE_COLOUR);

    bool is_glossy = material == MATERIAL_WATER || coat >= COAT_PAINT;
    if (!is_glossy && kit_png(gltf->kit, material, PICTURE_ROUGHNESS)->size)
        print_texture(gltf, json, "metallicRoughnessTexture", material, PICTURE_ROUGHNESS);
    else
        json_print(json, ",'roughnessFactor':%g", is_glossy ? GLOSSY_ROUGHNESS : MATT_ROUGHNESS);
    json_print(json, "}");
}

static int add_material(struct gltf *gltf, enum material material, int coat) {
    static const char *const suffixes[COAT_PAINT] = {"", "_lit", "_dark"};
    const struct material_info *info = &material_info[material];
    struct item item = document_add(&gltf->document, GLTF_MATERIALS);
    if (coat >= COAT_PAINT)
        json_print(item.json, "'name':'%s_paint_%d'", info->name, coat - COAT_PAINT);
    else
        json_print(item.json, "'name':'%s%s'", info->name, suffixes[coat]);
    json_print(item.json, ",'extras':{'label':'%s','solid':%s}", label_names[info->label],
               info->solid ? "true" : "false");
    print_surface(gltf, item.json, material, coat);
    if (material == MATERIAL_WATER)
        json_print(item.json, ",'alphaMode':'BLEND'");
    if (coat == COAT_LIT) {
        json_print(item.json, ",'emissiveFactor':[1,1,1]");
        print_texture(gltf, item.json, "emissiveTexture", material, PICTURE_COLOUR);
    }
    return item.index;
}

int gltf_material(struct gltf *gltf, enum material material, int coat) {
    int *index = &gltf->made.materials[material][coat];
    if (*index == NOT_YET)
        *index = add_material(gltf, material, coat);
    return *index;
}
