#include "common/spelling.h"

#include <stdio.h>
#include <string.h>

#include "common/basics.h"

enum { MOST_LETTERS = 64, LETTERS_PER_SLIP = 3 };

char plain_letter(char letter) {
    if (letter >= 'A' && letter <= 'Z')
        return (char)(letter - 'A' + 'a');
    return (char)(letter == '-' || letter == ' ' ? '_' : letter);
}

bool same_name(const char *a, const char *b) {
    while (*a && plain_letter(*a) == plain_letter(*b))
        a++, b++;
    return !*a && !*b;
}

// How many letters must be added, dropped, changed or swapped with the next.
static int edit_distance(const char *a, const char *b) {
    int a_length = (int)strnlen(a, MOST_LETTERS), b_length = (int)strnlen(b, MOST_LETTERS);
    uint8_t cost[MOST_LETTERS + 1][MOST_LETTERS + 1];
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            int least = i + j;
            if (i && j) {
                bool differ = plain_letter(a[i - 1]) != plain_letter(b[j - 1]);
                least = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && plain_letter(a[i - 1]) == plain_letter(b[j - 2]) &&
                plain_letter(a[i - 2]) == plain_letter(b[j - 1]))
                least = MIN(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)least;
        }
    return cost[a_length][b_length];
}

static int slips_allowed(const char *typed) {
    return MAX(((int)strnlen(typed, MOST_LETTERS) + 1) / LETTERS_PER_SLIP, 1);
}

void spelling_offer(struct spelling *spelling, const char *name) {
    // Part of a name, such as "height" of "height_metres", is near however much it leaves out.
    int distance = edit_distance(spelling->typed, name);
    if (strlen(spelling->typed) >= LETTERS_PER_SLIP && strcasestr(name, spelling->typed))
        distance = MIN(distance, slips_allowed(spelling->typed));
    if (!spelling->offers++ || distance < spelling->distance) {
        spelling->distance = distance;
        snprintf(spelling->nearest, sizeof spelling->nearest, "%s", name);
    }

    size_t used = strlen(spelling->all), room = sizeof spelling->all - used;
    spelling->has_more |= strlen(name) + sizeof ", " > room;
    if (!spelling->has_more)
        snprintf(spelling->all + used, room, "%s%s", used ? ", " : "", name);
}

bool spelling_fail(const struct spelling *spelling, const char *noun, struct error *error) {
    error_set(error, "unknown %s \"%.*s\"", noun, MOST_LETTERS, spelling->typed);
    return spelling_advise(spelling, error);
}

bool spelling_advise(const struct spelling *spelling, struct error *error) {
    if (!spelling->offers)
        return FAIL(error, "%s; there are none", error->text);
    if (spelling->distance <= slips_allowed(spelling->typed))
        return FAIL(error, "%s; did you mean \"%s\"?", error->text, spelling->nearest);
    if (spelling->has_more)
        return FAIL(error, "%s; the nearest is \"%s\"", error->text, spelling->nearest);
    return FAIL(error, "%s; expected one of %s", error->text, spelling->all);
}
