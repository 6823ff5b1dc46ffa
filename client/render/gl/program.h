// Shader programs, from the files of shaders/ or a user's in their place.
#pragma once

#include <glad/gl.h>

#include "common/assets.h"

// Files are named without their folder, such as "hud_text.vert", and need no #version line:
// "#version 330 core", a macro FRAGMENT of 0 or 1, and then `defines`, which may be NULL, go before
// each. A line
// `#include "name"` stands for that file, the first time. Returns 0 on failure, and the error
// names the file and line.
GLuint program_load(const struct asset_source *source, const char *vertex_name,
                    const char *fragment_name, const char *defines, struct error *error);

// The first line of a driver's log that tells of an error, which may follow headings and warnings.
// If none does, the whole log as one line. Either is made in place.
char *program_first_error(char *log);
