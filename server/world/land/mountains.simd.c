// Ranges, and the gullies that are carved into them.
#include "server/world/land/landforms.h"
#include "server/world/land/stripes.h"

// A height, and how fast it climbs along U and V.
struct noise_gradient {
    lanes height, u, v;
};

// The noise itself, with half of its climb per square.
INLINE struct noise_gradient noise_with_slope(struct octave at) {
    struct square square = square_around(at.u, at.v, at.salt);
    lanes along_u = smooth(square.u), along_v = smooth(square.v);
    lanes heights[4], tilts_u[4], tilts_v[4];
    corner_heights(&square, heights);
    for (int corner = 0; corner < 4; corner++) {
        tilts_u[corner] = pair_low(square.bits[corner]);
        tilts_v[corner] = pair_high(square.bits[corner]);
    }

    lanes near = mix(heights[0], heights[1], along_u), far = mix(heights[2], heights[3], along_u);
    lanes left = mix(heights[0], heights[2], along_v), right = mix(heights[1], heights[3], along_v);
    return (struct noise_gradient){mix(near, far, along_v),
                                   (mix_corners(tilts_u, along_u, along_v) >> 1) +
                                       times(right - left, 3 * times(square.u, ONE - square.u)),
                                   (mix_corners(tilts_v, along_u, along_v) >> 1) +
                                       times(far - near, 3 * times(square.v, ONE - square.v))};
}

// Erosion without simulating water: stripes that run down the slope. The sides of one octave's
// stripes steer the next, smaller octave, and so they branch as a drainage pattern does.
// The slope is given along the axes of `at`. Returns what to add, about -ONE to ONE.
INLINE lanes gullies(struct octave at, struct noise_gradient slope, int32_t level) {
    enum { FINEST_METRES = 20, GAIN = PERCENT(48), STEERING = PERCENT(42) };
    enum { CREASE = PERCENT(45), LEAST_EXPOSED = PERCENT(50) };
    lanes sum = {0};
    for (int32_t strength = ONE / 2; at.metres >= FINEST_METRES && octave_shows(at, level);) {
        lanes across_u = clamp(-slope.v, -ONE, ONE), across_v = clamp(slope.u, -ONE, ONE);
        stretch_to_unit(&across_u, &across_v, 4);
        struct wave wave = stripes(at, across_u, across_v);

        // Creasing the cosine sharpens crests and beds. Where there is no slope to follow, the
        // stripes would swirl, so they weaken.
        lanes profile = times(wave.cosine, ONE - times(magnitude(wave.sine), all(CREASE)));
        lanes sloping = (3 * (times(across_u, across_u) + times(across_v, across_v)) + ONE) >> 2;
        lanes exposed = clamp(ONE + sum, LEAST_EXPOSED, ONE); // valleys fill with rubble
        sum += times(times(times(profile, sloping), exposed), all(strength));

        lanes flank = times(clamp(wave.sine * 2, -ONE, ONE), all(STEERING));
        slope.u -= times(flank, across_u);
        slope.v -= times(flank, across_v);
        at = (struct octave){at.u * 2, at.v * 2, at.salt * SALT_MULTIPLIER + 1, at.metres / 2};
        strength = strength * GAIN / ONE;
    }
    return sum;
}

// An island has one massif, north of its middle, which leaves the south for a town.
INLINE struct noise_gradient massif_at(const struct places *places) {
    enum { NORTHWARDS = PERCENT(14), INVERSE_AREA = 11, SUMMIT = PERCENT(44), STEEPNESS = 4 };
    lanes x = across_island(places, places->x);
    lanes z = lesser(across_island(places, places->z) + NORTHWARDS, all(ONE));
    lanes near = greater(ONE - (times(x, x) + times(z, z)) * INVERSE_AREA, all(0));
    lanes cone = (times(near, near) + greater(ONE - length(x, z) * 7 / 2, all(0))) >> 1;
    return (struct noise_gradient){times(cone, all(SUMMIT)), (4 * x + 3 * z) * STEEPNESS / 5,
                                   (4 * z - 3 * x) * STEEPNESS / 5};
}

