// Takes each pixel of a tile from its owner to the picture: surface, water, tint, haze, tone.
#include "client/render/cpu/shade.h"

enum { ROW_PACKETS = TILE_WIDTH / PACKET_WIDTH };

// The lanes of a packet that one item owns.
struct ownership {
    const struct raster_item *item;
    lanes mask, parts; // the other lanes repeat a part, so as to read only what is there
};

// Takes the lanes of one item out of those that are `left`.
INLINE struct ownership take_item(const struct raster_job *job, lanes owners, lanes *left) {
    int32_t owner = owners[__builtin_ctz(mask_bits(*left))];
    const struct raster_item *item = raster_job_item(job, owner);
    lanes mask = *left & (owners >= item->first_owner) & (owners < item->end_owner);
    *left &= ~mask;
    return (struct ownership){item, mask, choose(mask, owners, all(owner)) - item->first_owner};
}

INLINE void place_fragments(const struct raster_tile *tile, const struct visibility *layer,
                            struct packet packet, struct fragments *fragments) {
    struct floats3 ray = packet_rays(tile, packet);
    floats length = root(dot(ray, ray));
    fragments->depth = 1 / load_floats(&layer->nearness[packet_index(packet)]);
    fragments->at = scale3(ray, fragments->depth);
    fragments->direction = scale3(ray, 1 / length);
    fragments->range = length * fragments->depth;
}

// Mixes about as a display shows, so that dark things and bright ones both take the colour.
INLINE struct floats3 tinted(const struct raster_item *item, struct floats3 light) {
    const float on_black = 0.3f, on_white = 1.05f;
    struct floats3 shown = {root(saturate(light.x)), root(saturate(light.y)),
                            root(saturate(light.z))};
    floats brightness = lerp(splat(on_black), splat(on_white), shown.y);
    shown = lerp3(shown, scale3(splat3(item->tint), brightness), splat(item->tint[3]));
    return mul3(shown, shown);
}

INLINE void shade_solids(const struct raster_tile *tile, struct packet packet, lanes left,
                         struct fragments *fragments) {
    lanes owners = load(&tile->solids.owners[packet_index(packet)]);
    struct floats3 light = {0};
    floats stands_out = {0};
    while (any(left)) {
        struct ownership own = take_item(tile->job, owners, &left);
        fragments->parts = own.parts;
        switch (own.item->kind) {
        case ITEM_VOXELS:
            shade_voxels(tile, own.item, fragments);
            break;
        case ITEM_GRID:
            shade_grid(tile, own.item, fragments);
            break;
        case ITEM_WORKS:
            shade_works(tile, own.item, fragments);
            break;
        case ITEM_BUILDING:
            shade_building(tile, own.item, fragments);
            stands_out = pick(own.mask, fragments->stands_out, stands_out);
            break;
        default:
            shade_model(tile, own.item, fragments);
        }
        if (own.item->tint)
            fragments->light = tinted(own.item, fragments->light);
        light = pick3(own.mask, fragments->light, light);
    }
    fragments->light = light;
    fragments->stands_out = stands_out;
}

// Leaves the fragments on the water's surface. A bed that is hidden is not shaded.
static void shade_wet(const struct raster_tile *tile, struct packet packet, lanes solid, lanes wet,
                      struct fragments *fragments) {
    lanes owners = load(&tile->water.owners[packet_index(packet)]);
    place_fragments(tile, &tile->water, packet, fragments);
    floats depth = {0};
    for (lanes left = wet; any(left);) {
        struct ownership own = take_item(tile->job, owners, &left);
        fragments->parts = own.parts;
        depth = pick(own.mask, voxel_water_depth(own.item, fragments), depth);
    }
    depth = pick(solid, depth, splat(DEEPEST_WATER));

    struct fragments bed;
    place_fragments(tile, &tile->solids, packet, &bed);
    shade_solids(tile, packet, solid & (water_opacity(depth, fragments->range) < 1), &bed);
    fragments->light = bed.light;
    fragments->stands_out = masked(~wet, bed.stands_out);
    shade_water(tile, fragments, depth, one_if(wet));

    for (lanes left = wet; tile->job->tinted && any(left);) {
        struct ownership own = take_item(tile->job, owners, &left);
        if (own.item->tint)
            fragments->light =
                pick3(own.mask, tinted(own.item, fragments->light), fragments->light);
    }
}

