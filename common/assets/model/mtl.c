// The materials of an OBJ file. Colours are taken as linear, as Blender writes them.
#include <string.h>

#include <cglm/vec3.h>

#include "common/assets/model/statements.h"
#include "common/basics.h"

struct mtl_parser {
    struct statements text;
    struct model_draft *draft;
    int material;
};

// Leaves the text at the first word that is no number. Returns how many there were.
static int read_numbers(struct statements *text, float *numbers, int most) {
    for (int count = 0;; count++) {
        const char *before = text->next;
        float number;
        if (!next_word(text) || !word_is_number(text, &number)) {
            text->next = before;
            return count;
        }
        if (count < most)
            numbers[count] = glm_clamp(number, -MAX_MODEL_NUMBER, MAX_MODEL_NUMBER);
    }
}

// One number is a grey.
static void read_colour(struct mtl_parser *parser, vec3 colour) {
    int count = read_numbers(&parser->text, colour, 3);
    if (count == 1)
        glm_vec3_fill(colour, colour[0]);
    else if (count < 3)
        asset_source_warn(parser->draft->source, "%s:%d: expected a colour such as 0.8 0.1 0.1",
                          parser->text.name, parser->text.line);
    glm_vec3_clamp(colour, 0, 1);
}

// Options such as "-s 2 2 1" or "-clamp on" come before the file's name.
static bool read_map(struct mtl_parser *parser, struct draft_material *material) {
    struct statements *text = &parser->text;
    const char *before = text->next;
    for (; next_word(text) && text->word[0] == '-'; before = text->next) {
        float unused[2], *numbers = strcmp(text->word, "-s") == 0   ? material->uv_scale
                                    : strcmp(text->word, "-o") == 0 ? material->uv_offset
                                                                    : unused;
        if (!read_numbers(text, numbers, 2))
            next_word(text);
    }

    text->next = before;
    rest_of_line(text);
    return draft_find_picture(parser->draft, text->word, NULL, &material->picture);
}

static bool read_statement(struct statements *text) {
    enum { NEW, DIFFUSE, DIFFUSE_MAP, EMISSION, OPACITY };
    static const char *const keywords[] = {"newmtl", "Kd", "map_Kd", "Ke", "d"};
    struct mtl_parser *parser = CONTAINER_OF(text, struct mtl_parser, text);
    struct draft_material *material = &DRAFT_ITEMS(material, parser->draft)[parser->material];
    vec3 numbers = {0};

    switch (find_word(text, keywords, COUNT_OF(keywords))) {
    case NEW:
        rest_of_line(text);
        return draft_find_material(parser->draft, text->word, &parser->material);
    case DIFFUSE:
        material->is_defined = true;
        read_colour(parser, material->colour);
        return true;
    case DIFFUSE_MAP:
        material->is_defined = true;
        return read_map(parser, material);
    case EMISSION:
        material->glows = read_numbers(text, numbers, 3) && glm_vec3_max(numbers) > 0;
        return true;
    case OPACITY:
        material->is_glass = read_numbers(text, numbers, 1) && numbers[0] < 1;
        return true;
    default:
        return true;
    }
}

bool draft_read_mtl(struct model_draft *draft, const char *name) {
    struct mtl_parser parser = {.draft = draft};
    struct buffer file = {0};
    bool read = draft_read_file(draft, name, &file) &&
                statements_read(&parser.text, name, &file, read_statement, draft->error);
    if (read && !file.bytes)
        asset_source_warn(draft->source, "%s names the materials %s, which are not beside it",
                          draft->path, name);
    buffer_free(&file);

    // Beside a picture, exporters write any colour, even black.
    for (int i = 0; i < DRAFT_COUNT(material, draft); i++)
        if (DRAFT_ITEMS(material, draft)[i].picture != NO_PICTURE)
            glm_vec3_one(DRAFT_ITEMS(material, draft)[i].colour);
    return read;
}
