#include "common/shapes.h"

#include <math.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/hash.h"
#include "tests/support/test.h"

enum { TRIALS = 150, MOST_POLYGONS = 1024 };

struct shape {
    struct polygon polygons[MOST_POLYGONS];
    int count;
};

static struct shape full, plain;

static void keep(void *context, const struct polygon *polygon) {
    struct shape *shape = context;
    assert_in_range(shape->count, 0, MOST_POLYGONS - 1);
    shape->polygons[shape->count++] = *polygon;
}

// Also leaves its polygons in `full` and `plain`.
static struct building random_building(int trial) {
    static const uint8_t side_counts[] = {3, 4, 5, 6, 30};
    struct rng rng = {trial};
    struct building building = {.x = 200, .y = 7, .z = -300, .sides = side_counts[trial % 5]};
    building.radius = rng_between(&rng, 6, 45) * FINE_PER_METRE + trial % FINE_PER_METRE;
    building.yaw = rng_between(&rng, 0, 359);
    building.facade = rng_between(&rng, 0, FACADE_COUNT - 1);
    building.roof = rng_between(&rng, 0, ROOF_COUNT - 1);
    building.spotlight_yaw = rng_between(&rng, 0, 119);
    memset(building.angles, 360 / building.sides, building.sides);
    for (int side = 0; side + 1 < building.sides; side += 2) {
        int moved = rng_between(&rng, 0, 120 / building.sides);
        building.angles[side] -= moved;
        building.angles[side + 1] += moved;
    }
    building.tier_count = rng_between(&rng, 1, MAX_TIERS);
    for (int tier = 0; tier < building.tier_count; tier++)
        building.tiers[tier] = (struct tier){rng_between(&rng, 1, 12), 255 - 50 * tier};

    full.count = plain.count = 0;
    shape_building((struct key){0}, &building, BUILDING_FULL, (struct polygon_sink){keep, &full});
    shape_building((struct key){0}, &building, BUILDING_PLAIN, (struct polygon_sink){keep, &plain});
    return building;
}

static bool has_bays(const struct polygon *polygon) {
    int material = polygon->material;
    return material < MATERIAL_WALL || (material >= MATERIAL_SHOPFRONT && material < MATERIAL_ROOF);
}

static float from_axis(const struct building *building, const float *point) {
    return hypotf(point[0] - (float)building->x / FINE_PER_METRE,
                  point[2] - (float)building->z / FINE_PER_METRE);
}

// How far a point lies to the inner side of the edge that starts at a corner.
static float inside_edge(struct polygon *polygon, int corner, vec3 point) {
    vec3 edge, offset, inwards;
    float *start = polygon->corners[corner].position;
    glm_vec3_sub(polygon->corners[(corner + 1) % polygon->corner_count].position, start, edge);
    glm_vec3_crossn(polygon->normal, edge, inwards);
    glm_vec3_sub(point, start, offset);
    return glm_vec3_dot(offset, inwards);
}

TEST(corners_run_clockwise_from_the_yaw) {
    struct building building = {.x = 160,
                                .z = 320,
                                .radius = 160,
                                .yaw = 90,
                                .sides = 3,
                                .angles = {90, 135, 135},
                                .tiers = {{1, 255}, {1, 51}}};
    float corners[MAX_SIDES][2];
    const float expected[] = {20, 20, 10, 30, 10 - 7.071f, 20 - 7.071f};
    building_outline(&building, 0, corners);
    for (int i = 0; i < 6; i++)
        assert_float_equal(corners[i / 2][i % 2], expected[i], 1e-3);
    building_outline(&building, 1, corners);
    assert_float_equal(corners[0][0], 12, 1e-3);
}

static void check_polygon(const struct building *building, struct polygon *polygon) {
    assert_non_null(material_info[polygon->material].name);
    assert_int_equal(polygon->instance, building_id((struct key){0}, building));
    assert_float_equal(glm_vec3_norm(polygon->normal), 1, 1e-3);
    for (int i = 0; i < polygon->corner_count; i++) {
        struct corner *corner = &polygon->corners[i], *first = &polygon->corners[0];
        assert_float_equal(glm_vec3_dot(corner->position, polygon->normal),
                           glm_vec3_dot(first->position, polygon->normal), 5e-3);
        assert_true(
            inside_edge(polygon, i, polygon->corners[(i + 2) % polygon->corner_count].position) >
            -5e-3);
        assert_true(from_axis(building, corner->position) <=
                    (float)building->radius / FINE_PER_METRE + BUILDING_EAVES_METRES);
        float y = corner->position[1] - building->y;
        assert_true(y >= 0 && y <= building_metres_high(building) + BUILDING_RIDGE_METRES);
    }
}

