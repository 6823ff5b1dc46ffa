#include "client/render/gl/glsl.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/basics.h"

enum { WORD_BYTES = 4, WORD_BITS = 32, TEXEL_WORDS = 4 };

void glsl_put(struct buffer *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line;
    int length = vasprintf(&line, format, arguments);
    va_end(arguments);

    buffer_put(text, or_exit(length < 0 ? NULL : line), length);
    free(line);
}

void glsl_put_record(struct buffer *text, const char *prefix, const struct glsl_field *fields) {
    for (const struct glsl_field *field = fields; field->name; field++) {
        int word = (int)field->offset / WORD_BYTES, words = (int)field->size / WORD_BYTES;
        bool integer = *field->type == 'i' || *field->type == 'u';
        assert(word % TEXEL_WORDS + words <= TEXEL_WORDS);
        glsl_put(
            text,
            "#define %s_%s(first) %s(texelFetch(%s_records, data_place(first + %d), 0).%.*s)\n",
            prefix, field->name, integer ? field->type : "uintBitsToFloat", prefix,
            word / TEXEL_WORDS, words, &"xyzw"[word % TEXEL_WORDS]);
    }
}

void glsl_put_bits(struct buffer *text, const char *prefix, const struct glsl_bits *fields) {
    int bit = 0;
    for (const struct glsl_bits *field = fields; field->name; bit += field++->count) {
        assert(bit % WORD_BITS + field->count <= WORD_BITS);
        glsl_put(text, "#define %s_%s(words) int(words[%d] >> %d & %uu)\n", prefix, field->name,
                 bit / WORD_BITS, bit % WORD_BITS, (1U << field->count) - 1);
    }
    assert(bit <= TEXEL_WORDS * WORD_BITS);
}
