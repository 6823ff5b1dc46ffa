// The shaders of buildings and props by day, in lanes. An owner is the number of its piece, over
// the bits of its polygon's finish.
#pragma once

#include "client/render/raster/light.h"
#include "client/render/raster/polygons.h"
#include "client/render/raster/texture.h"

enum { PAINTED = 1, ALIGHT = 2, DARK_LENS = 4, GLOSSY = 8, FINISH_BITS = 4 };

enum { NORMAL_LENGTH = 400 }; // fits ten bits, with room to overshoot where a polygon has grown

// What varies across a polygon.
enum { VARYING_U, VARYING_V, VARYING_NORMAL, VARYINGS = VARYING_NORMAL + 3 };

struct vertex_lanes {
    struct triple position; // in the model
    reals varyings[VARYINGS];
    lanes material, finish;
};

_Static_assert(offsetof(struct mesh_vertex, material) == 23 &&
                   offsetof(struct mesh_vertex, finish) == 27 &&
                   offsetof(struct mesh_piece, foot) ==
                       offsetof(struct mesh_piece, paint) + sizeof(vec3),
               "these are gathered as words");

INLINE struct vertex_lanes vertices_at(const struct mesh_vertex *vertices,
                                       const struct mesh_piece *mesh, lanes indices) {
    struct words place = gather_words(vertices, sizeof *vertices, indices),
                 rest = gather_words(&vertices->uv[1], sizeof *vertices, indices);
    struct vertex_lanes found = {
        .position = {real(place.word[0] - (int32_t)mesh->from_fixed[0]) * (1.0f / FIXED_PER_METRE),
                     (reals)place.word[2],
                     real(place.word[1] - (int32_t)mesh->from_fixed[1]) * (1.0f / FIXED_PER_METRE)},
        .varyings = {(reals)place.word[3], (reals)rest.word[0]},
        .material = field(rest.word[1], 24, 8),
        .finish = field(rest.word[2], 24, 8),
    };
    struct triple normal = {real(signed_field(rest.word[1], 0, 8)),
                            real(signed_field(rest.word[1], 8, 8)),
                            real(signed_field(rest.word[1], 16, 8))};
    normal = scaled(normalised(transformed(mesh->axes, normal)), every(NORMAL_LENGTH));
    memcpy(&found.varyings[VARYING_NORMAL], &normal, sizeof normal);
    return found;
}

INLINE lanes finish_bits(const struct piece *piece, const struct vertex_lanes *vertex) {
    if (piece->kind == PIECE_BUILDING)
        return all(PAINTED);
    int32_t material = vertex->material[0];
    bool glossy =
        material_info[material].label == LABEL_CAR || material == MATERIAL_MODEL + MODEL_SHIP;
    lanes alight = (vertex->finish == (int32_t)piece->mesh.lens) & (vertex->finish != FINISH_GLOW);
    return ((vertex->finish == FINISH_PAINT) & PAINTED) | (alight & ALIGHT) |
           ((vertex->finish >= FINISH_RED) & ~alight & DARK_LENS) | (glossy ? GLOSSY : 0);
}

// Notes what shading will need at the pixels that were `won`. Each of the lines gives a varying
// times the nearness.
INLINE void note_varyings(struct tile *tile, const struct setup *setup, const struct triple *lines,
                          int lane, struct spot spot, lanes won, int32_t material) {
    reals depth = 1 / spot_nearness(tile, spot), uv[2], spans[2] = {0};
    for (int i = 0; i < 2; i++) {
        uv[i] = value_at(&lines[i], lane, spot) * depth;
        spans[0] += square(lines[i].x[lane] - uv[i] * setup->nearness.x[lane]);
        spans[1] += square(lines[i].y[lane] - uv[i] * setup->nearness.y[lane]);
    }
    lanes texels = material_texel(tile->sitting, all(material), uv[0], uv[1],
                                  most(spans[0], spans[1]) * square(depth));
    lanes normals = {0};
    for (int i = 0; i < 3; i++)
        normals |= (truncated(value_at(&lines[VARYING_NORMAL + i], lane, spot) * depth) & 1023)
                   << 10 * i;
    replace(&tile->texels[spot_index(spot)], won, texels);
    replace(&tile->normals[spot_index(spot)], won, normals);
}

