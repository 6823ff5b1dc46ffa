#include "common/shapes.h"

#include <math.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/basics.h"
#include "server/world/buildings/styles.h"
#include "tests/support/buildings.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { MOST_POLYGONS = 1 << 13, TRIALS_OF_A_STYLE = 3, RAYS = 24 };

struct shape {
    struct polygon polygons[MOST_POLYGONS];
    int count;
};

static struct shape shape, other;

static void keep(void *context, const struct polygon *polygon) {
    struct shape *kept = context;
    assert_in_range(kept->count, 0, MOST_POLYGONS - 1);
    kept->polygons[kept->count++] = *polygon;
}

static struct shape *fill(struct shape *into, const struct building *building,
                          enum building_detail detail) {
    into->count = 0;
    shape_building((struct key){0}, building, detail, (struct polygon_sink){keep, into});
    return into;
}

static const struct world *world(void) {
    static struct world made;
    if (!made.recipe)
        made = numbered_world(1, world_default_settings());
    return &made;
}

static int trials(void) {
    return TRIALS_OF_A_STYLE * world()->recipe->buildings->building_styles.count;
}

// Each style in turn: alone, as an L, and between neighbours.
static struct building styled_building(int trial) {
    struct rng rng = {trial};
    struct building_order order = {.style = trial / TRIALS_OF_A_STYLE, .plinth = trial % 20};
    order.width = rng_between(&rng, 7 * FINE_PER_METRE, 16 * FINE_PER_METRE);
    order.depth = rng_between(&rng, 7 * FINE_PER_METRE, 16 * FINE_PER_METRE);
    order.storeys = rng_between(&rng, 1, 4);
    order.street_walls = rng_between(&rng, 0, ALL_WALLS);
    if (trial % TRIALS_OF_A_STYLE == 1) {
        order.notch_width = order.width / 3 * (rng_between(&rng, 0, 1) ? 1 : -1);
        order.notch_depth = order.depth / 3 * (rng_between(&rng, 0, 1) ? 1 : -1);
    }
    if (trial % TRIALS_OF_A_STYLE == 2)
        order.party_walls = WALL_LEFT | WALL_RIGHT;

    struct building building = building_design(world(), &order, &rng);
    building.x = 200 + 64 * trial % 512;
    building.y = 70;
    building.z = 300;
    building.yaw = rng_between(&rng, 0, UINT16_MAX);
    return building;
}

// How far a point lies to the inner side of the edge that starts at a corner.
static float inside_edge(const struct polygon *polygon, int corner, const vec3 point) {
    vec3 edge, offset, inwards;
    float *start = (float *)polygon->corners[corner].position;
    glm_vec3_sub((float *)polygon->corners[(corner + 1) % polygon->corner_count].position, start,
                 edge);
    glm_vec3_crossn((float *)polygon->normal, edge, inwards);
    glm_vec3_sub((float *)point, start, offset);
    return glm_vec3_dot(offset, inwards);
}

TEST(an_outline_runs_clockwise_and_turns_with_the_yaw) {
    struct building building = {.x = 160,
                                .z = 320,
                                .yaw = HEADING_QUARTER,
                                .width = 128,
                                .depth = 64,
                                .notch_x = 32,
                                .notch_z = 16,
                                .tier_count = 1,
                                .tiers = {{1, 255}}};
    const float expected[][2] = {{12, 16}, {12, 24}, {9, 24}, {9, 22}, {8, 22}, {8, 16}};
    float corners[MAX_SIDES][2];
    assert_int_equal(building_outline(&building, corners), COUNT_OF(expected));
    for (size_t i = 0; i < 2 * COUNT_OF(expected); i++)
        assert_float_equal(corners[i / 2][i % 2], expected[i / 2][i % 2], 1e-3);
}

static void check_reach(void *context, const struct polygon *polygon) {
    const struct building *building = context;
    vec3 base;
    building_base(building, base);
    assert_in_range(polygon->corner_count, 3, MAX_SIDES);
    assert_true(catalogue_has_material(&built_in_catalogue, polygon->material));
    for (int i = 0; i < polygon->corner_count; i++) {
        vec3 at;
        glm_vec3_sub((float *)polygon->corners[i].position, base, at);
        glm_vec3_scale(at, FINE_PER_METRE, at);
        assert_true(hypotf(at[0], at[2]) <= building_reach(building));
        assert_true(at[1] >= -building->plinth - 0.1f && at[1] <= building_top(building) + 0.1f);
        assert_true(isfinite(polygon->corners[i].uv[0] + polygon->corners[i].uv[1]));
    }
}

