// Ribbons and pads, which are lit as the ground is. A part is a facet.
#include "client/render/cpu/lights.h"
#include "client/render/cpu/rasterise.h"
#include "client/render/cpu/shade.h"

void rasterise_works(struct raster_tile *tile, const struct raster_item *item) {
    const struct raster_works *works = item->works;
    uint32_t facets = (uint32_t)(item->end_owner - item->first_owner);
    uint32_t batches = howmany(facets, BATCH);
    struct raster_item batch = *item;
    for (uint32_t first = 0; first < batches; first += LANES) {
        struct screen_boxes boxes;
        unsigned left = cull_boxes(tile, &works->boxes, first, batches, item->origin, &boxes);
        for (; left; left &= left - 1) {
            int lane = __builtin_ctz(left);
            if (box_is_hidden(tile, &boxes, lane))
                continue;
            uint32_t start = (first + lane) * BATCH;
            batch.first_owner = item->first_owner + (int32_t)start;
            batch.mesh.facets = LIST_ITEMS(struct facet, &works->facets) + start;
            batch.mesh.facet_count = MIN(facets - start, BATCH);
            rasterise_mesh(tile, &batch);
        }
    }
}

#define GATHER(type, list, member, parts) \
    gather_records((list)->bytes + offsetof(type, member), sizeof(type), parts)

void shade_works(const struct raster_tile *tile, const struct raster_item *item,
                 struct fragments *fragments) {
    const struct raster_works *works = item->works;
    const struct lighting *lighting = tile->job->lighting;
    lanes parts = fragments->parts;
    struct floats3 local = sub3(fragments->at, splat3(item->origin));
    struct floats3 normal = records_vector(GATHER(struct facet, &works->facets, normal, parts));
    struct texture_coordinate uv[2];
    for (int i = 0; i < 2; i++) {
        struct records map = GATHER(struct facet, &works->facets, uv[i], parts);
        uv[i] = coordinate_on_plane(tile, fragments, normal, records_vector(map),
                                    dot(records_vector(map), local) + (floats)map.word[3]);
    }

    struct records look = GATHER(struct works_surface, &works->surfaces, look, parts);
    lanes bytes = look.word[0], traits = bytes >> 24;
    struct floats3 tint = {to_floats(bytes & UINT8_MAX), to_floats(bytes >> 8 & UINT8_MAX),
                           to_floats(bytes >> 16 & UINT8_MAX)};
    lanes texels =
        sample_ripmap(&tile->job->textures->materials, short_of(look.word[1], 0), uv[0], uv[1]);
    struct floats3 albedo = mul3(texel_colour(texels), scale3(tint, splat(1.0f / WORKS_TINT_UNIT)));

    floats open = splat(1);
    struct floats3 lamps = {0};
    if (lighting->night > 0) {
        floats street = one_if((traits & WORKS_LAMPLIT) != 0);
        struct lamplight ground = lamp_map_read(tile->job, &fragments->at, street);
        floats low = one_if((traits & WORKS_ALOFT) == 0);
        open -= ground.shade * low;
        floats glow = masked((traits & WORKS_GLOWS) != 0, splat(GLOW_POWER * lighting->night));
        lamps = add3((struct floats3){glow, glow, glow},
                     scale3(ground.light, low * open * LAMPS_ON_WORKS(normal.y)));
    }
    fragments->light =
        mul3(albedo, add3(outdoor_light(lighting, fragments->at, normal, open), lamps));
}
