#include "tests/support/buildings.h"

#include <math.h>
#include <string.h>

#include "common/basics.h"

enum { FACADES = 12, MOST_PAINT = 0xffffff };

static uint16_t tile(int number) {
    for (uint16_t material = 0;; material++) {
        const struct texture_info *texture =
            &built_in_catalogue.textures[built_in_catalogue.materials[material].texture];
        if (texture->tile == number && strcmp(texture->name, "buildings") == 0)
            return material;
    }
}

struct building_type tiled_type(int facade) {
    return (struct building_type){
        .window = tile(facade),
        .wall = tile(FACADES + facade),
        .shopfront = tile(2 * FACADES + facade),
        .door = tile(3 * FACADES + facade),
        .masonry = MATERIAL_ASHLAR,
        .wall_repeat = 4 * FINE_PER_METRE,
        .storey = 4 * FINE_PER_METRE,
        .bay = 4 * FINE_PER_METRE,
        .modelled_storeys = 1,
        .window_width = 40,
        .window_sill = 30,
        .window_head = 80,
        .ground_floor = GROUND_FLOOR_LOBBY,
    };
}

struct building regular_building(int radius, int sides, int storeys) {
    struct building building = {
        .width = 2 * radius * FINE_PER_METRE,
        .depth = 2 * radius * FINE_PER_METRE,
        .plinth = LEAST_PLINTH,
        .corner_count = sides,
        .tier_count = 1,
        .tiers = {{storeys, TIER_UNIT_SCALE}},
        .type = tiled_type(0),
        .roofing = tile(4 * FACADES),
        .features = 1 << FEATURE_SPOTLIGHTS,
    };
    for (int i = 0; i < sides; i++) {
        double angle = (2 * i - 1) * M_PI / sides;
        building.corners[i][0] = (int16_t)lround(radius * FINE_PER_METRE * sin(angle));
        building.corners[i][1] = (int16_t)lround(radius * FINE_PER_METRE * -cos(angle));
    }
    return building;
}

static uint16_t random_material(struct rng *rng) {
    return (uint16_t)often_extreme(rng, MATERIAL_PAINT, MATERIAL_FLORIST_ROOM);
}

static void random_type(struct rng *rng, struct building_type *type) {
    type->trim_paint = often_extreme(rng, 0, MOST_PAINT);
    type->masonry_paint = often_extreme(rng, 0, MOST_PAINT);
    type->window = rng_between(rng, 0, 3) ? random_material(rng) : 0;
    type->shopfront = rng_between(rng, 0, 1) ? random_material(rng) : 0;
    type->door = rng_between(rng, 0, 1) ? random_material(rng) : 0;
    type->wall = random_material(rng);
    type->masonry = random_material(rng);
    type->wall_repeat = often_extreme(rng, 1, UINT8_MAX);
    type->modelled_storeys = often_extreme(rng, 0, MAX_MODELLED_STOREYS);
    type->window_width = often_extreme(rng, 0, 100);
    type->window_sill = often_extreme(rng, 0, 100);
    type->window_head = often_extreme(rng, type->window_sill, 100);
    type->panes_across = often_extreme(rng, 0, MAX_PANES);
    type->panes_up = often_extreme(rng, 0, MAX_PANES);
    type->trim = rng_between(rng, 0, FACADE_TRIMS - 1);
    type->storey = often_extreme(rng, LEAST_STOREY, UINT8_MAX);
    type->bay = often_extreme(rng, LEAST_BAY, UINT8_MAX);
    type->ground_floor = rng_between(rng, 0, GROUND_FLOOR_KINDS - 1);
    type->stoop = often_extreme(rng, 0, MAX_STOOP);
    type->pitch = often_extreme(rng, 0, UINT8_MAX);
    type->eaves = often_extreme(rng, 0, MAX_EAVES);
}

static void random_footprint(struct rng *rng, struct building *building) {
    int32_t most = rng_between(rng, 0, 15) ? 20 * FINE_PER_METRE : MAX_BUILDING_SIZE;
    building->width = often_extreme(rng, LEAST_BUILDING_SIZE, most);
    building->depth = often_extreme(rng, LEAST_BUILDING_SIZE, most);
    int32_t half_x = building->width / 2, half_z = building->depth / 2;
    switch (rng_between(rng, 0, 2)) {
    case 0:
        building->notch_x = often_extreme(rng, 1 - 2 * half_x, 2 * half_x - 1);
        building->notch_z = often_extreme(rng, 1 - 2 * half_z, 2 * half_z - 1);
        break;
    case 1:
        building->corner_count = often_extreme(rng, 3, MAX_SIDES);
    }
    for (int i = 0; i < building->corner_count; i++) {
        building->corners[i][0] = often_extreme(rng, -half_x, half_x);
        building->corners[i][1] = often_extreme(rng, -half_z, half_z);
    }
}

void random_building(struct rng *rng, struct building *building) {
    memset(building, 0, sizeof *building);
    random_type(rng, &building->type);
    random_footprint(rng, building);

    building->tier_count = often_extreme(rng, 1, MAX_TIERS);
    for (int tier = 0, scale = TIER_UNIT_SCALE; tier < building->tier_count; tier++) {
        building->tiers[tier].storeys = often_extreme(rng, 1, 60);
        building->tiers[tier].scale = scale;
        scale = often_extreme(rng, MAX_TIERS - tier, scale) - 1;
    }

    building->yaw = often_extreme(rng, 0, UINT16_MAX);
    building->plinth = often_extreme(rng, LEAST_PLINTH, MAX_PLINTH);
    building->street_walls = rng_between(rng, 0, ALL_WALLS);
    building->party_walls = rng_between(rng, 0, ALL_WALLS);
    building->wall_paint = often_extreme(rng, 0, MOST_PAINT);
    building->roof_paint = often_extreme(rng, 0, MOST_PAINT);
    building->roofing = random_material(rng);
    building->features = often_extreme(rng, 0, (1 << BUILDING_FEATURES) - 1);
    building->roof = rng_between(rng, 0, ROOF_FORMS - 1);
    building->spotlight_yaw = often_extreme(rng, 0, 119);
    building->spotlight_colour = often_extreme(rng, 0, SPOTLIGHT_COLOURS - 1);
}