// Returns a mask of the pixels that show anything but the sky.
INLINE lanes shade_surfaces(const struct raster_tile *tile, struct packet packet,
                            struct fragments *fragments) {
    lanes solid = load(&tile->solids.owners[packet_index(packet)]) != NO_OWNER;
    lanes wet =
        tile->has_water ? load(&tile->water.owners[packet_index(packet)]) != NO_OWNER : all(0);
    if (any(wet)) {
        shade_wet(tile, packet, solid, wet, fragments);
    } else {
        place_fragments(tile, &tile->solids, packet, fragments);
        shade_solids(tile, packet, solid, fragments);
    }
    return solid | wet;
}

INLINE struct floats3 clear_sky(const struct raster_tile *tile, struct packet packet) {
    struct packet in_block = {0, packet.y % BLOCK_SIDE};
    floats across = packet_columns(in_block) / BLOCK_SIDE, up = packet_rows(in_block) / BLOCK_SIDE;
    floats channels[3];
    for (int i = 0; i < 3; i++) {
        const float *lower = &tile->sky[packet.y / BLOCK_SIDE][i][packet.x / BLOCK_SIDE],
                    *upper = &tile->sky[packet.y / BLOCK_SIDE + 1][i][packet.x / BLOCK_SIDE];
        channels[i] = lerp(lerp(splat(lower[0]), splat(lower[1]), across),
                           lerp(splat(upper[0]), splat(upper[1]), across), up);
    }
    return (struct floats3){channels[0], channels[1], channels[2]};
}

// Leaves in `light` what reaches the eye: surfaces through the haze, and the sky between them.
INLINE void shade_air(const struct raster_tile *tile, struct packet packet, lanes drawn,
                      struct fragments *fragments) {
    const struct lighting *lighting = tile->job->lighting;
    bool submerged = lighting->submerged > 0;
    struct floats3 sky = submerged ? splat3(lighting->deep_water) : clear_sky(tile, packet);
    struct floats3 light = sky;
    if (any(drawn)) {
        floats clarity =
            air_clarity(tile->job, &fragments->at, fragments->range, fragments->stands_out);
        // Under water both of the haze's colours are the deep's.
        struct floats3 haze = lerp3(sky, splat3(lighting->thin_haze), THIN_HAZE_SHARE(clarity, 0));
        light = lerp3(haze, fragments->light, clarity);
    }
    if (any(~drawn) && !submerged)
        shade_sky(tile->job, &fragments->direction, &sky);
    fragments->light = pick3(drawn, light, sky);
    if (!submerged && (lighting->clouds_hide_land || any(~drawn)))
        shade_clouds(tile->job, drawn, fragments);
}

// Rounds at another threshold in each pixel of a block, so that the sky shows no bands.
INLINE lanes to_display(struct floats3 light, struct packet packet) {
    static const int32_t bayer[] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    floats dither = (to_floats(load(&bayer[packet.y % BLOCK_SIDE * BLOCK_SIDE])) + 0.5f) /
                    (float)(BLOCK_SIDE * BLOCK_SIDE);
    const floats channels[3] = {light.x, light.y, light.z};
    lanes texels = all(UINT8_MAX) << 24;
    for (int i = 0; i < 3; i++) {
        floats shown = root(saturate(TONE_CURVE(channels[i])));
        texels |= to_ints(ROOT_TO_SRGB(shown) * (UINT8_MAX - 0.01f) + dither) << 8 * i;
    }
    return texels;
}

// A row of packets goes through one step before the next: the CPU overlaps short steps, but not
// one long chain of them.
void tile_shade(struct raster_tile *tile) {
    const struct raster_job *job = tile->job;
    int32_t backdrop;
    memcpy(&backdrop, &job->backdrop, sizeof backdrop);
    sky_fill_lattice(tile);

    int count = tile->width / PACKET_WIDTH;
    for (int y = 0; y < tile->height; y += PACKET_HEIGHT) {
        struct fragments row[ROW_PACKETS];
        lanes drawn[ROW_PACKETS];
        for (int i = 0; i < count; i++)
            drawn[i] = shade_surfaces(tile, (struct packet){i * PACKET_WIDTH, y}, &row[i]);
        for (int i = 0; i < count; i++)
            shade_air(tile, (struct packet){i * PACKET_WIDTH, y}, drawn[i], &row[i]);
        for (int i = 0; i < count; i++) {
            struct packet packet = {i * PACKET_WIDTH, y};
            lanes texels = to_display(row[i].light, packet);
            packet_write(tile, packet,
                         job->has_backdrop ? choose(drawn[i], texels, all(backdrop)) : texels);
        }
    }
}
