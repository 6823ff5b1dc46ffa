#include <inttypes.h>

#include "client/app/command.h"
#include "client/app/system/asset_folder.h"
#include "client/app/system/files.h"
#include "client/app/system/outputs.h"
#include "common/basics.h"
#include "server/local.h"

static bool write_pack(struct buffer pack, uint64_t pack_hash, const struct output *out,
                       struct error *error) {
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, pack_hash);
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
    return done;
}

static bool make_pack(const char *recipe, struct asset_folder *folder, const struct output *out,
                      struct error *error) {
    struct pack_writer writer = {0};
    struct world_pack *art = NULL;
    bool done = (!recipe || world_recipe_pack(recipe, &writer, &art, error)) &&
                asset_folder_follow(folder, art, error);

    struct pack base = world_pack_view(art);
    writer.base = &base;
    if (done)
        pack_put_assets(&writer, folder->assets);

    struct buffer pack = {0};
    uint64_t hash = pack_finish(&writer, &pack);
    done = done && write_pack(pack, hash, out, error);
    buffer_free(&pack);
    world_pack_release(art);
    return done;
}

static int run(char **arguments) {
    const char *recipe = NULL, *path = NULL;
    struct output out = {"out", "pack", NULL};
    const struct flag flags[] = {
        {"recipe", "FILE.json", "hold this recipe too, and all of its files", flag_read_text,
         .target = &recipe},
        {"assets", "DIR", "files that replace those of the same names", flag_read_text,
         .target = &path},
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
                make_pack(recipe, &folder, &out, &error);
    if (done && folder.has_shaders)
        command_say("the shaders in %s are left out: a pack holds none", path);
    asset_folder_close(&folder);
    return command_status(done, &error);
}

const struct command pack_command = {
    "pack",
    "Write a recipe, textures and models as one file",
    "Usage: sprawl pack [--recipe FILE.json] [--assets DIR] --out F.pack\n",
    run,
};
