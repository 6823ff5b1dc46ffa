#include "client/app/poses/propose.h"

#include <assert.h>

#include "client/app/options/view_options.h"
#include "client/lib/bodies/walker.h"

// Metres that a pose keeps free of cars, along its lane. It keeps as far from where the lane leaves
// its chunk, so that no other chunk's cars matter.
enum { CLEARANCE = 10, LANE_METRES = BLOCK_TILE_METRES };

enum { TRIES = 16 }; // at one site

enum { LEAST_RISE = 30, MOST_RISE = 250, STEEPEST = -70, FLATTEST = -15 }; // of an aerial pose
enum { MOST_WATER_PERCENT = 25 }; // of the ground in its frame

static bool is_built(const struct chunk *chunk, enum material material) {
    enum label label = chunk_material(chunk, material)->label;
    return material != MATERIAL_ROAD &&
           (label == LABEL_ROAD || label == LABEL_PAVEMENT || label == LABEL_BUILDING);
}

static void add_site(struct buffer *sites, struct key site) {
    *(struct key *)or_exit(buffer_extend(sites, sizeof site)) = site;
}

struct survey_map survey_map_create(const sprawl_area *area) {
    struct survey_map map = {.first = key_at(0, (int32_t)floor(area->x0), (int32_t)floor(area->z0)),
                             .columns = (int32_t)(area->x1 - area->x0) / CHUNK_CELLS + 2,
                             .rows = (int32_t)(area->z1 - area->z0) / CHUNK_CELLS + 2};
    map.is_land = or_exit(calloc((size_t)map.columns * map.rows, sizeof *map.is_land));
    return map;
}

void survey_map_free(struct survey_map *map) {
    buffer_free(&map->town);
    buffer_free(&map->country);
    free(map->is_land);
}

// NULL outside the map.
static bool *land_flag(const struct survey_map *map, double x, double z) {
    double column = floor(x / CHUNK_CELLS) - map->first.x,
           row = floor(z / CHUNK_CELLS) - map->first.z;
    bool inside = column >= 0 && column < map->columns && row >= 0 && row < map->rows;
    return inside ? &map->is_land[(size_t)(row * map->columns + column)] : NULL;
}

void survey_map_add(struct survey_map *map, const struct chunk *survey, double x, double z,
                    double radius) {
    assert(survey->key.level == SURVEY_LEVEL);
    const struct grid *grid = survey->grid;
    for (int row = 0; grid && row < CHUNK_CELLS; row++)
        for (int column = 0; column < CHUNK_CELLS; column++) {
            struct key site = {0, survey->key.x * CHUNK_CELLS + column,
                               survey->key.z * CHUNK_CELLS + row};
            double middle_x = (site.x + 0.5) * CHUNK_CELLS, middle_z = (site.z + 0.5) * CHUNK_CELLS;
            bool is_land = grid->height[row][column] >= 0;
            bool *flag = land_flag(map, middle_x, middle_z);
            if (flag)
                *flag = is_land;

            if (hypot(middle_x - x, middle_z - z) > radius)
                continue;
            if (is_built(survey, grid->material[row][column]) ||
                (grid->blend[row][column] && is_built(survey, grid->other[row][column])))
                add_site(&map->town, site);
            else if (is_land)
                add_site(&map->country, site);
        }
}

static bool is_lane(uint8_t block) {
    enum material material = block_material(block);
    return material == MATERIAL_LANE_ONLY || material == MATERIAL_LANE_INNER ||
           material == MATERIAL_LANE_OUTER;
}

// The lane block that tops a column, or 0.
static uint8_t lane_at(const struct chunk *chunk, int x, int z, int *top) {
    const struct quads *tops = &chunk->quads[FACE_POS_Y];
    for (uint32_t i = 0; i < tops->count; i++)
        if (is_lane(tops->block[i]) && x >= tops->x[i] && x < tops->x[i] + tops->width[i] &&
            z >= tops->z[i] && z < tops->z[i] + tops->height[i]) {
            *top = tops->y[i] + 1;
            return tops->block[i];
        }
    return 0;
}

