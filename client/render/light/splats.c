#include "client/render/light/splats.h"

#include "client/render/scene/lamps.h"

enum { STEP_METRES = 32 };
enum { LAST_SHADED_LEVEL = 1 }; // farther chunks give only the light of lamps and spotlights

static const float LOT_SHARE = 0.5f; // of a spotlight's power, which lights the lot
static const float LOT_MARGIN_METRES = 16;
static const float WALL_SHADE = 0.5f, CAR_SHADE = 0.85f, TREE_SHADE = 0.35f;
static const float PROP_SHADE_METRES = 2, CAR_HALF_METRES = 1.6f;
static const float SHOP_REACH_METRES = 11, LONG_SHOP_METRES = 14;
static const vec3 SHOP_LIGHT = {0.7f, 0.45f, 0.2f};

static const float DOOR_LIGHT_METRES = 7;
static const vec4 DOOR_LIGHT = {0.8f, 0.5f, 0.22f, 0};

struct splat_sink {
    struct buffer *splats;
    const float *origin;
};

// The light is kept to a rectangle with this centre and these half sizes.
static void put_light(struct splat_sink to, const struct spotlight *light, float power,
                      const vec3 centre, float half_x, float half_z) {
    const float *at = light->position, *axis = light->direction, *colour = light->colour;
    float x = to.origin[0] + centre[0], z = to.origin[2] + centre[2];
    *LIST_ADD(struct splat, to.splats) = (struct splat){
        {x - half_x, z - half_z, x + half_x, z + half_z},
        {to.origin[0] + at[0], at[1] - centre[1], to.origin[2] + at[2], light->reach},
        {axis[0], axis[1], axis[2], light->cone},
        {colour[0] * power, colour[1] * power, colour[2] * power, 0},
    };
}

static void put_streak(struct splat_sink to, const vec2 from, const vec2 until, float reach,
                       const vec4 colour) {
    float x0 = to.origin[0] + from[0], z0 = to.origin[2] + from[1];
    float x1 = to.origin[0] + until[0], z1 = to.origin[2] + until[1];
    *LIST_ADD(struct splat, to.splats) = (struct splat){
        {MIN(x0, x1) - reach, MIN(z0, z1) - reach, MAX(x0, x1) + reach, MAX(z0, z1) + reach},
        {x0, 0, z0, reach},
        {x1, 0, z1, NO_CONE},
        {colour[0], colour[1], colour[2], colour[3]},
    };
}

static void put_spotlights(struct splat_sink to, const struct building *building) {
    vec3 base;
    building_base(building, base);
    float half = (float)building_reach(building) / FINE_PER_METRE + LOT_MARGIN_METRES;
    for (int i = 0; i < BUILDING_SPOTLIGHTS; i++) {
        struct spotlight light = building_spotlight(building, i);
        put_light(to, &light, SPOTLIGHT_POWER * LOT_SHARE, base, half, half);
    }
}

// A taller wall's shade reaches farther.
static float wall_shade_metres(const struct building *building) {
    const float least = 1.5f, most = 7, height_per_metre = 12;
    return glm_min(least + (float)building_height(building) / FINE_PER_METRE / height_per_metre,
                   most);
}

static void put_walls(struct splat_sink to, const struct building *building) {
    float corners[MAX_SIDES][2];
    int count = building_outline(building, corners);
    struct footprint footprint = building_footprint(building);
    for (int i = 0; i < count; i++) {
        float *next = corners[(i + 1) % count];
        put_streak(to, corners[i], next, wall_shade_metres(building), (vec4){0, 0, 0, WALL_SHADE});
        if (!building_has_shops(building, footprint_facing(&footprint, i)))
            continue;

        // Shop windows spill light. Short walls give less, since theirs overlaps.
        vec4 spill = {0};
        glm_vec3_scale((float *)SHOP_LIGHT,
                       glm_min(glm_vec2_distance(corners[i], next) / LONG_SHOP_METRES, 1), spill);
        put_streak(to, corners[i], next, SHOP_REACH_METRES, spill);
    }
}

