// Takes one of bench.h's measures for bench.py, and prints it as JSON.
#include <string.h>

#include "common/basics.h"
#include "tests/bench/bench.h"

static const struct command bench_command = {
    .name = "bench",
    .usage = "Usage: sprawl-bench --measure NAME --draw N [WORLD] [VIEW]\n",
};

static const struct {
    const char *name;
    bool (*take)(struct bench *bench);
} measures[] = {
    {"meshers", measure_meshers}, {"chunks", measure_chunks},     {"frames", measure_frames},
    {"flight", measure_flight},   {"painters", measure_painters}, {"library", measure_library},
    {"viewer", measure_viewer},
};

int main(int count __attribute__((unused)), char **arguments) {
    struct bench bench = {0};
    const char *name = "";
    int draw = 0;
    const struct flag flags[] = {
        {"measure", "NAME", "meshers, chunks, frames, flight, painters, library or viewer",
         flag_read_text, .target = &name},
        {"draw", "N", "decides all that is random", flag_read_integer, &draw, 0, INT32_MAX},
        {0},
    };
    world_options_init(&bench.world);
    view_options_init(&bench.view);
    command_parse(&bench_command,
                  (const struct flag *[]){flags, bench.world.flags, bench.view.flags, NULL},
                  arguments + 1);
    bench.rng.state = draw;
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        if (strcmp(name, measures[i].name) == 0) {
            bench.results = cJSON_CreateObject();
            bool done = measures[i].take(&bench) && command_print_json(bench.results, &bench.error);
            return command_status(done, &bench.error);
        }
    }
    command_bad_usage(&bench_command, "--measure names no measure");
}
