#include <math.h>
#include <sys/resource.h>

#include "client/app/command.h"
#include "client/app/load/flyer.h"
#include "client/app/load/percentile.h"
#include "client/app/options/view_options.h"
#include "client/app/system/progress.h"
#include "common/basics.h"
#include "server/local.h"

enum { MAX_CLIENTS = 60000, OWN_DESCRIPTORS = 16, DAY_SECONDS = 86400, CLOCK_MS = 100 };

struct load {
    struct fleet fleet;
    double seconds, join_seconds;
    uv_timer_t clock;
    uint64_t started; // milliseconds
    struct progress progress;
};

static void parse(struct load *load, char **arguments) {
    struct fleet *fleet = &load->fleet;
    const char *address = "127.0.0.1";
    const struct flag flags[] = {
        {"", "HOST[:PORT]", "the server (127.0.0.1:7420)", flag_read_text, .target = &address},
        {"clients", "N", "how many connect (100)", flag_read_integer, &fleet->size, 1, MAX_CLIENTS},
        {"seconds", "S", "how long the whole run lasts (30)", flag_read_number, &load->seconds, 0.2,
         DAY_SECONDS},
        {"join-seconds", "S", "they connect one by one over this time (0)", flag_read_number,
         &load->join_seconds, 0, DAY_SECONDS},
        {"speed", "M_PER_S", "each flies once its first view is complete (15)", flag_read_number,
         &fleet->speed, 0, 100000},
        {"spread", "M", "they start within this of the world's spawn (100000)", flag_read_number,
         &fleet->spread, 0, WORLD_REACH},
        {"view-distance", "M", "of each client (16000)", flag_read_number, &fleet->view_distance, 0,
         SPRAWL_MAX_VIEW_DISTANCE},
        {0},
    };
    command_parse(&load_command, (const struct flag *[]){flags, NULL}, arguments);

    struct error error;
    if (!address_parse(address, DEFAULT_STREAM_PORT, &fleet->address, &error))
        command_bad_usage(&load_command, error.text);
    if (load->join_seconds >= load->seconds)
        command_bad_usage(&load_command, "--seconds includes --join-seconds, so it must be larger");
}

static bool get_descriptors(int clients, struct error *error) {
    fill_standard_descriptors();
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_max >= (rlim_t)clients + OWN_DESCRIPTORS ||
           FAIL(error, "%d clients need more than the %ju descriptors allowed; raise `ulimit -Hn`",
                clients, (uintmax_t)limit.rlim_max);
}

static void on_clock(uv_timer_t *clock) {
    struct load *load = CONTAINER_OF(clock, struct load, clock);
    double elapsed = (double)(uv_now(clock->loop) - load->started) / 1000;
    progress_show(&load->progress, (size_t)elapsed);
    if (elapsed >= load->seconds)
        uv_stop(clock->loop);
}

static void fly(struct load *load, struct flyer *flyers) {
    uv_loop_t *loop = uv_default_loop();
    int count = load->fleet.size;
    for (int i = 0; i < count; i++)
        flyer_start(&flyers[i], &load->fleet, i, load->join_seconds * i / count, loop);

    load->started = uv_now(loop);
    load->progress = progress_start("seconds", (size_t)ceil(load->seconds));
    uv_timer_init(loop, &load->clock);
    uv_timer_start(&load->clock, on_clock, CLOCK_MS, CLOCK_MS);
    uv_run(loop, UV_RUN_DEFAULT);

    progress_end(&load->progress);
    uv_close((uv_handle_t *)&load->clock, NULL);
    for (int i = 0; i < count; i++)
        flyer_stop(&flyers[i]);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

// With no samples, each is null. Frees the samples.
static void add_percentiles(cJSON *json, const char *name, struct buffer *samples) {
    static const struct {
        const char *name;
        size_t percent;
    } ranks[] = {{"p50", 50}, {"p99", 99}, {"max", 100}};
    double *values = (double *)samples->bytes;
    size_t count = samples->size / sizeof *values;
    cJSON *object = cJSON_AddObjectToObject(json, name);
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        double value = percentile(values, count, ranks[i].percent);
        cJSON_AddNumberToObject(object, ranks[i].name, round(value * 100) / 100);
    }
    cJSON_AddNumberToObject(object, "samples", (double)count);
    buffer_free(samples);
}

static bool report(struct fleet *fleet, const struct flyer *flyers, struct error *error) {
    int failed = 0;
    double chunks = 0, bytes = 0;
    for (const struct flyer *flyer = flyers; flyer < flyers + fleet->size; flyer++) {
        bool is_cut_off = flyer->state == SPRAWL_FAILED || flyer->state == SPRAWL_RECONNECTING;
        failed += is_cut_off || !flyer->has_view;
        if (is_cut_off && !fleet->error.text[0])
            fleet->error = flyer->link.error;
        chunks += (double)flyer->link.exchange.chunks_received;
        bytes += (double)flyer->link.exchange.bytes_received;
    }

    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "clients", fleet->size);
    cJSON_AddNumberToObject(json, "failed", failed);
    cJSON_AddNumberToObject(json, "reconnects", (double)fleet->reconnects);
    cJSON_AddNumberToObject(json, "chunks", chunks);
    cJSON_AddNumberToObject(json, "bytes_received", bytes);
    add_percentiles(json, "first_view_ms", &fleet->first_views);
    add_percentiles(json, "latency_ms", &fleet->latencies);

    const char *cause =
        fleet->error.text[0] ? fleet->error.text : "no complete view in time; allow more --seconds";
    return command_print_json(json, error) &&
           (!failed || FAIL(error, "%d of %d clients failed: %s", failed, fleet->size, cause));
}

static int run(char **arguments) {
    struct load load = {
        .fleet = {.size = 100,
                  .speed = 15,
                  .spread = 100000,
                  .view_distance = DEFAULT_VIEW_DISTANCE},
        .seconds = 30,
    };
    parse(&load, arguments);
    struct error error;
    if (!get_descriptors(load.fleet.size, &error))
        return command_status(false, &error);

    struct flyer *flyers = or_exit(calloc((size_t)load.fleet.size, sizeof *flyers));
    fly(&load, flyers);
    bool done = report(&load.fleet, flyers, &error);
    free(flyers);
    return command_status(done, &error);
}

const struct command load_command = {
    "load",
    "Fly many clients against a server, and measure how long they wait",
    "Usage: sprawl load HOST:PORT --clients N --seconds S [--join-seconds S] [--speed M_PER_S]\n",
    run,
};
