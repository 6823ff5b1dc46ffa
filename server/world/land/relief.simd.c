// Continents, then hills, mountains and deserts upon them, then the valleys of rivers through all.
#include "server/world/land/relief.h"

#include "server/world/land/noise.h"

// The width of each noise's coarsest octave, in metres.
static const int32_t wavelengths[NOISE_COUNT] = {
    [NOISE_CONTINENT] = 27000, [NOISE_UPLIFT] = 12500, [NOISE_GULLIES] = 2700, [NOISE_CRAGS] = 26,
    [NOISE_HILLINESS] = 7000,  [NOISE_HILLS] = 1300,   [NOISE_HUMMOCKS] = 75,  [NOISE_HEAT] = 24000,
    [NOISE_DUNES] = 110,       [NOISE_WIND] = 900,     [NOISE_MESAS] = 1100,   [NOISE_WOODS] = 2300,
    [NOISE_PATCHES] = 52,      [NOISE_VARIETY] = 620,
};

// Noise divided by one of these is a height, in GROUND_PER_METRE.
enum { HUMMOCK_DIVISOR = 40, DUNE_DIVISOR = 10, CRAG_DIVISOR = 24 };

// A vector of places, and what every step needs to know there.
struct places {
    lanes x, z;
    const struct land_params *params;
    int32_t level;
};

INLINE struct octave octave_of(const struct places *places, enum noise_name name) {
    return octave_at(places->x, places->z, places->params->salts[name], wavelengths[name]);
}

INLINE lanes fractal_of(const struct places *places, enum noise_name name, int octaves,
                        int32_t gain) {
    return fractal(octave_of(places, name), octaves, gain, places->level);
}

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

// Newton's steps towards length 1. Short vectors stay short, so the result is smooth through zero.
INLINE void stretch_to_unit(lanes *x, lanes *z, int steps) {
    while (steps--) {
        lanes growth = (3 * ONE - times(*x, *x) - times(*z, *z)) >> 1;
        *x = times(*x, growth);
        *z = times(*z, growth);
    }
}

struct wave {
    lanes cosine, sine;
};

// One wave to a square along `direction`, from each corner at a phase of its own, blended.
INLINE struct wave stripes(struct octave at, lanes direction_u, lanes direction_v) {
    enum { PHASE_SHIFT = 18 };
    struct square square = square_around(at.u, at.v, at.salt);
    lanes travelled = times(square.u, direction_u) + times(square.v, direction_v);
    lanes cosines[4], sines[4];
    for (int corner = 0; corner < 4; corner++) {
        lanes angle = travelled - direction_u * (corner & 1) - direction_v * (corner >> 1) +
                      (square.bits[corner] >> PHASE_SHIFT);
        sines[corner] = sine(angle);
        cosines[corner] = sine(angle + ONE / 4);
    }
    lanes along_u = smooth(square.u), along_v = smooth(square.v);
    struct wave wave = {mix_corners(cosines, along_u, along_v),
                        mix_corners(sines, along_u, along_v)};
    stretch_to_unit(&wave.cosine, &wave.sine, 1);
    return wave;
}

