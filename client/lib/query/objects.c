// What an id names. The id gives the place, and the chunk there lists the thing.
#include <assert.h>
#include <cglm/mat4.h>
#include <math.h>

#include "client/lib/query/query.h"
#include "common/basics.h"

static_assert(COUNT_OF(((sprawl_object *)0)->footprint) == MAX_SIDES, "any outline fits");

struct building_scan {
    float min[3], max[3];
};

static void note_polygon(void *context, const struct polygon *polygon) {
    struct building_scan *scan = context;
    for (int i = 0; i < polygon->corner_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            scan->min[axis] = MIN(scan->min[axis], polygon->corners[i].position[axis]);
            scan->max[axis] = MAX(scan->max[axis], polygon->corners[i].position[axis]);
        }
    }
}

static void describe_building(struct key key, const struct building *building,
                              sprawl_object *object) {
    const double origin[3] = {key_origin_x(key), 0, key_origin_z(key)};
    *object = (sprawl_object){
        .id = building_id(key, building),
        .kind = label_names[LABEL_BUILDING],
        .model = SPRAWL_NO_MODEL,
        .height = (double)building_height(building) / FINE_PER_METRE,
        .storeys = (uint32_t)building_storeys(building),
    };

    float corners[MAX_SIDES][2], door[3], normal[3];
    object->corner_count = (uint32_t)building_outline(building, corners);
    for (uint32_t i = 0; i < object->corner_count; i++) {
        object->footprint[i][0] = origin[0] + corners[i][0];
        object->footprint[i][1] = origin[2] + corners[i][1];
    }
    object->has_door = building_entrance(building, door, normal);
    for (int axis = 0; axis < 3 && object->has_door; axis++) {
        object->door[axis] = origin[axis] + door[axis];
        object->door_normal[axis] = normal[axis];
    }

    struct building_scan scan = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    shape_building(key, building, BUILDING_CLOSE, (struct polygon_sink){note_polygon, &scan});
    for (int axis = 0; axis < 3; axis++) {
        object->centre[axis] = origin[axis] + (scan.min[axis] + scan.max[axis]) / 2;
        object->size[axis] = scan.max[axis] - scan.min[axis];
    }
}

static void describe_prop(const struct chunk *chunk, const struct prop *prop,
                          const struct model_mesh *mesh, sprawl_object *object) {
    *object = (sprawl_object){
        .id = prop_id(chunk, prop),
        .kind = label_names[prop_material(chunk, prop)->label],
        .model = prop->model,
        .centre = {key_origin_x(chunk->key), 0, key_origin_z(chunk->key)},
        .yaw = prop_yaw_degrees(prop),
        .lit_lens = (sprawl_finish)prop_lit_lens(chunk, prop),
    };

    // The box stays upright where the prop leans.
    mat4 lean;
    prop_transform(&(struct prop){.scale = prop->scale, .pitch = prop->pitch, .roll = prop->roll},
                   lean);
    vec3 min = {INFINITY, INFINITY, INFINITY}, max = {-INFINITY, -INFINITY, -INFINITY}, at;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        glm_mat4_mulv3(lean, mesh->vertices[i].position, 0, at);
        glm_vec3_minv(min, at, min);
        glm_vec3_maxv(max, at, max);
    }

    mat4 placing;
    struct prop upright = *prop;
    upright.pitch = upright.roll = 0;
    upright.scale = PROP_UNIT_SCALE;
    prop_transform(&upright, placing);
    glm_vec3_center(min, max, at);
    glm_mat4_mulv3(placing, at, 1, at);
    for (int axis = 0; axis < 3; axis++) {
        object->centre[axis] += at[axis];
        object->size[axis] = max[axis] - min[axis];
    }
}

sprawl_answer query_object(struct query_scene *scene, uint64_t id, sprawl_object *object) {
    *object = (sprawl_object){0};
    int32_t x, z;
    if (!id_place(id, &x, &z))
        return SPRAWL_MISS;
    const sprawl_chunk *held = scene_find_at(scene, x, z);
    if (!held)
        return SPRAWL_NOT_LOADED;

    const struct chunk *chunk = held->data;
    for (uint32_t i = 0; i < chunk->building_count; i++) {
        if (building_id(chunk->key, &chunk->buildings[i]) == id) {
            describe_building(chunk->key, &chunk->buildings[i], object);
            return SPRAWL_HIT;
        }
    }
    for (uint32_t i = 0; i < chunk->prop_count; i++) {
        if (prop_id(chunk, &chunk->props[i]) == id) {
            const struct model_mesh *mesh = models_get(&scene->models, chunk->props[i].model);
            if (mesh)
                describe_prop(chunk, &chunk->props[i], mesh, object);
            return mesh ? SPRAWL_HIT : SPRAWL_NOT_LOADED;
        }
    }
    // Coarser chunks leave small things out.
    return chunk->key.level == 0 ? SPRAWL_MISS : SPRAWL_NOT_LOADED;
}
