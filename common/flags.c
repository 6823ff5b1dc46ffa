#include "common/flags.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/basics.h"

bool flag_read_switch(const struct flag *flag, const char *text, struct error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(text, words[i]) == 0) {
            *(bool *)flag->target = i % 2;
            return true;
        }
    return FAIL(error, "expected true or false");
}

bool flag_read_text(const struct flag *flag, const char *text, struct error *error) {
    (void)error;
    *(const char **)flag->target = text;
    return true;
}

static bool scan_in_range(const struct flag *flag, const char *text, double *number) {
    return flag_scan_numbers(text, ',', number, 1) && *number >= flag->min && *number <= flag->max;
}

bool flag_read_integer(const struct flag *flag, const char *text, struct error *error) {
    double number;
    if (!scan_in_range(flag, text, &number) || number != (int)number)
        return FAIL(error, "expected a whole number from %.0f to %.0f", flag->min, flag->max);
    *(int *)flag->target = (int)number;
    return true;
}

bool flag_read_number(const struct flag *flag, const char *text, struct error *error) {
    double number;
    if (!scan_in_range(flag, text, &number))
        return FAIL(error, "expected a number from %.10g to %.10g", flag->min, flag->max);
    *(double *)flag->target = number;
    return true;
}

int flag_scan_numbers(const char *text, char separator, double *numbers, int most) {
    for (int i = 0; i < most; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]))
            return 0;
        text = end + strspn(end, " \t\r\n");
        if (!*text)
            return i + 1;
        if (*text++ != separator)
            return 0;
    }
    return 0;
}

static const struct flag *find_in(const struct flag *const *tables, const char *name,
                                  size_t length) {
    for (; *tables; tables++)
        for (const struct flag *flag = *tables; flag->name; flag++)
            if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0)
                return flag;
    return NULL;
}

const struct flag *flags_find(const struct flag *const *tables, const char *name) {
    return find_in(tables, name, strlen(name));
}

static bool take_operand(const struct flag *const *tables, const char *text, bool *taken,
                         struct error *error) {
    const struct flag *flag = flags_find(tables, "");
    if (!flag || *taken)
        return FAIL(error, "unexpected argument '%s'", text);
    *taken = true;
    return flag->read(flag, text, error) || FAIL(error, "'%s': %s", text, error->text);
}

// Steps `*argument` on to the option's value, where that is an argument of its own.
static bool take_option(const struct flag *const *tables, char *const **argument,
                        struct error *error) {
    const char *option = **argument;
    size_t length = strcspn(option, "=");
    const struct flag *flag =
        length > 2 && option[1] == '-' ? find_in(tables, option + 2, length - 2) : NULL;
    if (!flag)
        return FAIL(error, "unknown option '%.*s'", (int)length, option);

    const char *text = option[length] ? option + length + 1 : flag->value ? *++*argument : "true";
    if (!text || (!option[length] && strncmp(text, "--", 2) == 0))
        return FAIL(error, "--%s needs a value: %s", flag->name, flag->value);
    return flag->read(flag, text, error) ||
           FAIL(error, "--%s '%.100s': %s", flag->name, text, error->text);
}

enum flags_result flags_parse(const struct flag *const *tables, char *const *arguments,
                              struct error *error) {
    bool operand_taken = false;
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0)
            return FLAGS_WANT_HELP;
        bool taken = **arguments == '-' ? take_option(tables, &arguments, error)
                                        : take_operand(tables, *arguments, &operand_taken, error);
        if (!taken)
            return FLAGS_BAD;
    }
    return FLAGS_READ;
}

void flags_describe(const struct flag *table, struct buffer *text) {
    for (const struct flag *flag = table; flag->name; flag++) {
        char usage[64], line[256];
        snprintf(usage, sizeof usage, "%s%s%s%s", *flag->name ? "--" : "", flag->name,
                 *flag->name ? " " : "", flag->value ? flag->value : "");
        snprintf(line, sizeof line, "  %-28s %s\n", usage, flag->help);
        buffer_put(text, line, strlen(line));
    }
}
