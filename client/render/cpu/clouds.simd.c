// Clouds: a flat layer that is thin at its edges, grey from below and in relief from above.
#include "client/render/cpu/shade.h"

struct cloud_place {
    floats u, v, per_pixel;
};

INLINE floats heap_density(const struct raster_job *job, struct cloud_place place) {
    return sample_noise(&job->textures->clouds, place.u, place.v, place.per_pixel) -
           job->lighting->cloud_thinning;
}

INLINE floats top_shade(const struct raster_job *job, struct cloud_place place, floats density) {
    place.u = CLOUD_PLACE(place.u, job->lighting->to_light[0] * SUNWARD_METRES);
    place.v = CLOUD_PLACE(place.v, job->lighting->to_light[2] * SUNWARD_METRES);
    floats sunward = heap_density(job, place);
    return CLOUD_TOP_SHADE(density, sunward);
}

INLINE struct floats3 cloud_colour(const struct lighting *lighting, struct floats3 direction,
                                   floats shade) {
    const float lining_edge = 0.8f;
    floats lining = 1 + aureole(dot(direction, splat3(lighting->to_light)), lining_edge);
    return lerp3(scale3(splat3(lighting->cloud_light), lining), splat3(lighting->cloud_shade),
                 shade);
}

// `behind` is the range of what the layer may hide.
INLINE void add_layer(const struct raster_job *job, floats behind, struct fragments *fragments) {
    const struct lighting *lighting = job->lighting;
    struct floats3 direction = fragments->direction;
    float rise = CLOUD_FLAT - job->eye_height, reach = lighting->cloud_reach;
    floats range = CLOUD_RANGE(direction.y, rise, reach);
    floats shown = FLAT_CLOUD_SHOWN(range, reach) * ramp(0, MIST_METRES, behind - range);
    if (!any(shown > 0))
        return;

    struct cloud_place place = {CLOUD_PLACE(lighting->cloud_origin[0], direction.x * range),
                                CLOUD_PLACE(lighting->cloud_origin[1], direction.z * range),
                                square(range) *
                                    (job->pixel_angle / (2 * fabsf(rise) * CLOUD_METRES))};
    if (!lighting->clouds_hide_land) {
        floats wisps = sample_noise(&job->textures->wisps, place.u, place.v, place.per_pixel);
        fragments->light = lerp3(fragments->light, splat3(lighting->cloud_light),
                                 WISP_COVER(wisps, splat(job->eye_height)) * shown);
    }

    floats density = heap_density(job, place);
    floats shade = FLAT_CLOUD_SHADE(density);
    if (rise < 0)
        shade = top_shade(job, place, density);
    fragments->light = lerp3(fragments->light, cloud_colour(lighting, direction, shade),
                             CLOUD_COVER(density) * shown);
}

INLINE void add_mist(const struct raster_job *job, floats behind, struct fragments *fragments) {
    const float *origin = job->lighting->cloud_origin;
    struct cloud_place eye = {.u = splat(origin[0]), .v = splat(origin[1])};
    floats density = heap_density(job, eye);
    floats mist = MIST_COVER(density, splat(CLOUD_FLAT - job->eye_height));
    struct floats3 colour = cloud_colour(job->lighting, fragments->direction, splat(MIST_SHADE));
    fragments->light = lerp3(fragments->light, colour, mist * ramp(0, MIST_METRES, behind));
}

void shade_clouds(const struct raster_job *job, lanes drawn, struct fragments *fragments) {
    bool among = job->lighting->clouds_hide_land;
    if (!among && job->eye_height >= CLOUD_BASE)
        return;

    floats behind = pick(drawn, among ? fragments->range : splat(0), splat(FLT_MAX));
    add_layer(job, behind, fragments);
    if (fabsf(CLOUD_FLAT - job->eye_height) < MIST_METRES / 2)
        add_mist(job, behind, fragments);
}
