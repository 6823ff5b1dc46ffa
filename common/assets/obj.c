#include "common/assets/obj.h"

#include <locale.h>
#include <math.h>
#include <string.h>

#include <cglm/vec3.h>
#include <xxhash.h>

#include "common/assets/triangulate.h"
#include "common/basics.h"
#include "common/buffer.h"

enum attribute { POSITION, UV, NORMAL, ATTRIBUTES };
enum { WORD_BYTES = 80 };

struct obj_parser {
    const char *name, *next, *end;
    int line;
    char word[WORD_BYTES];
    locale_t c_locale;
    struct error *error;

    struct buffer attributes[ATTRIBUTES]; // of vec3
    enum finish finish;
    struct buffer vertices, indices;
    uint16_t *seen; // a hash table of vertices, each as its index plus one
    size_t seen_mask;
};

__attribute__((format(printf, 2, 3))) static void fail_at_line(const struct obj_parser *parser,
                                                               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(parser->error, format, arguments);
    va_end(arguments);
    error_set(parser->error, "%s:%d: %s", parser->name, parser->line, parser->error->text);
}

#define REFUSE(...) (fail_at_line(__VA_ARGS__), false)

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static void skip_line(struct obj_parser *parser) {
    while (parser->next < parser->end && !is_line_end(*parser->next++))
        continue;
    if (parser->next < parser->end && parser->next[-1] == '\r' && *parser->next == '\n')
        parser->next++;
    parser->line++;
}

// False at the end of the statement. The word is left fit to be quoted in an error.
static bool next_word(struct obj_parser *parser) {
    while (parser->next < parser->end) {
        if (is_blank(*parser->next))
            parser->next++;
        else if (*parser->next == '\\' && parser->next + 1 < parser->end &&
                 is_line_end(parser->next[1]))
            skip_line(parser);
        else
            break;
    }

    size_t length = 0;
    for (; parser->next < parser->end; parser->next++) {
        char c = *parser->next;
        if (is_blank(c) || is_line_end(c) || c == '#')
            break;
        if (length < WORD_BYTES - 1)
            parser->word[length++] = (char)(c > ' ' && c <= '~' ? c : '?');
        else
            parser->word[length - 1] = '?';
    }
    parser->word[length] = '\0';
    return length > 0;
}

static int find_word(const struct obj_parser *parser, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp_l(parser->word, words[i], parser->c_locale) == 0)
            return (int)i;
    }
    return -1;
}

// Numbers past the third, a weight or a colour, are passed over.
static bool read_attribute(struct obj_parser *parser, enum attribute attribute) {
    vec3 value = {0};
    int count = 0, least = attribute == UV ? 1 : 3;
    for (; next_word(parser); count++) {
        char *rest;
        float number = strtof_l(parser->word, &rest, parser->c_locale);
        if (*rest == ',')
            return REFUSE(parser, "'%s' has a comma; write numbers as in 1.5, with spaces between",
                          parser->word);
        if (*rest || isnan(number))
            return REFUSE(parser, "'%s' is not a number", parser->word);
        if (fabsf(number) > MAX_MODEL_NUMBER)
            return REFUSE(parser, "%s is too large; the limit is %d", parser->word,
                          MAX_MODEL_NUMBER);
        if (count < 3)
            value[count] = number;
    }
    if (count < least)
        return REFUSE(parser, "too few numbers: found %d, expected %d", count, least);
    buffer_put(&parser->attributes[attribute], value, sizeof value);
    return !parser->attributes[attribute].failed || REFUSE(parser, "out of memory");
}

