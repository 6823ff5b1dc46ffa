#include "client/app/system/outputs.h"

#include <string.h>
#include <unistd.h>

#include "client/app/command.h"
#include "client/app/system/files.h"

// NULL for such endings as those of "frame.0001" and "tmp.4kQx81LmZe", which name no format.
static const char *extension_of(const char *path) {
    enum { LONGEST = 5 };
    const char *dot = strrchr(basename(path), '.');
    return dot && dot[1 + strspn(dot + 1, "0123456789")] && strlen(dot + 1) <= LONGEST ? dot + 1
                                                                                       : NULL;
}

static bool check_name(const struct output *output, struct error *error) {
    const char *path = output->path, *extension = extension_of(path);
    if (extension && strcasecmp(extension, output->extension) != 0)
        return FAIL(error, "--%s writes a .%s file, so it cannot be named %.300s", output->option,
                    output->extension, path);

    bool is_text = strcmp(output->extension, "json") == 0;
    bool shares_messages = file_is_open_as(path, STDERR_FILENO);
    if (shares_messages && !isatty(STDERR_FILENO))
        return FAIL(error, "--%s %.300s would be mixed with the messages on standard error",
                    output->option, path);
    if (!is_text &&
        (shares_messages || (file_is_open_as(path, STDOUT_FILENO) && isatty(STDOUT_FILENO))))
        return FAIL(error, "--%s %.300s would write a .%s file to the terminal", output->option,
                    path, output->extension);
    return true;
}

static bool check_apart(const struct output *outputs, size_t count, const char *option,
                        const char *path, struct error *error) {
    for (const struct output *other = outputs; path && other < outputs + count; other++)
        if (other->path && files_collide(other->path, path))
            return FAIL(error,
                        "each output needs a file of its own, but --%s %.200s is --%s %.200s",
                        other->option, other->path, option, path);
    return true;
}

bool outputs_check_names(const struct output *outputs, size_t count, struct error *error) {
    for (size_t i = 0; i < count; i++)
        if (!check_apart(outputs, i, outputs[i].option, outputs[i].path, error))
            return false;

    for (size_t i = 0; i < count; i++)
        if (outputs[i].path && !check_name(&outputs[i], error))
            return false;
    return true;
}

bool outputs_spare_inputs(const struct output *outputs, size_t count,
                          const struct world_options *world, const char *assets,
                          struct error *error) {
    return check_apart(outputs, count, "config", world_options_value(world, "config"), error) &&
           check_apart(outputs, count, "assets", assets, error);
}

bool outputs_check_writable(const struct output *outputs, size_t count, struct error *error) {
    for (size_t i = 0; i < count; i++)
        if (outputs[i].path && !file_check_writable(outputs[i].path, error))
            return false;
    return true;
}

bool outputs_print_summary(const struct output *outputs, size_t count, cJSON *json,
                           struct error *error) {
    for (size_t i = 0; i < count; i++)
        if (outputs[i].path && file_is_open_as(outputs[i].path, STDOUT_FILENO)) {
            command_put_json(json, stderr);
            return true;
        }
    return command_print_json(json, error);
}
