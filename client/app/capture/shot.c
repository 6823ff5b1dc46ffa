#include "client/app/capture/shot.h"

#include <assert.h>
#include <png.h>
#include <string.h>

#include "client/app/system/files.h"
#include "common/basics.h"
#include "common/png.h"

enum { MAX_LAYER_MIB = 1024 };

const struct shot_kind shot_kinds[SHOT_FILES] = {
    [SHOT_COLOR] = {"color", "png", NULL, 3, 1.5},
    [SHOT_DEPTH] = {"depth", "npy", "<f4", 4, 4},
    [SHOT_LABELS] = {"labels", "png", NULL, 1, 0.04},
    [SHOT_INSTANCES] = {"instances", "npy", "<u8", 8, 8},
    [SHOT_LEGEND] = {"legend", "json"},
    [SHOT_CAMERA] = {"camera", "json"},
};

static size_t pixel_count(const struct shot *shot) {
    return (size_t)shot->width * shot->height;
}

// An array's pixels go straight into its file, and a picture's wait for shot_write.
void *shot_pixels(struct shot *shot, enum shot_file layer) {
    const struct shot_kind *kind = &shot_kinds[layer];
    struct buffer *contents = &shot->contents[layer];
    assert(kind->pixel_bytes > 0 && contents->size == 0);
    if (!shot->paths[layer])
        return NULL;
    if (kind->npy_type)
        format_npy_header(shot->width, shot->height, kind->npy_type, contents);
    return or_exit(buffer_extend(contents, pixel_count(shot) * kind->pixel_bytes));
}

static void encode_picture(struct shot *shot, enum shot_file layer) {
    struct buffer pixels = shot->contents[layer], *file = &shot->contents[layer];
    assert(pixels.size == pixel_count(shot) * shot_kinds[layer].pixel_bytes);

    *file = (struct buffer){0};
    png_encode(pixels.bytes, shot->width, shot->height, shot_kinds[layer].pixel_bytes, file);
    buffer_free(&pixels);
}

bool shot_write(struct shot *shot, struct error *error) {
    struct file_contents files[SHOT_FILES];
    size_t count = 0;
    for (int kind = 0; kind < SHOT_FILES; kind++) {
        if (!shot->paths[kind])
            continue;
        if (kind < SHOT_LAYERS && !shot_kinds[kind].npy_type)
            encode_picture(shot, kind);
        files[count++] = (struct file_contents){shot->paths[kind], shot->contents[kind].bytes,
                                                shot->contents[kind].size};
    }
    return files_write(files, count, shot->lock, error);
}

static bool is_whole_array(const struct shot *shot, enum shot_file layer,
                           const struct buffer *file) {
    struct shot_kind kind = shot_kinds[layer];
    struct buffer header = {0};
    format_npy_header(shot->width, shot->height, kind.npy_type, &header);
    bool whole = file->size == header.size + pixel_count(shot) * kind.pixel_bytes &&
                 memcmp(file->bytes, header.bytes, header.size) == 0;
    buffer_free(&header);
    return whole;
}

// Whether a file decodes to its end, as a picture of this size.
static bool is_whole_png(const struct buffer *file, int width, int height) {
    static const uint8_t last_chunk[12] = "\0\0\0\0IEND\xae\x42\x60\x82";
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool whole =
        file->size > sizeof last_chunk &&
        memcmp(file->bytes + file->size - sizeof last_chunk, last_chunk, sizeof last_chunk) == 0 &&
        png_image_begin_read_from_memory(&image, file->bytes, file->size) &&
        image.width == (uint32_t)width && image.height == (uint32_t)height;

    image.format = PNG_FORMAT_RGB;
    void *pixels = whole ? malloc_or_exit(PNG_IMAGE_SIZE(image)) : NULL;
    whole = whole && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    png_image_free(&image);
    free(pixels);
    return whole;
}

// A PNG has checksums of its own, but they are slow to get at. An array has none.
static bool is_whole(const struct shot *shot, enum shot_file layer, const struct buffer *file) {
    enum file_checksum checksum = file_verify(shot->paths[layer], file);
    if (shot_kinds[layer].npy_type)
        return checksum != CHECKSUM_DIFFERS && is_whole_array(shot, layer, file);
    return checksum == CHECKSUM_MATCHES || is_whole_png(file, shot->width, shot->height);
}

bool shot_is_on_disk(const struct shot *shot) {
    struct buffer file = {0};
    bool whole = true;
    for (int layer = 0; whole && layer < SHOT_LAYERS; layer++) {
        file.size = 0;
        whole = !shot->paths[layer] ||
                (file_read(shot->paths[layer], MAX_LAYER_MIB, &file, &(struct error){0}) &&
                 is_whole(shot, layer, &file));
    }
    buffer_free(&file);
    return whole;
}

void shot_free(struct shot *shot) {
    for (int kind = 0; kind < SHOT_FILES; kind++) {
        free(shot->paths[kind]);
        buffer_free(&shot->contents[kind]);
    }
}