// Erosion without simulating water: stripes that run down the slope. The sides of one octave's
// stripes steer the next, smaller octave, and so they branch as a drainage pattern does.
// The slope is given along the axes of `at`. Returns what to add, about -ONE to ONE.
INLINE lanes gullies(struct octave at, struct noise_gradient slope, int32_t level) {
    enum { FINEST_METRES = 20, GAIN = PERCENT(48), STEERING = PERCENT(42) };
    lanes sum = {0};
    for (int32_t strength = ONE / 2; at.metres >= FINEST_METRES && octave_shows(at, level);) {
        lanes across_u = clamp(-slope.v, -ONE, ONE), across_v = clamp(slope.u, -ONE, ONE);
        stretch_to_unit(&across_u, &across_v, 4);
        struct wave wave = stripes(at, across_u, across_v);

        // Creasing the cosine sharpens crests and beds. Where there is no slope to follow, the
        // stripes would swirl, so they weaken.
        lanes profile = times(wave.cosine, ONE - times(magnitude(wave.sine), all(PERCENT(45))));
        lanes sloping = (3 * (times(across_u, across_u) + times(across_v, across_v)) + ONE) >> 2;
        lanes exposed = clamp(ONE + sum, PERCENT(50), ONE); // valleys fill with rubble
        sum += times(times(times(profile, sloping), exposed), all(strength));

        lanes flank = times(clamp(wave.sine * 2, -ONE, ONE), all(STEERING));
        slope.u -= times(flank, across_u);
        slope.v -= times(flank, across_v);
        at = (struct octave){at.u * 2, at.v * 2, at.salt * SALT_MULTIPLIER + 1, at.metres / 2};
        strength = strength * GAIN / ONE;
    }
    return sum;
}

// Mountains stand where this is above 0. Gullies care for the line of a slope, not its sign.
INLINE struct noise_gradient uplift_at(const struct places *places) {
    struct octave broad = octave_of(places, NOISE_UPLIFT);
    struct octave peaks = {broad.u * 3, broad.v * 3, ~broad.salt, broad.metres / 3};
    struct noise_gradient range = noise_with_slope(broad), peak = noise_with_slope(peaks);
    return (struct noise_gradient){magnitude(range.height + peak.height / 3) - PERCENT(11),
                                   range.u + peak.u, range.v + peak.v};
}

// Levels off a little, so that most ranges are high and yet none is cut off flat.
INLINE lanes bulk_of(lanes uplift) {
    return (ramp(uplift, 0, PERCENT(24)) * 2 + ease_out(ramp(uplift, 0, PERCENT(60))) * 6) >> 3;
}

// As a share of the highest summits.
static inline lanes mountains_at(const struct places *places, lanes headroom) {
    struct noise_gradient uplift = uplift_at(places);
    lanes bulk = times(bulk_of(uplift.height), headroom);
    if (!any(bulk > 0) || !places->params->mountain_metres)
        return bulk;

    lanes carved = gullies(octave_of(places, NOISE_GULLIES), uplift, places->level);
    lanes mask = times(ramp(bulk, 0, PERCENT(85)), ease_out(ramp(bulk, 0, PERCENT(14))));
    lanes depth = times(ease_out(mask), all(PERCENT(33)));
    lanes body = times(times(bulk, (bulk * 3 + ONE) >> 2), all(PERCENT(76)));
    lanes height = clamp(body + times(carved + PERCENT(30), depth), 0, ONE * 5 / 4);

    // Steeper towards the top, for pointed summits and broad valleys; then gentler, which keeps the
    // rare giants within a few percent of ONE.
    height = times(height, (ONE * 3 + height) >> 2);
    return lesser(height, PERCENT(85) + (height - PERCENT(85)) / 2);
}

static inline lanes hills_at(const struct places *places) {
    lanes hilliness = fractal_of(places, NOISE_HILLINESS, !places->params->flat, 0);
    lanes tallest = METRES(16) + share_of(all(METRES(150)), smooth(ramp(hilliness, 0, ONE / 3)));
    lanes swell = ramp(fractal_of(places, NOISE_HILLS, 4, PERCENT(44)), -ONE * 3 / 4, ONE * 3 / 4);
    lanes hummocks = fractal_of(places, NOISE_HUMMOCKS, 2, PERCENT(45));
    return share_of(tallest, times(swell, swell)) + METRES(3) +
           greater(hummocks / HUMMOCK_DIVISOR, all(-METRES(3)));
}