TEST(any_building_that_a_chunk_may_hold_keeps_within_its_stated_reach) {
    struct rng rng = {1};
    for (int trial = 0; trial < 400; trial++) {
        struct building building;
        random_building(&rng, &building);
        shape_building((struct key){0}, &building, trial % (BUILDING_OUTLINE + 1),
                       (struct polygon_sink){check_reach, &building});
    }
}

TEST(polygons_are_flat_and_convex_and_fewer_from_further_away) {
    for (int trial = 0; trial < trials(); trial++) {
        struct building building = styled_building(trial);
        int count = MOST_POLYGONS;
        for (enum building_detail detail = 0; detail <= BUILDING_OUTLINE; detail++) {
            assert_in_range(fill(&shape, &building, detail)->count, 4, count);
            count = shape.count;
            for (struct polygon *face = shape.polygons; face < shape.polygons + count; face++) {
                assert_int_equal(face->instance, building_id((struct key){0}, &building));
                for (int i = 0; i < face->corner_count; i++) {
                    vec3 offset;
                    glm_vec3_sub(face->corners[i].position, face->corners[0].position, offset);
                    assert_float_equal(glm_vec3_dot(offset, face->normal), 0, 5e-3);
                    assert_true(
                        inside_edge(face, i, face->corners[(i + 2) % face->corner_count].position) >
                        -5e-3);
                }
            }
        }
    }
}

struct hit {
    const struct polygon *polygon;
    float distance;
    vec3 at;
};

// The nearest polygon that faces the ray.
static struct hit cast(const struct shape *in, const vec3 from, const vec3 direction) {
    struct hit hit = {.distance = INFINITY};
    for (const struct polygon *face = in->polygons; face < in->polygons + in->count; face++) {
        vec3 at;
        float approach = glm_vec3_dot((float *)direction, (float *)face->normal);
        glm_vec3_sub((float *)face->corners[0].position, (float *)from, at);
        float distance = glm_vec3_dot(at, (float *)face->normal) / approach;
        glm_vec3_copy((float *)from, at);
        glm_vec3_muladds((float *)direction, distance, at);
        bool inside = approach < 0 && distance > 0 && distance < hit.distance;
        for (int i = 0; inside && i < face->corner_count; i++)
            inside = inside_edge(face, i, at) >= -1e-4f;
        if (inside)
            hit = (struct hit){face, distance, {at[0], at[1], at[2]}};
    }
    return hit;
}

// From outside and above the ground, through a point within the walls.
static struct shape_path ray_into(const struct building *building, struct rng *rng) {
    struct shape_path ray = {.until = INFINITY};
    vec3 inside;
    building_base(building, inside);
    float stoop = (float)building->type.stoop / FINE_PER_METRE;
    float height = (float)building_height(building) / FINE_PER_METRE;
    inside[1] += glm_lerp(stoop, height, rng_between(rng, 1, 996) / 997.0f);

    float yaw = rng_between(rng, 0, 6283) / 1000.0f, fall = rng_between(rng, 0, 1000) / 1000.0f;
    glm_vec3_normalize_to((vec3){sinf(yaw), -2 * fall * fall, cosf(yaw)}, ray.motion);
    glm_vec3_copy(inside, ray.from);
    glm_vec3_muladds(ray.motion, -70, ray.from);
    return ray;
}

TEST(no_ray_finds_a_way_in) {
    for (int trial = 0; trial < trials(); trial++) {
        struct building building = styled_building(trial);
        struct rng rng = {trial};
        for (enum building_detail detail = 0; detail <= BUILDING_OUTLINE; detail++) {
            fill(&shape, &building, detail);
            for (int i = 0; i < RAYS; i++) {
                struct shape_path ray = ray_into(&building, &rng);
                struct hit front = cast(&shape, ray.from, ray.motion);
                if (front.distance >= 70)
                    fail_msg("trial %d, detail %d, ray %d", trial, detail, i);
            }
        }
    }
}

