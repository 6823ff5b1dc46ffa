// The builder itself, with props and buildings.
#include <assert.h>
#include <string.h>

#include "common/hash.h"
#include "common/ids.h"
#include "common/shapes.h"
#include "server/world/builder/state.h"

enum { TREE_YAWS = 8 }; // more would look no different, and take bytes

struct builder *builder_create(void) {
    return malloc(sizeof(struct builder));
}

void builder_destroy(struct builder *builder) {
    free(builder);
}

void builder_begin(struct builder *builder, struct chunk *chunk) {
    builder->chunk = chunk;
    builder->origin = point_at_metres(key_origin_x(chunk->key), 0, key_origin_z(chunk->key));
    builder->side = (int64_t)key_metres(chunk->key) * TICKS_PER_METRE;
    builder->faces_left = MAX_WORKS_FACES;
    memset(builder->used_slots, 0, sizeof builder->used_slots);

    chunk->building_count = chunk->prop_count = 0;
    chunk->buildings = builder->buildings;
    chunk->props = builder->props;
    chunk->works = (struct works){.sections = builder->sections,
                                  .ribbons = builder->ribbons,
                                  .stations = builder->stations,
                                  .pads = builder->pads,
                                  .corners = builder->corners};
}

int32_t builder_level(const struct builder *builder) {
    return builder->chunk->key.level;
}

struct rect builder_area(const struct builder *builder) {
    struct key key = builder->chunk->key;
    int32_t x = key_origin_x(key), z = key_origin_z(key);
    return (struct rect){{x, z}, {x + key_metres(key), z + key_metres(key)}};
}

bool builder_is_near(const struct builder *builder, struct point point, int64_t reach) {
    struct point at = point_minus(point, builder->origin);
    return MIN(at.x, at.z) >= -reach && MAX(at.x, at.z) <= builder->side + reach;
}

bool builder_hold(struct builder *builder, struct point axis, int64_t reach, int64_t bottom,
                  int64_t top) {
    const int64_t overhang = TICKS(MAX_OVERHANG);
    if (MIN(axis.x, axis.z) - reach < -overhang ||
        MAX(axis.x, axis.z) + reach >= builder->side + overhang || bottom < TICKS(WORLD_BOTTOM) ||
        top >= TICKS(WORLD_TOP))
        return false;

    struct bounds *bounds = &builder->chunk->bounds;
    const int64_t min[3] = {axis.x - reach, bottom, axis.z - reach};
    const int64_t max[3] = {axis.x + reach, top, axis.z + reach};
    for (int i = 0; i < 3; i++) {
        bounds->min[i] = MIN(bounds->min[i], metres_of(min[i]));
        bounds->max[i] = MAX(bounds->max[i], metres_of(max[i]) + 1);
    }
    return true;
}

static int32_t fine_of(int64_t ticks) {
    return (int32_t)floor_div(ticks, TICKS_PER_FINE);
}

static int8_t prop_slope(int32_t slope) {
    return (int8_t)CLAMP(round_div(slope, SLOPE_UNIT / PROP_SLOPE_UNIT), INT8_MIN, INT8_MAX);
}

// The index of the thing that has this id: `next`, if none had it yet.
static uint32_t claim_id(struct builder *builder, uint64_t id, uint32_t next) {
    static_assert(MAX_PROPS + MAX_BUILDINGS < ID_SLOTS, "a search ends");
    for (size_t slot = hash_mix(id) % ID_SLOTS;; slot = (slot + 1) % ID_SLOTS) {
        uint64_t *used = &builder->used_slots[slot / 64], bit = 1ULL << slot % 64;
        if (!(*used & bit))
            builder->holders[slot] = (struct id_holder){id, next};
        *used |= bit;
        if (builder->holders[slot].id == id)
            return builder->holders[slot].index;
    }
}

static int32_t size_of(const struct chunk *chunk, const struct prop *prop) {
    const struct model_info *model = &chunk_catalogue(chunk)->models[prop->model];
    return MAX(2 * model->reach, model->max[1]) * prop->scale;
}