// Lopsided crests, in rows that turn and die away with the wind.
static inline lanes dunes_at(const struct places *places) {
    struct octave rows = octave_of(places, NOISE_DUNES);
    if (!octave_shows(rows, places->level))
        return all(METRES(3));

    lanes wind = noise(octave_of(places, NOISE_WIND));
    struct wave wave = stripes(rows, all(PERCENT(80)), clamp(wind * 2, -ONE, ONE));
    lanes crest = ONE - magnitude(wave.sine + times(wave.cosine, wave.cosine) / 3);
    return METRES(3) + times(times(crest, crest) - ONE / 4, ramp(wind, PERCENT(-14), PERCENT(20))) /
                           DUNE_DIVISOR;
}

// Two tiers of cliff, each above a slope of scree.
static inline lanes mesas_at(const struct places *places, lanes dryness) {
    lanes rock = fractal_of(places, NOISE_MESAS, 5, PERCENT(46)) - (ONE - dryness) / 2;
    lanes scree = ramp(rock, PERCENT(8), PERCENT(20));
    return share_of(all(METRES(26)), times(scree, scree)) +
           share_of(all(METRES(38)), ramp(rock, PER_MILLE(200), PER_MILLE(212))) +
           share_of(all(METRES(12)), ramp(rock, PER_MILLE(212), PER_MILLE(300))) +
           share_of(all(METRES(34)), ramp(rock, PER_MILLE(300), PER_MILLE(311)));
}

static inline lanes desert_at(const struct places *places, lanes heat) {
    lanes dryness = smooth(ramp(heat, HEAT_DESERT - PERCENT(2), HEAT_DESERT + PERCENT(9)));
    if (!any(dryness > 0))
        return dryness;

    lanes mesas = mesas_at(places, dryness);
    lanes dunes = share_of(dunes_at(places), ramp(mesas, METRES(20), 0));
    return share_of(mesas + dunes, dryness);
}

INLINE lanes from_bank(lanes distance, int32_t from_metres, int32_t to_metres) {
    return ramp(distance, from_metres * REACH_PER_METRE, to_metres * REACH_PER_METRE);
}

static lanes inland_at(const struct places *places, int octaves) {
    return fractal_of(places, NOISE_CONTINENT, octaves, PERCENT(50)) - places->params->sea_level;
}

static lanes sea_floor(lanes inland) {
    return -1 - share_of(all(METRES(5)), ease_out(ramp(inland, 0, PER_MILLE(-7)))) -
           share_of(all(METRES(85)), smooth(ramp(inland, 0, PERCENT(-22))));
}

// Near the coast and the rivers there is less and less headroom for anything to rise.
static lanes dry_land(const struct places *places, lanes inland, lanes bank, lanes heat) {
    lanes shelf = share_of(all(METRES(4)), lesser(ease_out(ramp(inland, 0, PER_MILLE(6))),
                                                  ease_out(from_bank(bank, 0, 22))));
    lanes headroom =
        times(smooth(ramp(inland, PER_MILLE(2), PERCENT(4))), smooth(from_bank(bank, 0, 420)));

    lanes mountain_headroom = times(ease_out(ramp(inland, PER_MILLE(3), PERCENT(20))),
                                    ease_out(from_bank(bank, 30, VALLEY_METRES)));
    lanes mountains = mountains_at(places, mountain_headroom) * places->params->mountain_metres /
                      (ONE / GROUND_PER_METRE);
    lanes rugged = ramp(mountains, METRES(60), METRES(700));
    if (any(rugged > 0))
        mountains += times(fractal_of(places, NOISE_CRAGS, 2, PERCENT(45)), rugged) / CRAG_DIVISOR;

    lanes upland = share_of(all(METRES(14)), ramp(inland, 0, PERCENT(25))) + hills_at(places) +
                   desert_at(places, heat - lesser(mountains, all(ONE)) / 4);
    return shelf + share_of(upland, headroom) + mountains;
}