// That is how a body knows that it is inside.
TEST(from_indoors_there_is_no_ceiling_to_be_seen) {
    for (int trial = 0; trial < trials(); trial++) {
        struct building building = styled_building(trial);
        building.yaw = 0;
        fill(&shape, &building, BUILDING_CLOSE);
        struct rng rng = {trial};
        for (int i = 0, tier; i < 4 * RAYS; i++) {
            int32_t x = rng_between(&rng, 0, building.width) - building.width / 2;
            int32_t z = rng_between(&rng, 0, building.depth) - building.depth / 2;
            if (!building_tier_at(&building, x, z, FINE_PER_METRE / 4, &tier) ||
                tier + 1 < building.tier_count)
                continue;
            vec3 from = {building.x + x,
                         building.y + building_height(&building) - FINE_PER_METRE / 4.0f,
                         building.z + z};
            glm_vec3_divs(from, FINE_PER_METRE, from);
            struct hit hit = cast(&shape, from, (vec3){0, 1, 0});
            if (hit.polygon && cast(&shape, hit.at, (vec3){0, -1, 0}).distance > hit.distance)
                fail_msg("trial %d has a ceiling at %d, %d", trial, x, z);
        }
    }
}

TEST(a_path_is_given_the_polygon_that_it_meets_and_few_others) {
    int all = 0, given = 0;
    for (int trial = 0; trial < trials(); trial++) {
        struct building building = styled_building(trial);
        struct rng rng = {trial};
        fill(&shape, &building, BUILDING_CLOSE);
        for (int i = 0; i < RAYS / 2; i++) {
            struct shape_path ray = ray_into(&building, &rng);
            for (int axis = 0; axis < 3; axis++)
                ray.from[axis] += rng_between(&rng, -400, 400) / 100.0f;
            other.count = 0;
            shape_building_along((struct key){0}, &building, BUILDING_CLOSE, &ray,
                                 (struct polygon_sink){keep, &other});
            assert_true(cast(&other, ray.from, ray.motion).distance ==
                        cast(&shape, ray.from, ray.motion).distance);
            all += shape.count;
            given += other.count;
        }
    }
    assert_in_range(given, 1, all / 3);
}

TEST(the_door_is_set_back_where_both_the_planner_and_the_client_put_it) {
    int doors = 0;
    for (int trial = 0; trial < trials(); trial++) {
        struct building building = styled_building(trial);
        building.yaw = 0;
        vec3 door, out, in;
        if (!building_entrance(&building, door, out))
            continue;
        assert_float_equal(door[0] * FINE_PER_METRE, building.x + building_door(&building), 1);
        assert_true(out[2] < -0.9f);

        glm_vec3_negate_to(out, in);
        glm_vec3_add(door, (vec3){0.2f, 1.5f, 0}, door);
        struct hit hit = cast(fill(&shape, &building, BUILDING_CLOSE), door, in);
        assert_true(hit.distance > 0.2f && hit.distance < 1);
        doors += hit.polygon->material == MATERIAL_DOOR_LEAF;
    }
    assert_true(doors > trials() / 3);
}

TEST(party_walls_are_blank_and_nothing_reaches_over_them) {
    for (int trial = 2; trial < trials(); trial += TRIALS_OF_A_STYLE) {
        struct building building = styled_building(trial);
        building.x = building.yaw = 0;
        building.features &= ~(1 << FEATURE_COLONNADE | 1 << FEATURE_PORCH);
        fill(&shape, &building, BUILDING_CLOSE);
        float side = (float)building.width / 2 / FINE_PER_METRE;
        for (struct polygon *face = shape.polygons; face < shape.polygons + shape.count; face++) {
            for (int i = 0; i < face->corner_count; i++)
                assert_true(fabsf(face->corners[i].position[0]) < side + 1e-3f);
            if (fabsf(face->normal[0]) > 0.9f && fabsf(face->corners[0].position[0]) > side - 0.3f)
                assert_true(face->surface < SURFACE_HOME && face->material != building.type.window);
        }
    }
}

static void uv_at(struct hit hit, float uv[2]) {
    const struct corner *corners = hit.polygon->corners;
    float width = inside_edge(hit.polygon, 3, corners[1].position);
    float height = inside_edge(hit.polygon, 0, corners[3].position);
    uv[0] =
        glm_lerp(corners[0].uv[0], corners[1].uv[0], inside_edge(hit.polygon, 3, hit.at) / width);
    uv[1] =
        glm_lerp(corners[0].uv[1], corners[3].uv[1], inside_edge(hit.polygon, 0, hit.at) / height);
}

