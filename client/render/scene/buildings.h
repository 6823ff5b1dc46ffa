// Buildings, as quads. Each is culled by itself.
#pragma once

#include "client/lib/frustum.h"
#include "client/render/list.h"
#include "client/render/render.h"

enum {
    FIXED_PER_METRE = 1024, // of X and Z in vertices, which wrap around every 4,194 km
    OUTWARDS_UNIT = 63,
};

static inline uint32_t fixed_coordinate(int32_t origin, float metres) {
    return (uint32_t)origin * FIXED_PER_METRE + (uint32_t)(int32_t)lrintf(metres * FIXED_PER_METRE);
}

// Four make a quad, which is a fan of two triangles. The second may have no area.
struct building_vertex {
    uint32_t x, z; // fixed coordinates in the world
    float y, uv[2];
    int8_t normal[3]; // of length INT8_MAX
    uint8_t texture_low;
    int8_t outwards[3]; // on a wall, away from it by one OUTWARDS_UNIT along each edge
    uint8_t texture_high;
    uint8_t paint[3], surface;
    uint32_t building; // its index in the chunk
};

// A chunk that a camera has come near has a second mesh of each building.
enum building_mesh { MESH_USUAL, MESH_CLOSE, BUILDING_MESHES };

struct scene_building {
    struct box box;
    struct span quads[BUILDING_MESHES];
    uint32_t index; // in the chunk
};

// Fills an empty list of vertices. Returns a list of scene_building, tallest first, so that those
// which show from afar come together. The quads of each kind of mesh are in that order.
struct buffer buildings_mesh(const struct chunk *chunk, enum quality quality, bool close,
                             struct buffer *vertices);

// What sets one building apart from others with its facade.
struct building_look {
    vec3 tint;         // a linear factor
    vec3 room_colour;  // of the lamps behind its windows
    vec2 first_window; // in the picture of windows, as a share of that
};

struct building_look building_look(struct key key, const struct building *building);
