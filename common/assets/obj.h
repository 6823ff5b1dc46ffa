// Wavefront OBJ files. docs/assets.md says what is read and what is passed over.
#pragma once

#include <stddef.h>

#include "common/assets.h"

enum { MAX_OBJ_BYTES = 32 << 20 };

// Takes any bytes. An error gives `name`, the line and the cause, and leaves nothing to free.
bool obj_parse(const char *name, const char *text, size_t size, struct model_mesh *mesh,
               struct error *error);
