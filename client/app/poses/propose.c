#include "client/app/poses/propose.h"

#include <assert.h>

#include "client/app/options/view_options.h"
#include "client/lib/bodies/walker.h"

enum { NARROWEST_LANE = TICKS(2.5), SHORTEST_STRETCH = 5 }; // ticks, and metres

enum { TRIES = 16, STREET_TRIES = 128 }; // at one site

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

// Parking bays and crossings have a length of their own, where a lane runs on.
static bool is_lane(const struct chunk *chunk, const struct section_corner *strip) {
    return strip->material && chunk_material(chunk, strip->material)->label == LABEL_ROAD &&
           !strip->repeat && strip[1].across - strip->across >= NARROWEST_LANE &&
           strip->across * strip[1].across >= 0;
}

// In metres from the chunk's origin.
static vector middle_of_strip(const struct station *station, const struct section_corner *strip) {
    double across =
        (strip[0].across + strip[1].across) / 2.0 * (1 + (double)station->spread / SPREAD_UNIT);
    vector right = yaw_direction((double)station->heading * FULL_TURN / HEADING_TURN + 90);
    right.y = (double)station->bank / SLOPE_UNIT;
    vector line = VECTOR(station->x, station->y + (strip[0].up + strip[1].up) / 2.0, station->z);
    return vector_scale(vector_add(line, vector_scale(right, across)), 1.0 / TICKS_PER_METRE);
}

static bool propose_on_ribbon(const struct chunk *chunk, int32_t number, struct rng *rng,
                              struct pose *pose) {
    const struct works *works = &chunk->works;
    const struct station *stations = works->stations;
    for (int32_t i = 0; i < number; i++)
        stations += works->ribbons[i].station_count;
    const struct cross_section *section = &works->sections[works->ribbons[number].section];
    if (section->corner_count < 2)
        return false;

    const struct section_corner *strip =
        &section->corners[rng_between(rng, 0, section->corner_count - 2)];
    stations += rng_between(rng, 0, works->ribbons[number].station_count - 2);
    vector from = middle_of_strip(&stations[0], strip), to = middle_of_strip(&stations[1], strip);
    vector way = vector_subtract(to, from);
    if (!is_lane(chunk, strip) || vector_length(way) < SHORTEST_STRETCH)
        return false;

    // Traffic keeps to the right.
    vector place = vector_add(from, vector_scale(way, rng_between(rng, 10, 90) / 100.0));
    double yaw = atan2(way.x, -way.z) * 180 / M_PI + (strip->across < 0 ? 180 : 0);
    *pose = (struct pose){.at = {key_origin_x(chunk->key) + place.x, place.y + WALKER_EYE_HEIGHT,
                                 key_origin_z(chunk->key) + place.z},
                          .look.yaw = fmod(round(yaw) + FULL_TURN, FULL_TURN)};
    return true;
}

bool propose_street(const struct chunk *chunk, struct rng *rng, struct pose *pose) {
    assert(chunk->key.level == 0);
    for (int i = 0; i < STREET_TRIES && chunk->works.ribbon_count; i++)
        if (propose_on_ribbon(chunk, rng_between(rng, 0, (int32_t)chunk->works.ribbon_count - 1),
                              rng, pose))
            return true;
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
