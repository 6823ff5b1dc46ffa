// Shader programs, from the files of shaders/ or a user's in their place.
#pragma once

#include "client/render/gl/buffers.h"
#include "common/assets.h"

// Files are named without their folder, such as "voxel.vert".
struct program_recipe {
    const char *vertex, *fragment;
    const struct vertex_layout *layouts[2]; // as many as it has
};

// A file needs no #version line: the driver's goes before it, then a macro FRAGMENT of 0 or 1, then
// `preamble`. A line `#include "name"` stands for that file, the first time. Returns 0 on failure,
// and the error names the file and line.
GLuint program_load(const struct asset_source *source, const struct program_recipe *recipe,
                    const char *preamble, struct error *error);

// The first line of a driver's log that tells of an error, which may follow headings and warnings.
// If none does, the whole log as one line. Either is made in place.
char *program_first_error(char *log);
