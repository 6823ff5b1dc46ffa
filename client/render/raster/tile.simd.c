// The two halves of drawing a tile: finding who owns each pixel, and shading it.
#include "client/render/raster/grids.h"
#include "client/render/raster/meshes.h"
#include "client/render/raster/voxels.h"

// From the top down, since what shows at all mostly shows there.
static bool is_hidden(const struct tile *tile, struct pixel_box box, float nearness) {
    for (int y = box.last[1] & -SPOT_HEIGHT; y + SPOT_HEIGHT > box.first[1]; y -= SPOT_HEIGHT) {
        reals farthest = every(INFINITY);
        for (int x = box.first[0] & -SPOT_WIDTH; x <= box.last[0]; x += SPOT_WIDTH)
            farthest = least(farthest, spot_nearness(tile, (struct spot){x, y}));
        if (any(farthest <= nearness))
            return false;
    }
    return true;
}

void VECTOR_KERNEL(tile_cover)(struct tile *tile, const struct piece *piece, struct pixel_box box,
                               float nearness) {
    if (!tile->sitting->no_cull && is_hidden(tile, box, nearness))
        return;
    if (piece->kind == PIECE_VOXELS)
        cover_voxels(tile, piece);
    else if (piece->kind == PIECE_GRID)
        cover_grid(tile, piece);
    else
        cover_mesh(tile, piece);
}

// A spot on its way from its surfaces to the eye.
struct lit_spot {
    struct triple light, at;
    reals range, stands_out;
};

// Narrows the sight to some of its lanes. The others pose as one of those, so as to read only what
// is there.
INLINE bool look_at(struct sight *sight, lanes wanted, lanes owners) {
    if (!any(wanted))
        return false;
    sight->wanted = wanted;
    sight->own = field(choose(wanted, owners, all(first_of(wanted, owners))), 0, OWN_BITS);
    return true;
}

INLINE void light_spot(const struct tile *tile, struct spot spot, struct lit_spot *lit) {
    reals nearness = spot_nearness(tile, spot);
    lanes owners = load(&tile->owners[spot_index(spot)]), drawn = nearness > 0;
    lanes kinds = field(owners, KIND_SHIFT, 2);
    struct triple ray = transformed(tile->lens.to_ray,
                                    (struct triple){spot_columns(spot), spot_rows(spot), every(1)});
    struct sight sight = {.depth = 1 / pick(drawn, nearness, every(1))};
    lit->at = sight.at = scaled(ray, sight.depth);
    lit->range = sight.range = root(dot(ray, ray)) * sight.depth;
    lit->stands_out = every(0);
    struct triple light = {0};
    if (look_at(&sight, drawn & (kinds == PIECE_VOXELS), owners))
        light = shade_voxels(tile, &sight);
    if (look_at(&sight, drawn & (kinds == PIECE_GRID), owners))
        light = picked(sight.wanted, shade_grids(tile, &sight), light);
    if (look_at(&sight, drawn & (kinds >= PIECE_BUILDING), owners))
        light = picked(sight.wanted,
                       shade_meshes(tile, &sight, spot, kinds == PIECE_BUILDING, &lit->stands_out),
                       light);
    lit->light = light;
}

// As write_colour in shaders/fragment.glsl.
INLINE lanes shown_colour(const struct tile *tile, struct spot spot, const struct lit_spot *lit) {
    const struct sitting *sitting = tile->sitting;
    struct veil air =
        haze(sitting->frame, sitting->pass->eye_rest[1], lit->at, lit->range, lit->stands_out);
    struct triple light = veiled(lit->light, air);
    reals shown[3] = {to_display(light.x), to_display(light.y), to_display(light.z)};

    lanes markings = field(load(&tile->owners[spot_index(spot)]), OWN_BITS, MARKING_BITS);
    if (any(markings)) {
        struct words marking = gather_words(sitting->markings, sizeof(vec4), markings);
        reals brightness = 0.4f + shown[1],
              share = (reals)marking.word[3] * (1 - square(air.share));
        for (int i = 0; i < 3; i++)
            shown[i] = least(blend(shown[i], (reals)marking.word[i] * brightness, share), every(1));
    }
    lanes colour = all(UINT8_MAX) << 24;
    for (int i = 0; i < 3; i++)
        colour |= truncated(shown[i] * UINT8_MAX + 0.5f) << 8 * i;
    return colour;
}

INLINE void write_spot(void *pixels, int stride, struct spot spot, lanes values) {
    for (int row = 0; row < SPOT_HEIGHT; row++)
        memcpy((int32_t *)pixels + (size_t)(spot.y + row) * stride + spot.x,
               (const int32_t *)&values + row * SPOT_WIDTH, SPOT_WIDTH * sizeof(int32_t));
}

// A row of spots goes through one step before the next: the CPU overlaps short steps, but not one
// long chain of them.
void VECTOR_KERNEL(tile_shade)(const struct tile *tile, const struct raster_picture *picture) {
    const struct pass_uniforms *pass = tile->sitting->pass;
    float depth_far_away = 0;
    for (int axis = 0; axis < 3; axis++)
        depth_far_away += pass->to_clip[axis][2] * pass->to_ray[2][axis];
    int32_t backdrop;
    memcpy(&backdrop, &tile->sitting->backdrop, sizeof backdrop);

    for (int y = 0; y < TILE_HEIGHT; y += SPOT_HEIGHT) {
        struct lit_spot row[TILE_WIDTH / SPOT_WIDTH];
        for (struct spot spot = {0, y}; spot.x < TILE_WIDTH; spot.x += SPOT_WIDTH)
            if (any(spot_nearness(tile, spot) > 0))
                light_spot(tile, spot, &row[spot.x / SPOT_WIDTH]);
        for (struct spot spot = {0, y}; spot.x < TILE_WIDTH; spot.x += SPOT_WIDTH) {
            reals nearness = spot_nearness(tile, spot);
            lanes colour = all(backdrop);
            if (any(nearness > 0))
                colour = choose(nearness > 0, shown_colour(tile, spot, &row[spot.x / SPOT_WIDTH]),
                                colour);
            write_spot(picture->colours, picture->stride, spot, colour);
            write_spot(picture->depths, picture->stride, spot,
                       (lanes)saturate(depth_far_away + pass->to_clip[3][2] * nearness));
        }
    }
}
