#include "client/render/scene/flares.h"

#include "client/render/list.h"
#include "client/render/scene/lamps.h"
#include "client/render/textures.h"

enum { BEACON_METRES = 110 }; // towers this tall carry one

struct flare_vertex {
    uint32_t x, z;
    float y;
    uint8_t colour[4];
    int8_t facing[4]; // zero where it shines all round
};

static const struct attribute attributes[] = {
    {2, GL_INT, offsetof(struct flare_vertex, x)},
    {1, GL_FLOAT, offsetof(struct flare_vertex, y)},
    {4, GL_UNSIGNED_BYTE, offsetof(struct flare_vertex, colour)},
    {4, GL_BYTE, offsetof(struct flare_vertex, facing)},
    {0},
};

void flares_create(struct flares *flares, GLuint quad_indices) {
    flares->quads = arena_create(4 * sizeof(struct flare_vertex));
    flares->vertex_array = vertex_array_create(flares->quads.buffer, quad_indices, attributes,
                                               sizeof(struct flare_vertex));
}

void flares_destroy(struct flares *flares) {
    glDeleteVertexArrays(1, &flares->vertex_array);
    arena_destroy(&flares->quads);
    draws_free(&flares->draws);
}

static void put_flare(struct buffer *quads, struct key key, struct spotlight light) {
    struct flare_vertex vertex = {
        .x = fixed_coordinate(key_origin_x(key), light.position[0]),
        .z = fixed_coordinate(key_origin_z(key), light.position[2]),
        .y = light.position[1],
        .facing = {(int8_t)(light.direction[0] * INT8_MAX), 0,
                   (int8_t)(light.direction[2] * INT8_MAX)},
    };
    for (int channel = 0; channel < 3; channel++)
        vertex.colour[channel] = light_byte(light.colour[channel] / glm_vec3_max(light.colour));
    for (int corner = 0; corner < 4; corner++)
        *LIST_ADD(struct flare_vertex, quads) = vertex;
}

static struct spotlight beacon_on(const struct building *building) {
    float top = (float)(building->y + building_metres_high(building) + BUILDING_RIDGE_METRES);
    return (struct spotlight){
        .position = {(float)building->x / FINE_PER_METRE, top, (float)building->z / FINE_PER_METRE},
        .colour = {1, 0.02f, 0.01f},
    };
}

struct span flares_upload(struct flares *flares, const struct chunk *chunk) {
    struct buffer quads = {0};
    struct spotlight light;
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        if (prop_light(&chunk->props[i], &light))
            put_flare(&quads, chunk->key, light);
    for (uint32_t i = 0; i < chunk->building_count; i++)
        if (building_metres_high(&chunk->buildings[i]) >= BEACON_METRES)
            put_flare(&quads, chunk->key, beacon_on(&chunk->buildings[i]));
    struct span span = arena_put(&flares->quads, &quads);
    buffer_free(&quads);
    return span;
}
