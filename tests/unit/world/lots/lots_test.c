// Every built-in layout, on parcels of any size and slope, as the chunks over them list it.
#include <math.h>
#include <string.h>

#include "server/world/lots/place.h"
#include "server/world/recipe.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { TRIALS = 360, MOST_THINGS = 8192, SURROUNDS = TICKS(48) };

enum thing_kind { BUILDING, PROP, FENCE };

// An upright box, in metres. Its yaw is in radians, clockwise.
struct thing {
    enum thing_kind kind;
    double x, z, bottom, top, half_width, half_depth, yaw;
    struct building building;
    const struct material_info *info; // a prop's
};

struct survey {
    struct world world;
    struct slope slope;
    struct plan_frame frame;
    struct parcel parcel;
    const char *name;
    enum layout_kind kind;
    int trial, count;
    struct thing things[MOST_THINGS];
};

#define FOR_THINGS(each, survey)                        \
    for (const struct thing *(each) = (survey)->things; \
         (each) < (survey)->things + (survey)->count; (each)++)

#define REQUIRE(survey, thing, condition)                                                 \
    if (!(condition))                                                                     \
    fail_msg("trial %d, %s: not %s, of %s at %.1f %.1f", (survey)->trial, (survey)->name, \
             #condition,                                                                  \
             (thing)->info   ? (thing)->info->name                                        \
             : (thing)->kind ? "a fence"                                                  \
                             : "a building",                                              \
             (thing)->x, (thing)->z)

static double metres(double fine) {
    return fine / FINE_PER_METRE;
}

static void add(struct survey *survey, const struct chunk *chunk, struct thing thing) {
    assert_true(survey->count < MOST_THINGS);
    thing.x += key_origin_x(chunk->key);
    thing.z += key_origin_z(chunk->key);
    survey->things[survey->count++] = thing;
}

static void add_building(struct survey *survey, const struct chunk *chunk,
                         const struct building *b) {
    add(survey, chunk,
        (struct thing){BUILDING, metres(b->x), metres(b->z), metres(b->y),
                       metres(b->y + building_height(b)), metres(b->width) / 2,
                       metres(b->depth) / 2, b->yaw * 2 * M_PI / HEADING_TURN, .building = *b});
}

// Of a plant only the stem counts, and of a crane only what lies between its legs.
static void add_prop(struct survey *survey, const struct chunk *chunk, const struct prop *prop) {
    const struct catalogue *catalogue = survey->world.recipe->catalogue;
    const struct model_info *model = &catalogue->models[prop->model];
    const struct material_info *info = model_material(catalogue, prop->model);
    double scale = metres(prop->scale) / PROP_UNIT_SCALE,
           widest = info->label == LABEL_TREE ? 0.3 : 99;
    double length = strcmp(info->name, "crane") ? model->max[2] * scale : 6.5;
    add(survey, chunk,
        (struct thing){PROP, metres(prop->x), metres(prop->z), metres(prop->y),
                       metres(prop->y) + model->max[1] * scale, MIN(model->max[0] * scale, widest),
                       MIN(length, widest), prop->yaw * 2 * M_PI / 256, .info = info});
}

static void add_fences(struct survey *survey, const struct chunk *chunk) {
    const struct station *at = chunk->works.stations;
    for (uint32_t i = 0; i < chunk->works.ribbon_count; i++, at++) {
        const struct ribbon *ribbon = &chunk->works.ribbons[i];
        const struct cross_section *section = &chunk->works.sections[ribbon->section];
        for (int segment = 1; segment < ribbon->station_count; segment++, at++) {
            double x = at[1].x - at->x, z = at[1].z - at->z, tick = 1.0 / TICKS_PER_METRE;
            if (section->corner_count && section->corners[1].up > 0)
                add(survey, chunk,
                    (struct thing){FENCE, (at->x + x / 2) * tick, (at->z + z / 2) * tick,
                                   at->y * tick, at->y * tick + 1,
                                   abs(section->corners->across) * tick, hypot(x, z) / 2 * tick,
                                   .yaw = atan2(x, -z)});
        }
    }
}