// A corner is "position", "position/uv", "position//normal" or "position/uv/normal".
static bool read_corner(const struct obj_parser *parser, struct model_vertex *corner) {
    static const char *const nouns[] = {"vertex", "texture coordinate", "normal"};
    vec3 values[ATTRIBUTES] = {[UV] = {0.5f, 0.5f}};
    const char *next = parser->word;
    for (int attribute = POSITION; attribute < ATTRIBUTES; attribute++) {
        char *rest;
        long count = (long)(parser->attributes[attribute].size / sizeof(vec3));
        long number = strtol(next, &rest, 10);
        bool given = rest != next;
        if ((*rest && (*rest != '/' || attribute == NORMAL)) || (!given && attribute == POSITION))
            return REFUSE(parser, "'%s' is not a corner such as 7, 7/2, 7//3 or 7/2/3",
                          parser->word);
        next = rest + (*rest == '/');
        if (!given)
            continue;
        if (number == 0 || number > count || number < -count)
            return REFUSE(parser, "there is no %s %ld: they count from 1, and there are %ld so far",
                          nouns[attribute], number, count);
        long index = number > 0 ? number - 1 : count + number;
        memcpy(values[attribute], parser->attributes[attribute].bytes + index * sizeof(vec3),
               sizeof(vec3));
    }
    *corner =
        (struct model_vertex){.uv = {values[UV][0], 1 - values[UV][1]}, .finish = parser->finish};
    glm_vec3_copy(values[POSITION], corner->position);
    glm_vec3_copy(values[NORMAL], corner->normal);
    return true;
}

// Appends the vertex's index, and the vertex too unless it is there already.
static bool add_vertex(struct obj_parser *parser, const struct model_vertex *vertex) {
    size_t slot = XXH3_64bits(vertex, sizeof *vertex) & parser->seen_mask;
    while (parser->seen[slot] &&
           memcmp(parser->vertices.bytes + (parser->seen[slot] - 1) * sizeof *vertex,
                  (const uint8_t *)vertex, sizeof *vertex) != 0)
        slot = (slot + 1) & parser->seen_mask;
    if (!parser->seen[slot]) {
        if (parser->vertices.size == MAX_MODEL_VERTICES * sizeof *vertex)
            return REFUSE(parser, "more than %d vertices; simplify the model", MAX_MODEL_VERTICES);
        buffer_put(&parser->vertices, vertex, sizeof *vertex);
        parser->seen[slot] = (uint16_t)(parser->vertices.size / sizeof *vertex);
    }

    if (parser->indices.size == sizeof(uint16_t[3]) * MAX_MODEL_TRIANGLES)
        return REFUSE(parser, "more than %d triangles; simplify the model", MAX_MODEL_TRIANGLES);
    buffer_put_uint(&parser->indices, parser->seen[slot] - 1, sizeof(uint16_t));
    return !(parser->vertices.failed || parser->indices.failed) || REFUSE(parser, "out of memory");
}

static bool add_face(struct obj_parser *parser, struct face *face) {
    vec3 flat;
    if (!face_normal(face, flat))
        return true;
    for (int i = 0; i < face->corner_count; i++) {
        float *normal = face->corners[i].normal;
        glm_vec3_normalize_to(glm_vec3_norm2(normal) > 1e-12f ? normal : flat, normal);
    }

    uint8_t triangles[MAX_FACE_CORNERS - 2][3];
    face_triangulate(face, flat, triangles);
    for (int i = 0; i < 3 * (face->corner_count - 2); i++) {
        if (!add_vertex(parser, &face->corners[triangles[i / 3][i % 3]]))
            return false;
    }
    return true;
}

static bool read_face(struct obj_parser *parser) {
    struct face face;
    for (face.corner_count = 0; next_word(parser); face.corner_count++) {
        if (face.corner_count == MAX_FACE_CORNERS)
            return REFUSE(parser, "a face has more than %d corners; triangulate it",
                          MAX_FACE_CORNERS);
        if (!read_corner(parser, &face.corners[face.corner_count]))
            return false;
    }
    if (face.corner_count < 3)
        return REFUSE(parser, "a face needs 3 corners or more, and this has %d", face.corner_count);
    return add_face(parser, &face);
}

