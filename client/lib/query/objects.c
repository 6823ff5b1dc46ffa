// What an id names. The id gives the place, and the chunk there lists the thing.
#include <assert.h>
#include <math.h>

#include "client/lib/query/query.h"
#include "common/basics.h"

static_assert(COUNT_OF(((sprawl_object *)0)->footprint) == MAX_SIDES, "any outline fits");

struct building_scan {
    const double *origin;
    float min[3], max[3];
    sprawl_object *object;
};

// A door's bay may be folded over several sides, and u counts bays: its middle is at a half.
static void note_door(struct building_scan *scan, const struct polygon *polygon) {
    const struct corner *left = &polygon->corners[0], *right = &polygon->corners[1];
    float middle = ceilf(left->uv[0] - 0.5f) + 0.5f;
    if (middle > right->uv[0])
        return;
    float share = (middle - left->uv[0]) / (right->uv[0] - left->uv[0]);
    for (int axis = 0; axis < 3; axis++) {
        float along = right->position[axis] - left->position[axis];
        scan->object->door[axis] = scan->origin[axis] + left->position[axis] + share * along;
        scan->object->door_normal[axis] = polygon->normal[axis];
    }
    scan->object->has_door = true;
}

static void note_polygon(void *context, const struct polygon *polygon) {
    struct building_scan *scan = context;
    for (int i = 0; i < polygon->corner_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            scan->min[axis] = MIN(scan->min[axis], polygon->corners[i].position[axis]);
            scan->max[axis] = MAX(scan->max[axis], polygon->corners[i].position[axis]);
        }
    }
    bool is_door = polygon->material >= MATERIAL_DOOR && polygon->material < MATERIAL_ROOF;
    if (is_door && !scan->object->has_door)
        note_door(scan, polygon);
}

static void describe_building(struct key key, const struct building *building,
                              sprawl_object *object) {
    const double origin[3] = {key_origin_x(key), 0, key_origin_z(key)};
    *object = (sprawl_object){
        .id = building_id(key, building),
        .kind = label_names[LABEL_BUILDING],
        .model = SPRAWL_NO_MODEL,
        .height = building_metres_high(building),
        .storeys = building_metres_high(building) / STOREY_METRES,
        .corner_count = building->sides,
    };

    float corners[MAX_SIDES][2];
    building_outline(building, 0, corners);
    for (int i = 0; i < building->sides; i++) {
        object->footprint[i][0] = origin[0] + corners[i][0];
        object->footprint[i][1] = origin[2] + corners[i][1];
    }

    struct building_scan scan = {
        origin, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, object};
    shape_building(key, building, BUILDING_FULL, (struct polygon_sink){note_polygon, &scan});
    for (int axis = 0; axis < 3; axis++) {
        object->centre[axis] = origin[axis] + (scan.min[axis] + scan.max[axis]) / 2;
        object->size[axis] = scan.max[axis] - scan.min[axis];
    }
}

static void describe_prop(const struct chunk *chunk, const struct prop *prop, const struct model_mesh *mesh,
                          sprawl_object *object) {
    *object = (sprawl_object){
        .id = prop_id(chunk, prop),
        .kind = label_names[prop_material(chunk, prop)->label],
        .model = prop->model,
        .centre = {key_origin_x(chunk->key), 0, key_origin_z(chunk->key)},
        .yaw = prop_yaw_degrees(prop),
        .lit_lens = (sprawl_finish)prop_lit_lens(chunk, prop),
    };

    float transform[4][4];
    prop_transform(prop, transform);
    for (int axis = 0; axis < 3; axis++) {
        object->size[axis] = (mesh->max[axis] - mesh->min[axis]) * prop->scale / PROP_UNIT_SCALE;
        object->centre[axis] += transform[3][axis];
        for (int own = 0; own < 3; own++)
            object->centre[axis] += transform[own][axis] * (mesh->min[own] + mesh->max[own]) / 2;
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