static void gather(struct survey *survey, int32_t level) {
    struct builder *builder = builder_create();
    struct rect area = frame_world_area(&survey->frame, rect_grown(survey->parcel.rect, SURROUNDS));
    int shift = level + 6;
    survey->count = 0;
    for (int32_t z = area.min[1] >> shift; z <= area.max[1] >> shift; z++)
        for (int32_t x = area.min[0] >> shift; x <= area.max[0] >> shift; x++) {
            struct chunk chunk = {.key = {.level = level, .x = x, .z = z},
                                  .catalogue = survey->world.recipe->catalogue};
            builder_begin(builder, &chunk);
            survey->parcel.site = worksite_of(builder, &survey->frame);
            lay_out_parcel(&survey->parcel);

            for (uint32_t i = 0; i < chunk.building_count; i++)
                add_building(survey, &chunk, &chunk.buildings[i]);
            for (uint32_t i = 0; i < chunk.prop_count; i++)
                add_prop(survey, &chunk, &chunk.props[i]);
            add_fences(survey, &chunk);
        }
    builder_destroy(builder);
}

// The result lasts until the next call.
static struct survey *survey_of(int trial) {
    static struct survey survey;
    if (!survey.world.recipe)
        survey.world = recipe_world(1, "{\"base\": \"mixed\"}");
    const struct lots_recipe *lots = survey.world.recipe->lots;
    struct rng rng = {(uint64_t)trial};
    struct parcel parcel = {.world = &survey.world, .layout = trial % lots->layouts.count};
    const struct layout *layout = &lots->layouts.items[parcel.layout];

    for (int axis = 0; axis < 2; axis++)
        parcel.rect.max[axis] = rng_between(&rng, TICKS(20), TICKS(130));
    for (int side = 0; side < SIDES; side++)
        parcel.fronts[side] = rng_between(&rng, 0, 4) ? FRONTS_STREET : FRONTS_NOTHING;
    if (layout->kind == LAYOUT_HARBOUR)
        parcel.fronts[trial % SIDES] = FRONTS_WATER;
    parcel.density = rng_between(&rng, 0, FULL_DENSITY);
    parcel.storeys = rng_between(&rng, 2, 50);
    parcel.market = rng_between(&rng, 0, 4) == 0;
    parcel.climate.zone = (enum climate_zone)rng_between(&rng, 0, CLIMATE_ZONES - 1);
    parcel.rng.state = rng_bits(&rng);

    int32_t rise = rng_between(&rng, 0, 4 * SLOPE_STEP * FINE_PER_METRE / 100);
    survey.slope = (struct slope){.corner = {-4 * SLOPE_STEP, -4 * SLOPE_STEP}, .side = 9};
    for (int knot = 0; knot < 9 * 9; knot++)
        survey.slope.knots[knot / 9][knot % 9] = (int16_t)(LOWEST_STREET + knot % 9 * rise);
    survey.frame = frame_at((struct point){0}, (uint16_t)rng_bits(&rng), &survey.slope);
    if (layout->kind <= LAYOUT_PERIMETER && rng_between(&rng, 0, 1)) {
        survey.frame.bend =
            (struct bend){rect_around(TICKS(60), TICKS(20), TICKS(150)), .waves = {2, 2}};
        survey.frame.bend.sway[trial % 2] = layout->kind == LAYOUT_HOUSES ? TICKS(18) : TICKS(12);
    }
    survey.parcel = parcel;
    survey.trial = trial;
    survey.name = layout->name;
    survey.kind = layout->kind;
    gather(&survey, 0);
    return &survey;
}

static struct point point_on(const struct thing *thing, double right, double back) {
    double x = thing->x + right * cos(thing->yaw) - back * sin(thing->yaw);
    double z = thing->z + right * sin(thing->yaw) + back * cos(thing->yaw);
    return (struct point){llround(x * TICKS_PER_METRE), 0, llround(z * TICKS_PER_METRE)};
}

