#include <string.h>
#include <strings.h>

#include "client/app/capture/dataset.h"
#include "client/app/capture/formats.h"
#include "client/app/command.h"
#include "client/app/options/backend.h"
#include "client/app/system/files.h"
#include "client/app/system/outputs.h"
#include "common/basics.h"

enum { MAX_POSES_MIB = 256 };

struct capture_options {
    struct world_options world;
    struct view_options view;
    double timeout;
    struct output outputs[SHOT_FILES]; // of a single frame
    char *companions[SHOT_FILES];      // the paths that were not given but follow
    const char *poses;
    struct dataset dataset;
};

static bool read_layers(const struct flag *flag, const char *text, struct error *error) {
    bool *layers = memset(flag->target, 0, sizeof(bool[SHOT_LAYERS]));
    for (char *rest = strdupa(text), *name; (name = strsep(&rest, ","));) {
        name += strspn(name, " ");
        int layer = 0;
        while (layer < SHOT_LAYERS && strcasecmp(name, shot_kinds[layer].name) != 0)
            layer++;
        if (layer == SHOT_LAYERS)
            return FAIL(error, "expected some of color,depth,labels,instances");
        layers[layer] = true;
    }
    return true;
}

static bool wants_layers(const struct dataset *dataset) {
    return memchr(dataset->folder.layers, true, sizeof dataset->folder.layers);
}

static const char *find_mistake(const struct capture_options *capture) {
    const struct dataset *dataset = &capture->dataset;
    bool single = false;
    for (int kind = 0; kind < SHOT_FILES; kind++)
        single |= capture->outputs[kind].path != NULL;

    if (!capture->poses && (dataset->folder.path || dataset->resume || wants_layers(dataset)))
        return "--out-dir, --layers and --resume go with --poses";
    if (capture->poses && single)
        return "--poses writes to --out-dir, and takes --layers in place of files' names";
    if (capture->poses && !dataset->folder.path)
        return "--poses needs --out-dir DIR";
    if (capture->poses && (!*dataset->folder.path || strcmp(dataset->folder.path, "-") == 0))
        return "--out-dir needs the name of a folder";
    if (!capture->poses && !single)
        return "say where the picture goes: --out FILE.png";
    return backend_offscreen_mistake(&capture->view);
}

// Depth is of little use without its camera, and labels without their legend.
static void add_companion(struct capture_options *capture, enum shot_file layer,
                          enum shot_file companion) {
    const char *path = capture->outputs[layer].path, *dot = path ? strrchr(path, '.') : NULL;
    if (!capture->outputs[companion].path && dot &&
        strcasecmp(dot + 1, shot_kinds[layer].extension) == 0)
        capture->outputs[companion].path = capture->companions[companion] =
            path_format("%.*s.%s.json", (int)(dot - path), path, shot_kinds[companion].name);
}

static void check_outputs(struct capture_options *capture) {
    for (int kind = 0; kind < SHOT_FILES; kind++) {
        capture->outputs[kind].option = kind == SHOT_COLOR ? "out" : shot_kinds[kind].name;
        capture->outputs[kind].extension = shot_kinds[kind].extension;
    }
    add_companion(capture, SHOT_DEPTH, SHOT_CAMERA);
    add_companion(capture, SHOT_LABELS, SHOT_LEGEND);

    struct error mistake;
    if (!outputs_check_names(capture->outputs, SHOT_FILES, &mistake) ||
        !outputs_spare_inputs(capture->outputs, SHOT_FILES, &capture->world, capture->view.assets,
                              &mistake))
        command_bad_usage(&capture_command, mistake.text);
}

static void parse(struct capture_options *capture, char **arguments) {
    struct output *outputs = capture->outputs;
    struct dataset *dataset = &capture->dataset;
    const struct flag one_frame[] = {
        {"out", "F.png", "the picture; for any file, - is standard output", flag_read_text,
         .target = &outputs[SHOT_COLOR].path},
        {"depth", "F.npy", "float32 metres along the optical axis, 0 for sky", flag_read_text,
         .target = &outputs[SHOT_DEPTH].path},
        {"labels", "F.png", "what each pixel shows, as 8-bit ids", flag_read_text,
         .target = &outputs[SHOT_LABELS].path},
        {"instances", "F.npy", "uint64 ids of buildings, cars and the like", flag_read_text,
         .target = &outputs[SHOT_INSTANCES].path},
        {"camera", "F.json", "K and cam_to_world (beside the depth)", flag_read_text,
         .target = &outputs[SHOT_CAMERA].path},
        {"legend", "F.json", "the labels' names (beside the labels)", flag_read_text,
         .target = &outputs[SHOT_LEGEND].path},
        {"timeout", "S", "how long to wait for a complete view (120)", flag_read_number,
         &capture->timeout, 0, MAX_TIMEOUT},
        {0},
    };
    const struct flag many_frames[] = {
        {"poses", "F.json", "a list of cameras, as from sprawl poses; - is standard input",
         flag_read_text, .target = &capture->poses},
        {"out-dir", "DIR", "frames go to DIR/LAYER/NAME.EXTENSION", flag_read_text,
         .target = &dataset->folder.path},
        {"layers", "LIST", "some of color,depth,labels,instances (color)", read_layers,
         .target = dataset->folder.layers},
        {"resume", NULL, "keep the frames that DIR has whole", flag_read_switch,
         .target = &dataset->resume},
        {0},
    };
    world_options_init(&capture->world);
    view_options_init(&capture->view);
    command_parse(&capture_command,
                  (const struct flag *[]){capture->world.flags, capture->view.flags, one_frame,
                                          many_frames, NULL},
                  arguments);
    const char *mistake = find_mistake(capture);
    if (mistake)
        command_bad_usage(&capture_command, mistake);
    check_outputs(capture);
    if (!wants_layers(dataset))
        dataset->folder.layers[SHOT_COLOR] = true;
}

