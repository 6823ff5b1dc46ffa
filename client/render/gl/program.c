#include "client/render/gl/program.h"

#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/embedded.h"

// Drivers disagree about which file a message belongs to, but agree about its line. So the
// file's number goes into the line's, above this many lines.
enum { LINES_PER_FILE = 10000, MAX_FILES = 32, MAX_NAME = 64, LOG_BYTES = 4096 };

static const char ES_HEADING[] = "#version 300 es\n"
                                 "precision highp float;\n"
                                 "precision highp int;\n"
                                 "precision highp sampler2D;\n"
                                 "precision highp usampler2D;\n"
                                 "precision highp sampler2DArray;\n"
                                 "precision highp isampler2DArray;\n"
                                 "precision highp sampler2DArrayShadow;\n";

// One stage's text, put together from its files.
struct shader_text {
    const struct asset_source *source;
    struct buffer text;
    char names[MAX_FILES][MAX_NAME];
    int file_count;
};

static bool read_text(const struct asset_source *source, const char *name, struct buffer *text,
                      struct error *error) {
    if (source && !source->read(source->context, name, text, error))
        return false;
    if (!text->bytes) {
        const struct embedded_file *file = embedded_find(embedded_shaders, name);
        if (!file)
            return FAIL(error, "%s: there is no such shader", name);
        buffer_put(text, file->bytes, file->size);
    }
    if (text->size && memchr(text->bytes, 0, text->size))
        return FAIL(error, "%s: not plain text; save it as UTF-8", name);
    if (text->size >= 3 && memcmp(text->bytes, "\xef\xbb\xbf", 3) == 0)
        buffer_drop_front(text, 3);
    buffer_put_uint(text, 0, 1);
    return !text->failed || FAIL(error, "%s: out of memory", name);
}

static void put_text(struct shader_text *stage, const char *text) {
    buffer_put(&stage->text, text, strlen(text));
}

static void put_line_number(struct shader_text *stage, int file, int line) {
    char directive[32];
    snprintf(directive, sizeof directive, "\n#line %d\n", (file + 1) * LINES_PER_FILE + line);
    put_text(stage, directive);
}

static bool put_file(struct shader_text *stage, const char *name, struct error *error);

// Lines end in any of the three usual ways. After the last, *rest is NULL.
static char *take_line(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    *end = 0;
    return line;
}

static bool put_lines(struct shader_text *stage, int file, char *rest, struct error *error) {
    put_line_number(stage, file, 1);
    for (int number = 1; rest; number++) {
        char *line = take_line(&rest), included[MAX_NAME], after;
        if (sscanf(line, " # include \"%63[A-Za-z0-9_.-]\"", included) == 1) {
            if (!put_file(stage, included, error))
                return false;
            put_line_number(stage, file, number + 1);
        } else {
            bool version = sscanf(line, " # version%c", &after) == 1; // ours has gone before
            put_text(stage, version ? "" : line);
            put_text(stage, "\n");
        }
    }
    return true;
}

static bool put_file(struct shader_text *stage, const char *name, struct error *error) {
    for (int i = 0; i < stage->file_count; i++)
        if (strcmp(stage->names[i], name) == 0)
            return true;
    if (stage->file_count == MAX_FILES)
        return FAIL(error, "%s: a shader may have %d files at most", stage->names[0], MAX_FILES);
    int file = stage->file_count++;
    snprintf(stage->names[file], MAX_NAME, "%s", name);
    struct buffer text = {0};
    bool done = read_text(stage->source, name, &text, error) &&
                put_lines(stage, file, (char *)text.bytes, error);
    buffer_free(&text);
    return done;
}

char *program_first_error(char *log) {
    for (char *rest = log, *line; (line = strsep(&rest, "\n"));) {
        const char *error = strcasestr(line, "error"), *warning = strcasestr(line, "warning");
        if (error && (!warning || error < warning))
            return line;
        if (rest)
            rest[-1] = ' ';
    }
    return log;
}

static void explain(const struct shader_text *stage, GLuint shader, struct error *error) {
    char log[LOG_BYTES] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    char *complaint = program_first_error(log);
    for (char *next = complaint; *(next += strcspn(next, "0123456789"));) {
        long line = strtol(next, &next, 10), file = line / LINES_PER_FILE - 1;
        if (file >= 0 && file < stage->file_count) {
            next += strcspn(next, " ");
            error_set(error, "%s:%ld: %s", stage->names[file], line % LINES_PER_FILE,
                      next + strspn(next, " :"));
            return;
        }
    }
    error_set(error, "%s: %s", stage->names[0], complaint);
}

static bool compile(const struct shader_text *stage, GLuint program, GLenum kind,
                    struct error *error) {
    GLuint shader = glCreateShader(kind);
    const char *text = or_exit(stage->text.failed ? NULL : stage->text.bytes);
    glShaderSource(shader, 1, &text, &(GLint){(GLint)stage->text.size});
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, shader);
    else
        explain(stage, shader, error);
    glDeleteShader(shader);
    return compiled;
}

static bool add_stage(GLuint program, GLenum kind, const struct asset_source *source,
                      const char *name, const char *preamble, struct error *error) {
    struct shader_text stage = {.source = source};
    put_text(&stage, gl_driver.es ? ES_HEADING : "#version 330 core\n");
    put_text(&stage, kind == GL_FRAGMENT_SHADER ? "#define FRAGMENT 1\n" : "#define FRAGMENT 0\n");
    put_text(&stage, preamble);
    bool done = put_file(&stage, name, error) && compile(&stage, program, kind, error);
    buffer_free(&stage.text);
    return done;
}

static bool link_stages(GLuint program, const struct program_recipe *recipe, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(recipe->layouts) && recipe->layouts[i]; i++) {
        const struct vertex_layout *layout = recipe->layouts[i];
        for (GLuint n = 0; layout->attributes[n].name; n++)
            glBindAttribLocation(program, layout->first_location + n, layout->attributes[n].name);
    }
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;

    char log[LOG_BYTES] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return FAIL(error, "%s with %s: %s", recipe->vertex, recipe->fragment,
                program_first_error(log));
}

GLuint program_load(const struct asset_source *source, const struct program_recipe *recipe,
                    const char *preamble, struct error *error) {
    GLuint program = glCreateProgram();
    if (add_stage(program, GL_VERTEX_SHADER, source, recipe->vertex, preamble, error) &&
        add_stage(program, GL_FRAGMENT_SHADER, source, recipe->fragment, preamble, error) &&
        link_stages(program, recipe, error))
        return program;
    glDeleteProgram(program);
    return 0;
}