TEST(polygons_are_flat_convex_and_within_the_stated_reach) {
    for (int trial = 0; trial < TRIALS; trial++) {
        struct building building = random_building(trial);
        for (int i = 0; i < full.count; i++)
            check_polygon(&building, &full.polygons[i]);
        for (int i = 0; i < plain.count; i++)
            check_polygon(&building, &plain.polygons[i]);
        assert_true(plain.count < full.count);
    }
}

TEST(windows_are_a_storey_high_and_never_stretched) {
    for (int trial = 0; trial < TRIALS; trial++) {
        struct building building = random_building(trial);
        for (struct polygon *wall = full.polygons; wall < full.polygons + full.count; wall++) {
            if (!has_bays(wall))
                continue;
            struct corner *corners = wall->corners;
            float width = glm_vec3_distance(corners[0].position, corners[1].position);
            assert_float_equal((corners[1].uv[0] - corners[0].uv[0]) * BAY_METRES, width, 1e-3);
            for (int i = 0; i < 4; i++) {
                assert_true(corners[i].uv[1] == roundf(corners[i].uv[1]));
                assert_true(corners[i].position[1] - building.y ==
                            -corners[i].uv[1] * STOREY_METRES);
            }
        }
    }
}

// How much of one bay of one storey the polygons show.
static float bay_shown(int bay, int storey) {
    float shown = 0;
    for (struct polygon *wall = full.polygons; wall < full.polygons + full.count; wall++) {
        const float *low = wall->corners[0].uv, *high = wall->corners[2].uv;
        if (has_bays(wall) && -low[1] <= storey && storey < -high[1])
            shown += fmaxf(0, fminf(high[0], bay + 1) - fmaxf(low[0], bay));
    }
    return shown;
}

TEST(every_window_is_whole_and_has_its_own_number) {
    for (int trial = 0; trial < TRIALS; trial++) {
        struct building building = random_building(trial);
        for (int tier = 0, storey = 0; tier < building.tier_count;
             storey += building.tiers[tier++].storeys) {
            float corners[MAX_SIDES][2], perimeter = 0;
            building_outline(&building, tier, corners);
            for (int i = 0; i < building.sides; i++) {
                const float *next = corners[(i + 1) % building.sides];
                perimeter += hypotf(next[0] - corners[i][0], next[1] - corners[i][1]);
            }
            int bays = 0;
            while (fabsf(bay_shown(bays, storey) - 1) < 1e-3)
                bays++;
            assert_float_equal(bay_shown(-1, storey) + bay_shown(bays, storey), 0, 1e-3);
            // Each wall has margins, and they leave no room for one more bay.
            int walls = building.sides == MAX_SIDES ? 3 : building.sides;
            float margins = (perimeter - bays * BAY_METRES) / walls;
            assert_true(margins >= 0.6f && margins < 0.6f + BAY_METRES);
        }
    }
}

TEST(every_building_can_be_entered) {
    for (int trial = 0; trial < TRIALS; trial++) {
        struct building building = random_building(trial);
        int doors = 0, shopfronts = 0;
        for (int i = 0; i < full.count; i++) {
            doors += full.polygons[i].material == (enum material)(MATERIAL_DOOR + building.facade);
            shopfronts += full.polygons[i].material >= MATERIAL_SHOPFRONT &&
                          full.polygons[i].material < MATERIAL_DOOR;
        }
        assert_true(doors > 0);
        if (roof_is_pitched(building.roof))
            assert_int_equal(shopfronts, 0);
        else if (building.radius > 12 * FINE_PER_METRE)
            assert_true(shopfronts > 0);
    }
}

struct hit {
    struct polygon *polygon;
    float distance;
    bool doubled; // another polygon lies in the same place
    vec3 at;
};

