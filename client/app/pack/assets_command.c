#include <string.h>
#include <unistd.h>

#include "client/app/command.h"
#include "client/app/system/files.h"
#include "common/basics.h"
#include "common/embedded.h"

// The contents that are still to be written, with paths that the list owns.
static bool list_file(struct buffer *list, char *path, const struct embedded_file *file,
                      struct error *error) {
    *(struct file_contents *)or_exit(buffer_extend(list, sizeof(struct file_contents))) =
        (struct file_contents){path, file->bytes, file->size};
    if (access(path, F_OK) != 0)
        return true;

    enum { MOST_MIB = 256 };
    struct buffer present = {0};
    bool same = file_read(path, MOST_MIB, &present, error) &&
                ((present.size == file->size && !memcmp(present.bytes, file->bytes, file->size)) ||
                 FAIL(error, "%s is there and has been changed; choose another --out", path));
    buffer_free(&present);
    return same;
}

static bool list_table(struct buffer *list, const char *out, const char *folder,
                       const struct embedded_file *table, struct error *error) {
    bool listed = true;
    for (const struct embedded_file *file = table; listed && file->name; file++)
        listed = list_file(list, path_format("%s/%s%s", out, folder, file->name), file, error);
    return listed;
}

static bool make_folder_of(const char *path, struct error *error) {
    return folder_make(strndupa(path, strrchr(path, '/') - path), error);
}

static int run(char **arguments) {
    const char *out = NULL;
    const struct flag flags[] = {
        {"out", "DIR", "the folder to write them in", flag_read_text, .target = &out},
        {0},
    };
    command_parse(&assets_command, (const struct flag *[]){flags, NULL}, arguments);
    if (!out || !*out)
        command_bad_usage(&assets_command, "--out is missing");

    struct error error;
    struct buffer list = {0};
    bool done = list_table(&list, out, "", embedded_assets, &error) &&
                list_table(&list, out, "recipes/", embedded_recipes, &error);

    struct file_contents *files = (struct file_contents *)list.bytes;
    size_t count = list.size / sizeof *files;
    for (size_t i = 0; done && i < count; i++)
        done = make_folder_of(files[i].path, &error);
    done = done && files_write(files, count, NULL, &error);
    if (done)
        command_say("wrote %zu files. Use them with --assets %s, and --recipe %s/recipes/NAME.json",
                    count, out, out);

    for (size_t i = 0; i < count; i++)
        free((char *)files[i].path);
    buffer_free(&list);
    return command_status(done, &error);
}

const struct command assets_command = {
    "assets",
    "Write the built-in textures, models and recipes, to edit",
    "Usage: sprawl assets --out DIR\n",
    run,
};
