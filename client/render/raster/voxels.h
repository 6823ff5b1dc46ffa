// shaders/voxel.vert and voxel.frag, in lanes. An owner is the index of its quad.
#pragma once

#include "client/render/raster/lamps.h"
#include "client/render/raster/polygons.h"

struct quad_lanes {
    lanes place, kind, look, size; // as they are packed
    struct triple corner;          // the least
    reals cell_metres, width, height;
};

INLINE struct quad_lanes quads_at(const struct sitting *sitting, lanes indices) {
    struct words words = gather_words(sitting->quads, sizeof *sitting->quads, indices);
    struct quad_lanes quads = {.place = words.word[0],
                               .kind = words.word[1],
                               .look = words.word[2],
                               .size = words.word[3]};
    const struct pass_uniforms *pass = sitting->pass;
    lanes x = quads.place - (int32_t)(pass->eye_fixed[0] / FIXED_PER_METRE),
          z = (quads.place >> 16) - (int32_t)(pass->eye_fixed[1] / FIXED_PER_METRE);
    quads.cell_metres = power_of_two(field(quads.size, 20, 4));
    quads.corner = minus((struct triple){real(signed_field(x, 0, 16)),
                                         real(signed_field(quads.kind, 0, 16)) * quads.cell_metres,
                                         real(signed_field(z, 0, 16))},
                         everywhere(pass->eye_rest));
    quads.width = real(field(quads.size, 0, 8));
    quads.height = real(field(quads.size, 8, 12));
    return quads;
}

static void cover_quads(struct tile *tile, const struct piece *piece, enum quad_group group) {
    struct quad_axes axes = quad_axes(group);
    bool width_first = axes.positive == (axes.normal == 2);
    const vec3 *to_screen = tile->lens.to_screen;
    struct span span = piece->quads[group];
    for (int32_t first = span.first, end = first + (int32_t)span.count; first < end;
         first += LANES) {
        lanes indices = first + lane_numbers();
        struct quad_lanes quads = quads_at(tile->sitting, lesser(indices, all(end - 1)));
        reals width = quads.width * quads.cell_metres, height = quads.height * quads.cell_metres;
        struct polygons polygons = {
            transformed(to_screen, quads.corner),
            scaled(everywhere(to_screen[width_first ? axes.width : axes.height]),
                   width_first ? width : height),
            scaled(everywhere(to_screen[width_first ? axes.height : axes.width]),
                   width_first ? height : width),
            PARALLELOGRAM, indices < end};
        if (!fill_polygons(tile, &polygons, owned_by(piece, indices)))
            continue;
        // Shading would wait for these one by one.
        for (int lane = 0; lane < LANES; lane += 2)
            __builtin_prefetch(&tile->sitting->faces[field(quads.look, 0, 27)[lane]], 0, 2);
    }
}

INLINE void cover_voxels(struct tile *tile, const struct piece *piece) {
    for (enum quad_group group = 0; group < FACE_WATER; group++)
        cover_quads(tile, piece, group);
}

INLINE lanes is_baked(const struct quad_lanes *quads) {
    return field(quads->kind, 28, 1) != 0;
}

// `u` and `v` are cells from the quad's least corner.
INLINE reals openness(const struct sitting *sitting, const struct quad_lanes *quads, reals u,
                      reals v) {
    u = only(is_baked(quads), within(u, every(0), quads->width - 0.001f));
    v = only(is_baked(quads), within(v, every(0), quads->height - 0.001f));
    lanes column = truncated(u), row = truncated(v);
    lanes corners =
        gather(sitting->faces, field(quads->look, 0, 27) + row * field(quads->size, 0, 8) + column);
    u -= real(column);
    return blend(blend(channel(corners, 0), channel(corners, 1), u),
                 blend(channel(corners, 2), channel(corners, 3), u), v - real(row));
}

INLINE struct triple voxel_albedo(const struct tile *tile, const struct quad_lanes *quads,
                                  const struct sight *sight, struct triple normal) {
    const struct sitting *sitting = tile->sitting;
    const struct pass_uniforms *pass = sitting->pass;
    vec3 eye = {pass->eye_rest[0], pass->eye_rest[1], pass->eye_rest[2]};
    for (int i = 0; i < 2; i++)
        eye[2 * i] += (float)(pass->eye_fixed[i] / FIXED_PER_METRE & (BLOCK_TILE_METRES - 1));
    struct triple tiles = scaled(plus(sight->at, everywhere(eye)), every(1.0f / BLOCK_TILE_METRES));
    lanes wall = normal.y == 0, quarter_turn = field(quads->kind, 22, 1) != 0;
    reals half_turn = real(1 - 2 * field(quads->kind, 23, 1));
    reals u = pick(wall, tiles.x * normal.z - tiles.z * normal.x,
                   pick(quarter_turn, tiles.z, tiles.x) * half_turn),
          v = pick(wall, -tiles.y, pick(quarter_turn, -tiles.x, tiles.z) * half_turn);
    reals span_squared = slide_squared(&tile->lens, sight->at, normal) *
                         square(sight->depth * (1.0f / BLOCK_TILE_METRES));
    struct triple albedo =
        decoded(gather(sitting->materials,
                       material_texel(sitting, field(quads->kind, 16, 6), u, v, span_squared)));
    struct triple tint =
        scaled(channels(gather(sitting->faces, field(quads->size, 24, 8))), every(4));
    return picked(quads->look < 0, times(albedo, tint), albedo);
}

INLINE struct triple light_at_night(const struct sitting *sitting, const struct quad_lanes *quads,
                                    struct triple at, struct triple normal, reals open,
                                    lanes tree) {
    const struct frame_uniforms *frame = sitting->frame;
    struct ground ground = {0};
    if (frame->night > 0)
        ground = ground_here(sitting, at, real(field(quads->kind, 27, 1)));
    open *= 1 - ground.shade;
    reals through_leaves = only(tree, (0.05f + 0.22f * square(open)) * (1 - frame->to_light[1]));
    struct triple more =
        plus(ground.lamplight, scaled(everywhere(frame->direct_light), through_leaves));
    return plus(daylight(sitting, at, normal, open, square(open)), scaled(more, open));
}

INLINE struct triple shade_voxels(const struct tile *tile, const struct sight *sight) {
    const struct sitting *sitting = tile->sitting;
    struct quad_lanes quads = quads_at(sitting, sight->own);
    lanes axis = field(quads.kind, 25, 2), tree = field(quads.look, 27, 4) == LABEL_TREE;
    reals sign = real(1 - 2 * field(quads.kind, 24, 1));
    struct triple normal = {only(axis == 0, sign), only(axis == 1, sign), only(axis == 2, sign)};
    struct triple cells = scaled(minus(sight->at, quads.corner), 1 / quads.cell_metres);
    reals open = openness(sitting, &quads, pick(axis == 0, cells.z, cells.x),
                          pick(axis == 1, cells.z, cells.y));
    struct triple albedo = voxel_albedo(tile, &quads, sight, normal);

    reals rise = pick(is_baked(&quads), quads.height, every(1));
    reals eased =
        only((axis != 1) & ~tree & (rise <= 2), ramp(20, 250, sight->range) * 0.8f / rise);
    normal = normalised(mixed(normal, everywhere(GLM_YUP), eased));
    reals shade = open * (0.35f + 0.65f * open);
    struct triple light = sitting->frame->night > 0 || sitting->headlight
                              ? light_at_night(sitting, &quads, sight->at, normal, open, tree)
                              : daylight(sitting, sight->at, normal, shade, shade);
    return times(albedo, scaled(light, 1 + 0.35f * eased));
}
