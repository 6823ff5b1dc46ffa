// Continents, then hills, mountains and deserts upon them, then the valleys of rivers through all.
#include "server/world/land/relief.h"

#include "server/world/land/banks.h"
#include "server/world/land/landforms.h"

static lanes inland_at(const struct site *site, int octaves) {
    return fractal_of(site, NOISE_CONTINENT, 27000, octaves, PERCENT(50)) -
           site->geology->sea_level;
}

static lanes sea_floor(lanes inland) {
    return -1 - share_of(all(METRES(5)), ease_out(ramp(inland, 0, PER_MILLE(-7)))) -
           share_of(all(METRES(85)), smooth(ramp(inland, 0, PERCENT(-22))));
}

// Near the coast and the rivers there is less and less room for anything to rise.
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

// Deeper at far levels, where a river must still show after the heights are rounded.
static lanes river_bed(lanes bank, int32_t level) {
    int32_t channel = MAX(4, 1 << MIN(level, 7) >> 3);
    return -1 - share_of(all(METRES(channel)), ease_out(from_bank(bank, 0, -14))) -
           share_of(all(METRES(14)), from_bank(bank, -14, -300));
}

static void shape_land(const struct site *site, lanes bank, lanes fields[FIELD_COUNT]) {
    lanes inland = inland_at(site, 7);
    lanes heat = fractal_of(site, NOISE_HEAT, 24000, 5, PERCENT(40)) + PERCENT(2);
    if (site->geology->flat)
        heat = lesser(heat, all(HEAT_DESERT / 2));
    lanes height = sea_floor(inland);
    if (any(inland >= 0))
        height = choose(inland >= 0, dry_land(site, inland, bank, heat), height);
    fields[FIELD_HEIGHT] = choose(bank < 0, lesser(height, river_bed(bank, site->level)), height);
    fields[FIELD_INLAND] = inland;
    fields[FIELD_HEAT] = heat;
}

static void add_climate(const struct site *site, lanes bank, lanes fields[FIELD_COUNT]) {
    // Rivers keep their banks green in a desert, and the heights are cold in any climate.
    lanes heat = fields[FIELD_HEAT];
    lanes altitude = ramp(fields[FIELD_HEIGHT], METRES(110), METRES(1200));
    heat -= share_of(greater(heat - HEAT_DESERT / 2, all(0)), from_bank(bank, 260, 40));
    heat = times(heat, ONE - altitude * 3 / 4) - altitude * 9 / 8;

    // Woods favour the cold, the flanks of mountains and the banks of rivers.
    lanes woods = fractal_of(site, NOISE_WOODS, 2300, 5, PERCENT(58)) -
                  (clamp(heat, -ONE / 2, ONE) >> 2) + lesser(altitude / 2, all(PERCENT(7))) +
                  (from_bank(bank, 200, 20) >> 3);
    lanes bearable = times(ramp(heat, HEAT_DESERT, HEAT_DESERT - PERCENT(8)),
                           ramp(heat, HEAT_TREE_LINE, HEAT_TREE_LINE + PERCENT(16)));
    fields[FIELD_HEAT] = heat;
    fields[FIELD_WOODS] = times(ramp(woods, PERCENT(5), PERCENT(16)), bearable);
    fields[FIELD_PATCHES] = fractal_of(site, NOISE_PATCHES, 52, 3, PERCENT(75));
    fields[FIELD_VARIETY] = fractal_of(site, NOISE_VARIETY, 620, 2, PERCENT(60));
}

void VECTOR_KERNEL(relief_at)(const struct geology *geology, const struct reaches *reaches,
                              int32_t level, int field_count, struct points *points) {
    for (int32_t i = 0; i < points->count; i += LANES) {
        struct site site = {load(points->x + i), load(points->z + i), geology, level};
        lanes bank = bank_distance(&site, reaches), fields[FIELD_COUNT];
        shape_land(&site, bank, fields);
        if (field_count > FIELD_HEAT)
            add_climate(&site, bank, fields);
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
