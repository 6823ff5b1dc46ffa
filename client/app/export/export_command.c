#include <assert.h>
#include <math.h>

#include "client/app/command.h"
#include "client/app/stream/connection.h"
#include "client/app/system/asset_folder.h"
#include "client/app/system/files.h"
#include "client/app/system/outputs.h"
#include "client/app/system/progress.h"
#include "client/lib/compact.h"
#include "common/basics.h"
#include "common/gltf.h"

enum { MAX_EXPORT_CHUNKS = 33 * 33 }; // any square of 2 km at full detail

struct export_job {
    struct world_options world;
    sprawl_area area;
    struct gltf_options options;
    struct output out;
    const char *assets;
    double timeout;

    struct key first, last; // the corners of the chunks that the area touches
    const struct chunk *chunks[MAX_EXPORT_CHUNKS]; // row by row
    size_t arrived;
    struct progress progress;
};

static bool is_in_world(const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        if (fabs(numbers[i]) > WORLD_REACH)
            return false;
    return true;
}

static bool read_area(const struct flag *flag, const char *text, struct error *error) {
    double at[4];
    if (flag_scan_numbers(text, ',', at, 4) != 4 || !is_in_world(at, 4))
        return FAIL(error, "expected X0,Z0,X1,Z1, each within %d m of 0", WORLD_REACH);
    if (at[0] == at[2] || at[1] == at[3])
        return FAIL(error, "expected two opposite corners, not a line");
    sprawl_area *area = flag->target;
    *area = (sprawl_area){fmin(at[0], at[2]), fmin(at[1], at[3]), fmax(at[0], at[2]),
                          fmax(at[1], at[3]), area->level};
    return true;
}

static bool read_origin(const struct flag *flag, const char *text, struct error *error) {
    return (flag_scan_numbers(text, ',', flag->target, 3) == 3 && is_in_world(flag->target, 3)) ||
           FAIL(error, "expected X,Y,Z, each within %d m of 0", WORLD_REACH);
}

// Returns how many chunks of `level` the area touches.
static int64_t find_chunks(struct export_job *export, int level) {
    const sprawl_area *area = &export->area;
    export->first = key_at(level, (int32_t)floor(area->x0), (int32_t)floor(area->z0));
    export->last = key_at(level, (int32_t)ceil(area->x1) - 1, (int32_t)ceil(area->z1) - 1);
    return (int64_t)(export->last.x - export->first.x + 1) * (export->last.z - export->first.z + 1);
}

static void refuse_if_too_large(struct export_job *export) {
    long long wanted = find_chunks(export, export->area.level);
    if (wanted <= MAX_EXPORT_CHUNKS)
        return;

    int level = export->area.level;
    while (level <= MAX_LEVEL && find_chunks(export, level) > MAX_EXPORT_CHUNKS)
        level++;

    struct error advice, mistake;
    if (level <= MAX_LEVEL)
        error_set(&advice, "--level %d would fit", level);
    else
        error_set(&advice, "no level would fit, so export it in parts with one --origin");
    error_set(&mistake, "the area takes %lld chunks at level %d, and a file holds %d; %s", wanted,
              export->area.level, MAX_EXPORT_CHUNKS, advice.text);
    command_bad_usage(&export_command, mistake.text);
}

static void parse(struct export_job *export, char **arguments) {
    double *origin = export->options.origin;
    const struct flag flags[] = {
        {"area", "X0,Z0,X1,Z1", "two opposite corners; it grows to whole chunks", read_area,
         .target = &export->area},
        {"out", "F.glb", "the file to write; - is standard output", flag_read_text,
         .target = &export->out.path},
        {"level", "L", "cells of 2^L metres (0, full detail)", flag_read_integer,
         &export->area.level, 0, MAX_LEVEL},
        {"origin", "X,Y,Z", "the place that becomes the file's 0,0,0 (X0,0,Z0)", read_origin,
         .target = origin},
        {"grass", NULL, "add the parks' tufts of grass, a node for each", flag_read_switch,
         .target = &export->options.grass},
        {"assets", "DIR", "your own textures and models", flag_read_text,
         .target = &export->assets},
        {"timeout", "S", "how long to wait for the chunks (120)", flag_read_number,
         &export->timeout, 0, MAX_TIMEOUT},
        {0},
    };
    export->area.x0 = origin[0] = NAN;
    export->out = (struct output){"out", .extension = "glb"};
    export->timeout = DEFAULT_TIMEOUT;
    world_options_init(&export->world);
    command_parse(&export_command, (const struct flag *[]){export->world.flags, flags, NULL},
                  arguments);

    if (isnan(export->area.x0))
        command_bad_usage(&export_command, "say what to export: --area X0,Z0,X1,Z1");
    if (!export->out.path)
        command_bad_usage(&export_command, "say where the file goes: --out FILE.glb");
    struct error mistake;
    if (!outputs_check_names(&export->out, 1, &mistake) ||
        !outputs_spare_inputs(&export->out, 1, &export->world, export->assets, &mistake))
        command_bad_usage(&export_command, mistake.text);
    refuse_if_too_large(export);

    if (isnan(origin[0])) {
        origin[0] = export->area.x0;
        origin[2] = export->area.z0;
    }
}

