#include "client/render/scene/buildings.h"

#include "client/render/list.h"
#include "client/render/raster/piece.h"
#include "client/render/scene/simplify.h"

static const struct attribute attributes[] = {
    {2, GL_INT, offsetof(struct mesh_vertex, x)},
    {3, GL_FLOAT, offsetof(struct mesh_vertex, y)},
    {4, GL_BYTE, offsetof(struct mesh_vertex, normal)},
    {4, GL_BYTE, offsetof(struct mesh_vertex, outwards)},
    {1, GL_UNSIGNED_INT, offsetof(struct mesh_vertex, record)},
    {0},
};

// What a building's vertices share, as five texels.
struct record {
    uint32_t x, z;
    int32_t y;
    uint32_t seed;
    float spot_at[3], spot_reach; // the first spotlight, from the centre of the ground floor
    float spot_axis[3], spot_cone;
    float spot_colour[4];
    uint64_t id, unused;
};

struct placed {
    struct box box;
    struct span quads;
    uint32_t index; // in the chunk
};

void buildings_create(struct buildings *buildings, GLuint quad_indices, bool high) {
    buildings->high = high;
    buildings->quads = arena_create(4 * sizeof(struct mesh_vertex));
    buildings->records = arena_create(sizeof(struct record));
    buildings->record_texture = buffer_texture_create(buildings->records.buffer, GL_RGBA32UI);
    buildings->vertex_array = vertex_array_create(buildings->quads.buffer, quad_indices, attributes,
                                                  sizeof(struct mesh_vertex));
}

void buildings_destroy(struct buildings *buildings) {
    glDeleteVertexArrays(1, &buildings->vertex_array);
    glDeleteTextures(1, &buildings->record_texture);
    arena_destroy(&buildings->quads);
    arena_destroy(&buildings->records);
    draws_free(&buildings->draws);
    buffer_free(&buildings->new_quads);
    buffer_free(&buildings->new_records);
}

static struct record make_record(struct key key, const struct building *building) {
    vec3 base = {(float)building->x / FINE_PER_METRE, building->y,
                 (float)building->z / FINE_PER_METRE};
    struct spotlight light = building_spotlight(building, 0);
    struct record record = {
        .x = fixed_coordinate(key_origin_x(key), base[0]),
        .z = fixed_coordinate(key_origin_z(key), base[2]),
        .y = building->y,
        .seed = building_seed(key, building),
        .id = building_id(key, building),
        .spot_reach = light.reach,
        .spot_cone = light.cone,
    };
    glm_vec3_sub(light.position, base, record.spot_at);
    glm_vec3_copy(light.direction, record.spot_axis);
    glm_vec3_scale(light.colour, SPOTLIGHT_POWER, record.spot_colour);
    return record;
}

struct builder {
    struct buffer *quads;
    struct key key;
    uint32_t record;
};

static struct mesh_vertex make_vertex(const struct builder *builder, const struct polygon *polygon,
                                      int index) {
    const struct corner *corner = &polygon->corners[index];
    struct mesh_vertex vertex = {
        .x = fixed_coordinate(key_origin_x(builder->key), corner->position[0]),
        .z = fixed_coordinate(key_origin_z(builder->key), corner->position[2]),
        .y = corner->position[1],
        .uv = {corner->uv[0], corner->uv[1]},
        .material = (uint8_t)polygon->material,
        .record = builder->record,
    };
    vec3 outwards = {0};
    for (int way = -1; way <= 1; way += 2) {
        const struct corner *beside =
            &polygon->corners[(index + way + polygon->corner_count) % polygon->corner_count];
        vec3 edge;
        glm_vec3_sub((float *)corner->position, (float *)beside->position, edge);
        glm_vec3_normalize(edge);
        glm_vec3_muladds(edge, 63, outwards);
    }
    for (int axis = 0; axis < 3; axis++) {
        vertex.normal[axis] = (int8_t)lrintf(polygon->normal[axis] * INT8_MAX);
        vertex.outwards[axis] = (int8_t)lrintf(outwards[axis]);
    }
    return vertex;
}

// A fan, two triangles at a time.
static void take_polygon(void *context, const struct polygon *polygon) {
    struct builder *builder = context;
    for (int next = 1; next + 1 < polygon->corner_count; next += 2) {
        const int corners[4] = {0, next, next + 1, MIN(next + 2, polygon->corner_count - 1)};
        for (int i = 0; i < 4; i++)
            *LIST_ADD(struct mesh_vertex, builder->quads) =
                make_vertex(builder, polygon, corners[i]);
    }
}

