#include "client/app/window/reopen.h"

#include <errno.h>

#include "client/app/view/describe.h"

static void print_quoted(FILE *stream, const char *text) {
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/@";
    if (*text && !text[strspn(text, harmless)]) {
        fputs(text, stream);
        return;
    }
    fputc('\'', stream);
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", stream);
        else
            fputc(*text, stream);
    fputc('\'', stream);
}

static void print_option(FILE *stream, const char *name, const char *value) {
    if (value) {
        fprintf(stream, " --%s%c", name, *value == '-' ? '=' : ' ');
        print_quoted(stream, value);
    }
}

// The server that `make run` starts ends with it, so run.sh says how to make its world again.
static const char *value_from_script(const char *option) {
    char name[64];
    snprintf(name, sizeof name, "SPRAWL_RUN_%s", option);
    return getenv(name);
}

static void print_world(FILE *stream, const struct world_options *world) {
    bool is_from_script = world->address && value_from_script("world");
    if (world->address && !is_from_script) {
        fputc(' ', stream);
        print_quoted(stream, world->address);
    }
    for (size_t i = 0; i < world->count; i++) {
        const char *name = world->options[i].name;
        print_option(stream, name, is_from_script ? value_from_script(name) : world->values[i]);
    }
}

static void print_view_option(void *stream, const char *name, const char *value) {
    fprintf(stream, " --%s", name);
    if (value) // a switch takes "off" only after an equals sign
        fprintf(stream, "%c%s", strcmp(value, "off") == 0 ? '=' : ' ', value);
}

void reopen_print(const struct viewer *viewer, const struct world_options *world, FILE *stream) {
    print_quoted(stream, program_invocation_name);
    fputs(" view", stream);
    print_world(stream, world);
    viewer_describe(viewer, (struct option_sink){print_view_option, stream});
    print_option(stream, "assets", viewer->view.assets);
    fputc('\n', stream);
    fflush(stream);
}
