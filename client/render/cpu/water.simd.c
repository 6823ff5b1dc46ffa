// Water: its bed through it, and the sky and the sun on its waves.
#include "client/render/cpu/lights.h"
#include "client/render/cpu/shade.h"

static const float WAVE_METRES = 32, WAVE_SPEED = 0.375f, WAVE_SLOPE = 0.2f;

// Metres of water that hide half of the bed. From afar the depth is known only in coarse steps,
// which must not show.
static const float NEAR_HALF_DEPTH = 4.6f, FAR_HALF_DEPTH = 1.2f, FAR_METRES = 400;

// The sun's glint ends where 1 - cosine is this, and is wider where the waves are too small to see.
static const float NEAR_GLINT = 0.009f, FAR_GLINT = 0.03f, GLINT_POWER = 6;

// 1 at the shore, and 0 where the water's own colour is that of the deep.
INLINE floats shallowness(floats depth, floats range) {
    const float half_depths_to_nothing = 4.5f;
    floats half_depth =
        lerp(splat(NEAR_HALF_DEPTH), splat(FAR_HALF_DEPTH), root(ramp(0, FAR_METRES, range)));
    floats left = saturate(1 - depth / (half_depths_to_nothing * half_depth));
    return left * square(left);
}

floats water_opacity(floats depth, floats range) {
    floats shallow = shallowness(depth, range);
    return 1 - shallow * square(shallow);
}

// Waves tilt only towards the eye and away from it, which is the tilt that shows.
INLINE floats wave_tilt(const struct raster_job *job, const struct fragments *fragments) {
    const float per_metre = 1 / WAVE_METRES;
    vec2 origin;
    for (int i = 0; i < 2; i++) {
        origin[i] =
            (job->lighting->pattern_origin[i] + WAVE_SPEED * job->lighting->seconds) * per_metre;
        origin[i] -= (float)(int)origin[i];
    }

    floats per_pixel =
        fragments->range * (job->pixel_angle * per_metre) / root(absolute(fragments->direction.y));
    floats wave = sample_noise(&job->textures->waves, fragments->at.x * per_metre + origin[0],
                               fragments->at.z * per_metre + origin[1], per_pixel);
    return (wave - 0.5f) * WAVE_SLOPE;
}

void shade_water(const struct raster_tile *tile, struct fragments *fragments, floats depth,
                 floats wet) {
    const struct lighting *lighting = tile->job->lighting;
    struct floats3 body = lerp3(splat3(lighting->deep_water), splat3(lighting->shallows),
                                shallowness(depth, fragments->range));
    struct floats3 light = lerp3(fragments->light, body, water_opacity(depth, fragments->range));

    struct floats3 mirrored = fragments->direction;
    floats steepness = absolute(mirrored.y), tilt = wave_tilt(tile->job, fragments);
    mirrored.y = absolute(steepness + 2 * tilt);
    mirrored = normalize(mirrored);
    floats spread = lerp(splat(NEAR_GLINT), splat(FAR_GLINT), CALMNESS(fragments->range));
    floats glint = saturate(1 - (1 - dot(mirrored, splat3(lighting->to_light))) / spread);
    struct floats3 shine = add_scaled(sky_colour(lighting, &mirrored), lighting->direct_light,
                                      GLINT_POWER * square(square(glint)));

    light = lerp3(light, shine, WATER_MIRRORS * FRESNEL(WATER_HEAD_ON, steepness + tilt));
    fragments->light = pick3(wet > 0, lerp3(fragments->light, light, wet), fragments->light);
}
