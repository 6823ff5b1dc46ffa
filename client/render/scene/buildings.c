#include "client/render/scene/buildings.h"

#include "client/render/scene/simplify.h"

struct building_mesher {
    struct buffer *vertices;
    struct key key;
    uint32_t index;
};

// An upright rectangle. Only those have corners on each other's edges.
static bool is_wall(const struct polygon *polygon) {
    if (polygon->corner_count != 4)
        return false;
    int upright = 0, level = 0;
    for (int i = 0; i < 4; i++) {
        const float *from = polygon->corners[i].position,
                    *to = polygon->corners[(i + 1) % 4].position;
        upright += from[0] == to[0] && from[2] == to[2];
        level += from[1] == to[1];
    }
    return upright == 2 && level == 2;
}

static struct building_vertex make_vertex(const struct building_mesher *mesher,
                                          const struct polygon *polygon, int index, bool wall) {
    const struct corner *corner = &polygon->corners[index];
    struct building_vertex vertex = {
        .x = fixed_coordinate(key_origin_x(mesher->key), corner->position[0]),
        .z = fixed_coordinate(key_origin_z(mesher->key), corner->position[2]),
        .y = corner->position[1],
        .uv = {corner->uv[0], corner->uv[1]},
        .material = (uint8_t)polygon->material,
        .building = mesher->index,
    };

    vec3 outwards = {0};
    for (int way = -1; wall && way <= 1; way += 2) {
        const struct corner *beside =
            &polygon->corners[(index + way + polygon->corner_count) % polygon->corner_count];
        vec3 edge;
        glm_vec3_sub((float *)corner->position, (float *)beside->position, edge);
        glm_vec3_normalize(edge);
        glm_vec3_muladds(edge, OUTWARDS_UNIT, outwards);
    }
    for (int axis = 0; axis < 3; axis++) {
        vertex.normal[axis] = (int8_t)lrintf(polygon->normal[axis] * INT8_MAX);
        vertex.outwards[axis] = (int8_t)lrintf(outwards[axis]);
    }
    return vertex;
}

// A fan, two triangles at a time.
static void take_polygon(void *context, const struct polygon *polygon) {
    struct building_mesher *mesher = context;
    bool wall = is_wall(polygon);
    for (int next = 1; next + 1 < polygon->corner_count; next += 2) {
        const int corners[4] = {0, next, next + 1, MIN(next + 2, polygon->corner_count - 1)};
        for (int i = 0; i < 4; i++)
            *LIST_ADD(struct building_vertex, mesher->vertices) =
                make_vertex(mesher, polygon, corners[i], wall);
    }
}

void building_base(const struct building *building, vec3 base) {
    base[0] = (float)building->x / FINE_PER_METRE;
    base[1] = building->y;
    base[2] = (float)building->z / FINE_PER_METRE;
}

float building_top(const struct building *building) {
    return (float)(building->y + building_metres_high(building) + BUILDING_RIDGE_METRES);
}

static struct box box_of(const struct building *building) {
    vec3 base;
    building_base(building, base);
    float radius = (float)building->radius / FINE_PER_METRE + BUILDING_EAVES_METRES;
    return (struct box){{base[0] - radius, base[1], base[2] - radius},
                        {base[0] + radius, building_top(building), base[2] + radius}};
}

static int tallest_first(const void *first, const void *second) {
    const struct scene_building *a = first, *b = second;
    int taller = (int)((b->box.max[1] - b->box.min[1]) - (a->box.max[1] - a->box.min[1]));
    return taller ? taller : (int)a->index - (int)b->index;
}

struct buffer buildings_mesh(const struct chunk *chunk, enum quality quality,
                             struct buffer *vertices) {
    struct buffer buildings = {0};
    for (uint32_t i = 0; i < chunk->building_count; i++)
        *LIST_ADD(struct scene_building, &buildings) =
            (struct scene_building){box_of(&chunk->buildings[i]), .index = i};
    if (buildings.bytes)
        qsort(buildings.bytes, chunk->building_count, sizeof(struct scene_building), tallest_first);

    FOR_EACH (struct scene_building, building, &buildings) {
        struct building_mesher mesher = {vertices, chunk->key, building->index};
        uint32_t first = LIST_COUNT(struct building_vertex[4], vertices);
        shape_building_for_level(chunk->key, chunk->buildings[building->index],
                                 quality == QUALITY_HIGH,
                                 (struct polygon_sink){take_polygon, &mesher});
        building->quads = LIST_SINCE(struct building_vertex[4], vertices, first);
    }
    return buildings;
}

struct building_look building_look(struct key key, const struct building *building) {
    const uint32_t golden_ratio = 0x9e3779b1;
    uint32_t seed = building_seed(key, building), mixed = (seed ^ seed >> 13) * golden_ratio;
    vec3 chance;
    for (int i = 0; i < 3; i++)
        chance[i] = (float)(uint8_t)(mixed >> 8 * (3 - i)) / (UINT8_MAX + 1);

    static const vec3 warm_lamps = {1.15f, 0.9f, 0.6f}, cold_lamps = {0.9f, 1, 1.1f};
    const float dimmest = 0.5f, brightest = 1.6f;
    struct building_look look = {.first_window = {chance[0], chance[2]}};
    glm_vec3_lerp((float *)warm_lamps, (float *)cold_lamps, glm_pow2(chance[1]), look.room_colour);
    glm_vec3_scale(look.room_colour, glm_lerp(dimmest, brightest, chance[2]), look.room_colour);

    static const vec3 warmer = {0.16f, 0, -0.2f};
    float brightness = glm_lerp(0.82f, 1.12f, chance[0]), warmth = chance[1] - 0.5f;
    for (int channel = 0; channel < 3; channel++)
        look.tint[channel] = brightness * (1 + warmth * warmer[channel]);
    return look;
}
