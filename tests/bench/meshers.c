// The mesher on each vector path, and stb_voxel_render, on the same voxels. Each volume is copied
// to where it is meshed, as if just made. There are many, so that no branch predictor learns them.
#define STBVOX_CONFIG_MODE 20 // untextured: its least work
#define STB_VOXEL_RENDER_IMPLEMENTATION
#include <stb/stb_voxel_render.h>

#include "common/basics.h"
#include "common/mesh/mesher.h"
#include "tests/bench/bench.h"
#include "tests/bench/scenes.h"

enum { VOLUMES = 24, ROUNDS = 8 };

struct lap {
    double us, quads;
};

static struct lap run_sprawl(struct mesher *mesher, const struct volume *volume) {
    static struct slab slab;
    struct chunk chunk;
    volume_to_slab(volume, &slab);
    double start = microseconds(CLOCK_MONOTONIC);
    mesh_begin(mesher, chunk.quads);
    mesh_slab(mesher, &slab, chunk.quads);
    return (struct lap){microseconds(CLOCK_MONOTONIC) - start, chunk_quad_count(&chunk)};
}

static struct lap run_stb(const struct volume *volume) {
    static struct volume copy;
    static uint8_t vertices[16 << 20];
    static stbvox_mesh_maker maker;
    copy = *volume;
    stbvox_init_mesh_maker(&maker);
    stbvox_get_input_description(&maker)->blocktype = &copy.cells[1][1][1];
    stbvox_set_input_stride(&maker, VOLUME_SIDE * VOLUME_SIDE, VOLUME_SIDE);
    stbvox_set_input_range(&maker, 0, 0, 0, CHUNK_CELLS, CHUNK_CELLS, CHUNK_CELLS);
    stbvox_set_buffer(&maker, 0, 0, vertices, sizeof vertices);
    double start = microseconds(CLOCK_MONOTONIC);
    if (!stbvox_make_mesh(&maker))
        abort();
    return (struct lap){microseconds(CLOCK_MONOTONIC) - start, stbvox_get_quad_count(&maker, 0)};
}

// With no mesher, stb_voxel_render runs. Each volume's best round counts.
static void race(struct mesher *mesher, const struct volume *volumes, cJSON *results) {
    struct lap best[VOLUMES], mean = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < VOLUMES; i++) {
            struct lap lap = mesher ? run_sprawl(mesher, &volumes[i]) : run_stb(&volumes[i]);
            if (round == 0 || lap.us < best[i].us)
                best[i] = lap;
        }
    }
    for (int i = 0; i < VOLUMES; i++) {
        mean.us += best[i].us / VOLUMES;
        mean.quads += best[i].quads / VOLUMES;
    }
    record(results, "us", mean.us);
    record(results, "quads", mean.quads);
}

bool measure_meshers(struct bench *bench) {
    static const char *const names[SCENES] = {"hills", "forest", "caves"};
    static struct volume volumes[VOLUMES];
    for (int scene = 0; scene < SCENES; scene++) {
        for (int i = 0; i < VOLUMES; i++)
            scene_draw(scene, &bench->rng, &volumes[i]);
        cJSON *results = cJSON_AddObjectToObject(bench->results, names[scene]);
        race(NULL, volumes, cJSON_AddObjectToObject(results, "stb_voxel_render"));
        for (int path = vector_path_best(); path >= VECTOR_BASELINE; path--) {
            struct mesher *mesher = mesher_create(path);
            race(mesher, volumes, cJSON_AddObjectToObject(results, vector_path_name(path)));
            mesher_destroy(mesher);
        }
    }
    return true;
}
