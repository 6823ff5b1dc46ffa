#include "common/json_text.h"

#include <errno.h>
#include <string.h>

#include "common/basics.h"

static size_t line_of(const char *text, const char *place) {
    size_t line = 1;
    for (const char *letter = text; letter < place; letter++)
        line += *letter == '\r' || (*letter == '\n' && (letter == text || letter[-1] != '\r'));
    return line;
}

// cJSON would end a string at an escaped zero, without a word.
static const char *find_escaped_zero(const char *text, size_t size) {
    static const char zero[] = "\\u0000";
    for (size_t i = 0; i + strlen(zero) <= size; i += text[i] == '\\' ? 2 : 1)
        if (text[i] == '\\' && memcmp(text + i, zero, strlen(zero)) == 0)
            return text + i;
    return NULL;
}

static bool check_plain(const char *text, size_t size, struct error *error) {
    if (size == 0)
        return FAIL(error, "the file is empty");
    if (memchr(text, '\0', size))
        return FAIL(error, "the file holds zero bytes, as UTF-16 does; save it as UTF-8");
    const char *zero = find_escaped_zero(text, size);
    return !zero || FAIL(error, "line %zu: text cannot hold \\u0000", line_of(text, zero));
}

cJSON *json_text_parse(const char *text, size_t size, struct error *error) {
    if (!check_plain(text, size, error))
        return NULL;

    const char *end = text;
    errno = 0;
    cJSON *json = cJSON_ParseWithLengthOpts(text, size, &end, false);
    while (json && end < text + size && strchr(" \t\r\n", *end))
        end++;
    if (json && end == text + size)
        return json;

    if (!json && errno == ENOMEM)
        error_set(error, OUT_OF_MEMORY);
    else
        error_set(error,
                  "line %zu: not valid JSON, which has straight double quotes, commas only "
                  "between values, and no comments",
                  line_of(text, end));
    cJSON_Delete(json);
    return NULL;
}
