// Layouts that C and GLSL share. Each is one list of fields, from which both sides are made.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/buffer.h"

// GLSL's types, and where std140 starts them. Only vec4 and mat4 may come in arrays.
typedef float glsl_float, glsl_vec2[2], glsl_vec3[3], glsl_vec4[4], glsl_mat4[4][4];
typedef uint32_t glsl_ivec2[2], glsl_uvec2[2];
enum {
    STD140_float = 4,
    STD140_vec2 = 8,
    STD140_ivec2 = 8,
    STD140_uvec2 = 8,
    STD140_vec3 = 16,
    STD140_vec4 = 16,
    STD140_mat4 = 16,
};

// Apply a list of FIELD(type, name) to these, for a struct's members and for a block's.
#define GLSL_MEMBER(type, name) _Alignas(STD140_##type) glsl_##type name;
#define GLSL_DECLARATION(type, name) #type " " #name ";\n"

// A field of a struct that shaders read from a texture of four 32-bit words to a texel.
struct glsl_field {
    const char *type, *name;
    size_t offset, size;
};

// A field of bits in four 32-bit words. Each follows the last, and none spans two words.
struct glsl_bits {
    const char *name;
    int count;
};

void glsl_put(struct buffer *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

// For each field a macro PREFIX_NAME(first), where `first` is the struct's first texel in the data
// texture PREFIX_records. The list ends with a field that has no name.
void glsl_put_record(struct buffer *text, const char *prefix, const struct glsl_field *fields);

// For each field a macro PREFIX_NAME(words) of a uvec4, which gives an int. The list ends likewise.
void glsl_put_bits(struct buffer *text, const char *prefix, const struct glsl_bits *fields);