// Gullies care for the line of a slope, not its sign.
INLINE struct noise_gradient uplift_at(const struct places *places) {
    enum { PEAKS_PER_RANGE = 3 };
    struct octave broad = octave_of(places, NOISE_UPLIFT);
    struct octave peaks = {broad.u * PEAKS_PER_RANGE, broad.v * PEAKS_PER_RANGE, ~broad.salt,
                           broad.metres / PEAKS_PER_RANGE};
    struct noise_gradient peak = noise_with_slope(peaks);
    if (places->params->island_radius) {
        struct noise_gradient massif = massif_at(places);
        return (struct noise_gradient){massif.height + times(massif.height, peak.height),
                                       massif.u - peak.u / 2, massif.v - peak.v / 2};
    }

    struct noise_gradient range = noise_with_slope(broad);
    lanes height = magnitude(range.height + peak.height / PEAKS_PER_RANGE);
    return (struct noise_gradient){height - PERCENT(places->params->relief.mountains.lowland),
                                   range.u + peak.u, range.v + peak.v};
}

lanes uplift_height(const struct places *places) {
    return uplift_at(places).height;
}

// Levels off a little, so that most ranges are high and yet none is cut off flat.
INLINE lanes bulk_of(lanes uplift) {
    enum { FOOTHILLS = PERCENT(24), SUMMITS = PERCENT(60) };
    return (ramp(uplift, 0, FOOTHILLS) * 2 + ease_out(ramp(uplift, 0, SUMMITS)) * 6) >> 3;
}

// As a share of the highest summits.
INLINE lanes eroded(const struct places *places, struct noise_gradient uplift, lanes bulk) {
    enum { FIRST_GULLIES = PERCENT(14), DEEPEST_GULLIES = PERCENT(85), GULLY_LIFT = PERCENT(30) };
    enum { BODY = PERCENT(76), SHOULDER = PERCENT(85) };
    lanes carved = gullies(octave_of(places, NOISE_GULLIES), uplift, places->level);
    lanes mask = times(ramp(bulk, 0, DEEPEST_GULLIES), ease_out(ramp(bulk, 0, FIRST_GULLIES)));
    lanes depth =
        times(ease_out(mask), all(PERCENT(places->params->relief.mountains.gully_percent)));
    lanes body = times(times(bulk, (bulk * 3 + ONE) >> 2), all(BODY));
    lanes height = clamp(body + times(carved + GULLY_LIFT, depth), 0, ONE * 5 / 4);

    // Steeper towards the top, for pointed summits and broad valleys; then gentler, which keeps the
    // rare giants within a few percent of ONE.
    height = times(height, (ONE * 3 + height) >> 2);
    return lesser(height, SHOULDER + (height - SHOULDER) / 2);
}

lanes mountains_at(const struct places *places, lanes headroom) {
    enum { FIRST_CRAGS = METRES(60), FULL_CRAGS = METRES(700), CRAG_GAIN = PERCENT(45) };
    enum { CRAG_DIVISOR = 24 }; // of noise, to give a height
    int32_t summits = places->params->mountain_metres;
    if (!summits)
        return all(0);
    struct noise_gradient uplift = uplift_at(places);
    lanes bulk = times(bulk_of(uplift.height), headroom);
    if (!any(bulk > 0))
        return bulk;

    lanes height = eroded(places, uplift, bulk) * summits / (ONE / GROUND_PER_METRE);
    lanes rugged = ramp(height, FIRST_CRAGS, FULL_CRAGS);
    if (any(rugged > 0))
        height += times(fractal_of(places, NOISE_CRAGS, 2, CRAG_GAIN), rugged) / CRAG_DIVISOR;
    return height;
}
