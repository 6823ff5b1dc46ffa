// What stands on a continent: mountains, hills, dunes and mesas.
#pragma once

#include "server/world/land/erosion.h"
#include "server/world/land/site.h"

// Mountains stand where this is above 0. Gullies care for the line of a slope, not its sign.
static inline struct hillside uplift_at(const struct site *site) {
    struct octave broad = octave_of(site, NOISE_UPLIFT, 12500);
    struct octave peaks = {broad.u * 3, broad.v * 3, ~broad.salt, broad.metres / 3};
    struct hillside range = noise_with_slope(broad), peak = noise_with_slope(peaks);
    return (struct hillside){magnitude(range.height + peak.height / 3) - PERCENT(11),
                             range.u + peak.u, range.v + peak.v};
}

// Levels off a little, so that most ranges are high and yet none is cut off flat.
INLINE lanes bulk_of(lanes uplift) {
    return (ramp(uplift, 0, PERCENT(24)) * 2 + ease_out(ramp(uplift, 0, PERCENT(60))) * 6) >> 3;
}

// As a share of the highest summits.
static inline lanes mountains_at(const struct site *site, lanes room) {
    struct hillside uplift = uplift_at(site);
    lanes bulk = times(bulk_of(uplift.height), room);
    if (!any(bulk > 0) || !site->geology->mountain_metres)
        return bulk;
    lanes carved = gullies(octave_of(site, NOISE_GULLIES, 2700), uplift, site->level);
    lanes rooted = times(ramp(bulk, 0, PERCENT(85)), ease_out(ramp(bulk, 0, PERCENT(14))));
    lanes depth = times(ease_out(rooted), all(PERCENT(33)));
    lanes body = times(times(bulk, (bulk * 3 + ONE) >> 2), all(PERCENT(76)));
    lanes height = clamp(body + times(carved + PERCENT(30), depth), 0, ONE * 5 / 4);
    // Steeper towards the top, for pointed summits and broad valleys; then gentler, which keeps the
    // rare giants within a few percent of ONE.
    height = times(height, (ONE * 3 + height) >> 2);
    return lesser(height, PERCENT(85) + (height - PERCENT(85)) / 2);
}

static inline lanes hills_at(const struct site *site) {
    lanes hilliness = fractal_of(site, NOISE_HILLINESS, 7000, !site->geology->flat, 0);
    lanes tallest = METRES(16) + share_of(all(METRES(150)), smooth(ramp(hilliness, 0, ONE / 3)));
    lanes swell =
        ramp(fractal_of(site, NOISE_HILLS, 1300, 4, PERCENT(44)), -ONE * 3 / 4, ONE * 3 / 4);
    lanes hummocks = fractal_of(site, NOISE_HUMMOCKS, 75, 2, PERCENT(45));
    return share_of(tallest, times(swell, swell)) + METRES(3) +
           greater(hummocks / 40, all(-METRES(3)));
}

// Lopsided crests, in rows that turn and die away with the wind.
static inline lanes dunes_at(const struct site *site) {
    struct octave rows = octave_of(site, NOISE_DUNES, 110);
    if (!octave_shows(rows, site->level))
        return all(METRES(3));
    lanes wind = noise(octave_of(site, NOISE_WIND, 900));
    struct wave wave = stripes(rows, all(PERCENT(80)), clamp(wind * 2, -ONE, ONE));
    lanes crest = ONE - magnitude(wave.sine + times(wave.cosine, wave.cosine) / 3);
    return METRES(3) +
           times(times(crest, crest) - ONE / 4, ramp(wind, PERCENT(-14), PERCENT(20))) / 10;
}

// Two tiers of cliff, each above a slope of scree.
static inline lanes mesas_at(const struct site *site, lanes dryness) {
    lanes rock = fractal_of(site, NOISE_MESAS, 1100, 5, PERCENT(46)) - (ONE - dryness) / 2;
    lanes scree = ramp(rock, PERCENT(8), PERCENT(20));
    return share_of(all(METRES(26)), times(scree, scree)) +
           share_of(all(METRES(38)), ramp(rock, PER_MILLE(200), PER_MILLE(212))) +
           share_of(all(METRES(12)), ramp(rock, PER_MILLE(212), PER_MILLE(300))) +
           share_of(all(METRES(34)), ramp(rock, PER_MILLE(300), PER_MILLE(311)));
}

static inline lanes desert_at(const struct site *site, lanes heat) {
    lanes dryness = smooth(ramp(heat, HEAT_DESERT - PERCENT(2), HEAT_DESERT + PERCENT(9)));
    if (!any(dryness > 0))
        return dryness;
    lanes mesas = mesas_at(site, dryness);
    lanes dunes = share_of(dunes_at(site), ramp(mesas, METRES(20), 0));
    return share_of(mesas + dunes, dryness);
}
