// The text of OBJ and MTL files: a statement to a line, in words.
#pragma once

#include <locale.h>

#include "common/assets/model/draft.h"

struct statements {
    const char *name, *next, *end;
    int line;
    char word[DRAFT_NAME_BYTES];
    locale_t c_locale;
    struct error *error;
};

// Calls `read` at the start of each statement, with its keyword as the word, until that fails.
bool statements_read(struct statements *text, const char *name, const struct buffer *file,
                     bool (*read)(struct statements *text), struct error *error);

// False at the end of the statement. The word is left fit to be quoted in an error.
bool next_word(struct statements *text);

// Takes all that is left of the line as one word: names may hold spaces.
void rest_of_line(struct statements *text);

// The index of the word in a list, in any letter case, or -1.
int find_word(const struct statements *text, const char *const *words, size_t count);

// Whether the word is a number, and the same with an error that says why not.
bool word_is_number(const struct statements *text, float *number);
bool read_number(const struct statements *text, float *number);

void fail_at_line(const struct statements *text, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#define REFUSE(...) (fail_at_line(__VA_ARGS__), false)
