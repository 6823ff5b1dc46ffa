// The library's calls, on a complete view.
#include "client/app/stream/connection.h"
#include "common/basics.h"
#include "tests/bench/bench.h"

enum { QUERIES = 2000 };

struct triangulation {
    double chunks, us;
};

static void triangulate(void *context, const sprawl_change *change) {
    struct triangulation *total = context;
    double start = microseconds(CLOCK_THREAD_CPUTIME_ID);
    for (uint32_t i = 0; i < change->added_count; i++)
        sprawl_free_geometry(or_exit(sprawl_make_geometry(change->added[i], 0)));
    total->chunks += change->added_count;
    total->us += microseconds(CLOCK_THREAD_CPUTIME_ID) - start;
}

enum query { QUERY_RAY, QUERY_SWEEP, QUERY_GROUND };

static double time_queries(sprawl_client *client, enum query query, const double at[3],
                           struct rng *rng) {
    double start = microseconds(CLOCK_THREAD_CPUTIME_ID);
    for (int i = 0; i < QUERIES; i++) {
        double way[3], y;
        for (int axis = 0; axis < 3; axis++)
            way[axis] = axis == 1 ? rng_between(rng, -60, -1) : rng_between(rng, -100, 100);
        sprawl_hit hit;
        if (query == QUERY_RAY)
            sprawl_cast_ray(client, at, way, DEFAULT_VIEW_DISTANCE, &hit);
        else if (query == QUERY_SWEEP)
            sprawl_sweep_box(client, at, (double[]){0.3, 0.9, 0.3}, way, &hit);
        else
            sprawl_ground_height(client, at[0] + way[0], at[2] + way[2], &y);
    }
    return (microseconds(CLOCK_THREAD_CPUTIME_ID) - start) / QUERIES;
}

bool measure_library(struct bench *bench) {
    static const char *const names[] = {"ray_us", "sweep_us", "ground_us"};
    struct connection connection;
    struct triangulation total = {0};
    bool ready =
        connection_open(&connection, &bench->world, FOR_FILES, DEFAULT_TIMEOUT, &bench->error);
    struct pose pose = pose_or_spawn(bench->view.pose, &connection.status);
    if (ready)
        pose_aim(&pose, DEFAULT_VIEW_DISTANCE, connection.client);
    ready = ready && connection_complete(&connection, DEFAULT_TIMEOUT,
                                         (struct change_sink){triangulate, &total}, &bench->error);
    if (ready) {
        record(bench->results, "triangulate_us", total.us / total.chunks);
        for (size_t query = 0; query < COUNT_OF(names); query++)
            record(bench->results, names[query],
                   time_queries(connection.client, query, pose.at, &bench->rng));
    }
    connection_close(&connection);
    return ready;
}