static void cover_mesh(struct tile *tile, const struct piece *piece) {
    const struct mesh_piece *mesh = &piece->mesh;
    const struct mesh_vertex *vertices = piece->kind == PIECE_BUILDING
                                             ? tile->sitting->building_vertices
                                             : tile->sitting->prop_vertices;
    int32_t end = (int32_t)(mesh->triangles.first + mesh->triangles.count);
    for (int32_t first = (int32_t)mesh->triangles.first; first < end; first += LANES) {
        lanes triangle = lesser(first + lane_numbers(), all(end - 1));
        lanes hub = 3 * triangle, next = hub + 1;
        if (piece->kind == PIECE_BUILDING) {
            hub = 4 * (triangle >> 1);
            next = hub + 1 + (triangle & 1);
        }
        struct vertex_lanes a = vertices_at(vertices, mesh, hub),
                            b = vertices_at(vertices, mesh, next),
                            c = vertices_at(vertices, mesh, next + 1);
        struct polygons polygons =
            moved(mesh->axes, (struct polygons){a.position, minus(b.position, a.position),
                                                minus(c.position, a.position), TRIANGLE,
                                                first + lane_numbers() < end});
        polygons.corner = plus(polygons.corner, everywhere(mesh->origin));
        polygons = moved(tile->lens.to_screen, polygons);

        struct setup setup;
        unsigned drawn = set_up(&setup, &tile->lens, &polygons);
        struct triple lines[VARYINGS];
        for (int i = 0; drawn && i < VARYINGS; i++)
            lines[i] = line_through(&setup, a.varyings[i], b.varyings[i], c.varyings[i]);
        lanes owners =
            owned_by(piece, number_of(tile, piece) << FINISH_BITS | finish_bits(piece, &c));
        for (; drawn; drawn &= drawn - 1) {
            int lane = __builtin_ctz(drawn);
            for (struct walk walk = walk_over(&setup, lane); walk_goes_on(walk); walk_on(&walk)) {
                lanes won = claim(tile, &setup, lane, TRIANGLE, walk.spot, owners[lane]);
                if (any(won))
                    note_varyings(tile, &setup, lines, lane, walk.spot, won, c.material[lane]);
            }
        }
    }
}

// Also gives how far each pixel `stands_out` of the haze.
INLINE struct triple shade_meshes(const struct tile *tile, const struct sight *sight,
                                  struct spot spot, lanes building, reals *stands_out) {
    const struct sitting *sitting = tile->sitting;
    struct words own = gather_words(sitting->pieces->mesh.paint, sizeof *sitting->pieces,
                                    sight->own >> FINISH_BITS);
    struct triple paint = {(reals)own.word[0], (reals)own.word[1], (reals)own.word[2]};
    reals height = sight->at.y - (reals)own.word[3];
    lanes texels =
              gather(sitting->materials, load(&tile->texels[spot_index(spot)]) & sight->wanted),
          packed = load(&tile->normals[spot_index(spot)]);
    struct triple normal = normalised((struct triple){real(signed_field(packed, 0, 10)),
                                                      real(signed_field(packed, 10, 10)),
                                                      real(signed_field(packed, 20, 10))});
    struct triple albedo = decoded(texels);
    albedo = picked((sight->own & PAINTED) != 0, times(albedo, paint), albedo);
    albedo = scaled(albedo, pick((sight->own & DARK_LENS) != 0, every(0.12f), every(1)));

    reals open = 1 - 0.35f / (1 + height * 0.07f) - 0.25f * ramp(1.6f, 0, height);
    reals shade =
        pick(building, 0.4f + 0.6f * blend(open, every(1), most(normal.y, every(0))), every(1));
    struct triple light =
        daylight(sitting, sight->at, normal,
                 pick(building, every(1), 0.7f + 0.3f * saturate(absolute(height))),
                 pick(building, every(1), every(0.9f)));
    reals glow = only((sight->own & ALIGHT) != 0, every(4));
    light = times(albedo, plus(scaled(light, shade), (struct triple){glow, glow, glow}));

    *stands_out = only(building, ramp(0, 100, height));
    reals gloss = most(channel(texels, 3), only((sight->own & GLOSSY) != 0, every(0.25f)));
    if (!any(sight->wanted & (gloss > 0)))
        return light;
    struct veil sheen = glaze(sitting->frame, sight, normal,
                              pick(building, 0.1f + 0.14f * ramp(0, 16, height), every(0.14f)));
    return mixed(light, sheen.colour, sheen.share * gloss);
}
