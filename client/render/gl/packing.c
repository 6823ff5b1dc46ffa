#include "client/render/gl/packing.h"

#include <assert.h>

#include "client/render/scene/lamps.h"
#include "client/render/scene/land.h"
#include "common/ids.h"
#include "common/shapes/land.h"

enum { WORD_BITS = 32, TEXEL_BYTES = 16 };

// Names and counts of bits. X and Z are metres in the world, which wrap around; Y and sizes, cells.
// clang-format off
#define QUAD_BITS(FIELD)                                                                           \
    FIELD(x, QUAD_PLACE_BITS) FIELD(z, QUAD_PLACE_BITS)                                            \
    FIELD(y, QUAD_PLACE_BITS) FIELD(material, 8) FIELD(width_axis, 2) FIELD(height_axis, 2)        \
    FIELD(flipped, 1) FIELD(u_falls, 1)                                                            \
    FIELD(lamplit, 1) FIELD(skirt, 1)                                                              \
    FIELD(first_face, 27) FIELD(label, 4) FIELD(tinted, 1)                                         \
    FIELD(width, 8) FIELD(height, 12) FIELD(level, 4) FIELD(climate, 8)

// What a building's vertices share. The spotlight is the first, from the base.
#define BUILDING_RECORD(FIELD)                                                                     \
    FIELD(ivec2, fixed_xz) FIELD(float, y)                                                         \
    FIELD(vec3, tint) FIELD(vec3, room_colour)                                                     \
    FIELD(vec2, first_window) FIELD(uvec2, id)                                                     \
    FIELD(vec3, spot_at) FIELD(float, spot_reach)                                                  \
    FIELD(vec3, spot_axis) FIELD(float, spot_cone)                                                 \
    FIELD(vec3, spot_colour)
// clang-format on

static_assert(BLOCK_NUMBERS <= 1 << 8 && LABEL_COUNT <= 1 << 4 && MAX_LEVEL < 1 << 4 &&
                  TALLEST_QUAD < 1 << 12,
              "a quad's fields hold their values");

#define BITS_MEMBER(name, count) uint32_t name;
struct quad_values {
    QUAD_BITS(BITS_MEMBER)
};

#define BITS_ENTRY(name, count) {#name, count},
const struct glsl_bits QUAD_FIELDS[] = {QUAD_BITS(BITS_ENTRY){0}};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): no field spans two texels
struct building_record {
    BUILDING_RECORD(GLSL_MEMBER)
};

