// The options of sprawl-server, which alone also come from the environment.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/options.h"

// An empty variable counts as unset, which is how compose files pass one that is.
static bool read_variables(const struct flag *table, struct error *error) {
    for (const struct flag *flag = table; flag->name; flag++) {
        char name[64];
        snprintf(name, sizeof name, "SPRAWL_%s", flag->name);
        for (char *c = name; *c; c++)
            *c = (char)(*c == '-' ? '_' : toupper(*c));
        const char *text = getenv(name);
        if (text && *text && !flag->read(flag, text, error))
            return FAIL(error, "%s='%.100s': %s", name, text, error->text);
    }
    return true;
}

static bool read_token(struct options *options, struct error *error) {
    const char *token = getenv("SPRAWL_ADMIN_TOKEN");
    if (!token)
        return true;
    size_t size = 0;
    while (isgraph((unsigned char)token[size]))
        size++;
    if (size == 0 || size > MAX_TOKEN_BYTES || token[size])
        return FAIL(error,
                    "SPRAWL_ADMIN_TOKEN must be 1 to %d ASCII characters without spaces, or unset",
                    MAX_TOKEN_BYTES);
    memcpy(options->admin_token, token, size + 1);
    return true;
}

enum flags_result options_read(struct options *options, char *const *arguments,
                               struct error *error) {
    const char *config_path = getenv("SPRAWL_CONFIG");
    *options = options_default();
    struct option_tables tables = option_tables_for(options, &config_path);
    const struct flag *all[] = {tables.world, tables.serving, tables.resources,
                                tables.file,  tables.command, NULL};

    // The flags are read twice: first because they name the file, and last because they win.
    enum flags_result result = flags_parse(all, arguments, error);
    if (result != FLAGS_READ || options->version)
        return result;
    if ((config_path && *config_path && !options_read_file(options, config_path, error)) ||
        !read_variables(tables.world, error) || !read_variables(tables.serving, error) ||
        !read_variables(tables.resources, error) || !read_token(options, error))
        return FLAGS_BAD;
    flags_parse(all, arguments, error);
    return FLAGS_READ;
}
