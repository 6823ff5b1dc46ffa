#include <inttypes.h>
#include <string.h>

#include "client/app/check/machine.h"
#include "client/app/check/timing.h"
#include "client/app/check/trial.h"
#include "client/app/command.h"
#include "client/app/options/backend.h"
#include "client/lib/compact.h"
#include "client/render/gl/driver.h"
#include "common/basics.h"

// The same on every machine, so that reports can be compared.
#define SEED "sprawl"

enum { DAY = 10, NIGHT = 23, MAX_SECONDS = 60 };

// Both are turned and rolled, so that no edge runs along a row of pixels.
static const struct trial_place {
    const char *name;
    struct pose pose;
} PLACES[] = {
    {"land", {{-2330, 30, 8350}, {20, -8, 5}, DAY}},
    {"city", {{-3873, 21, 11770}, {340, -8, 5}, DAY}},
};

static const struct timed_size { int width, height; } USUAL_SIZES[] = {{1920, 1080}, {3840, 2160}};

struct checkup {
    struct world_options world;
    struct view_options view; // as given; the width is 0 if no size was
    double seconds;
    int faults;
};

static void report_fault(struct checkup *check, const char *text) {
    printf("  FAILED: %s\n", text);
    check->faults++;
}

static bool driver_is_well(const struct capturer *capturer, struct error *error) {
    return !capturer->offscreen || render_check(error);
}

// Loads a pose's view, in the detail that suits a frame of this size.
static bool visit(struct capturer *capturer, struct view_options *view, const struct pose *pose,
                  int width, int height, struct error *error) {
    view->width = width;
    view->height = height;
    struct shot nothing = {0};
    bool arrived = capturer_shoot(capturer, pose, NULL, &nothing, error);
    shot_free(&nothing);
    return arrived;
}

static void report_trial(struct checkup *check, const char *place, bool night,
                         const struct trial_score scores[TRIAL_TESTS]) {
    printf("  %s by %-6s", place, night ? "night" : "day");
    for (enum trial_test test = 0; test < TRIAL_TESTS; test++)
        printf(" %9.1f%%", 100 * scores[test].wrong);
    putchar('\n');

    for (enum trial_test test = 0; test < TRIAL_TESTS; test++) {
        if (scores[test].passed)
            continue;
        struct error fault;
        error_set(&fault, "%s: wrong in %.0f%% of the pixels that show %s", trial_test_names[test],
                  100 * scores[test].wrong, label_names[scores[test].label]);
        report_fault(check, fault.text);
    }
}

static bool try_places(struct checkup *check, struct capturer *capturer, struct view_options *view,
                       struct error *error) {
    printf("  %-14s", "pixels wrong");
    for (enum trial_test test = 0; test < TRIAL_TESTS; test++)
        printf(" %10s", trial_test_names[test]);
    putchar('\n');

    for (const struct trial_place *place = PLACES; place < PLACES + COUNT_OF(PLACES); place++) {
        if (!visit(capturer, view, &place->pose, TRIAL_WIDTH, TRIAL_HEIGHT, error))
            return false;
        struct camera camera = pose_camera(&place->pose, view->fov);
        struct frame frame = view_options_frame(view, &camera);
        for (int night = 0; night < 2; night++) {
            struct trial_score scores[TRIAL_TESTS];
            frame.hour = night ? NIGHT : DAY;
            trial_run(capturer, &frame, scores);
            report_trial(check, place->name, night, scores);
        }
    }
    return driver_is_well(capturer, error);
}

static bool time_size(const struct checkup *check, struct capturer *capturer, struct frame frame,
                      struct timed_size size, struct error *error) {
    if (capturer->offscreen && !render_check_size(size.width, size.height, error))
        return false;
    printf("  %4dx%-9d", size.width, size.height);
    fflush(stdout); // the rest of the line may take many seconds

    frame.width = size.width;
    frame.height = size.height;
    struct frame_timing timing = timing_run(capturer, frame, check->seconds);
    printf(" %8.2f ms, %.1f frames a second (median of %zu)\n", 1000 * timing.median_seconds,
           1 / timing.median_seconds, timing.frames);
    return driver_is_well(capturer, error);
}

// Over the city at the spawn, with the chunks that a window of any size holds.
static bool time_sizes(const struct checkup *check, struct capturer *capturer,
                       struct view_options *view, struct error *error) {
    struct pose spawn = pose_or_spawn(view->pose, &capturer->connection.status);
    if (!visit(capturer, view, &spawn, DEFAULT_WIDTH, DEFAULT_HEIGHT, error))
        return false;
    struct camera camera = pose_camera(&spawn, view->fov);
    struct frame frame = view_options_frame(view, &camera);

    struct timed_size given = {check->view.width, check->view.height};
    if (given.width)
        return time_size(check, capturer, frame, given, error);
    for (size_t i = 0; i < COUNT_OF(USUAL_SIZES); i++)
        if (!time_size(check, capturer, frame, USUAL_SIZES[i], error))
            return false;
    return true;
}

