#include "tests/support/playground.h"

#include "tests/support/buildings.h"

struct playground *playground_create(struct key key) {
    struct playground *playground =
        or_exit(aligned_alloc(_Alignof(struct playground), sizeof *playground));
    memset(playground, 0, sizeof *playground);
    playground->key = key;
    clear_slab(&playground->slab, 0, MATERIAL_AIR);
    fill_box(&playground->slab, (struct cell_box){{-1, -1, -1}, {65, PLAYGROUND_FLOOR, 65}},
             MATERIAL_ROCK);
    return playground;
}

void playground_open(struct playground *playground) {
    struct mesher *mesher = mesher_create(VECTOR_BASELINE);
    struct chunk chunk = {.key = playground->key,
                          .building_count = playground->tower.corner_count > 0,
                          .buildings = &playground->tower,
                          .works = playground->works};
    mesh_begin(mesher, chunk.quads);
    mesh_slab(mesher, &playground->slab, chunk.quads);
    struct quads sea = {1,
                        &(int16_t){-1},
                        &(uint8_t){0},
                        &(uint8_t){0},
                        &(uint8_t){CHUNK_CELLS},
                        &(uint8_t){CHUNK_CELLS},
                        &(uint8_t){MATERIAL_WATER}};
    if (playground->flooded)
        chunk.quads[FACE_WATER] = sea;
    chunk.bounds =
        (struct bounds){{0, playground->slab.y, 0}, {CHUNK_CELLS, CHUNK_CELLS, CHUNK_CELLS}};
    scene_show(&playground->world.scene, &chunk);
    mesher_destroy(mesher);
}

void playground_destroy(struct playground *playground) {
    scene_free(&playground->world.scene);
    free(playground);
}

struct building playground_tower(int x, int z, int radius) {
    struct building tower = regular_building(radius, MAX_SIDES, 10);
    tower.x = x * FINE_PER_METRE;
    tower.y = PLAYGROUND_FLOOR * FINE_PER_METRE;
    tower.z = z * FINE_PER_METRE;
    return tower;
}

static vector origin_of(const struct playground *playground) {
    return VECTOR(key_origin_x(playground->key), 0, key_origin_z(playground->key));
}

static bool tower_blocks(const struct building *tower, vector min, vector max) {
    double x = (double)tower->x / FINE_PER_METRE, z = (double)tower->z / FINE_PER_METRE;
    double inner_radius = cos(M_PI / MAX_SIDES) * (tower->width / 2.0 - 1) / FINE_PER_METRE;
    return min.y * FINE_PER_METRE < tower->y + building_height(tower) &&
           hypot(CLAMP(x, min.x, max.x) - x, CLAMP(z, min.z, max.z) - z) < inner_radius;
}

bool playground_blocks(struct playground *playground, vector centre, vector half_size) {
    centre = vector_subtract(centre, origin_of(playground));
    half_size = vector_subtract(half_size, VECTOR(0.01, 0.01, 0.01));
    vector min = vector_subtract(centre, half_size), max = vector_add(centre, half_size);
    bool blocked = min.y < 0 || tower_blocks(&playground->tower, min, max);
    for (int z = (int)fmax(min.z, 0); z <= fmin(max.z, 63); z++)
        for (int y = (int)fmax(min.y, 0); y <= fmin(max.y, 63); y++)
            for (int x = (int)fmax(min.x, 0); x <= fmin(max.x, 63); x++)
                blocked |= *slab_cell(&playground->slab, x, y, z) != MATERIAL_AIR;
    return blocked;
}

struct pilot playground_pilot(struct playground *playground, vector place, struct look look) {
    struct camera camera = {.fov = 70};
    camera_move_to(&camera, vector_add(origin_of(playground), place));
    camera_set_look(&camera, look);
    struct pilot pilot = pilot_at(camera, 1000, &playground->world);
    pilot.screen = (struct pilot_screen){800, 600, .cube = {740, 60, 50}};
    return pilot;
}

void pilot_run(struct pilot *pilot, struct controls controls, double seconds, int frames_a_second) {
    for (long frame = 0; frame < lround(seconds * frames_a_second); frame++)
        pilot_advance(pilot, &controls, 1.0 / frames_a_second);
}

struct look random_look(struct rng *rng) {
    struct look look;
    look.yaw = real_between(rng, 0, 360);
    look.pitch = real_between(rng, -90, 90);
    look.roll = real_between(rng, -180, 180);
    return look;
}

struct controls random_controls(struct rng *rng) {
    struct controls controls;
    for (int axis = 0; axis < 3; axis++) {
        controls.move.axis[axis] = rng_between(rng, -1, 1);
        controls.turn.axis[axis] = rng_between(rng, -1, 1);
    }
    controls.boost = rng_between(rng, 0, 1);
    controls.jump = rng_between(rng, 0, 1);
    return controls;
}
