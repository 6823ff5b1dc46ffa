// Frames of a complete view, drawn off screen.
#include <string.h>

#include "client/app/capture/capturer.h"
#include "client/app/load/percentile.h"
#include "client/lib/clock.h"
#include "client/render/cpu/renderer.h"
#include "client/render/gl/opengl.h"
#include "common/basics.h"
#include "server/host.h"
#include "tests/bench/bench.h"

enum {
    MAX_FRAMES = 2000,
    CRUISE_SPEED = 15,
    FLIGHT_SPEED = 100,
    NEIGHBOURS = 7,
    HOLE_POINTS = 100
};

struct film {
    int count, holes;
    double ms[MAX_FRAMES], cpu_ms, most_seconds_behind;
    struct frame_stats stats;
};

// As a window does it.
static void draw_frame(struct capturer *capturer, const struct camera *camera, struct film *film) {
    double start = microseconds(CLOCK_MONOTONIC), cpu_start = microseconds(CLOCK_THREAD_CPUTIME_ID);
    camera_aim(camera, view_distance_at(capturer->view, camera->at[1]),
               capturer->connection.client);
    uploads_pace(&capturer->uploads, capturer->connection.client,
                 film->count ? film->ms[film->count - 1] / 1000 : 0, clock_seconds);
    film->most_seconds_behind = fmax(film->most_seconds_behind, capturer->uploads.seconds_behind);
    struct frame frame = view_options_frame(capturer->view, camera);
    film->stats = renderer_draw(capturer->uploads.renderer, &frame);
    film->cpu_ms += (microseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_start) / 1000;
    if (capturer->offscreen)
        glFinish();
    film->ms[film->count++] = (microseconds(CLOCK_MONOTONIC) - start) / 1000;
}

// Looks straight down at the points of a spiral, which widens to near the end of the view.
static int count_holes(const struct capturer *capturer, const struct camera *camera) {
    int holes = 0;
    for (int point = 0; point < HOLE_POINTS; point++) {
        double reach = pow(0.9 * DEFAULT_VIEW_DISTANCE, (point + 1.0) / HOLE_POINTS);
        double from[3] = {camera->at[0] + reach * cos(point), WORLD_TOP,
                          camera->at[2] + reach * sin(point)};
        holes += sprawl_cast_ray(capturer->connection.client, from, (double[]){0, -1, 0},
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
static void shoot_film(struct capturer *capturer, double speed, double seconds, cJSON *results) {
    static struct film film;
    struct pose pose = pose_or_spawn(capturer->view->pose, &capturer->connection.status);
    struct camera camera = pose_camera(&pose, capturer->view->fov);
    draw_frame(capturer, &camera, &film); // drivers compile shaders on their first use
    film = (struct film){0};
    for (double elapsed = 0; elapsed < seconds && film.count < MAX_FRAMES;) {
        camera.at[2] = pose.at[2] - speed * elapsed;
        draw_frame(capturer, &camera, &film);
        film.holes += count_holes(capturer, &camera);
        elapsed += film.ms[film.count - 1] / 1000;
    }
    record(results, "p99_against_neighbours", p99_against_neighbours(&film));
    cJSON_AddStringToObject(results, "driver", capturer->driver);
    record(results, "frames", film.count);
    record(results, "holes", film.holes);
    record(results, "most_seconds_behind", film.most_seconds_behind);
    record(results, "median_ms", percentile(film.ms, film.count, 50));
    record(results, "p99_ms", percentile(film.ms, film.count, 99));
    record(results, "cpu_ms", film.cpu_ms / film.count);
    record(results, "draw_calls", film.stats.draw_calls);
    record(results, "triangles", film.stats.triangles);
}

static bool measure_in_capturer(struct bench *bench, void (*shoot)(struct capturer *, cJSON *)) {
    struct capturer capturer;
    struct shot nothing = {0};
    bool ready = capturer_open(&capturer, &bench->world, &bench->view, NULL, DEFAULT_TIMEOUT,
                               &bench->error) &&
                 capturer_shoot(&capturer, &bench->view.pose, NULL, &nothing, &bench->error);
    if (ready)
        shoot(&capturer, bench->results);
    shot_free(&nothing);
    capturer_close(&capturer);
    return ready;
}

static void shoot_cruise(struct capturer *capturer, cJSON *results) {
    shoot_film(capturer, CRUISE_SPEED, 2, results);
}

static void shoot_flight(struct capturer *capturer, cJSON *results) {
    shoot_film(capturer, FLIGHT_SPEED, 12, results);
}

// From a standstill, so that all draw the same picture.
static void shoot_by_each_painter(struct capturer *capturer, cJSON *results) {
    shoot_film(capturer, 0, 1, cJSON_AddObjectToObject(results, "the driver alone"));

    for (enum vector_path path = 0; path <= vector_path_best(); path++) {
        struct renderer *renderer =
            cpu_renderer_create(capturer->assets.assets, path, usable_cpus());
        uploads_repeat(&capturer->uploads, renderer);
        renderer_destroy(capturer->uploads.renderer);
        capturer->uploads.renderer = renderer;
        shoot_film(capturer, 0, 1, cJSON_AddObjectToObject(results, vector_path_name(path)));
    }
}

bool measure_frames(struct bench *bench) {
    return measure_in_capturer(bench, shoot_cruise);
}

bool measure_flight(struct bench *bench) {
    return measure_in_capturer(bench, shoot_flight);
}

bool measure_painters(struct bench *bench) {
    bench->view.quality = QUALITY_LOW;
    bench->view.renderer = RENDERER_GL;
    return measure_in_capturer(bench, shoot_by_each_painter);
}