// `place` is relative to the chunk.
static bool is_free(const struct chunk *chunk, vector place, double yaw) {
    for (uint32_t i = 0; i < chunk->prop_count; i++) {
        const struct prop *prop = &chunk->props[i];
        vector offset = vector_subtract(
            vector_scale(VECTOR(prop->x, prop->y, prop->z), 1.0 / FINE_PER_METRE), place);
        if (fabs(vector_dot(offset, yaw_direction(yaw))) < CLEARANCE &&
            fabs(vector_dot(offset, yaw_direction(yaw + 90))) < LANE_METRES / 2.0)
            return false;
    }
    return true;
}

static double middle_of_lane(int cell) {
    return cell - cell % LANE_METRES + LANE_METRES / 2.0;
}

bool propose_street(const struct chunk *chunk, struct rng *rng, struct pose *pose) {
    assert(chunk->key.level == 0);
    for (int i = 0; i < TRIES; i++) {
        int x = rng_between(rng, 0, CHUNK_CELLS - 1);
        int z = rng_between(rng, 0, CHUNK_CELLS - 1);
        int top = 0;
        uint8_t lane = lane_at(chunk, x, z, &top);
        int turns = block_turns(lane);
        vector place = turns % 2 ? VECTOR(x + 0.5, top, middle_of_lane(z))
                                 : VECTOR(middle_of_lane(x), top, z + 0.5);
        int along = turns % 2 ? x : z;
        if (lane && along >= CLEARANCE && along < CHUNK_CELLS - CLEARANCE &&
            is_free(chunk, place, 90 * turns)) {
            *pose =
                (struct pose){.at = {key_origin_x(chunk->key) + place.x, top + WALKER_EYE_HEIGHT,
                                     key_origin_z(chunk->key) + place.z},
                              .look.yaw = 90 * turns};
            return true;
        }
    }
    return false;
}

// Casts rays through a capture's default frame, down to sea level. Hills can only hide water.
static bool sees_mostly_land(const struct survey_map *map, const struct pose *pose) {
    enum { COLUMNS = 16, ROWS = 9 };
    struct camera camera = pose_camera(pose, DEFAULT_FOV);
    float focal = (float)camera_focal_length(&camera, ROWS);
    mat3 axes;
    camera_axes(&camera, axes);

    int ground = 0, water = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            vec3 ray = {(float)column - (COLUMNS - 1) / 2.0f, (float)row - (ROWS - 1) / 2.0f,
                        -focal};
            glm_mat3_mulv(axes, ray, ray);
            if (ray[1] >= 0)
                continue;
            double along =
                fmin(pose->at[1] / -ray[1], AERIAL_SIGHT_METRES / hypotf(ray[0], ray[2]));
            const bool *is_land =
                land_flag(map, pose->at[0] + along * ray[0], pose->at[2] + along * ray[2]);
            ground++;
            water += !is_land || !*is_land;
        }
    return 100 * water <= MOST_WATER_PERCENT * ground;
}

bool propose_aerial(const struct survey_map *map, struct key site, int32_t top, struct rng *rng,
                    struct pose *pose) {
    for (int i = 0; i < TRIES; i++) {
        *pose = (struct pose){0};
        pose->at[0] = key_origin_x(site) + rng_between(rng, 0, CHUNK_CELLS - 1);
        pose->at[1] = MAX(top, 0) + rng_between(rng, LEAST_RISE, MOST_RISE);
        pose->at[2] = key_origin_z(site) + rng_between(rng, 0, CHUNK_CELLS - 1);
        pose->look.yaw = rng_between(rng, 0, 359);
        pose->look.pitch = rng_between(rng, STEEPEST, FLATTEST);
        if (sees_mostly_land(map, pose))
            return true;
    }
    return false;
}