static cJSON *summarise(const struct capturer *capturer) {
    const sprawl_status *status = &capturer->connection.status;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "world", status->world_id);
    const struct {
        const char *name;
        double value;
    } figures[] = {
        {"chunks_loaded", status->chunks_loaded},
        {"chunks_drawn", capturer->stats.chunks_drawn},
        {"chunks_culled", capturer->stats.chunks_culled},
        {"buildings_drawn", capturer->stats.buildings_drawn},
        {"buildings_culled", capturer->stats.buildings_culled},
        {"triangles", capturer->stats.triangles},
        {"draw_calls", capturer->stats.draw_calls},
        {"bytes_received", (double)status->bytes_received},
        {"first_chunk_ms", fmax(0, round(1000 * (capturer->first_chunk - capturer->opened)))},
        {"in_view_ms",
         fmax(0, round(1000 * (capturer->connection.first_in_view - capturer->opened)))},
        {"complete_ms", fmax(0, round(1000 * (capturer->complete - capturer->opened)))},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        cJSON_AddNumberToObject(json, figures[i].name, figures[i].value);
    return json;
}

static bool capture_one(const struct capture_options *capture, struct capturer *capturer,
                        struct error *error) {
    const struct output *outputs = capture->outputs;
    struct shot shot = {0};
    for (int kind = 0; kind < SHOT_FILES; kind++)
        shot.paths[kind] = outputs[kind].path ? or_exit(strdup(outputs[kind].path)) : NULL;
    format_legend(&shot.contents[SHOT_LEGEND]);

    bool done = outputs_check_writable(outputs, SHOT_FILES, error) &&
                capturer_open(capturer, &capture->world, &capture->view, &capture->view.pose,
                              capture->timeout, error) &&
                capturer_shoot(capturer, &capture->view.pose, NULL, &shot, error) &&
                shot_write(&shot, error) &&
                outputs_print_summary(outputs, SHOT_FILES, summarise(capturer), error);
    shot_free(&shot);
    return done;
}

static bool load_poses(const struct capture_options *capture, struct pose_list *list,
                       struct error *error) {
    struct buffer text = {0};
    bool loaded =
        file_read(capture->poses, MAX_POSES_MIB, &text, error) &&
        (pose_list_parse((char *)text.bytes, text.size, &capture->view.pose, list, error) ||
         FAIL(error, "%s: %s", capture->poses, error->text));
    buffer_free(&text);
    return loaded;
}

static bool capture_many(struct capture_options *capture, struct capturer *capturer,
                         struct error *error) {
    if (capture->view.renderer == RENDERER_AUTO && dataset_folder_is_gl(&capture->dataset.folder))
        capture->view.renderer = RENDERER_GL; // so that the dataset keeps its look

    struct pose_list list = {0};
    bool done = load_poses(capture, &list, error) &&
                capturer_open(capturer, &capture->world, &capture->view, &list.poses[0].pose,
                              capture->timeout, error) &&
                capturer_start(capturer, &list.poses[0].pose, error) &&
                dataset_render(&capture->dataset, capturer, &list, error);
    pose_list_free(&list);
    if (!done)
        return false;
    cJSON *json = summarise(capturer);
    cJSON_AddNumberToObject(json, "frames_written", (double)capture->dataset.written);
    cJSON_AddNumberToObject(json, "frames_kept", (double)capture->dataset.kept);
    cJSON_AddNumberToObject(json, "write_wait_ms", round(1000 * capture->dataset.stalled));
    return command_print_json(json, error);
}

static int run(char **arguments) {
    struct capture_options capture = {.timeout = DEFAULT_TIMEOUT};
    parse(&capture, arguments);
    struct capturer capturer = {0};
    struct error error;
    bool done = capture.poses ? capture_many(&capture, &capturer, &error)
                              : capture_one(&capture, &capturer, &error);
    capturer_close(&capturer);
    for (int kind = 0; kind < SHOT_FILES; kind++)
        free(capture.companions[kind]);
    return command_status(done, &error);
}

const struct command capture_command = {
    "capture",
    "Draw pictures, depth and labels, with no display",
    "Usage: sprawl capture [WORLD] [VIEW] --out F.png [--depth F.npy] [--labels F.png] ...\n"
    "       sprawl capture [WORLD] [VIEW] --poses F.json --out-dir DIR [--layers LIST] "
    "[--resume]\n",
    run,
};