// Opens a renderer as a capture would, and says what it is. False if there is none to be had.
static bool open_renderer(struct checkup *check, struct capturer *capturer,
                          const struct view_options *view, struct error *error) {
    printf("\n--renderer %s --quality %s\n", renderer_names[view->renderer],
           quality_names[view->quality]);
    if (!capturer_open(capturer, &check->world, view, NULL, DEFAULT_TIMEOUT, error) ||
        !capturer_start(capturer, &PLACES[0].pose, error))
        return false;

    printf("  device  %s\n", capturer->driver);
    if (capturer->offscreen)
        machine_print_driver();
    return compact_use_assets(capturer->connection.client, capturer->assets.assets) ||
           FAIL(error, OUT_OF_MEMORY);
}

static void check_renderer(struct checkup *check, enum renderer_choice renderer,
                           enum quality quality) {
    struct view_options view = check->view;
    view.renderer = renderer;
    view.quality = quality;
    view.width = TRIAL_WIDTH;
    view.height = TRIAL_HEIGHT;

    struct capturer capturer;
    struct error error;
    if (!open_renderer(check, &capturer, &view, &error) ||
        !try_places(check, &capturer, &view, &error) ||
        (check->seconds > 0 && !time_sizes(check, &capturer, &view, &error)))
        report_fault(check, error.text);
    capturer_close(&capturer);
}

static bool wants_quality(const struct view_options *view, enum quality quality) {
    return !view->quality_given || view->quality == quality;
}

static void check_renderers(struct checkup *check, const struct asset_folder *assets) {
    const struct view_options *view = &check->view;
    if (wants_quality(view, QUALITY_LOW) && backend_may_be_cpu(view, assets, QUALITY_LOW))
        check_renderer(check, RENDERER_CPU, QUALITY_LOW);
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++)
        if (view->renderer != RENDERER_CPU && wants_quality(view, quality))
            check_renderer(check, RENDERER_GL, quality);
}

// One of a view's flags, with help that suits this command.
static struct flag view_flag(const struct view_options *view, const char *name, const char *help) {
    const struct flag *flag = view->flags;
    while (strcmp(flag->name, name) != 0)
        flag++;
    struct flag copy = *flag;
    copy.help = help ?: flag->help;
    return copy;
}

static void parse(struct checkup *check, char **arguments) {
    struct view_options *view = &check->view;
    view_options_init(view);
    view->width = 0;
    const struct flag flags[] = {
        view_flag(view, "gpu", NULL),
        view_flag(view, "renderer", "check only this one; auto is both"),
        view_flag(view, "quality", "check only this one (both)"),
        view_flag(view, "assets", NULL),
        view_flag(view, "size", "time only this one (1920x1080 and 3840x2160)"),
        {"seconds", "S", "how long to time each size; 0 times none (1)", flag_read_number,
         &check->seconds, 0, MAX_SECONDS},
        {0},
    };
    command_parse(&check_command, (const struct flag *[]){flags, NULL}, arguments);
    const char *mistake = backend_offscreen_mistake(view);
    if (mistake)
        command_bad_usage(&check_command, mistake);

    world_options_init(&check->world);
    flags_parse((const struct flag *[]){check->world.flags, NULL}, (char *[]){"--seed", SEED, NULL},
                &(struct error){0});
}

static bool print_report(struct checkup *check, const struct asset_folder *assets,
                         struct error *error) {
    // What has been found so far outlives a driver's crash.
    setvbuf(stdout, NULL, _IOLBF, 0);
    machine_print();
    if (check->view.renderer != RENDERER_CPU)
        machine_print_devices();
    if (assets->hash)
        printf("Assets    %016" PRIx64 "%s\n", assets->hash,
               assets->has_shaders ? "; with shaders, which only OpenGL runs" : "");

    check_renderers(check, assets);
    if (check->faults)
        printf("\nFAILED: %d of the above\n", check->faults);
    else
        puts("\nAll is right.");
    return command_flush(error);
}

static int run(char **arguments) {
    struct checkup check = {.seconds = 1};
    parse(&check, arguments);

    struct asset_folder assets;
    struct error error;
    bool done = asset_folder_open(&assets, check.view.assets, &error) &&
                backend_check(&check.view, &assets, &error) &&
                print_report(&check, &assets, &error);
    asset_folder_close(&assets);
    return done && check.faults ? EXIT_FAILURE : command_status(done, &error);
}

const struct command check_command = {
    "check",
    "Say what draws here, whether it draws rightly, and how fast",
    "Usage: sprawl check [--gpu N] [OPTIONS]\n",
    run,
};