// So that it stays lit, or dark, as one walks up to it.
TEST(a_window_has_the_same_number_at_every_detail) {
    int compared = 0;
    for (int trial = 0; trial < trials(); trial++) {
        struct building building = styled_building(trial);
        fill(&shape, &building, BUILDING_CLOSE);
        fill(&other, &building, trial % 2 ? BUILDING_FULL : BUILDING_OUTLINE);
        for (struct polygon *pane = shape.polygons; pane < shape.polygons + shape.count; pane++) {
            if (pane->surface != SURFACE_HOME || building.corner_count >= ROUND_SIDES)
                continue;
            vec3 from, in;
            glm_vec3_center(pane->corners[0].position, pane->corners[2].position, from);
            glm_vec3_muladds(pane->normal, 0.5f, from);
            glm_vec3_negate_to(pane->normal, in);
            struct hit hit = cast(&other, from, in);
            if (!hit.polygon || hit.distance > 0.5f ||
                hit.polygon->material != building.type.window)
                continue;

            float uv[2];
            uv_at(hit, uv);
            for (int i = 0; i < 2; i++)
                assert_true(floorf(uv[i]) ==
                            floorf((pane->corners[0].uv[i] + pane->corners[2].uv[i]) / 2));
            compared++;
        }
    }
    assert_true(compared > 5 * trials());
}

TEST(a_street_of_shops_has_many_rooms_colours_and_signs) {
    uint32_t rooms = 0, paints[64], paint_count = 0, strokes = 0;
    for (int place = 0; place < 12; place++) {
        struct building building = regular_building(16, 4, 3);
        building.type.ground_floor = GROUND_FLOOR_SHOPS;
        building.x = 64 * place;
        fill(&shape, &building, BUILDING_CLOSE);
        for (struct polygon *face = shape.polygons; face < shape.polygons + shape.count; face++) {
            if (face->surface == SURFACE_SHOP) {
                rooms |= 1U << (face->material - MATERIAL_HOME_ROOM);
                assert_true(face->normal[2] < -0.9f); // only the front is on a street
            }
            if (face->surface != SURFACE_SIGN)
                continue;
            uint32_t known = 0;
            while (known < paint_count && paints[known] != face->paint)
                known++;
            paints[known] = face->paint;
            paint_count = MAX(paint_count, known + 1);
            strokes++;
        }
    }
    assert_int_equal(__builtin_popcount(rooms), 6);
    assert_true(paint_count >= 6 && strokes > 500);
}

TEST(spotlights_ring_the_building_and_aim_at_its_base) {
    for (int radius = 6; radius < 46; radius++) {
        struct building building = regular_building(radius, 3 + radius % 5, radius);
        building.spotlight_yaw = 2 * radius;
        for (int i = 0; i < BUILDING_SPOTLIGHTS; i++) {
            struct spotlight light = building_spotlight(&building, i);
            struct spotlight next = building_spotlight(&building, (i + 1) % BUILDING_SPOTLIGHTS);
            float out = hypotf(light.position[0], light.position[2]);
            assert_true(out > radius && out < radius * 1.2f + 4);
            assert_float_equal(glm_vec3_distance(light.position, next.position), out * sqrtf(3),
                               1e-2);
            assert_float_equal(glm_vec3_norm(light.direction), 1, 1e-3);
            assert_true(light.direction[1] < -0.1f && light.direction[1] > -0.98f);

            float to_ground = -light.position[1] / light.direction[1];
            glm_vec3_muladds(light.direction, to_ground, light.position);
            assert_true(hypotf(light.position[0], light.position[2]) < radius &&
                        to_ground < light.reach);
        }
    }
}

RUN_TESTS(cmocka_unit_test(an_outline_runs_clockwise_and_turns_with_the_yaw),
          cmocka_unit_test(any_building_that_a_chunk_may_hold_keeps_within_its_stated_reach),
          cmocka_unit_test(polygons_are_flat_and_convex_and_fewer_from_further_away),
          cmocka_unit_test(no_ray_finds_a_way_in),
          cmocka_unit_test(from_indoors_there_is_no_ceiling_to_be_seen),
          cmocka_unit_test(a_path_is_given_the_polygon_that_it_meets_and_few_others),
          cmocka_unit_test(the_door_is_set_back_where_both_the_planner_and_the_client_put_it),
          cmocka_unit_test(party_walls_are_blank_and_nothing_reaches_over_them),
          cmocka_unit_test(a_window_has_the_same_number_at_every_detail),
          cmocka_unit_test(a_street_of_shops_has_many_rooms_colours_and_signs),
          cmocka_unit_test(spotlights_ring_the_building_and_aim_at_its_base))