static void read_finish(struct obj_parser *parser) {
    static const char *const finishes[] = {
        [FINISH_PLAIN] = "plain", [FINISH_PAINT] = "paint", [FINISH_GLOW] = "glow",
        [FINISH_RED] = "red",     [FINISH_AMBER] = "amber", [FINISH_GREEN] = "green",
    };
    next_word(parser);
    *strchrnul(parser->word, '.') = '\0'; // Blender calls a second copy "paint.001"
    int finish = find_word(parser, finishes, COUNT_OF(finishes));
    parser->finish = finish < 0 ? FINISH_PLAIN : (enum finish)finish;
}

static bool read_statement(struct obj_parser *parser) {
    enum { FACE = ATTRIBUTES, USE_MATERIAL, CURVE };
    static const char *const keywords[] = {
        [POSITION] = "v",          [UV] = "vt",        [NORMAL] = "vn", [FACE] = "f",
        [USE_MATERIAL] = "usemtl", [CURVE] = "cstype",
    };
    static const char *const ignored[] = {"o",  "g",  "s",      "l",      "p",
                                          "vp", "mg", "mtllib", "usemap", "maplib"};
    if (!next_word(parser))
        return true;

    int keyword = find_word(parser, keywords, COUNT_OF(keywords));
    switch (keyword) {
    case POSITION:
    case UV:
    case NORMAL:
        return read_attribute(parser, (enum attribute)keyword);
    case FACE:
        return read_face(parser);
    case USE_MATERIAL:
        read_finish(parser);
        return true;
    case CURVE:
        return REFUSE(parser, "curves and surfaces cannot be drawn; convert them to a mesh");
    default:
        if (find_word(parser, ignored, COUNT_OF(ignored)) < 0)
            return REFUSE(parser, "'%s' is not an OBJ statement", parser->word);
        while (next_word(parser))
            continue;
        return true;
    }
}

static bool read_statements(struct obj_parser *parser) {
    if (!parser->c_locale || !parser->seen)
        return REFUSE(parser, "out of memory");
    for (; parser->next < parser->end; skip_line(parser)) {
        if (!read_statement(parser))
            return false;
    }
    return parser->indices.size || FAIL(parser->error, "%s: there are no faces", parser->name);
}

bool obj_parse(const char *name, const char *text, size_t size, struct model_mesh *mesh,
               struct error *error) {
    *mesh = (struct model_mesh){0};
    if (size > MAX_OBJ_BYTES)
        return FAIL(error, "%s: the file is larger than %d MiB", name, MAX_OBJ_BYTES >> 20);
    if (memchr(text, 0, size))
        return FAIL(error, "%s: this is not UTF-8 text; export it as Wavefront OBJ", name);
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

    // A corner takes two bytes of text at least, so the table is never more than half full.
    size_t slots = 1;
    while (slots <= MIN(size, 2 * (size_t)MAX_MODEL_VERTICES))
        slots *= 2;
    struct obj_parser parser = {
        .name = name,
        .next = text + mark,
        .end = text + size,
        .line = 1,
        .error = error,
        .c_locale = newlocale(LC_ALL_MASK, "C", NULL),
        .seen = calloc(slots, sizeof *parser.seen),
        .seen_mask = slots - 1,
    };
    bool parsed = read_statements(&parser);

    mesh->vertices = (struct model_vertex *)parser.vertices.bytes;
    mesh->vertex_count = (uint32_t)(parser.vertices.size / sizeof *mesh->vertices);
    mesh->indices = (uint16_t *)parser.indices.bytes;
    mesh->index_count = (uint32_t)(parser.indices.size / sizeof *mesh->indices);
    if (parsed)
        model_mesh_measure(mesh);
    else
        model_mesh_free(mesh);

    for (int attribute = 0; attribute < ATTRIBUTES; attribute++)
        buffer_free(&parser.attributes[attribute]);
    free(parser.seen);
    if (parser.c_locale)
        freelocale(parser.c_locale);
    return parsed;
}