// The lantern by a home's front door.
static void put_door_light(struct splat_sink to, const struct building *building) {
    vec3 door, out;
    if (building->type.ground_floor != GROUND_FLOOR_HOME || !building->type.window ||
        !building_entrance(building, door, out))
        return;
    vec2 before = {door[0] + out[0], door[2] + out[2]};
    put_streak(to, before, before, DOOR_LIGHT_METRES, DOOR_LIGHT);
}

static void put_prop(struct splat_sink to, const struct chunk *chunk, const struct prop *prop,
                     bool shaded) {
    mat4 transform;
    prop_transform(prop, transform);
    struct spotlight light;
    if (prop_light(chunk, prop, &light)) {
        vec3 below = {light.position[0], transform[3][1], light.position[2]};
        put_light(to, &light, 1, below, light.reach, light.reach);
    }

    enum label label = prop_material(chunk, prop)->label;
    if (shaded && (label == LABEL_CAR || label == LABEL_TREE)) {
        float half_length = label == LABEL_CAR ? CAR_HALF_METRES : 0;
        vec2 at = {transform[3][0], transform[3][2]},
             along = {transform[2][0] * half_length, transform[2][2] * half_length};
        put_streak(to, (vec2){at[0] - along[0], at[1] - along[1]},
                   (vec2){at[0] + along[0], at[1] + along[1]}, PROP_SHADE_METRES,
                   (vec4){0, 0, 0, label == LABEL_CAR ? CAR_SHADE : TREE_SHADE});
    }
}

static void put_chunk(const struct chunk_draw *draw, struct buffer *splats) {
    const struct chunk *chunk = draw->chunk->data;
    struct splat_sink to = {splats, draw->origin};
    bool shaded = chunk->key.level <= LAST_SHADED_LEVEL;
    for (uint32_t i = 0; i < chunk->building_count; i++) {
        if (spotlight_count(&chunk->buildings[i]))
            put_spotlights(to, &chunk->buildings[i]);
        if (!shaded)
            continue;
        put_walls(to, &chunk->buildings[i]);
        put_door_light(to, &chunk->buildings[i]);
    }
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        put_prop(to, chunk, &chunk->props[i], shaded);
}

static void find_centre(const struct draw_list *seen, double centre[3]) {
    vec3 focus;
    draw_list_focus(seen, focus);
    centre[1] = 0;
    for (int axis = 0; axis < 3; axis += 2)
        centre[axis] = STEP_METRES * round((seen->view.origin[axis] + focus[axis]) / STEP_METRES);
}

void ground_splats_eye(const struct draw_list *seen, vec2 eye) {
    double centre[3];
    find_centre(seen, centre);
    for (int i = 0; i < 2; i++)
        eye[i] = (float)(seen->view.origin[2 * i] - centre[2 * i]);
}

bool ground_splats_update(struct ground_splats *splats, const struct render_scene *scene,
                          const struct draw_list *seen) {
    // Lights count by where they stand, not by whether the camera sees them.
    mat4 to_clip;
    glm_ortho(-GROUND_MAP_REACH, GROUND_MAP_REACH, WORLD_BOTTOM, WORLD_TOP, -GROUND_MAP_REACH,
              GROUND_MAP_REACH, to_clip);
    struct view view = {VIEW_GROUND_MAP, seen->view.frame, .frustum = frustum_of_matrix(to_clip)};
    find_centre(seen, view.origin);
    uint64_t signature = draw_list_cull(&splats->chunks, scene, &view);
    if (signature == splats->signature && view.origin[0] == splats->centre[0] &&
        view.origin[2] == splats->centre[2])
        return false;

    splats->signature = signature;
    memcpy(splats->centre, view.origin, sizeof splats->centre);
    splats->list.size = 0;
    FOR_EACH (const struct chunk_draw, draw, &splats->chunks.chunks)
        put_chunk(draw, &splats->list);
    return true;
}

void ground_splats_free(struct ground_splats *splats) {
    buffer_free(&splats->list);
    draw_list_free(&splats->chunks);
}
