// The ranges of a building that its shapes rely on. A polygon that crosses itself looks wrong, but
// does no harm.
#include "common/codec/format.h"

enum { MOST_PAINT = 0xffffff, WHOLE = 100 };

static bool is_size(int32_t size) {
    return size >= LEAST_BUILDING_SIZE && size <= MAX_BUILDING_SIZE;
}

static bool is_footprint(const struct building *building) {
    if (!is_size(building->width) || !is_size(building->depth) ||
        abs(building->notch_x) >= (building->width & ~1) ||
        abs(building->notch_z) >= (building->depth & ~1))
        return false;
    if (building->corner_count &&
        (building->corner_count < 3 || building->corner_count > MAX_SIDES))
        return false;

    for (int i = 0; i < building->corner_count; i++)
        if (abs(building->corners[i][0]) > building->width / 2 ||
            abs(building->corners[i][1]) > building->depth / 2)
            return false;
    return building->plinth >= LEAST_PLINTH && building->plinth <= MAX_PLINTH &&
           (building->street_walls | building->party_walls) <= ALL_WALLS;
}

static bool are_tiers(const struct building *building) {
    if (building->tier_count < 1 || building->tier_count > MAX_TIERS ||
        building->tiers[0].scale != TIER_UNIT_SCALE)
        return false;
    for (int i = 0; i < building->tier_count; i++) {
        struct tier tier = building->tiers[i];
        if (!tier.storeys || !tier.scale || (i && tier.scale >= building->tiers[i - 1].scale))
            return false;
    }
    return true;
}

static bool is_type(const struct building_type *type) {
    return type->storey >= LEAST_STOREY && type->bay >= LEAST_BAY && type->wall_repeat &&
           type->ground_floor < GROUND_FLOOR_KINDS && type->stoop <= MAX_STOOP &&
           type->eaves <= MAX_EAVES && type->modelled_storeys <= MAX_MODELLED_STOREYS &&
           type->window_width <= WHOLE && type->window_sill <= type->window_head &&
           type->window_head <= WHOLE && type->panes_across <= MAX_PANES &&
           type->panes_up <= MAX_PANES && type->trim < FACADE_TRIMS;
}

static bool has_known_coats(const struct catalogue *catalogue, const struct building *building) {
    const struct building_type *type = &building->type;
    const uint16_t pictures[] = {type->window, type->shopfront, type->door};
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        if (pictures[i] && !catalogue_has_material(catalogue, pictures[i]))
            return false;
    return catalogue_has_material(catalogue, type->wall) &&
           catalogue_has_material(catalogue, type->masonry) &&
           catalogue_has_material(catalogue, building->roofing) &&
           (type->trim_paint | type->masonry_paint | building->wall_paint | building->roof_paint) <=
               MOST_PAINT;
}

const char *building_fault(const struct catalogue *catalogue, const struct building *building) {
    if (!is_footprint(building))
        return "has an impossible footprint";
    if (!are_tiers(building))
        return "has impossible tiers";
    if (!is_type(&building->type))
        return "is of an impossible type";
    if (!has_known_coats(catalogue, building))
        return "has an unknown material or paint";
    if (building->roof >= ROOF_FORMS || building->features >> BUILDING_FEATURES)
        return "has an unknown roof or feature";
    if (building->spotlight_yaw >= FULL_TURN / BUILDING_SPOTLIGHTS ||
        building->spotlight_colour >= SPOTLIGHT_COLOURS)
        return "has impossible spotlights";
    return NULL;
}