// Chunks arrive in any order, and are kept by their place so that the file is the same each time.
static void take_change(void *context, const sprawl_change *change) {
    struct export_job *export = context;
    int32_t columns = export->last.x - export->first.x + 1;
    for (uint32_t i = 0; i < change->added_count; i++) {
        const struct chunk *chunk = compact_chunk(change->added[i]);
        int32_t column = chunk->key.x - export->first.x, row = chunk->key.z - export->first.z;
        assert(column >= 0 && column < columns && row >= 0 && chunk->key.z <= export->last.z);
        export->chunks[row * columns + column] = chunk;
        progress_show(&export->progress, ++export->arrived);
    }
}

static bool fetch(struct export_job *export, struct connection *connection, struct error *error) {
    if (!connection_open(connection, &export->world, FOR_FILES, export->timeout, error))
        return false;
    if (!sprawl_pin(connection->client, &export->area))
        return FAIL(error, "the area does not lie within the world");

    export->options.world_id = connection->status.world_id;
    export->progress =
        progress_start("chunks fetched", (size_t)find_chunks(export, export->area.level));
    bool done = connection_complete(connection, export->timeout,
                                    (struct change_sink){take_change, export}, error);
    progress_end(&export->progress);
    return done;
}

static cJSON *summarise(const struct export_job *export, struct gltf_totals totals, size_t bytes) {
    double side = key_metres(export->first);
    const double area[4] = {export->first.x * side, export->first.z * side,
                            (export->last.x + 1) * side, (export->last.z + 1) * side};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "world", export->options.world_id);
    cJSON_AddItemToObject(json, "area", cJSON_CreateDoubleArray(area, 4));
    cJSON_AddNumberToObject(json, "level", export->area.level);
    cJSON_AddItemToObject(json, "origin", cJSON_CreateDoubleArray(export->options.origin, 3));
    cJSON_AddNumberToObject(json, "chunks", (double)export->arrived);
    cJSON_AddNumberToObject(json, "buildings", (double)totals.buildings);
    cJSON_AddNumberToObject(json, "props", (double)totals.props);
    cJSON_AddNumberToObject(json, "triangles", (double)totals.triangles);
    cJSON_AddNumberToObject(json, "bytes", (double)bytes);
    return json;
}

static bool write_file(const struct export_job *export, const struct assets *assets,
                       struct error *error) {
    struct gltf_asset_cache *cache = gltf_asset_cache_create(assets);
    struct buffer file = {0};
    struct gltf *gltf = gltf_begin(cache, &export->options, &file);
    struct progress progress = progress_start("chunks written", export->arrived);
    for (size_t i = 0; i < export->arrived; i++) {
        progress_show(&progress, i);
        gltf_add_chunk(gltf, export->chunks[i]);
    }

    struct gltf_totals totals;
    bool done = (gltf_finish(gltf, &totals, error) ||
                 FAIL(error, "%s; export less, or at a higher --level", error->text)) &&
                files_write(&(struct file_contents){export->out.path, file.bytes, file.size}, 1,
                            NULL, error);
    progress_end(&progress);

    done =
        done && outputs_print_summary(&export->out, 1, summarise(export, totals, file.size), error);
    buffer_free(&file);
    gltf_asset_cache_destroy(cache);
    return done;
}

static int run(char **arguments) {
    struct export_job export = {0};
    parse(&export, arguments);

    struct error error;
    struct connection connection = {0};
    struct asset_folder folder = {0};
    bool done = file_check_writable(export.out.path, &error) &&
                asset_folder_open(&folder, export.assets, &error) &&
                fetch(&export, &connection, &error) &&
                asset_folder_follow(&folder, compact_pack(connection.client), &error) &&
                write_file(&export, folder.assets, &error);
    connection_close(&connection);
    asset_folder_close(&folder);
    return command_status(done, &error);
}

const struct command export_command = {
    "export",
    "Write an area as a textured glTF file",
    "Usage: sprawl export [WORLD] --area X0,Z0,X1,Z1 [--level L] [--origin X,Y,Z] --out F.glb\n",
    run,
};
