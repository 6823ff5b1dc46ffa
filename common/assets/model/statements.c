#include "common/assets/model/statements.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"

void fail_at_line(const struct statements *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(text->error, format, arguments);
    va_end(arguments);
    error_set(text->error, "%s:%d: %s", text->name, text->line, text->error->text);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static void skip_line(struct statements *text) {
    while (text->next < text->end && !is_line_end(*text->next++))
        continue;
    if (text->next < text->end && text->next[-1] == '\r' && *text->next == '\n')
        text->next++;
    text->line++;
}

bool next_word(struct statements *text) {
    while (text->next < text->end) {
        if (is_blank(*text->next))
            text->next++;
        else if (*text->next == '\\' && text->next + 1 < text->end && is_line_end(text->next[1]))
            skip_line(text);
        else
            break;
    }

    size_t length = 0;
    for (; text->next < text->end; text->next++) {
        char c = *text->next;
        if (is_blank(c) || is_line_end(c) ||
            (c == '#' && (length == 0 || text->word[length - 1] != '.'))) // as in "1.#IND"
            break;
        if (length < sizeof text->word - 1)
            text->word[length++] = (char)(c > ' ' && c <= '~' ? c : '?');
        else
            text->word[length - 1] = '?';
    }
    text->word[length] = '\0';
    return length > 0;
}

int find_word(const struct statements *text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp_l(text->word, words[i], text->c_locale) == 0)
            return (int)i;
    }
    return -1;
}

void rest_of_line(struct statements *text) {
    while (text->next < text->end && is_blank(*text->next))
        text->next++;
    const char *start = text->next;
    while (text->next < text->end && !is_line_end(*text->next))
        text->next++;

    const char *end = text->next;
    while (end > start && is_blank(end[-1]))
        end--;
    if (end - start >= 2 && *start == '"' && end[-1] == '"')
        start++, end--;
    snprintf(text->word, sizeof text->word, "%.*s", (int)(end - start), start);
}

bool word_is_number(const struct statements *text, float *number) {
    char *rest;
    *number = strtof_l(text->word, &rest, text->c_locale);
    return !*rest && !isnan(*number);
}

bool read_number(const struct statements *text, float *number) {
    if (strchr(text->word, ','))
        return REFUSE(text, "'%s' has a comma; write numbers as in 1.5, with spaces between",
                      text->word);
    if (!word_is_number(text, number))
        return REFUSE(text, "'%s' is not a number", text->word);
    return fabsf(*number) <= MAX_MODEL_NUMBER ||
           REFUSE(text, "%s is too large; the limit is %d", text->word, MAX_MODEL_NUMBER);
}

bool statements_read(struct statements *text, const char *name, const struct buffer *file,
                     bool (*read)(struct statements *text), struct error *error) {
    static const char mark[] = "\xef\xbb\xbf";
    const char *start = file->size ? (const char *)file->bytes : "";
    if (file->size > MAX_MODEL_FILE_BYTES)
        return FAIL(error, "%s: the file is larger than %d MiB", name, MAX_MODEL_FILE_BYTES >> 20);
    if (memchr(start, 0, file->size))
        return FAIL(error, "%s: this is not UTF-8 text; export it as Wavefront OBJ", name);

    bool marked = file->size >= strlen(mark) && memcmp(start, mark, strlen(mark)) == 0;
    *text = (struct statements){.name = name,
                                .next = start + (marked ? strlen(mark) : 0),
                                .end = start + file->size,
                                .line = 1,
                                .c_locale = newlocale(LC_ALL_MASK, "C", NULL),
                                .error = error};
    if (!text->c_locale)
        return REFUSE(text, OUT_OF_MEMORY);

    bool going = true;
    for (; going && text->next < text->end; skip_line(text))
        going = !next_word(text) || read(text);
    freelocale(text->c_locale);
    return going;
}