// Deeper at far levels, where a river must still show after the heights are rounded.
static lanes river_bed(lanes bank, int32_t level) {
    int32_t channel = MAX(4, 1 << MIN(level, LAST_ROUNDED_LEVEL) >> 3);
    return -1 - share_of(all(METRES(channel)), ease_out(from_bank(bank, 0, -14))) -
           share_of(all(METRES(14)), from_bank(bank, -14, -300));
}

static void shape_land(const struct places *places, lanes bank, lanes fields[FIELD_COUNT]) {
    lanes inland = inland_at(places, 7);
    lanes heat = fractal_of(places, NOISE_HEAT, 5, PERCENT(40)) + PERCENT(2);
    if (places->params->flat)
        heat = lesser(heat, all(HEAT_DESERT / 2));

    lanes height = sea_floor(inland);
    if (any(inland >= 0))
        height = choose(inland >= 0, dry_land(places, inland, bank, heat), height);

    fields[FIELD_HEIGHT] = choose(bank < 0, lesser(height, river_bed(bank, places->level)), height);
    fields[FIELD_INLAND] = inland;
    fields[FIELD_HEAT] = heat;
}

static void add_climate(const struct places *places, lanes bank, lanes fields[FIELD_COUNT]) {
    // Rivers keep their banks green in a desert, and the heights are cold in any climate.
    lanes heat = fields[FIELD_HEAT];
    lanes altitude = ramp(fields[FIELD_HEIGHT], METRES(110), METRES(1200));
    heat -= share_of(greater(heat - HEAT_DESERT / 2, all(0)), from_bank(bank, 260, 40));
    heat = times(heat, ONE - altitude * 3 / 4) - altitude * 9 / 8;

    // Woods favour the cold, the flanks of mountains and the banks of rivers.
    lanes woods = fractal_of(places, NOISE_WOODS, 5, PERCENT(58)) -
                  (clamp(heat, -ONE / 2, ONE) >> 2) + lesser(altitude / 2, all(PERCENT(7))) +
                  (from_bank(bank, 200, 20) >> 3);
    lanes habitable = times(ramp(heat, HEAT_DESERT, HEAT_DESERT - PERCENT(8)),
                            ramp(heat, HEAT_TREE_LINE, HEAT_TREE_LINE + PERCENT(16)));
    fields[FIELD_HEAT] = heat;
    fields[FIELD_WOODS] = times(ramp(woods, PERCENT(5), PERCENT(16)), habitable);
    fields[FIELD_PATCHES] = fractal_of(places, NOISE_PATCHES, 3, PERCENT(75));
    fields[FIELD_VARIETY] = fractal_of(places, NOISE_VARIETY, 2, PERCENT(60));
}

void VECTOR_KERNEL(relief_at)(const struct land_params *params, int32_t level, int field_count,
                              struct points *points) {
    for (int32_t i = 0; i < points->count; i += LANES) {
        struct places places = {load(points->x + i), load(points->z + i), params, level};
        lanes bank = load(points->bank + i), fields[FIELD_COUNT];
        shape_land(&places, bank, fields);
        if (field_count > FIELD_HEAT)
            add_climate(&places, bank, fields);
        for (int field = 0; field < field_count; field++)
            store(points->fields[field] + i, fields[field]);
    }
}

void VECTOR_KERNEL(drainage_at)(const struct land_params *params, struct points *points) {
    for (int32_t i = 0; i < points->count; i += LANES) {
        struct places places = {load(points->x + i), load(points->z + i), params, 0};
        lanes inland = inland_at(&places, 2);
        lanes uplift = times(greater(uplift_at(&places).height, all(0)), ramp(inland, 0, ONE / 10));
        lanes elevation = lesser(inland, inland / 4 + PERCENT(8));
        store(points->fields[DRAINAGE_ELEVATION] + i, elevation + uplift / 2);
        store(points->fields[DRAINAGE_UPLIFT] + i, uplift);
        store(points->fields[DRAINAGE_INLAND] + i, inland_at(&places, 5));
    }
}
