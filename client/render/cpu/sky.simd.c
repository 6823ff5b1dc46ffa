// The sky and the haze: the lighting's tables, and what stands in the heavens.
#include "client/render/cpu/shade.h"
#include "client/render/scene/land.h"

struct floats3 sky_colour(const struct lighting *lighting, const struct floats3 *direction) {
    floats from_sun = 0.5f - 0.5f * dot(*direction, splat3(lighting->to_sun));
    struct interval column = interval_at(root(saturate(from_sun)) * (SKY_COLUMNS - 1.0f),
                                         all(SKY_COLUMNS)),
                    row = interval_at(root(saturate(direction->y)) * (SKY_ROWS - 1.0f),
                                      all(SKY_ROWS));

    struct floats3 rows[2];
    lanes first = row.first * SKY_COLUMNS + column.first;
    for (int i = 0; i < 2; i++)
        rows[i] = lerp3(records_vector(gather_records(lighting->sky[i][0], sizeof(vec4), first)),
                        records_vector(gather_records(lighting->sky[i][1], sizeof(vec4), first)),
                        column.share);
    return lerp3(rows[0], rows[1], row.share);
}

void sky_fill_lattice(struct raster_tile *tile) {
    for (int row = 0; row <= tile->height / BLOCK_SIDE; row++)
        for (int column = 0; column <= tile->width / BLOCK_SIDE; column += LANES) {
            struct floats3 place = {to_floats((column + lane_numbers()) * BLOCK_SIDE),
                                    splat((float)(row * BLOCK_SIDE)), splat(1)};
            struct floats3 direction = normalize(transform(tile->to_ray, place));
            struct floats3 sky = sky_colour(tile->job->lighting, &direction);
            store_floats(&tile->sky[row][0][column], sky.x);
            store_floats(&tile->sky[row][1][column], sky.y);
            store_floats(&tile->sky[row][2][column], sky.z);
        }
}

floats haze_opacity(const struct raster_job *job, const struct floats3 *at, floats range,
                    floats stands_out) {
    const struct lighting *lighting = job->lighting;
    floats far = saturate(range * (1 / lighting->haze_reach)),
           high = saturate((at->y + job->eye_height) * (1 / (float)WORLD_TOP));
    floats x = root(far) * (HAZE_RANGES - 1.0f), y = root(high) * (HAZE_HEIGHTS - 1.0f);
    lanes column = to_ints(x), row = to_ints(y);
    floats opacity = square(between_corners(gather(job->haze, row * HAZE_RANGES + column),
                                            x - to_floats(column), y - to_floats(row)));

    floats across =
        root(square(at->x - lighting->view_centre[0]) + square(at->z - lighting->view_centre[1]));
    floats way_out = across * (1 / lighting->view_distance) - TOWER_OVERREACH * stands_out;
    floats left = ramp(1, lighting->fade_start, way_out);
    return 1 - (1 - opacity) * left * (2 - left);
}

// 1 towards `centre`, and falling ever more slowly to 0 where the cosine is `edge`.
INLINE floats aureole(floats cosine, float edge) {
    return square(square(square(ramp(edge, 1, cosine))));
}

INLINE struct floats3 with_sun(const struct raster_job *job, struct floats3 direction,
                               struct floats3 light) {
    const float glow_power = 0.9f, glow_edge = 0.97f, set_height = 0.015f;
    floats cosine = dot(direction, splat3(job->lighting->to_sun));
    if (!any(cosine > glow_edge))
        return light;
    struct floats3 offset = sub3(direction, splat3(job->lighting->to_sun));
    floats disc = ramp(SUN_RADIUS + job->pixel_angle, SUN_RADIUS - job->pixel_angle,
                       root(dot(offset, offset)));
    floats power = SUN_POWER * disc + glow_power * aureole(cosine, glow_edge);
    return add_scaled(light, job->lighting->halo, power * ramp(0, set_height, direction.y));
}

