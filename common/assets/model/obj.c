// Wavefront OBJ files. assimp refuses some that people save: those with a byte-order mark,
// indented lines, capitals, or a comment after a face.
#include <string.h>

#include <cglm/vec3.h>

#include "common/assets/image.h"
#include "common/assets/model/statements.h"
#include "common/basics.h"

enum attribute { POSITION, UV, NORMAL, ATTRIBUTES };
enum { MAX_LIBRARIES = 16 };

struct obj_value {
    vec3 numbers, colour; // only a position has a colour
};

struct obj_parser {
    struct statements text;
    struct model_draft *draft;
    struct buffer attributes[ATTRIBUTES]; // of obj_value
    int material, libraries;
};

// A position may be followed by a weight, or by a colour in sRGB.
static bool read_attribute(struct obj_parser *parser, enum attribute attribute) {
    enum { WITH_COLOUR = 6 };
    struct statements *text = &parser->text;
    float numbers[WITH_COLOUR] = {0}, number;
    int count = 0, least = attribute == UV ? 1 : 3;
    for (; next_word(text); count++) {
        if (!read_number(text, &number)) {
            if (attribute != NORMAL)
                return false;
            number = NAN; // exporters spell that in many ways
        }
        if (count < WITH_COLOUR)
            numbers[count] = number;
    }
    if (count < least)
        return REFUSE(text, "too few numbers: found %d, expected %d", count, least);

    struct obj_value value = {{numbers[0], numbers[1], numbers[2]}, {1, 1, 1}};
    for (int i = 0; attribute == POSITION && count >= WITH_COLOUR && i < 3; i++) {
        value.colour[i] = srgb_decode(glm_clamp_zo(numbers[3 + i]));
        parser->draft->has_colours |= numbers[3 + i] < 1;
    }
    buffer_put(&parser->attributes[attribute], &value, sizeof value);
    return !parser->attributes[attribute].failed || REFUSE(text, OUT_OF_MEMORY);
}

// A corner is "position", "position/uv", "position//normal" or "position/uv/normal".
static bool read_corner(const struct obj_parser *parser, struct model_vertex *corner,
                        vec3 colour_sum) {
    static const char *const nouns[] = {"vertex", "texture coordinate", "normal"};
    const struct statements *text = &parser->text;
    struct obj_value values[ATTRIBUTES] = {[UV].numbers = {0.5f, 0.5f}};
    const char *next = text->word;
    for (int attribute = POSITION; attribute < ATTRIBUTES; attribute++) {
        char *rest;
        long count = (long)(parser->attributes[attribute].size / sizeof *values);
        long number = strtol(next, &rest, 10);
        bool given = rest != next;
        if ((*rest && (*rest != '/' || attribute == NORMAL)) || (!given && attribute == POSITION))
            return REFUSE(text, "'%s' is not a corner such as 7, 7/2, 7//3 or 7/2/3", text->word);
        next = rest + (*rest == '/');
        if (!given)
            continue;

        if (number == 0 || number > count || number < -count)
            return REFUSE(text, "there is no %s %ld: they count from 1, and there are %ld so far",
                          nouns[attribute], number, count);
        const struct obj_value *all = (struct obj_value *)parser->attributes[attribute].bytes;
        values[attribute] = all[number > 0 ? number - 1 : count + number];
        parser->draft->has_uvs |= attribute == UV;
    }

    *corner = (struct model_vertex){.uv = {values[UV].numbers[0], 1 - values[UV].numbers[1]}};
    glm_vec3_copy(values[POSITION].numbers, corner->position);
    glm_vec3_copy(values[NORMAL].numbers, corner->normal);
    glm_vec3_add(colour_sum, values[POSITION].colour, colour_sum);
    return true;
}

static bool read_face(struct obj_parser *parser) {
    struct statements *text = &parser->text;
    struct face face;
    vec3 colour = {0};
    for (face.corner_count = 0; next_word(text); face.corner_count++) {
        if (face.corner_count == MAX_FACE_CORNERS)
            return REFUSE(text, "a face has more than %d corners; triangulate it",
                          MAX_FACE_CORNERS);
        if (!read_corner(parser, &face.corners[face.corner_count], colour))
            return false;
    }
    if (face.corner_count < 3)
        return REFUSE(text, "a face needs 3 corners or more, and this has %d", face.corner_count);

    glm_vec3_divs(colour, (float)face.corner_count, colour);
    return draft_add_face(parser->draft, &face, parser->material, colour);
}

static bool read_statement(struct statements *text) {
    enum { FACE = ATTRIBUTES, USE_MATERIAL, LIBRARY, CURVE };
    static const char *const keywords[] = {
        [POSITION] = "v",          [UV] = "vt",          [NORMAL] = "vn",    [FACE] = "f",
        [USE_MATERIAL] = "usemtl", [LIBRARY] = "mtllib", [CURVE] = "cstype",
    };
    static const char *const ignored[] = {"o", "g", "s", "l", "p", "vp", "mg", "usemap", "maplib"};
    struct obj_parser *parser = CONTAINER_OF(text, struct obj_parser, text);

    int keyword = find_word(text, keywords, COUNT_OF(keywords));
    switch (keyword) {
    case POSITION:
    case UV:
    case NORMAL:
        return read_attribute(parser, (enum attribute)keyword);
    case FACE:
        return read_face(parser);
    case USE_MATERIAL:
        rest_of_line(text);
        return draft_find_material(parser->draft, text->word, &parser->material);
    case LIBRARY:
        rest_of_line(text);
        return parser->libraries++ >= MAX_LIBRARIES || draft_read_mtl(parser->draft, text->word);
    case CURVE:
        return REFUSE(text, "curves and surfaces cannot be drawn; convert them to a mesh");
    default:
        if (find_word(text, ignored, COUNT_OF(ignored)) < 0)
            return REFUSE(text, "'%s' is not an OBJ statement", text->word);
        while (next_word(text))
            continue;
        return true;
    }
}

bool draft_read_obj(struct model_draft *draft, const struct buffer *file) {
    struct obj_parser parser = {.draft = draft};
    bool read = draft_find_material(draft, "", &parser.material) &&
                statements_read(&parser.text, draft->path, file, read_statement, draft->error);
    for (int attribute = 0; attribute < ATTRIBUTES; attribute++)
        buffer_free(&parser.attributes[attribute]);
    return read;
}
