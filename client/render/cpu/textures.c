#include "client/render/cpu/textures.h"

#include <string.h>

#include "client/render/light/formulas.h"
#include "client/render/materials.h"
#include "common/basics.h"

enum { LARGEST_EFFECT = 1024, USUAL_RIPMAP = 128, LARGEST_RIPMAP = 256 }; // texels along a side
enum { RED, GREEN };

// The mean of two bytes that are square roots of light, by both.
struct light_means {
    uint8_t of[UINT8_MAX + 1][UINT8_MAX + 1];
};

static struct light_means *light_means_create(void) {
    struct light_means *means = malloc_or_exit(sizeof *means);
    for (int a = 0; a <= UINT8_MAX; a++)
        for (int b = 0; b <= a; b++)
            means->of[a][b] = means->of[b][a] = (uint8_t)(sqrtf((float)(a * a + b * b) / 2) + 0.5f);
    return means;
}

// Halves `count` texels by pairs that lie `apart` from each other.
static void halve(const struct light_means *means, const struct texel *from, int count, int apart,
                  struct texel *to) {
    for (const struct texel *run = from; run < from + count; run += 2 * apart)
        for (int i = 0; i < apart; i++) {
            const uint8_t *a = run[i].rgba, *b = run[apart + i].rgba;
            *to++ = (struct texel){{means->of[a[0]][b[0]], means->of[a[1]][b[1]],
                                    means->of[a[2]][b[2]], (uint8_t)((a[3] + b[3] + 1) / 2)}};
        }
}

// Fills the smaller copies from the full one.
static void ripmap_complete(const struct light_means *means, struct texel *ripmap, int size) {
    for (int width = size; width > 0; width /= 2) {
        if (width < size)
            halve(means, &ripmap[RIPMAP_START(size, 2 * width, size)], 2 * width * size, 1,
                  &ripmap[RIPMAP_START(size, width, size)]);
        for (int height = size; height > 1; height /= 2)
            halve(means, &ripmap[RIPMAP_START(size, width, height)], width * height, width,
                  &ripmap[RIPMAP_START(size, width, height / 2)]);
    }
}

// A user's picture may have any shape and size, but is sampled as a square power of two.
static int square_size(const struct image *image, int largest) {
    int size = 1;
    while (size < MAX(image->width, image->height) && size < largest)
        size *= 2;
    return size;
}

static struct ripmaps ripmaps_allocate(int size, int count) {
    return (struct ripmaps){size,
                            or_exit(calloc(count, RIPMAP_TEXELS(size) * sizeof(struct texel)))};
}

// All textures take one size, so a few large ones must not choose it: most of the blocks do.
static int size_of_materials(const struct assets *assets) {
    int balance = 0;
    for (int material = 0; material < BLOCK_NUMBERS; material++)
        if (assets->catalogue.materials[material].block)
            balance += material_texture(assets, material)->width > USUAL_RIPMAP ? 1 : -1;
    return balance > 0 ? LARGEST_RIPMAP : USUAL_RIPMAP;
}

void cpu_textures_need(struct cpu_textures *textures, int texture) {
    if (textures->is_made[texture])
        return;
    textures->is_made[texture] = true;

    // A chunk of the next world may come before its renderer does.
    if (!textures->assets->textures[texture].rgba)
        return;
    int size = textures->materials.size;
    struct texel *ripmap = &textures->materials.texels[(size_t)texture * RIPMAP_TEXELS(size)];
    material_texels(textures->assets, texture, size, &ripmap[RIPMAP_START(size, size, size)]);
    ripmap_complete(textures->means, ripmap, size);
}

static void stretch(const struct image *image, int size, struct texel *square) {
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            size_t index = (size_t)(y * image->height / size) * image->width;
            index += x * image->width / size;
            memcpy(square++, &image->rgba[index * sizeof *square], sizeof *square);
        }
}

// sRGB is taken for the square root of light, which is near enough for these.
static struct ripmaps ripmap_of_effect(const struct light_means *means, const struct image *image) {
    int size = square_size(image, MAX_TEXTURE_PIXELS);
    struct ripmaps map = ripmaps_allocate(size, 1);
    stretch(image, size, &map.texels[RIPMAP_START(size, size, size)]);
    ripmap_complete(means, map.texels, size);
    return map;
}

void corner_values_fill(struct corner_values *cells, const uint8_t *values, int width, int height) {
    for (int y = 0; y < height; y++) {
        const uint8_t *row = &values[y * width], *next = &values[(y + 1) % height * width];
        for (int x = 0; x < width; x++) {
            int right = x + 1 < width ? x + 1 : 0;
            *cells++ = (struct corner_values){{row[x], row[right], next[x], next[right]}};
        }
    }
}

static struct noise_map noise_map_of(const struct image *image, int channel) {
    int size = square_size(image, LARGEST_EFFECT);
    struct texel *pyramid = malloc_or_exit(PYRAMID_TEXELS(size) * sizeof *pyramid);
    uint8_t *values = malloc_or_exit(PYRAMID_TEXELS(size));
    stretch(image, size, &pyramid[PYRAMID_START(size)]);
    pyramid_complete(pyramid, size, 0);
    for (int i = 0; i < PYRAMID_TEXELS(size); i++)
        values[i] = pyramid[i].rgba[channel];

    struct noise_map map = {size, malloc_or_exit(PYRAMID_TEXELS(size) * sizeof *map.cells)};
    for (; size > 0; size /= 2)
        corner_values_fill(&map.cells[PYRAMID_START(size)], &values[PYRAMID_START(size)], size,
                           size);
    free(pyramid);
    free(values);
    return map;
}

struct cpu_textures cpu_textures_of(const struct assets *assets) {
    struct light_means *means = light_means_create();
    return (struct cpu_textures){
        .assets = assets,
        .means = means,
        .materials =
            ripmaps_allocate(size_of_materials(assets), (int)assets->catalogue.texture_count),
        .windows = ripmap_of_effect(means, &assets->effects[EFFECT_WINDOWS]),
        .moon = ripmap_of_effect(means, &assets->effects[EFFECT_MOON]),
        .clouds = noise_map_of(&assets->effects[EFFECT_CLOUDS], CLOUD_HEAPS),
        .wisps = noise_map_of(&assets->effects[EFFECT_CLOUDS], CLOUD_WISPS),
        .stars = noise_map_of(&assets->effects[EFFECT_STARS], GREEN),
        .waves = noise_map_of(&assets->effects[EFFECT_WAVES], RED),
    };
}

void cpu_textures_free(struct cpu_textures *textures) {
    free(textures->means);
    free(textures->materials.texels);
    free(textures->windows.texels);
    free(textures->moon.texels);
    free(textures->clouds.cells);
    free(textures->wisps.cells);
    free(textures->stars.cells);
    free(textures->waves.cells);
}
