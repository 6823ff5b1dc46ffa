// The names of files and presets.
#include <stdio.h>
#include <string.h>

#include "common/embedded.h"
#include "common/recipe/document.h"
#include "common/spelling.h"

const char *path_ending(const char *path) {
    enum { MOST_BYTES = 140 };
    size_t length = strlen(path);
    if (length <= MOST_BYTES)
        return path;
    const char *ending = path + length - MOST_BYTES;
    return strchr(ending, '/') ?: ending;
}

bool recipe_name_is_a_file(const char *name) {
    return strpbrk(name, "./\\");
}

bool recipe_path_beside(const char *from, const char *name, char path[MAX_RECIPE_PATH],
                        struct error *error) {
    while (strncmp(name, "./", 2) == 0)
        name += 2;
    const char *slash = *name == '/' ? NULL : strrchr(from, '/');
    int folder = slash ? (int)(slash + 1 - from) : 0;
    if (snprintf(path, MAX_RECIPE_PATH, "%.*s%s", folder, from, name) >= MAX_RECIPE_PATH)
        return FAIL(error, "the path is longer than %d bytes", MAX_RECIPE_PATH - 1);

    // As Windows writes them.
    for (char *letter = strchr(path + folder, '\\'); letter; letter = strchr(letter, '\\'))
        *letter = '/';
    return true;
}

bool recipe_preset_name(int index, char name[MAX_RECIPE_NAME]) {
    for (const struct embedded_file *file = embedded_recipes; file->name; file++)
        if (!strchr(file->name, '/') && index-- == 0)
            return snprintf(name, MAX_RECIPE_NAME, "%.*s", (int)strcspn(file->name, "."),
                            file->name);
    return false;
}

bool recipe_find_preset(const char *typed, char name[MAX_RECIPE_NAME], struct error *error) {
    struct spelling spelling = {.typed = typed};
    for (int i = 0; recipe_preset_name(i, name); i++) {
        if (same_name(name, typed))
            return true;
        spelling_offer(&spelling, name);
    }
    return spelling_fail(&spelling, "preset", error);
}