static struct point corner_of(const struct thing *thing, int corner) {
    return point_on(thing, corner % 2 ? thing->half_width : -thing->half_width,
                    corner / 2 ? thing->half_depth : -thing->half_depth);
}

// How far the second lies beyond a side of the first; negative if no side parts them.
static double gap_from(const struct thing *a, const struct thing *b) {
    double x = b->x - a->x, z = b->z - a->z;
    double along = fabs(cos(b->yaw - a->yaw)), aslant = fabs(sin(b->yaw - a->yaw));
    double right = fabs(x * cos(a->yaw) + z * sin(a->yaw)) - a->half_width;
    double back = fabs(z * cos(a->yaw) - x * sin(a->yaw)) - a->half_depth;
    return MAX(right - b->half_width * along - b->half_depth * aslant,
               back - b->half_width * aslant - b->half_depth * along);
}

static bool is_oblong(const struct thing *thing) {
    return thing->kind != BUILDING ||
           (!thing->building.corner_count && thing->building.tier_count == 1);
}

static bool is_within(const struct thing *building, const struct thing *thing, int *tier) {
    double x = thing->x - building->x, z = thing->z - building->z, yaw = building->yaw;
    building_tier_at(&building->building, (int32_t)((x * cos(yaw) + z * sin(yaw)) * FINE_PER_METRE),
                     (int32_t)((z * cos(yaw) - x * sin(yaw)) * FINE_PER_METRE), 0, tier);
    return *tier >= 0;
}

// Joined buildings on a curve cut into each other's party walls, where that does not show.
static bool overlap(const struct survey *survey, const struct thing *a, const struct thing *b) {
    double slack = 0.2, reach = a->half_width + a->half_depth + b->half_width + b->half_depth;
    if (fabs(a->x - b->x) > reach || fabs(a->z - b->z) > reach || a->bottom > b->top - slack ||
        b->bottom > a->top - slack || (a->kind == FENCE && b->kind == FENCE))
        return false;

    int tier;
    if (!is_oblong(a) && b->kind != BUILDING)
        return is_within(a, b, &tier) &&
               b->bottom < a->bottom + metres(building_tier_height(&a->building, tier)) - slack;
    if (frame_is_bent(&survey->frame))
        slack = (a->building.party_walls || b->building.party_walls) && a->kind != PROP &&
                        b->kind != PROP
                    ? 4
                    : 0.6;
    return (is_oblong(b) || a->kind == BUILDING) && MAX(gap_from(a, b), gap_from(b, a)) < -slack;
}

TEST(nothing_overlaps_another_thing_or_the_street) {
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct survey *survey = survey_of(trial);
        FOR_THINGS(thing, survey) {
            struct rect room = rect_grown(survey->parcel.rect, TICKS(0.5));
            for (int side = 0; side < SIDES && thing->bottom == 0; side++)
                if (survey->parcel.fronts[side] == FRONTS_WATER)
                    room = strip_beyond(survey->parcel.rect, side, TICKS(40));
            for (int corner = 0; corner < 4; corner++) {
                struct plan_point at = frame_to_plan(&survey->frame, corner_of(thing, corner));
                REQUIRE(survey, thing, rect_holds(room, at.x, at.z));
            }
            FOR_THINGS(other, survey)
            REQUIRE(survey, other, other == thing || !overlap(survey, thing, other));
        }
    }
}

static double ground_at(const struct survey *survey, struct point at) {
    return slope_height(&survey->slope, at.x, at.z) / (double)TICKS_PER_METRE;
}

static bool is_carried(const struct survey *survey, const struct thing *prop) {
    int tier;
    FOR_THINGS(other, survey)
    if (other->kind == BUILDING
            ? is_within(other, prop, &tier) &&
                  prop->bottom ==
                      other->bottom + metres(building_tier_height(&other->building, tier))
            : other->x == prop->x && other->z == prop->z && fabs(other->top - prop->bottom) < 0.15)
        return true;
    return false;
}