#define RECORD_ENTRY(type, name) \
    {#type, #name, offsetof(struct building_record, name), sizeof(glsl_##type)},
const struct glsl_field BUILDING_FIELDS[] = {BUILDING_RECORD(RECORD_ENTRY){0}};

const struct vertex_layout BUILDING_LAYOUT = {
    sizeof(struct building_vertex),
    .attributes = {{"fixed_xz", 2, GL_INT, offsetof(struct building_vertex, x)},
                   {"y_and_uv", 3, GL_FLOAT, offsetof(struct building_vertex, y)},
                   {"normal_and_texture", 4, GL_BYTE, offsetof(struct building_vertex, normal)},
                   {"outwards_and_texture", 4, GL_BYTE, offsetof(struct building_vertex, outwards)},
                   {"paint_and_surface", 4, GL_UNSIGNED_BYTE,
                    offsetof(struct building_vertex, paint), true},
                   {"record", 1, GL_INT, offsetof(struct building_vertex, building)}},
};

struct flare_vertex {
    uint32_t x, z;
    float y, facing[2];
    uint8_t colour[4];
};

const struct vertex_layout FLARE_LAYOUT = {
    sizeof(struct flare_vertex),
    .attributes = {{"fixed_xz", 2, GL_INT, offsetof(struct flare_vertex, x)},
                   {"y", 1, GL_FLOAT, offsetof(struct flare_vertex, y)},
                   {"facing", 2, GL_FLOAT, offsetof(struct flare_vertex, facing)},
                   {"colour_in", 4, GL_UNSIGNED_BYTE, offsetof(struct flare_vertex, colour), true}},
};

static inline void pack_quad(struct quad_values values, uint32_t words[4]) {
    int bit = 0;
    words[0] = words[1] = words[2] = words[3] = 0;
#define PACK(name, count)                                                                 \
    words[bit / WORD_BITS] |= (values.name & ((1U << (count)) - 1)) << (bit % WORD_BITS); \
    bit += (count);
    QUAD_BITS(PACK)
#undef PACK
    assert(bit == 4 * WORD_BITS);
}

// Walls are seen from one side only, so those that lie farthest that way hide the others from any
// eye, and go first. A group's last rank is its skirt, or its streets.
enum { LAST_RANK = CHUNK_CELLS + 1, RANKS = LAST_RANK + 1 };

static int rank_of(const struct voxel_quad *quad) {
    struct quad_axes axes = quad_axes(quad->group);
    int plane = axes.normal == 0 ? quad->x : quad->z;
    int rank = axes.normal == 1 ? 0 : axes.positive ? CHUNK_CELLS - plane : plane;
    bool street = quad->group == FACE_POS_Y && quad->material->lamplit;
    return quad->group * RANKS + (quad->skirt || street ? LAST_RANK : rank);
}

uint32_t pack_quads(struct key key, const struct buffer *quads, uint32_t first_face,
                    struct buffer *packed) {
    uint32_t next[QUAD_GROUPS * RANKS + 1] = {0};
    FOR_EACH (const struct voxel_quad, quad, quads)
        next[rank_of(quad) + 1]++;
    uint32_t streets = next[FACE_POS_Y * RANKS + LAST_RANK + 1];
    for (size_t rank = 1; rank < COUNT_OF(next); rank++)
        next[rank] += next[rank - 1];

    packed->size = 0;
    uint32_t(*words)[4] =
        or_exit(buffer_extend(packed, LIST_COUNT(struct voxel_quad, quads) * sizeof *words));
    FOR_EACH (const struct voxel_quad, quad, quads) {
        struct quad_axes axes = quad_axes(quad->group);
        struct quad_values values = {
            .x = key_origin_x(key) + (quad->x << key.level),
            .z = key_origin_z(key) + (quad->z << key.level),
            .y = quad->y,
            .material = quad->block,
            .width_axis = axes.width,
            .height_axis = axes.height,
            .flipped = axes.positive != (axes.normal == 2), // it faces against width x height
            .u_falls = axes.normal != 1 && !runs_rightwards(quad->group),
            .lamplit = quad->material->lamplit,
            .skirt = quad->skirt,
            .first_face = first_face + quad->first_face,
            .label = quad->material->label,
            .tinted = quad->material->tinted,
            .width = quad->width,
            .height = quad->height,
            .level = key.level,
            .climate = quad->climate,
        };
        pack_quad(values, words[next[rank_of(quad)]++]);
    }
    return streets;
}

static struct building_record record_of(struct key key, const struct building *building) {
    vec3 base;
    building_base(building, base);
    struct building_look look = building_look(key, building);
    struct spotlight light = building_spotlight(building, 0);
    uint64_t id = building_id(key, building);

    struct building_record record = {
        .fixed_xz = {fixed_coordinate(key_origin_x(key), base[0]),
                     fixed_coordinate(key_origin_z(key), base[2])},
        .y = base[1],
        .first_window = {look.first_window[0], look.first_window[1]},
        .id = {(uint32_t)id, (uint32_t)(id >> WORD_BITS)},
        .spot_reach = light.reach,
        .spot_cone = light.cone,
    };
    glm_vec3_copy(look.tint, record.tint);
    glm_vec3_copy(look.room_colour, record.room_colour);
    glm_vec3_sub(light.position, base, record.spot_at);
    glm_vec3_copy(light.direction, record.spot_axis);
    glm_vec3_scale(light.colour, spotlight_count(building) ? SPOTLIGHT_POWER : 0,
                   record.spot_colour);
    return record;
}

void pack_building_records(const struct chunk *chunk, struct buffer *packed) {
    packed->size = 0;
    for (uint32_t i = 0; i < chunk->building_count; i++) {
        struct building_record record = record_of(chunk->key, &chunk->buildings[i]);
        memcpy(LIST_ADD(struct building_record, packed), &record, sizeof record);
    }
}

void link_building_vertices(struct buffer *vertices, uint32_t first_texel) {
    const uint32_t texels = sizeof(struct building_record) / TEXEL_BYTES;
    FOR_EACH (struct building_vertex, vertex, vertices)
        vertex->building = first_texel + vertex->building * texels;
}

void pack_flares(struct key key, const struct buffer *flares, struct buffer *packed) {
    packed->size = 0;
    FOR_EACH (struct spotlight, light, flares) {
        struct flare_vertex vertex = {
            .x = fixed_coordinate(key_origin_x(key), light->position[0]),
            .z = fixed_coordinate(key_origin_z(key), light->position[2]),
            .y = light->position[1],
            .facing = {light->direction[0], light->direction[2]},
        };
        for (int i = 0; i < 3; i++)
            vertex.colour[i] = light_byte(light->colour[i]);
        for (int corner = 0; corner < 4; corner++)
            *LIST_ADD(struct flare_vertex, packed) = vertex;
    }
}
