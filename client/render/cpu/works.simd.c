// Ribbons and pads, which are lit as the ground is. A part is a facet.
#include "client/render/cpu/lights.h"
#include "client/render/cpu/rasterise.h"
#include "client/render/cpu/shade.h"

void shade_works(const struct raster_tile *tile, const struct raster_item *item,
                 struct fragments *fragments) {
    const struct mesh_item *mesh = &item->mesh;
    const struct lighting *lighting = tile->job->lighting;
    lanes parts = fragments->parts;
    struct floats3 local = sub3(fragments->at, splat3(item->origin));
    struct records plane = FACET_LINE(mesh, normal, parts);
    struct floats3 normal = records_vector(plane);
    struct texture_coordinate uv[2];
    for (int i = 0; i < 2; i++) {
        struct records map = FACET_LINE(mesh, uv[i], parts);
        uv[i] = coordinate_on_plane(tile, fragments, normal, records_vector(map),
                                    dot(records_vector(map), local) + (floats)map.word[3]);
    }

    lanes bytes = RECORDS_WORD(FACET_LINE(mesh, corner, parts), struct facet, paint),
          traits = bytes >> 24;
    struct floats3 tint = {to_floats(bytes & UINT8_MAX), to_floats(bytes >> 8 & UINT8_MAX),
                           to_floats(bytes >> 16 & UINT8_MAX)};
    lanes texels =
        sample_ripmap(&tile->job->textures->materials, short_of(plane.word[3], 0), uv[0], uv[1]);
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