static struct hit cast(struct shape *shape, vec3 from, vec3 direction) {
    struct hit hit = {.polygon = shape->polygons, .distance = INFINITY};
    for (struct polygon *face = shape->polygons; face < shape->polygons + shape->count; face++) {
        vec3 at;
        glm_vec3_sub(face->corners[0].position, from, at);
        float distance = glm_vec3_dot(at, face->normal) / glm_vec3_dot(direction, face->normal);
        glm_vec3_copy(from, at);
        glm_vec3_muladds(direction, distance, at);
        bool inside = distance > 0 && distance < hit.distance + 1e-3;
        for (int i = 0; inside && i < face->corner_count; i++)
            inside = inside_edge(face, i, at) >= 0;
        if (inside) {
            bool doubled = distance > hit.distance - 1e-3 &&
                           fabsf(glm_vec3_dot(face->normal, hit.polygon->normal)) > 0.9999f;
            hit = (struct hit){face, distance, doubled, {at[0], at[1], at[2]}};
        }
    }
    return hit;
}

static float u_at(struct hit hit) {
    return hit.polygon->corners[0].uv[0] + inside_edge(hit.polygon, 3, hit.at) / BAY_METRES;
}

TEST(no_ray_finds_a_gap_or_a_double_face_and_both_details_agree) {
    int compared = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct building building = random_building(trial);
        struct rng rng = {trial};
        for (int ray = 0; ray < 30; ray++) {
            vec3 from = {(float)building.x / FINE_PER_METRE, building.y,
                         (float)building.z / FINE_PER_METRE};
            from[1] += rng_between(&rng, 1, 997 * building_metres_high(&building) - 1) / 997.0f;
            float yaw = rng_between(&rng, 0, 6283) / 1000.0f;
            vec3 direction = {sinf(yaw), -rng_between(&rng, 0, 1000) / 700.0f, cosf(yaw)};
            glm_vec3_muladds(direction, -60, from);
            struct hit near = cast(&full, from, direction), far = cast(&plain, from, direction);
            assert_true(isfinite(near.distance + far.distance) && !near.doubled && !far.doubled);
            assert_true(glm_vec3_dot(direction, near.polygon->normal) < 0);
            assert_true(glm_vec3_dot(direction, far.polygon->normal) < 0);
            if (has_bays(near.polygon) && has_bays(far.polygon) &&
                fabsf(near.distance - far.distance) < 1e-3) {
                assert_float_equal(u_at(near), u_at(far), 1e-2);
                compared++;
            }
        }
    }
    assert_true(compared > 5 * TRIALS);
}

TEST(spotlights_ring_the_building_and_aim_at_its_base) {
    for (int trial = 0; trial < TRIALS; trial++) {
        struct building building = random_building(trial);
        float radius = (float)building.radius / FINE_PER_METRE;
        for (int i = 0; i < BUILDING_SPOTLIGHTS; i++) {
            struct spotlight light = building_spotlight(&building, i);
            struct spotlight next = building_spotlight(&building, (i + 1) % BUILDING_SPOTLIGHTS);
            float out = from_axis(&building, light.position);
            assert_true(out > radius && out < radius * 1.2f + 4);
            assert_float_equal(glm_vec3_distance(light.position, next.position), out * sqrtf(3),
                               1e-2);
            assert_float_equal(glm_vec3_norm(light.direction), 1, 1e-3);
            assert_true(light.direction[1] < -0.1f && light.direction[1] > -0.98f);

            float to_ground = (building.y - light.position[1]) / light.direction[1];
            glm_vec3_muladds(light.direction, to_ground, light.position);
            assert_true(from_axis(&building, light.position) < radius && to_ground < light.reach);
        }
    }
}

RUN_TESTS(cmocka_unit_test(corners_run_clockwise_from_the_yaw),
          cmocka_unit_test(polygons_are_flat_convex_and_within_the_stated_reach),
          cmocka_unit_test(windows_are_a_storey_high_and_never_stretched),
          cmocka_unit_test(every_window_is_whole_and_has_its_own_number),
          cmocka_unit_test(every_building_can_be_entered),
          cmocka_unit_test(no_ray_finds_a_gap_or_a_double_face_and_both_details_agree),
          cmocka_unit_test(spotlights_ring_the_building_and_aim_at_its_base))
