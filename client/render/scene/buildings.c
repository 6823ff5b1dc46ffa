#include "client/render/scene/buildings.h"

#include "client/render/scene/simplify.h"

static const float CLOSE_RELIEF = 1; // metres by which a close mesh may stand out of the usual one

struct building_mesher {
    struct buffer *vertices;
    const struct chunk *chunk;
    struct scene_building *building;
    enum building_mesh mesh;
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

// All but the place.
static struct building_vertex blank_vertex(const struct building_mesher *mesher,
                                           const struct polygon *polygon) {
    uint16_t texture = chunk_material(mesher->chunk, polygon->material)->texture;
    struct building_vertex vertex = {
        .texture_low = (uint8_t)texture,
        .texture_high = (uint8_t)(texture >> 8),
        .surface = (uint8_t)polygon->surface,
        .building = mesher->building->index,
    };
    for (int i = 0; i < 3; i++) {
        vertex.normal[i] = (int8_t)lrintf(polygon->normal[i] * INT8_MAX);
        vertex.paint[i] = paint_channel(polygon->paint, i);
    }
    return vertex;
}

// Opposite corners point in opposite ways.
static void point_outwards(const struct polygon *wall, struct building_vertex vertices[4]) {
    vec3 edges[2];
    for (int i = 0; i < 2; i++) {
        glm_vec3_sub((float *)wall->corners[i + 1].position, (float *)wall->corners[i].position,
                     edges[i]);
        glm_vec3_scale_as(edges[i], OUTWARDS_UNIT, edges[i]);
    }
    for (int axis = 0; axis < 3; axis++) {
        int first = (int)lrintf(edges[0][axis]), second = (int)lrintf(edges[1][axis]);
        const int ways[4] = {-first - second, first - second, first + second, second - first};
        for (int i = 0; i < 4; i++)
            vertices[i].outwards[axis] = (int8_t)ways[i];
    }
}

static void widen(struct box *box, const struct polygon *polygon, float margin) {
    for (int i = 0; i < polygon->corner_count; i++)
        for (int axis = 0; axis < 3; axis += 2) {
            box->min[axis] = glm_min(box->min[axis], polygon->corners[i].position[axis] - margin);
            box->max[axis] = glm_max(box->max[axis], polygon->corners[i].position[axis] + margin);
        }
}

// A fan, two triangles at a time.
static void take_polygon(void *context, const struct polygon *polygon) {
    struct building_mesher *mesher = context;
    if (mesher->mesh == MESH_USUAL)
        widen(&mesher->building->box, polygon, mesher->chunk->key.level == 0 ? CLOSE_RELIEF : 0);

    struct building_vertex blank = blank_vertex(mesher, polygon);
    for (int next = 1; next + 1 < polygon->corner_count; next += 2) {
        const int corners[4] = {0, next, next + 1, MIN(next + 2, polygon->corner_count - 1)};
        struct building_vertex *quad = or_exit(buffer_extend(mesher->vertices, 4 * sizeof *quad));
        for (int i = 0; i < 4; i++) {
            const struct corner *corner = &polygon->corners[corners[i]];
            quad[i] = blank;
            quad[i].x = fixed_coordinate(key_origin_x(mesher->chunk->key), corner->position[0]);
            quad[i].z = fixed_coordinate(key_origin_z(mesher->chunk->key), corner->position[2]);
            quad[i].y = corner->position[1];
            memcpy(quad[i].uv, corner->uv, sizeof corner->uv);
        }
        if (is_wall(polygon))
            point_outwards(polygon, quad);
    }
}

// Its sides are left to its polygons.
static struct box heights_of(const struct building *building) {
    float bottom = (float)(building->y - building->plinth) / FINE_PER_METRE;
    float top = (float)(building->y + building_top(building)) / FINE_PER_METRE;
    float x = (float)building->x / FINE_PER_METRE, z = (float)building->z / FINE_PER_METRE;
    return (struct box){{x, bottom, z}, {x, top, z}};
}

static int tallest_first(const void *first, const void *second) {
    const struct scene_building *a = first, *b = second;
    float taller = (b->box.max[1] - b->box.min[1]) - (a->box.max[1] - a->box.min[1]);
    return taller != 0 ? (int)glm_signf(taller) : (int)a->index - (int)b->index;
}

struct buffer buildings_mesh(const struct chunk *chunk, enum quality quality, bool close,
                             struct buffer *vertices) {
    struct buffer buildings = {0};
    for (uint32_t i = 0; i < chunk->building_count; i++)
        *LIST_ADD(struct scene_building, &buildings) =
            (struct scene_building){heights_of(&chunk->buildings[i]), .index = i};
    if (buildings.bytes)
        qsort(buildings.bytes, chunk->building_count, sizeof(struct scene_building), tallest_first);

    for (enum building_mesh mesh = MESH_USUAL; mesh <= (close ? MESH_CLOSE : MESH_USUAL); mesh++)
        FOR_EACH (struct scene_building, building, &buildings) {
            const struct building *data = &chunk->buildings[building->index];
            struct building_mesher mesher = {vertices, chunk, building, mesh};
            struct polygon_sink sink = {take_polygon, &mesher};
            uint32_t first = LIST_COUNT(struct building_vertex[4], vertices);
            if (mesh == MESH_CLOSE)
                shape_building(chunk->key, data, BUILDING_CLOSE, sink);
            else
                shape_building_for_level(chunk->key, *data, quality == QUALITY_HIGH, sink);
            building->quads[mesh] = LIST_SINCE(struct building_vertex[4], vertices, first);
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