static struct box box_of(const struct building *building) {
    float x = (float)building->x / FINE_PER_METRE, z = (float)building->z / FINE_PER_METRE;
    float radius = (float)building->radius / FINE_PER_METRE + BUILDING_EAVES_METRES;
    float top = (float)(building->y + building_metres_high(building) + BUILDING_RIDGE_METRES);
    return (struct box){{x - radius, building->y, z - radius}, {x + radius, top, z + radius}};
}

static float height_of(const struct placed *placed) {
    return placed->box.max[1] - placed->box.min[1];
}

static int tallest_first(const void *first, const void *second) {
    const struct placed *a = first, *b = second;
    return height_of(a) != height_of(b) ? (int)(height_of(b) - height_of(a))
                                        : (int)a->index - (int)b->index;
}

struct building_mesh buildings_upload(struct buildings *buildings, const struct chunk *chunk) {
    struct building_mesh mesh = {0};
    if (chunk->building_count == 0)
        return mesh;
    buildings->new_quads.size = buildings->new_records.size = 0;
    for (uint32_t i = 0; i < chunk->building_count; i++) {
        *LIST_ADD(struct placed, &mesh.placed) =
            (struct placed){box_of(&chunk->buildings[i]), .index = i};
        *LIST_ADD(struct record, &buildings->new_records) =
            make_record(chunk->key, &chunk->buildings[i]);
    }
    mesh.records = arena_put(&buildings->records, &buildings->new_records);
    qsort(mesh.placed.bytes, chunk->building_count, sizeof(struct placed), tallest_first);

    FOR_EACH (struct placed, placed, &mesh.placed) {
        struct builder builder = {&buildings->new_quads, chunk->key,
                                  mesh.records.first + placed->index};
        placed->quads.first = LIST_COUNT(struct mesh_vertex, builder.quads) / 4;
        shape_building_for_level(chunk->key, chunk->buildings[placed->index], buildings->high,
                                 (struct polygon_sink){take_polygon, &builder});
        placed->quads.count =
            LIST_COUNT(struct mesh_vertex, builder.quads) / 4 - placed->quads.first;
    }
    mesh.quads = arena_put(&buildings->quads, &buildings->new_quads);
    return mesh;
}

void buildings_release(struct buildings *buildings, struct building_mesh *mesh) {
    arena_release(&buildings->quads, mesh->quads);
    arena_release(&buildings->records, mesh->records);
    buffer_free(&mesh->placed);
}

// Its paint is what shaders/building.vert and building.frag make of its seed.
static struct piece piece_of(struct span quads, const struct placed *placed,
                             const struct sighting *sighting) {
    struct key key = sighting->chunk->key;
    uint32_t seed = building_seed(key, &sighting->chunk->buildings[placed->index]);
    uint32_t chance = (seed ^ seed >> 13) * 0x9e3779b1;
    float bright = 0.82f + 0.3f * (float)(chance >> 24) / 256,
          warm = (float)(chance >> 16 & 255) / 256 - 0.5f;
    struct piece piece = {
        sighting_place(sighting, &placed->box), PIECE_BUILDING,
        .mesh = {.paint = {bright * (1 + 0.16f * warm), bright, bright * (1 - 0.2f * warm)},
                 .foot = sighting->origin[1] + placed->box.min[1],
                 .triangles = {2 * quads.first, 2 * quads.count},
                 .from_fixed = {fixed_coordinate(key_origin_x(key), 0),
                                fixed_coordinate(key_origin_z(key), 0)},
                 .axes = GLM_MAT3_IDENTITY_INIT}};
    glm_vec3_copy((float *)sighting->origin, piece.mesh.origin);
    return piece;
}

uint32_t buildings_select(struct buildings *buildings, const struct building_mesh *mesh,
                          const struct view *view, const struct sighting *sighting) {
    float least_height =
        0.5f * view->thrift * view->thrift * view_pixel_at(view, sighting->distance);
    uint32_t count = 0;
    FOR_EACH (const struct placed, placed, &mesh->placed) {
        if (height_of(placed) < least_height)
            break;
        if (!view_keeps(view, sighting, &placed->box))
            continue;
        struct span quads = {mesh->quads.first + placed->quads.first, placed->quads.count};
        if (view->pieces)
            *LIST_ADD(struct piece, view->pieces) = piece_of(quads, placed, sighting);
        else
            draws_add_quads(&buildings->draws, quads);
        count++;
    }
    return count;
}
