// Texels grow with the square root of their distance from the map's centre, along each axis.
#include "client/render/cpu/lights.h"
#include "client/render/cpu/shade.h"

enum { SHADE = 3 };

static const float BRIGHTEST = 6;
static const float FINEST_ROOT = 4; // the root of the distance at which texels have grown by 40%
static const float TEXELS_PER_ROOT = 10.6f, CENTRE = (LAMP_MAP_SIDE - 1) / 2.0f;

INLINE floats with_sign_of(floats sign, floats size) {
    return (floats)(((lanes)sign & INT32_MIN) | (lanes)size);
}

INLINE floats texel_at(floats metres) {
    floats roots = root(absolute(metres) + FINEST_ROOT * FINEST_ROOT) - FINEST_ROOT;
    return CENTRE + with_sign_of(metres, roots * TEXELS_PER_ROOT);
}

INLINE floats metres_at(floats texel) {
    floats roots = absolute(texel - CENTRE) * (1 / TEXELS_PER_ROOT) + FINEST_ROOT;
    return with_sign_of(texel - CENTRE, square(roots) - FINEST_ROOT * FINEST_ROOT);
}

// At places that are `offset` from the splat's source.
INLINE floats strength_of(const struct splat *patch, struct floats3 offset) {
    if (patch->aim[3] != NO_CONE)
        return beam(offset, splat3(GLM_YUP), patch->aim, patch->aim[3], patch->source[3]);

    vec3 line = {patch->aim[0] - patch->source[0], 0, patch->aim[2] - patch->source[2]};
    struct floats3 aside = add_scaled(offset, line, -ALONG_STREAK(offset, splat3(line)));
    return STREAK_STRENGTH(root(dot(aside, aside)), patch->source[3]);
}

// Lights add up, but of two shades the deeper one counts.
static void paint_splat(struct lamp_map *map, const struct splat *patch) {
    floats area =
        texel_at((floats){patch->area[0], patch->area[1], patch->area[2], patch->area[3]});
    struct pixel_ranges texels = pixels_between(area, area, LAMP_MAP_SIDE);
    int left = texels.first[0], right = texels.last[2];

    for (int first = left & -LANES; first <= right; first += LANES) {
        lanes columns = first + lane_numbers(), inside = (columns >= left) & (columns <= right);
        floats x = metres_at(to_floats(columns));
        for (int row = texels.first[1]; row <= texels.last[3]; row++) {
            struct floats3 place = {x, splat(0), metres_at(splat((float)row))};
            floats strength =
                masked(inside, strength_of(patch, sub3(place, splat3(patch->source))));
            for (int channel = 0; channel < SHADE; channel++) {
                float *sums = &map->sums[channel][row][first];
                store_floats(sums, load_floats(sums) + strength * patch->colour[channel]);
            }
            float *shades = &map->sums[SHADE][row][first];
            store_floats(shades, maximum(load_floats(shades), strength * patch->colour[SHADE]));
        }
    }
}

void VECTOR_KERNEL(lamp_map_paint)(struct lamp_map *map) {
    FOR_EACH (const struct splat, patch, &map->splats.list)
        paint_splat(map, patch);

    for (int row = 0; row < LAMP_MAP_SIDE; row++)
        for (int first = 0; first < LAMP_MAP_SIDE; first += LANES) {
            lanes texels = {0};
            for (int channel = 0; channel <= SHADE; channel++) {
                floats sum = load_floats(&map->sums[channel][row][first]);
                floats share = channel == SHADE ? sum : root(sum * (1 / BRIGHTEST));
                texels |= to_ints(saturate(share) * UINT8_MAX + 0.5f) << 8 * channel;
                store_floats(&map->sums[channel][row][first], splat(0));
            }
            store((int32_t *)&map->texels[row][first], texels);
        }
}

struct lamplight lamp_map_read(const struct raster_job *job, const struct floats3 *at,
                               floats street) {
    const struct lamp_map *map = job->lamp_map;
    const float *focus = job->lighting->focus;
    floats beyond = BEYOND_LAMPS(maximum(absolute(at->x - focus[0]), absolute(at->z - focus[2])));
    struct floats3 glow = scale3(splat3(job->lighting->street_glow), street * beyond);
    if (map->splats.list.size == 0 || !any(beyond < 1))
        return (struct lamplight){glow, splat(0)};

    struct interval x = interval_at(texel_at(at->x + map->eye[0]), all(LAMP_MAP_SIDE)),
                    z = interval_at(texel_at(at->z + map->eye[1]), all(LAMP_MAP_SIDE));
    lanes rows[2];
    for (int i = 0; i < 2; i++) {
        struct records pair = gather_records(map->texels, sizeof(struct texel),
                                             (z.first + i) * LAMP_MAP_SIDE + x.first);
        rows[i] = lerp_texels(pair.word[0], pair.word[1], x.share);
    }
    lanes texels = lerp_texels(rows[0], rows[1], z.share);
    floats power = (1 - beyond) * (BRIGHTEST * job->lighting->night);
    return (struct lamplight){add3(glow, scale3(texel_colour(texels), power)),
                              channel(texels, SHADE) * (1 - beyond)};
}