// Of two that would share an id the larger stays, since coarser levels list that one alone.
static void add_prop(struct builder *builder, struct prop prop) {
    struct chunk *chunk = builder->chunk;
    uint64_t id = prop_id(chunk, &prop);
    uint32_t index = id ? claim_id(builder, id, chunk->prop_count) : chunk->prop_count;
    if (index == chunk->prop_count)
        chunk->props[chunk->prop_count++] = prop;
    else if (size_of(chunk, &prop) > size_of(chunk, &chunk->props[index]))
        chunk->props[index] = prop;
}

void build_prop(struct builder *builder, struct prop_plan plan) {
    enum { YAW_STEPS = (UINT8_MAX + 1) * PROP_YAW_FRACTIONS };
    struct chunk *chunk = builder->chunk;
    struct point at = point_minus(plan.at, builder->origin);
    if (!builder_owns(builder, at) || chunk->prop_count == MAX_PROPS)
        return;

    uint8_t scale = plan.scale ? plan.scale : PROP_UNIT_SCALE;
    const struct model_info *model = &chunk_catalogue(chunk)->models[plan.model];
    int64_t reach = (model->reach + 1) * TICKS_PER_FINE * scale / PROP_UNIT_SCALE;
    int64_t height = (model->max[1] + 1) * TICKS_PER_FINE * scale / PROP_UNIT_SCALE;
    int64_t keel = (MIN(model->min[1], 0) - 1) * TICKS_PER_FINE * scale / PROP_UNIT_SCALE;
    int64_t dip = plan.pitch || plan.roll ? reach + height : 0;
    if (!builder_hold(builder, at, reach + dip, at.y + keel - dip, at.y + height + dip))
        return;

    bool is_tree = model_material(chunk_catalogue(chunk), plan.model)->label == LABEL_TREE;
    int32_t turns = is_tree ? TREE_YAWS : YAW_STEPS;
    int32_t yaw =
        (int32_t)round_div(plan.heading, HEADING_TURN / turns) % turns * (YAW_STEPS / turns);
    // A recipe may put a signal where any model can stand, and its paint is then its light.
    int paints = model->light == LIGHT_SIGNAL ? SIGNAL_COLOURS : PAINT_COLOURS;
    struct prop prop = {.x = fine_of(at.x),
                        .y = fine_of(at.y + TICKS_PER_FINE / 4), // sunk looks better than afloat
                        .z = fine_of(at.z),
                        .model = (uint16_t)plan.model,
                        .yaw = (uint8_t)(yaw / PROP_YAW_FRACTIONS),
                        .yaw_fraction = (uint8_t)(yaw % PROP_YAW_FRACTIONS),
                        .scale = scale,
                        .paint = (uint8_t)(plan.paint % paints),
                        .pitch = prop_slope(plan.pitch),
                        .roll = prop_slope(plan.roll)};
    add_prop(builder, prop);
}

bool build_building(struct builder *builder, struct point foot, struct building building) {
    struct chunk *chunk = builder->chunk;
    struct point at = point_minus(foot, builder->origin);
    int64_t reach = (int64_t)building_reach(&building) * TICKS_PER_FINE;
    int64_t bottom = at.y - (int64_t)(building.plinth + 1) * TICKS_PER_FINE;
    int64_t top = at.y + (int64_t)(building_top(&building) + 1) * TICKS_PER_FINE;
    if (!builder_owns(builder, at) || chunk->building_count == MAX_BUILDINGS ||
        !builder_hold(builder, at, reach, bottom, top))
        return false;

    building.x = fine_of(at.x);
    building.y = fine_of(at.y + TICKS_PER_FINE / 2);
    building.z = fine_of(at.z);
    uint32_t next = chunk->building_count;
    if (claim_id(builder, building_id(chunk->key, &building), next) != next)
        return false;

    chunk->buildings[chunk->building_count++] = building;
    return true;
}