static struct point before_door(const struct thing *home, double by) {
    return point_on(home, metres(building_door(&home->building)), -home->half_depth - by);
}

// Or else its steps are as many as they may be, somewhere.
static void assert_front_is_not_buried(const struct survey *survey, const struct thing *shop) {
    double most_steps = 0;
    for (int corner = 0; corner < 4; corner++)
        most_steps = fmax(most_steps, shop->bottom - ground_at(survey, corner_of(shop, corner)));
    for (int side = -1; side <= 1; side += 2) {
        struct point end = point_on(shop, side * shop->half_width, -shop->half_depth);
        REQUIRE(survey, shop, ground_at(survey, end) - shop->bottom < 0.25 || most_steps > 0.7);
    }
}

TEST(nothing_floats_or_is_buried) {
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct survey *survey = survey_of(trial);
        FOR_THINGS(thing, survey) {
            double above = thing->bottom - ground_at(survey, point_on(thing, 0, 0));
            if (thing->kind == PROP)
                REQUIRE(survey, thing,
                        (above > -0.6 && above < 0.03) || thing->bottom == 0 ||
                            is_carried(survey, thing));
            if (thing->kind != BUILDING)
                continue;

            double step = thing->bottom - ground_at(survey, before_door(thing, 0));
            bool is_shop = thing->building.type.ground_floor == GROUND_FLOOR_SHOPS;
            REQUIRE(survey, thing, step > -0.4 && step < (is_shop ? 1 : 0.4));
            if (is_shop)
                assert_front_is_not_buried(survey, thing);
            for (int corner = 0; corner < 4; corner++) {
                struct point at = corner_of(thing, corner);
                REQUIRE(survey, thing,
                        thing->bottom - metres(thing->building.plinth) <= ground_at(survey, at));
            }
        }
    }
}

static bool is_main_building(const struct thing *thing) {
    return thing->kind == BUILDING && (thing->half_depth > 3.4 || thing->top - thing->bottom > 2.9);
}

// Sheds lie behind their houses, cars before garages, and a nave behind its steeple. A quay is
// open all round.
TEST(a_clear_way_leads_from_the_street_to_every_door) {
    int doors = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct survey *survey = survey_of(trial);
        FOR_THINGS(home, survey) {
            if (!is_main_building(home) || survey->kind == LAYOUT_HARBOUR ||
                survey->kind == LAYOUT_GREEN)
                continue;

            int front =
                (int)lround(home->yaw * 2 / M_PI - survey->frame.heading * 4.0 / HEADING_TURN + 4) %
                SIDES;
            bool landlocked = true;
            for (int side = 0; side < SIDES; side++)
                landlocked &= survey->parcel.fronts[side] == FRONTS_NOTHING;
            REQUIRE(survey, home, landlocked || survey->parcel.fronts[front] == FRONTS_STREET);

            struct plan_point step = frame_to_plan(&survey->frame, before_door(home, 0.6));
            struct rect way = with_edge(rect_around(step.x, step.z, 0), front,
                                        edge_of(survey->parcel.rect, front));
            struct point from = frame_to_world(&survey->frame, step);
            struct point to = frame_to_world(&survey->frame, start_of(way, front));
            struct thing walk = {.x = (double)(from.x + to.x) / 2 / TICKS_PER_METRE,
                                 .z = (double)(from.z + to.z) / 2 / TICKS_PER_METRE,
                                 .half_width = 0.3,
                                 .half_depth =
                                     (double)point_distance(from, to) / 2 / TICKS_PER_METRE,
                                 .yaw = heading_towards(from, to) * 2 * M_PI / HEADING_TURN};
            FOR_THINGS(thing, survey)
            REQUIRE(survey, thing,
                    thing == home || MAX(gap_from(&walk, thing), gap_from(thing, &walk)) > 0);
            doors++;
        }
    }
    assert_true(doors > 4 * TRIALS);
}

