#include "client/app/system/asset_folder.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "client/app/command.h"
#include "client/app/system/files.h"
#include "common/basics.h"
#include "common/embedded.h"

enum { MAX_ASSET_MIB = 256, MAX_ENTRIES = 10000 };

struct asset_file {
    char *path;
    bool used;
};

static struct asset_file *file_at(const struct asset_folder *folder, size_t index) {
    struct asset_file *files = (struct asset_file *)folder->files.bytes;
    return index < folder->files.size / sizeof *files ? &files[index] : NULL;
}

static bool read_asset(void *context, const char *name, struct buffer *contents,
                       struct error *error) {
    struct asset_file *file, *found = NULL;
    for (size_t i = 0; (file = file_at(context, i)); i++) {
        if (strcasecmp(basename(file->path), name) != 0)
            continue;
        if (found)
            return FAIL(error, "both %s and %s would replace %s", found->path, file->path, name);
        found = file;
    }
    if (!found)
        return true;
    found->used = true;
    size_t before = contents->size;
    return file_read(found->path, MAX_ASSET_MIB, contents, error) &&
           (contents->size > before || FAIL(error, "%s is empty", found->path));
}

static void warn(void *context, const char *text) {
    if (!((struct asset_folder *)context)->has_warned)
        command_say("%s", text);
}

static bool take_entry(struct asset_folder *folder, FTS *walk, FTSENT *entry, struct error *error) {
    bool is_root = entry->fts_level == FTS_ROOTLEVEL;
    if (!is_root && entry->fts_name[0] == '.')
        fts_set(walk, entry, FTS_SKIP);
    else if (entry->fts_errno)
        return FAIL(error, "--assets: cannot read %s: %s", entry->fts_path,
                    strerror(entry->fts_errno));
    else if (is_root && !S_ISDIR(entry->fts_statp->st_mode))
        return FAIL(error, "--assets: %s is neither a folder nor a pack", entry->fts_path);
    else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE)
        *(struct asset_file *)or_exit(buffer_extend(&folder->files, sizeof(struct asset_file))) =
            (struct asset_file){.path = or_exit(strdup(entry->fts_path))};
    return true;
}

static bool list_files(struct asset_folder *folder, const char *path, struct error *error) {
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, NULL);
    if (!walk)
        return FAIL(error, "--assets: cannot read '%s': %s", path, strerror(errno));
    bool listed = true;
    FTSENT *entry;
    for (int count = 0; listed && (entry = fts_read(walk)); count++)
        listed = count < MAX_ENTRIES
                     ? take_entry(folder, walk, entry, error)
                     : FAIL(error, "--assets: %s holds more than %d files", path, MAX_ENTRIES);
    fts_close(walk);
    return listed;
}

static bool is_built_in(const char *name) {
    for (const struct embedded_file *file = embedded_assets; file->name; file++)
        if (strcmp(basename(file->name), name) == 0)
            return true;
    return embedded_find(embedded_shaders, name);
}

// A model may be given a stand-in though it has none built in.
static bool may_be_loaded(const struct asset_file *file, const char *name) {
    return file->used || is_built_in(name) || fnmatch("*_far.obj", name, 0) == 0;
}

// 0 for a file that nothing would load. One that cannot be read is left for its loader to report.
static uint64_t hash_asset(const struct asset_file *file) {
    char *name = strdupa(basename(file->path));
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    struct buffer contents = {0};
    uint64_t hash = 0;
    if (may_be_loaded(file, name) &&
        file_read(file->path, MAX_ASSET_MIB, &contents, &(struct error){0}))
        hash = XXH3_64bits_withSeed(contents.bytes, contents.size, XXH3_64bits(name, strlen(name)));
    buffer_free(&contents);
    return hash;
}

static struct assets *restyle(struct asset_folder *folder, struct assets *plain,
                              struct error *error) {
    struct assets *assets = assets_restyle(plain, &folder->source, error);
    assets_free(plain);
    folder->has_warned = true;

    const struct asset_file *file;
    folder->hash = 0;
    for (size_t i = 0; assets && (file = file_at(folder, i)); i++) {
        folder->has_shaders |= embedded_find(embedded_shaders, basename(file->path)) != NULL;
        folder->hash += hash_asset(file); // so the order of the files does not count
    }
    return assets;
}

static bool load(struct asset_folder *folder, const struct world_pack *world, struct error *error) {
    struct pack pack = world_pack_view(world);
    assets_free(folder->assets);
    folder->assets = pack_read(&pack, error);
    folder->world_hash = pack.hash;

    if (folder->assets && folder->look) {
        struct assets *built_in = or_exit(assets_built_in(error));
        if (!assets_overlay(folder->assets, folder->look, built_in))
            fatal(OUT_OF_MEMORY);
        assets_free(built_in);
    } else if (folder->assets && folder->files.size) {
        folder->assets = restyle(folder, folder->assets, error);
    }
    return folder->assets;
}

static bool read_pack(struct asset_folder *folder, const char *path, struct error *error) {
    struct buffer bytes = {0};
    if (file_read(path, MAX_PACK_MIB, &bytes, error)) {
        struct pack pack;
        if (pack_open(bytes.bytes, bytes.size, &pack, error) &&
            (folder->look = pack_read(&pack, error)))
            folder->hash = pack.hash;
        else
            error_set(error, "--assets: %s: %s", path, error->text);
    }
    buffer_free(&bytes);
    return folder->look;
}

bool asset_folder_open(struct asset_folder *folder, const char *path, struct error *error) {
    *folder = (struct asset_folder){.source = {read_asset, folder, warn}};
    struct stat status;
    bool is_pack = path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return (!path || (is_pack ? read_pack : list_files)(folder, path, error)) &&
           load(folder, NULL, error);
}

bool asset_folder_follow(struct asset_folder *folder, const struct world_pack *world,
                         struct error *error) {
    if (folder->world_hash != world_pack_hash(world) && !load(folder, world, error))
        return false;

    const struct asset_file *file;
    for (size_t i = 0; !folder->has_reported && (file = file_at(folder, i)); i++)
        if (!file->used && !is_built_in(basename(file->path)) &&
            fnmatch("*.json", file->path, 0) != 0)
            command_say("%s replaces nothing: no built-in file has that name", file->path);
    folder->has_reported = true;
    return true;
}

void asset_folder_close(struct asset_folder *folder) {
    struct asset_file *file;
    for (size_t i = 0; (file = file_at(folder, i)); i++)
        free(file->path);
    buffer_free(&folder->files);
    assets_free(folder->assets);
    assets_free(folder->look);
}
