#include "client/render/light/ground_map.h"

#include "client/render/list.h"
#include "client/render/scene/lamps.h"
#include "client/render/textures.h"

enum { STEP_METRES = 32, SCALE_METRES = 160, NO_CONE = -2 };

// shaders/splat.frag tells what the fields mean.
struct splat {
    vec4 area, source, aim, colour;
};

static const struct attribute attributes[] = {
    {4, GL_FLOAT, offsetof(struct splat, area)},
    {4, GL_FLOAT, offsetof(struct splat, source)},
    {4, GL_FLOAT, offsetof(struct splat, aim)},
    {4, GL_FLOAT, offsetof(struct splat, colour)},
    {0},
};

void ground_map_create(struct ground_map *map, bool high) {
    map->texels = high ? 1024 : 512;
    map->splat_buffer = buffer_object_create(NULL, 0);
    map->vertex_array = vertex_array_create(0, 0, NULL, 0);
    glBindBuffer(GL_ARRAY_BUFFER, map->splat_buffer);
    attributes_point(attributes, 0, sizeof(struct splat), 0, true);
}

void ground_map_destroy(struct ground_map *map) {
    target_free(&map->target);
    glDeleteVertexArrays(1, &map->vertex_array);
    glDeleteBuffers(1, &map->splat_buffer);
    buffer_free(&map->splats);
    buffer_free(&map->copy);
}

static double snapped(double metres) {
    return STEP_METRES * round(metres / STEP_METRES);
}

void ground_map_place(const struct frame *frame, struct frame_uniforms *uniforms) {
    for (int i = 0; i < 2; i++)
        uniforms->ground_map_origin[i] =
            (float)(frame->camera.at[2 * i] - snapped(frame->camera.at[2 * i]));
    uniforms->ground_map_scale = SCALE_METRES;
}

// Gathers the splats of one chunk, whose origin is given from the map's centre.
struct gatherer {
    struct buffer *splats;
    const float *origin;
};

// The light is kept to a rectangle with this centre and these half sizes.
static void put_light(struct gatherer to, const struct spotlight *light, float power,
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

// Light or shade that lies along a line, and fades out at `reach` from it.
static void put_streak(struct gatherer to, const vec2 from, const vec2 until, float reach,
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

static void gather_building(struct gatherer to, const struct building *building, bool near) {
    vec3 centre = {(float)building->x / FINE_PER_METRE, building->y,
                   (float)building->z / FINE_PER_METRE};
    for (int i = 0; i < BUILDING_SPOTLIGHTS; i++) {
        struct spotlight light = building_spotlight(building, i);
        put_light(to, &light, SPOTLIGHT_POWER * 0.5f, centre, building->lot_half_x,
                  building->lot_half_z);
    }
    if (!near)
        return;
    float corners[MAX_SIDES][2];
    building_outline(building, 0, corners);
    float reach = glm_min(2.5f + (float)building_metres_high(building) / 12, 7);
    for (int i = 0; i < building->sides; i++) {
        float *next = corners[(i + 1) % building->sides];
        put_streak(to, corners[i], next, reach, (vec4){0, 0, 0, 0.5f});
        // Shop windows spill light. Short walls give less, since theirs overlaps.
        float spill = glm_min(glm_vec2_distance(corners[i], next) / 14, 1);
        if (!roof_is_pitched(building->roof))
            put_streak(to, corners[i], next, 11,
                       (vec4){0.7f * spill, 0.45f * spill, 0.2f * spill, 0});
    }
}

static void gather_prop(struct gatherer to, const struct prop *prop, bool near) {
    enum label label = material_info[MATERIAL_MODEL + prop->model].label;
    mat4 transform;
    prop_transform(prop, transform);
    struct spotlight light;
    if (prop_light(prop, &light)) {
        vec3 below = {light.position[0], transform[3][1], light.position[2]};
        put_light(to, &light, 1, below, light.reach, light.reach);
    }
    if (near && (label == LABEL_CAR || label == LABEL_TREE)) {
        float half_length = label == LABEL_CAR ? 1.6f : 0;
        vec2 at = {transform[3][0], transform[3][2]},
             along = {transform[2][0] * half_length, transform[2][2] * half_length};
        put_streak(to, (vec2){at[0] - along[0], at[1] - along[1]},
                   (vec2){at[0] + along[0], at[1] + along[1]}, 2,
                   (vec4){0, 0, 0, label == LABEL_CAR ? 0.85f : 0.35f});
    }
}

static void gather(struct ground_map *map, const struct scene *scene) {
    map->splats.size = 0;
    FOR_EACH (const struct sighting, sighting, &scene->sightings) {
        const struct chunk *chunk = sighting->chunk;
        struct gatherer to = {&map->splats, sighting->origin};
        bool near = chunk->key.level <= 1;
        for (uint32_t i = 0; i < chunk->building_count; i++)
            gather_building(to, &chunk->buildings[i], near);
        for (uint32_t i = 0; i < chunk->prop_count; i++)
            gather_prop(to, &chunk->props[i], near);
    }
}

static uint32_t draw(struct ground_map *map, struct scene *scene) {
    target_resize(&map->target, &(struct target_format){.colours = {GL_RGBA16}}, map->texels,
                  map->texels);
    glClearBufferfv(GL_COLOR, 0, GLM_VEC4_ZERO);
    if (map->splats.size == 0)
        return 0;
    shaders_use(scene->shaders, SHADER_SPLAT, 0);
    glBindVertexArray(map->vertex_array);
    buffer_object_stream(map->splat_buffer, map->splats.bytes, map->splats.size);
    // Lights add up, but of two shades the deeper one counts.
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MAX);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)LIST_COUNT(struct splat, &map->splats));
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
    return 1;
}

uint32_t ground_map_update(struct ground_map *map, struct scene *scene, const struct frame *frame) {
    // Lights count by where they stand, not by whether the camera sees them.
    struct view view = {.origin = {snapped(frame->camera.at[0]), 0, snapped(frame->camera.at[2])},
                        .level = ANY_LEVEL};
    glm_ortho(-GROUND_MAP_REACH, GROUND_MAP_REACH, WORLD_BOTTOM, WORLD_TOP, -GROUND_MAP_REACH,
              GROUND_MAP_REACH, view.to_clip);
    view.frustum = frustum_of_matrix(view.to_clip);
    uint32_t draw_calls = 0;
    uint64_t chunks = scene_sight(scene, &view);
    if (!map->target.framebuffer || chunks != map->chunks || view.origin[0] != map->centre[0] ||
        view.origin[2] != map->centre[2]) {
        map->chunks = chunks;
        map->copy.size = 0;
        memcpy(map->centre, view.origin, sizeof map->centre);
        scene_look(scene, &view);
        gather(map, scene);
        draw_calls = draw(map, scene);
    }
    texture_bind(UNIT_GROUND_MAP, GL_TEXTURE_2D, map->target.colours[0]);
    return draw_calls;
}

const void *ground_map_texels(struct ground_map *map) {
    if (map->copy.size == 0) {
        size_t bytes = sizeof(uint16_t[4]) * map->texels * map->texels;
        texture_bind(UNIT_GROUND_MAP, GL_TEXTURE_2D, map->target.colours[0]);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_SHORT,
                      or_abort(buffer_extend(&map->copy, bytes)));
    }
    return map->copy.bytes;
}