INLINE struct floats3 in_axes(const lighting_mat4 axes, struct floats3 direction) {
    return (struct floats3){dot(direction, splat3(axes[0])), dot(direction, splat3(axes[1])),
                            dot(direction, splat3(axes[2]))};
}

// Each half of the heavens is laid flat on the picture, as seen from the opposite pole.
INLINE floats starlight(const struct raster_job *job, struct floats3 direction) {
    const float repeats = 1.5f, power = 2.5f;
    struct floats3 turned = in_axes(job->lighting->star_axes, direction);
    floats scale = repeats / (1 + absolute(turned.x));
    return power * square(sample_noise(&job->textures->stars, turned.y * scale, turned.z * scale,
                                       splat(0)));
}

INLINE struct floats3 with_moon(const struct raster_job *job, struct floats3 direction,
                                struct floats3 light) {
    static const vec3 glow_colour = {0.05f, 0.065f, 0.1f};
    const float glow_edge = 0.93f, per_radian = 1 / (2 * MOON_RADIUS);
    struct floats3 seen = in_axes(job->lighting->moon_axes, direction);
    if (!any(seen.z > glow_edge))
        return light;
    light = add_scaled(light, glow_colour, aureole(seen.z, glow_edge));

    floats per_pixel = splat(job->pixel_angle * per_radian);
    lanes texels =
        sample_ripmap(&job->textures->moon, all(0),
                      (struct texture_coordinate){seen.x * per_radian + 0.5f, per_pixel},
                      (struct texture_coordinate){seen.y * per_radian + 0.5f, per_pixel});
    lanes on_disc = (seen.z > 0) & (square(seen.x) + square(seen.y) < MOON_RADIUS * MOON_RADIUS);
    return lerp3(light, texel_colour(texels), masked(on_disc, channel(texels, 3)));
}

// A flat layer that is thin at its edges and grey in its middle, under a veil of wisps.
INLINE struct floats3 with_clouds(const struct raster_job *job, struct floats3 direction,
                                  struct floats3 light) {
    const float clear_below = 0.15f;
    const float lining_edge = 0.8f;
    const struct lighting *lighting = job->lighting;
    floats per_rise = 1 / (maximum(direction.y, splat(0)) + CLOUD_DROOP);
    floats reach = per_rise * (CLOUD_HEIGHT / PATTERN_METRES);
    floats u = direction.x * reach + lighting->cloud_origin[0],
           v = direction.z * reach + lighting->cloud_origin[1];
    floats per_pixel = job->pixel_angle * reach * per_rise * 0.5f;
    floats shown = ramp(0, clear_below, direction.y);

    floats wisps = ramp(CLOUD_EDGE, 1, sample_noise(&job->textures->wisps, u, v, per_pixel));
    light = lerp3(light, splat3(lighting->cloud_light), WISP_OPACITY * wisps * square(shown));

    floats density = sample_noise(&job->textures->clouds, u, v, per_pixel);
    floats lining = 1 + aureole(dot(direction, splat3(lighting->to_light)), lining_edge);
    struct floats3 heap =
        lerp3(scale3(splat3(lighting->cloud_light), lining), splat3(lighting->cloud_shade),
              CLOUD_MOST_SHADE * ramp(CLOUD_EDGE, CLOUD_THICK, density));
    return lerp3(light, heap, ramp(CLOUD_EDGE, CLOUD_CORE, density) * square(shown));
}

void shade_sky(const struct raster_job *job, const struct floats3 *direction,
               struct floats3 *light) {
    const struct lighting *lighting = job->lighting;
    if (!any(direction->y > 0))
        return;
    *light = with_sun(job, *direction, *light);

    if (lighting->starlight > 0) {
        floats stars = starlight(job, *direction);
        struct floats3 night = with_moon(job, *direction, (struct floats3){stars, stars, stars});
        *light =
            add3(*light, scale3(night, lighting->starlight * ramp(0, ABOVE_HAZE, direction->y)));
    }
    *light = with_clouds(job, *direction, *light);
}