static bool is_listed(const struct survey *survey, const struct thing *wanted) {
    FOR_THINGS(thing, survey)
    if (thing->x == wanted->x && thing->z == wanted->z && thing->bottom == wanted->bottom &&
        thing->top == wanted->top && thing->yaw == wanted->yaw && thing->info == wanted->info)
        return true;
    return false;
}

TEST(what_a_level_lists_all_finer_ones_list_in_the_same_place) {
    static struct survey coarse;
    int counts[6] = {0};
    for (int trial = 0; trial < TRIALS; trial += 2) {
        struct survey *fine = survey_of(trial + trial / 2 % 2);
        for (int32_t level = 1; level < (int32_t)COUNT_OF(counts); level++) {
            coarse = *fine;
            gather(&coarse, level);
            FOR_THINGS(thing, &coarse)
            REQUIRE(fine, thing, is_listed(fine, thing));
            *fine = coarse;
            counts[level] += coarse.count;
        }
    }
    for (size_t level = 2; level < COUNT_OF(counts); level++)
        assert_in_range(counts[level], 1, counts[level - 1] - 1);
}

TEST(no_two_neighbouring_houses_are_alike) {
    int pairs = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct survey *survey = survey_of(trial);
        if (survey->kind != LAYOUT_HOUSES || survey->parcel.climate.zone == CLIMATE_ARID)
            continue;
        FOR_THINGS(house, survey)
        for (const struct thing *other = survey->things; other < house; other++) {
            if (!is_main_building(house) || !is_main_building(other) ||
                hypot(house->x - other->x, house->z - other->z) > 30)
                continue;
            struct building moved = other->building;
            moved.x = house->building.x;
            moved.y = house->building.y;
            moved.z = house->building.z;
            REQUIRE(survey, house,
                    memcmp((uint8_t *)&moved, (const uint8_t *)&house->building, sizeof moved) !=
                        0);
            pairs++;
        }
    }
    assert_true(pairs > 100);
}

// The builder leaves out what does not fit, so a list that is full has probably lost something.
TEST(no_list_fills_up_in_an_endless_city) {
    for (int seed = 0; seed < 3; seed++) {
        struct world world = recipe_world(seed, "{\"base\": \"city\", \"park_percent\": 0}");
        struct generator *generator = generator_create(&world, vector_path_best());
        struct spawn spawn = world_spawn(generator);
        uint32_t buildings = 0;
        for (int32_t level = 0; level <= FIRST_GRID_LEVEL; level++)
            for (int32_t step = -2; step <= 2; step++) {
                struct key key = {.level = level,
                                  .x = (spawn.at[0] >> (level + 6)) + step,
                                  .z = (spawn.at[2] >> (level + 6)) + step};
                const struct chunk *chunk = world_build_unmeshed(generator, key);
                assert_true(chunk->building_count < MAX_BUILDINGS && chunk->prop_count < MAX_PROPS);
                assert_true(chunk->works.pad_count < MAX_PADS &&
                            chunk->works.ribbon_count < MAX_RIBBONS &&
                            chunk->works.section_count < MAX_CROSS_SECTIONS);
                buildings += chunk->building_count;
            }
        assert_true(buildings > 100);
        generator_destroy(generator);
    }
}

RUN_TESTS(cmocka_unit_test(no_list_fills_up_in_an_endless_city),
          cmocka_unit_test(nothing_overlaps_another_thing_or_the_street),
          cmocka_unit_test(nothing_floats_or_is_buried),
          cmocka_unit_test(a_clear_way_leads_from_the_street_to_every_door),
          cmocka_unit_test(what_a_level_lists_all_finer_ones_list_in_the_same_place),
          cmocka_unit_test(no_two_neighbouring_houses_are_alike))
