// Wavefront OBJ files. docs/assets.md says what is read and what is passed over.
#pragma once

#include "common/assets.h"

enum {
    MAX_OBJ_BYTES = 32 << 20,
    MAX_MODEL_VERTICES = UINT16_MAX,
    MAX_MODEL_TRIANGLES = 2 * MAX_MODEL_VERTICES,
    MAX_OBJ_NUMBER = 1000000, // either side of zero
};

// Takes any bytes. An error gives `name`, the line and the cause, and leaves nothing to free.
bool obj_parse(const char *name, const char *text, size_t size, struct model_mesh *mesh,
               struct error *error);
