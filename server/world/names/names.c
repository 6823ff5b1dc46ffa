#include "server/world/names/names.h"

#include <stdio.h>
#include <string.h>

#include "server/world/city/random.h"
#include "server/world/recipe.h"

enum { STEM_BYTES = 20, ENDING_BYTES = 16, FORM_BYTES = 24, TITLE_BYTES = 31, MAX_PARTS = 1024 };
enum { COLOURS_ACROSS = 3, COLOURS = COLOURS_ACROSS * COLOURS_ACROSS };
enum { WORD_BYTES = STEM_BYTES + ENDING_BYTES + 1 };

_Static_assert(WORD_BYTES + FORM_BYTES + 1 + TITLE_BYTES <= PLACE_NAME_BYTES, "no name is cut");

static const struct recipe_key name_keys[] = {
    KEY_TEXT(struct name_keys, stems, STEM_BYTES, REQUIRED,
             "How names begin. With 100 or more, neighbours never share one.",
             LIST_OF(1, MAX_PARTS)),
    KEY_TEXT(struct name_keys, endings, ENDING_BYTES, "[\"\"]",
             "How they end. A letter that the stem ends with is not repeated.",
             LIST_OF(1, MAX_PARTS)),
    KEY_TEXT(struct name_keys, city_forms, FORM_BYTES, "[\"*\"]",
             "Each city takes one, with its stem and ending in place of the *.",
             LIST_OF(1, MAX_PARTS)),
    KEY_TEXT(struct name_keys, village_forms, FORM_BYTES, "[\"*\"]", "The same for villages.",
             LIST_OF(1, MAX_PARTS)),
    {0},
};
static const struct recipe_table names_table = {sizeof(struct name_keys), name_keys, NULL};

static const struct recipe_key keys[] = {
    KEY_OBJECT(struct names_recipe, names, &names_table, "What places are called."),
    {0},
};

const struct recipe_table names_section = {sizeof(struct names_recipe), keys, NULL};

static int32_t colour_along(int32_t region) {
    return (int32_t)(region - floor_div(region, COLOURS_ACROSS) * COLOURS_ACROSS);
}

// One of the parts of a list that are dealt to a colour, by a turn that may have any size.
static int32_t dealt(const struct world *world, const name_parts *parts, int32_t colour,
                     int32_t turn) {
    int32_t share = MAX(parts->count / COLOURS, 1);
    return (int32_t)(world->seed % (uint64_t)parts->count) + colour + turn % share * COLOURS;
}

// A region's places take its colour's stems in turn. Endings are too few for that: its city takes
// one of the colour's, and its villages those that follow.
static void make_word(const struct world *world, int32_t column, int32_t row, int32_t number,
                      char word[WORD_BYTES]) {
    const name_parts *stems = &world->recipe->names->names.stems;
    const name_parts *endings = &world->recipe->names->names.endings;
    int32_t colour = colour_along(row) * COLOURS_ACROSS + colour_along(column);

    struct rng rng = rng_for(world, RANDOM_NAME, column, row);
    int32_t start = dealt(world, stems, colour, rng_between(&rng, 0, INT16_MAX) + number);
    int32_t end = dealt(world, endings, colour, rng_between(&rng, 0, INT16_MAX)) + number;
    const char *stem = stems->items[start % stems->count];
    const char *ending = endings->items[end % endings->count];

    // A stem's last byte is never the first of a longer character.
    bool repeats = *stem && stem[strlen(stem) - 1] == *ending;
    snprintf(word, WORD_BYTES, "%s%s", stem, ending + repeats);
}

void name_settlement(const struct world *world, int32_t column, int32_t row, int32_t number,
                     char name[PLACE_NAME_BYTES]) {
    const struct name_keys *names = &world->recipe->names->names;
    const name_parts *forms = number ? &names->village_forms : &names->city_forms;
    struct rng rng = rng_of_stream(world->seed + (uint64_t)number, RANDOM_NAME_FORM, column, row);
    const char *form = forms->items[rng_between(&rng, 0, forms->count - 1)];

    // A form with no star is followed by the word.
    char word[WORD_BYTES];
    make_word(world, column, row, number, word);
    int before = (int)strcspn(form, "*");
    snprintf(name, PLACE_NAME_BYTES, "%.*s%s%s", before, form, word,
             form + before + (form[before] == '*'));
}

void name_landmark(const struct world *world, int32_t column, int32_t row, const char *title,
                   char name[PLACE_NAME_BYTES]) {
    char word[WORD_BYTES];
    make_word(world, column, row, 0, word);
    snprintf(name, PLACE_NAME_BYTES, "%s %s", word, title);
}
