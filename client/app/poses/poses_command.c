#include <strings.h>

#include "client/app/command.h"
#include "client/app/poses/sampler.h"
#include "client/lib/space.h"

enum { MIN_RADIUS = 100, DEFAULT_RADIUS = 16000, MAX_RADIUS = 100000 };

static bool read_kind(const struct flag *flag, const char *text, struct error *error) {
    bool aerial = strcasecmp(text, "aerial") == 0;
    *(bool *)flag->target = aerial;
    return aerial || strcasecmp(text, "street") == 0 || FAIL(error, "expected street or aerial");
}

static bool read_around(const struct flag *flag, const char *text, struct error *error) {
    double *around = flag->target;
    return (flag_scan_numbers(text, ',', around, 2) == 2 &&
            fmax(fabs(around[0]), fabs(around[1])) <= CAMERA_REACH - flag->max) ||
           FAIL(error, "expected X,Z inside the world");
}

static int run(char **arguments) {
    struct world_options world;
    world_options_init(&world);
    struct pose_request request = {
        .seed = "", .around = {NAN}, .radius = DEFAULT_RADIUS, .timeout = DEFAULT_TIMEOUT};
    const struct flag own[] = {
        {"count", "N", "how many", flag_read_integer, &request.count, 1, MAX_POSES},
        {"kind", "street|aerial", "1.6 m above a free lane (the default), or above the roofs",
         read_kind, .target = &request.aerial},
        {"pose-seed", "TEXT", "another text gives other poses", flag_read_text,
         .target = &request.seed},
        {"around", "X,Z", "the middle of the area (the world's spawn)", read_around, request.around,
         .max = MAX_RADIUS},
        {"radius", "M", "of the area (16000)", flag_read_number, &request.radius, MIN_RADIUS,
         MAX_RADIUS},
        {"timeout", "S", "how long to wait for each batch of chunks (120)", flag_read_number,
         &request.timeout, 0, MAX_TIMEOUT},
        {0},
    };
    command_parse(&poses_command, (const struct flag *[]){world.flags, own, NULL}, arguments);
    if (!request.count)
        command_bad_usage(&poses_command, "say how many poses: --count N");

    struct connection connection;
    struct pose_list list = {0};
    struct error error;
    bool done = connection_open(&connection, &world, FOR_FILES, request.timeout, &error);
    if (isnan(request.around[0])) {
        request.around[0] = connection.status.spawn[0];
        request.around[1] = connection.status.spawn[2];
    }
    done = done && poses_sample(&connection, &request, &list, &error);
    connection_close(&connection);
    if (done) {
        pose_list_print(&list, stdout);
        done = command_flush(&error);
    }
    pose_list_free(&list);
    return command_status(done, &error);
}

const struct command poses_command = {
    "poses",
    "Propose cameras for a dataset, as JSON for capture --poses",
    "Usage: sprawl poses [WORLD] --count N [--kind street|aerial] > poses.json\n",
    run,
};
