// PNG files, as people save them. An error gives `name` and the cause; the caller frees the pixels.
#pragma once

#include "common/assets.h"

bool image_decode(const char *name, const uint8_t *png, size_t size, struct image *image,
                  struct error *error);

// What a model names may also be JPEG, TGA or BMP.
bool image_decode_any(const char *name, const uint8_t *bytes, size_t size, struct image *image,
                      struct error *error);
