// The client's side of a complete view: frames off screen, and the library's calls.
#include <glad/gl.h>
#include <string.h>

#include "client/app/capture/studio.h"
#include "client/app/load/percentile.h"
#include "client/render/gl/offscreen.h"
#include "common/basics.h"
#include "tests/bench/bench.h"

enum {
    MAX_FRAMES = 2000,
    CRUISE_SPEED = 15,
    FLIGHT_SPEED = 100,
    NEIGHBOURS = 7,
    QUERIES = 2000,
    HOLE_POINTS = 100
};

struct film {
    int count, holes;
    double ms[MAX_FRAMES], cpu_ms;
    struct frame_stats stats;
};

// As a window does it.
static void draw_frame(struct studio *studio, const struct camera *camera, struct film *film) {
    double start = microseconds(CLOCK_MONOTONIC), cpu_start = microseconds(CLOCK_THREAD_CPUTIME_ID);
    connection_follow(&studio->connection, camera, studio->view->view_distance);
    uploads_pace(&studio->uploads, studio->connection.client,
                 film->count ? film->ms[film->count - 1] / 1000 : 0);
    struct frame frame = view_options_frame(studio->view, camera);
    film->stats =
        renderer_draw(studio->uploads.renderer, &frame, offscreen_framebuffer(studio->offscreen));
    film->cpu_ms += (microseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_start) / 1000;
    glFinish();
    film->ms[film->count++] = (microseconds(CLOCK_MONOTONIC) - start) / 1000;
}

// Looks straight down at the points of a spiral, which widens to near the end of the view.
static int count_holes(const struct studio *studio, const struct camera *camera) {
    int holes = 0;
    for (int point = 0; point < HOLE_POINTS; point++) {
        double reach = pow(0.9 * studio->view->view_distance, (point + 1.0) / HOLE_POINTS);
        double from[3] = {camera->at[0] + reach * cos(point), WORLD_TOP,
                          camera->at[2] + reach * sin(point)};
        holes += sprawl_cast_ray(studio->connection.client, from, (double[]){0, -1, 0},
                                 WORLD_TOP - WORLD_BOTTOM, &(sprawl_hit){0}) != SPRAWL_HIT;
    }
    return holes;
}

// Each frame against the median of those around it, which tells a hitch from denser scenery.
static double p99_against_neighbours(const struct film *film) {
    static double ratios[MAX_FRAMES];
    for (int frame = 0; frame < film->count; frame++) {
        double around[2 * NEIGHBOURS + 1];
        int first = MAX(frame - NEIGHBOURS, 0), end = MIN(frame + NEIGHBOURS + 1, film->count);
        memcpy(around, &film->ms[first], (end - first) * sizeof *around);
        ratios[frame] = film->ms[frame] / percentile(around, end - first, 50);
    }
    return percentile(ratios, film->count, 99);
}

// Flies along -Z.
static void shoot_film(struct studio *studio, double speed, double seconds, cJSON *results) {
    static struct film film;
    struct pose pose = pose_or_spawn(studio->view->pose, &studio->connection.status);
    struct camera camera = pose_camera(&pose, studio->view->fov);
    draw_frame(studio, &camera, &film); // drivers compile shaders on their first use
    film = (struct film){0};
    for (double elapsed = 0; elapsed < seconds && film.count < MAX_FRAMES;) {
        camera.at[2] = pose.at[2] - speed * elapsed;
        draw_frame(studio, &camera, &film);
        film.holes += count_holes(studio, &camera);
        elapsed += film.ms[film.count - 1] / 1000;
    }
    record(results, "p99_against_neighbours", p99_against_neighbours(&film));
    cJSON_AddStringToObject(results, "driver", render_driver_name());
    record(results, "frames", film.count);
    record(results, "holes", film.holes);
    record(results, "median_ms", percentile(film.ms, film.count, 50));
    record(results, "p99_ms", percentile(film.ms, film.count, 99));
    record(results, "cpu_ms", film.cpu_ms / film.count);
    record(results, "draw_calls", film.stats.draw_calls);
    record(results, "triangles", film.stats.triangles);
}

static bool measure_film(struct bench *bench, double speed, double seconds) {
    struct studio studio;
    struct shot nothing = {0};
    bool ready =
        studio_open(&studio, &bench->world, &bench->view, DEFAULT_TIMEOUT, &bench->error) &&
        studio_shoot(&studio, &bench->view.pose, NULL, &nothing, &bench->error);
    if (ready)
        shoot_film(&studio, speed, seconds, bench->results);
    shot_free(&nothing);
    studio_close(&studio);
    return ready;
}

bool measure_frames(struct bench *bench) {
    return measure_film(bench, CRUISE_SPEED, 2);
}

bool measure_flight(struct bench *bench) {
    return measure_film(bench, FLIGHT_SPEED, 12);
}

struct triangulation {
    double chunks, us;
};

static void triangulate(void *context, const sprawl_change *change) {
    struct triangulation *total = context;
    double start = microseconds(CLOCK_THREAD_CPUTIME_ID);
    for (uint32_t i = 0; i < change->added_count; i++)
        sprawl_free_geometry(or_abort(sprawl_make_geometry(change->added[i], 0)));
    total->chunks += change->added_count;
    total->us += microseconds(CLOCK_THREAD_CPUTIME_ID) - start;
}

enum query { QUERY_RAY, QUERY_SWEEP, QUERY_GROUND };

static double time_queries(sprawl_client *client, enum query query, const double at[3],
                           struct dice *dice) {
    double start = microseconds(CLOCK_THREAD_CPUTIME_ID);
    for (int i = 0; i < QUERIES; i++) {
        double way[3], y;
        for (int axis = 0; axis < 3; axis++)
            way[axis] = axis == 1 ? dice_between(dice, -60, -1) : dice_between(dice, -100, 100);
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
    struct camera camera = pose_camera(&pose, bench->view.fov);
    if (ready)
        connection_follow(&connection, &camera, bench->view.view_distance);
    ready = ready && connection_complete(&connection, DEFAULT_TIMEOUT,
                                         (struct change_sink){triangulate, &total}, &bench->error);
    if (ready) {
        record(bench->results, "triangulate_us", total.us / total.chunks);
        for (size_t query = 0; query < COUNT_OF(names); query++)
            record(bench->results, names[query],
                   time_queries(connection.client, query, pose.at, &bench->dice));
    }
    connection_close(&connection);
    return ready;
}
