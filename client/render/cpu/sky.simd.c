// The sky and the haze: the lighting's tables, and what stands in the heavens.
#include "client/render/cpu/shade.h"

struct floats3 sky_colour(const struct lighting *lighting, const struct floats3 *direction) {
    floats sunward = dot(*direction, splat3(lighting->to_sun));
    struct interval column = interval_at(SKY_COLUMN(sunward), all(SKY_COLUMNS)),
                    row = interval_at(SKY_ROW(direction->y), all(SKY_ROWS));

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

floats air_clarity(const struct raster_job *job, const struct floats3 *at, floats range,
                   floats stands_out) {
    const struct lighting *lighting = job->lighting;
    floats x = minimum(HAZE_COLUMN(range, lighting->haze_reach), splat(HAZE_RANGES - 1)),
           y = minimum(HAZE_ROW(at->y + job->eye_height), splat(HAZE_HEIGHTS - 1));
    lanes column = to_ints(x), row = to_ints(y);
    floats hidden = square(between_corners(gather(job->haze, row * HAZE_RANGES + column),
                                           x - to_floats(column), y - to_floats(row)));

    floats across =
        root(square(at->x - lighting->view_centre[0]) + square(at->z - lighting->view_centre[1]));
    floats faded = FADED(across, stands_out, lighting->fade_start, lighting->view_distance);
    return CLARITY(hidden, faded);
}

INLINE struct floats3 with_sun(const struct raster_job *job, struct floats3 direction,
                               struct floats3 light) {
    const float glow_power = 0.9f, glow_edge = 0.97f;
    floats cosine = dot(direction, splat3(job->lighting->to_sun));
    if (!any(cosine > glow_edge))
        return light;
    struct floats3 offset = sub3(direction, splat3(job->lighting->to_sun));
    floats disc = ramp(SUN_RADIUS + job->pixel_angle, SUN_RADIUS - job->pixel_angle,
                       root(dot(offset, offset)));
    floats power = SUN_POWER * disc + glow_power * aureole(cosine, glow_edge);
    return add_scaled(light, job->lighting->halo, power * SUN_SHOWN(direction.y));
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
    const float glow_edge = 0.93f;
    struct floats3 seen = in_axes(job->lighting->moon_axes, direction);
    if (!any(seen.z > glow_edge))
        return light;
    light = add_scaled(light, glow_colour, aureole(seen.z, glow_edge));

    floats per_pixel = splat(job->pixel_angle / (2 * MOON_RADIUS));
    lanes texels = sample_ripmap(&job->textures->moon, all(0),
                                 (struct texture_coordinate){MOON_PLACE(seen.x), per_pixel},
                                 (struct texture_coordinate){MOON_PLACE(seen.y), per_pixel});
    lanes on_disc = (seen.z > 0) & (square(seen.x) + square(seen.y) < MOON_RADIUS * MOON_RADIUS);
    return lerp3(light, texel_colour(texels), masked(on_disc, channel(texels, 3)));
}

void shade_sky(const struct raster_job *job, const struct floats3 *direction,
               struct floats3 *light) {
    const struct lighting *lighting = job->lighting;
    if (!any(direction->y > SUN_SET))
        return;
    *light = with_sun(job, *direction, *light);

    if (lighting->starlight > 0) {
        floats stars = starlight(job, *direction);
        struct floats3 night = with_moon(job, *direction, (struct floats3){stars, stars, stars});
        *light = add3(*light, scale3(night, lighting->starlight * SKY_SHOWN(direction->y)));
    }
}
