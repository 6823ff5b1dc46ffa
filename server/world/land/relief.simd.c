// Continents, then hills, mountains and deserts upon them, then the valleys of rivers through all.
#include "server/world/land/relief.h"

#include "common/basics.h"
#include "server/world/land/erosion.h"

// A vector of places, and what all the steps below need to know.
struct site {
    lanes x, z;
    const struct geology *geology;
    int32_t level;
};

INLINE struct octave octave_of(const struct site *site, enum noise_name name, int32_t metres) {
    return octave_at(site->x, site->z, site->geology->salts[name], metres);
}

INLINE lanes fractal_of(const struct site *site, enum noise_name name, int32_t metres, int count,
                        int32_t gain) {
    return fractal(octave_of(site, name, metres), count, gain, site->level);
}

static lanes inland_at(const struct site *site, int octaves) {
    return fractal_of(site, NOISE_CONTINENT, 27000, octaves, PERCENT(50)) -
           site->geology->sea_level;
}

// Mountains stand where this is above 0. Gullies care for the line of a slope, not its sign.
static struct hillside uplift_at(const struct site *site) {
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
static lanes mountains_at(const struct site *site, lanes room) {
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

static lanes hills_at(const struct site *site) {
    lanes hilliness = fractal_of(site, NOISE_HILLINESS, 7000, !site->geology->flat, 0);
    lanes tallest = METRES(16) + share_of(all(METRES(150)), smooth(ramp(hilliness, 0, ONE / 3)));
    lanes swell =
        ramp(fractal_of(site, NOISE_HILLS, 1300, 4, PERCENT(44)), -ONE * 3 / 4, ONE * 3 / 4);
    lanes hummocks = fractal_of(site, NOISE_HUMMOCKS, 75, 2, PERCENT(45));
    return share_of(tallest, times(swell, swell)) + METRES(3) +
           greater(hummocks / 40, all(-METRES(3)));
}

// Long windward slopes and short lee ones, in rows that noise bends and breaks.
static lanes dunes_at(const struct site *site) {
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
static lanes mesas_at(const struct site *site, lanes dryness) {
    lanes rock = fractal_of(site, NOISE_MESAS, 1100, 5, PERCENT(46)) - (ONE - dryness) / 2;
    lanes scree = ramp(rock, PERCENT(8), PERCENT(20));
    return share_of(all(METRES(26)), times(scree, scree)) +
           share_of(all(METRES(38)), ramp(rock, PER_MILLE(200), PER_MILLE(212))) +
           share_of(all(METRES(12)), ramp(rock, PER_MILLE(212), PER_MILLE(300))) +
           share_of(all(METRES(34)), ramp(rock, PER_MILLE(300), PER_MILLE(311)));
}

static lanes desert_at(const struct site *site, lanes heat) {
    lanes dryness = smooth(ramp(heat, HEAT_DESERT - PERCENT(2), HEAT_DESERT + PERCENT(9)));
    if (!any(dryness > 0))
        return dryness;
    lanes mesas = mesas_at(site, dryness);
    lanes dunes = share_of(dunes_at(site), ramp(mesas, METRES(20), 0));
    return share_of(mesas + dunes, dryness);
}

struct offset {
    lanes x, z; // REACH_PER_METRE
};

// Noise along one axis of the world, as a sideways shift of up to `swing` metres.
INLINE lanes sway(lanes place, lanes offset, int32_t salt, int32_t metres, int32_t swing) {
    struct octave at = octave_at(place, all(0), salt, metres);
    struct octave step = octave_at(offset, all(0), 0, metres);
    at.u += step.u / REACH_PER_METRE;
    at.v += step.v / REACH_PER_METRE;
    return times(noise(at), all(swing * REACH_PER_METRE));
}

// Shears, one after another. However strong, they never fold the plane over itself, which would
// cut ponds off from a river.
static struct offset meander_at(const struct site *site) {
    static const struct {
        int32_t metres, swing;
    } bends[] = {{150, 50}, {420, 230}, {1200, MEANDER_METRES - 280}};
    struct offset offset = {0};
    int32_t salt = site->geology->salts[NOISE_MEANDERS];
#pragma GCC unroll 3
    for (size_t i = 0; i < COUNT_OF(bends); i++, salt *= 69069) {
        offset.x += sway(site->z, offset.z, salt, bends[i].metres, bends[i].swing);
        offset.z += sway(site->x, offset.x, ~salt, bends[i].metres, bends[i].swing);
    }
    return offset;
}

// From the nearest river's or lake's edge, in REACH_PER_METRE, and below 0 in the water.
static lanes bank_distance(const struct site *site, const struct reaches *reaches) {
    lanes nearest = all(VALLEY_METRES * REACH_PER_METRE);
    if (!reaches->count)
        return nearest;
    struct offset bend = meander_at(site);

    // A river narrower than the cells would fall apart into ponds, so it is widened or left dry.
    int32_t least_radius = REACH_PER_METRE * 7 / 8 << MIN(site->level, 6);
    for (const struct reach *reach = reaches->items; reach < reaches->items + reaches->count;
         reach++) {
        lanes affected = (site->z >= reach->min_z) & (site->z <= reach->max_z) &
                         (site->x >= reach->min_x) & (site->x <= reach->max_x);
        if (!any(affected))
            continue;
        lanes x = (site->x - reach->x) * REACH_PER_METRE + bend.x;
        lanes z = (site->z - reach->z) * REACH_PER_METRE + bend.z;
        lanes along = (x * reach->direction_x + z * reach->direction_z) >> REACH_UNIT_BITS;
        lanes across = (x * reach->direction_z - z * reach->direction_x) >> REACH_UNIT_BITS;
        lanes abreast = clamp(along, 0, reach->length);
        lanes radius = reach->radius + (abreast * reach->widening >> REACH_UNIT_BITS);
        radius = choose(radius > least_radius / 3, greater(radius, all(least_radius)),
                        lesser(radius, all(0)));
        nearest =
            choose(affected, lesser(nearest, length(along - abreast, across) - radius), nearest);
    }
    return nearest;
}

INLINE lanes from_bank(lanes distance, int32_t from_metres, int32_t to_metres) {
    return ramp(distance, from_metres * REACH_PER_METRE, to_metres * REACH_PER_METRE);
}

static lanes sea_floor(lanes inland) {
    return -1 - share_of(all(METRES(5)), ease_out(ramp(inland, 0, PER_MILLE(-7)))) -
           share_of(all(METRES(85)), smooth(ramp(inland, 0, PERCENT(-22))));
}

static lanes dry_land(const struct site *site, lanes inland, lanes bank, lanes heat) {
    lanes shelf = share_of(all(METRES(4)), lesser(ease_out(ramp(inland, 0, PER_MILLE(6))),
                                                  ease_out(from_bank(bank, 0, 22))));
    lanes room =
        times(smooth(ramp(inland, PER_MILLE(2), PERCENT(4))), smooth(from_bank(bank, 0, 420)));

    lanes mountain_room = times(ease_out(ramp(inland, PER_MILLE(3), PERCENT(20))),
                                ease_out(from_bank(bank, 30, VALLEY_METRES)));
    lanes mountains = mountains_at(site, mountain_room) * site->geology->mountain_metres /
                      (ONE / GROUND_PER_METRE);
    lanes rugged = ramp(mountains, METRES(60), METRES(700));
    if (any(rugged > 0))
        mountains += times(fractal_of(site, NOISE_CRAGS, 26, 2, PERCENT(45)), rugged) / 24;
    lanes upland = share_of(all(METRES(14)), ramp(inland, 0, PERCENT(25))) + hills_at(site) +
                   desert_at(site, heat - lesser(mountains, all(ONE)) / 4);
    return shelf + share_of(upland, room) + mountains;
}

static void survey(const struct site *site, const struct reaches *reaches, int field_count,
                   lanes fields[FIELD_COUNT]) {
    lanes inland = inland_at(site, 7);
    lanes bank = bank_distance(site, reaches);
    lanes heat = fractal_of(site, NOISE_HEAT, 24000, 5, PERCENT(40)) + PERCENT(2);
    if (site->geology->flat)
        heat = lesser(heat, all(HEAT_DESERT / 2));
    lanes land = any(inland >= 0) ? dry_land(site, inland, bank, heat) : inland;
    lanes height = choose(inland >= 0, land, sea_floor(inland));
    lanes bed = -1 -
                share_of(all(METRES(MAX(4, 1 << MIN(site->level, 7) >> 3))),
                         ease_out(from_bank(bank, 0, -14))) -
                share_of(all(METRES(14)), from_bank(bank, -14, -300));
    fields[FIELD_HEIGHT] = height = choose(bank < 0, lesser(height, bed), height);
    if (field_count == 1)
        return;

    // Rivers keep their banks green in a desert, and the heights are cold in any climate.
    heat -= share_of(greater(heat - HEAT_DESERT / 2, all(0)), from_bank(bank, 260, 40));
    lanes altitude = ramp(height, METRES(110), METRES(1200));
    heat = times(heat, ONE - altitude * 3 / 4) - altitude * 9 / 8;
    // Woods favour the cold, the flanks of mountains and the banks of rivers.
    lanes woods = fractal_of(site, NOISE_WOODS, 2300, 5, PERCENT(58)) -
                  (clamp(heat, -ONE / 2, ONE) >> 2) + lesser(altitude / 2, all(PERCENT(7))) +
                  (from_bank(bank, 200, 20) >> 3);
    fields[FIELD_INLAND] = inland;
    fields[FIELD_HEAT] = heat;
    fields[FIELD_WOODS] = times(ramp(woods, PERCENT(5), PERCENT(16)),
                                times(ramp(heat, HEAT_DESERT, HEAT_DESERT - PERCENT(8)),
                                      ramp(heat, HEAT_TREE_LINE, HEAT_TREE_LINE + PERCENT(16))));
    fields[FIELD_PATCHES] = fractal_of(site, NOISE_PATCHES, 52, 3, PERCENT(75));
    fields[FIELD_VARIETY] = fractal_of(site, NOISE_VARIETY, 620, 2, PERCENT(60));
}

void VECTOR_KERNEL(relief_at)(const struct geology *geology, const struct reaches *reaches,
                              int32_t level, int field_count, struct points *points) {
    for (int32_t i = 0; i < points->count; i += LANES) {
        struct site site = {load(points->x + i), load(points->z + i), geology, level};
        lanes fields[FIELD_COUNT];
        survey(&site, reaches, field_count, fields);
        for (int field = 0; field < field_count; field++)
            store(points->fields[field] + i, fields[field]);
    }
}

void VECTOR_KERNEL(drainage_at)(const struct geology *geology, struct points *points) {
    for (int32_t i = 0; i < points->count; i += LANES) {
        struct site site = {load(points->x + i), load(points->z + i), geology, 0};
        lanes inland = inland_at(&site, 2);
        lanes uplift = times(greater(uplift_at(&site).height, all(0)), ramp(inland, 0, ONE / 10));
        lanes lie = lesser(inland, inland / 4 + PERCENT(8));
        store(points->fields[DRAINAGE_LIE] + i, lie + uplift / 2);
        store(points->fields[DRAINAGE_UPLIFT] + i, uplift);
        store(points->fields[DRAINAGE_INLAND] + i, inland_at(&site, 5));
    }
}
