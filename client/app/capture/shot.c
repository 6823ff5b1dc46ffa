#include "client/app/capture/shot.h"

#include "client/app/capture/formats.h"
#include "client/app/system/files.h"
#include "common/basics.h"
#include "common/png.h"

const struct shot_kind shot_kinds[SHOT_FILES] = {
    [SHOT_COLOR] = {"color", "png", 3, 1.5},    [SHOT_DEPTH] = {"depth", "npy", 4, 4},
    [SHOT_LABELS] = {"labels", "png", 1, 0.04}, [SHOT_INSTANCES] = {"instances", "npy", 8, 8},
    [SHOT_LEGEND] = {"legend", "json", 0, 0},   [SHOT_CAMERA] = {"camera", "json", 0, 0},
};

void *shot_pixels(struct shot *shot, enum shot_file layer) {
    size_t size = (size_t)shot->width * shot->height * shot_kinds[layer].pixel_bytes;
    return shot->paths[layer] ? or_abort(buffer_extend(&shot->contents[layer], size)) : NULL;
}

static void encode(struct shot *shot, enum shot_file layer) {
    struct buffer pixels = shot->contents[layer], *file = &shot->contents[layer];
    *file = (struct buffer){0};
    if (layer == SHOT_DEPTH || layer == SHOT_INSTANCES)
        format_npy(pixels.bytes, shot->width, shot->height, layer == SHOT_DEPTH ? "<f4" : "<u8",
                   shot_kinds[layer].pixel_bytes, file);
    else
        png_encode(pixels.bytes, shot->width, shot->height, shot_kinds[layer].pixel_bytes, file);
    buffer_free(&pixels);
}

bool shot_write(struct shot *shot, struct error *error) {
    struct file_contents files[SHOT_FILES];
    size_t count = 0;
    for (int kind = 0; kind < SHOT_FILES; kind++) {
        if (!shot->paths[kind])
            continue;
        if (kind < SHOT_LAYERS)
            encode(shot, kind);
        files[count++] = (struct file_contents){shot->paths[kind], shot->contents[kind].bytes,
                                                shot->contents[kind].size};
    }
    return files_write(files, count, error);
}

void shot_free(struct shot *shot) {
    for (int kind = 0; kind < SHOT_FILES; kind++) {
        free(shot->paths[kind]);
        buffer_free(&shot->contents[kind]);
    }
}
