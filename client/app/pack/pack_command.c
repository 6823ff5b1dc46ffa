#include <inttypes.h>

#include "client/app/command.h"
#include "client/app/system/asset_folder.h"
#include "client/app/system/files.h"
#include "client/app/system/outputs.h"
#include "common/assets/pack.h"
#include "common/basics.h"

static bool write_pack(const struct assets *assets, const struct output *out, struct error *error) {
    struct buffer pack = {0};
    struct pack built_in = pack_built_in();
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, pack_write(assets, &built_in, &pack));
    if (pack.failed)
        fatal(OUT_OF_MEMORY);

    bool done =
        files_write(&(struct file_contents){out->path, pack.bytes, pack.size}, 1, NULL, error);
    if (done) {
        cJSON *summary = cJSON_CreateObject();
        cJSON_AddStringToObject(summary, "hash", hash);
        cJSON_AddNumberToObject(summary, "bytes", (double)pack.size);
        done = outputs_print_summary(out, 1, summary, error);
    }
    buffer_free(&pack);
    return done;
}

static int run(char **arguments) {
    const char *path = NULL;
    struct output out = {"out", "pack", NULL};
    const struct flag flags[] = {
        {"assets", "DIR", "files that replace the built-in ones", flag_read_text, .target = &path},
        {"out", "F.pack", "the file to write", flag_read_text, .target = &out.path},
        {0},
    };
    command_parse(&pack_command, (const struct flag *[]){flags, NULL}, arguments);
    struct error error;
    if (!out.path)
        command_bad_usage(&pack_command, "--out is missing");
    if (!outputs_check_names(&out, 1, &error))
        command_bad_usage(&pack_command, error.text);

    struct asset_folder folder = {0};
    bool done = file_check_writable(out.path, &error) && asset_folder_open(&folder, path, &error) &&
                write_pack(folder.assets, &out, &error);
    if (done && folder.has_shaders)
        command_say("the shaders in %s are left out: a pack holds none", path);
    asset_folder_close(&folder);
    return command_status(done, &error);
}

const struct command pack_command = {
    "pack",
    "Write textures and models as one file, for libsprawl",
    "Usage: sprawl pack [--assets DIR] --out F.pack\n",
    run,
};
