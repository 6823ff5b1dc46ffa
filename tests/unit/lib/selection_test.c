#include "client/lib/selection/selection.h"

#include <math.h>

#include "client/lib/held_chunk.h"
#include "client/lib/scene.h"
#include "common/basics.h"
#include "common/hash.h"
#include "tests/support/test.h"

enum { CHUNK_BYTES = 1000, RIDGE_METRES = 2000 };

// A selection over made-up land, and what an application would see of it.
struct rig {
    struct selection *selection;
    struct query_scene scene;
    struct rng rng;
    sprawl_camera camera;
    int fetched, changes;
    uint32_t largest_change;
};

// Ridges along Z, at 45 degrees, with a valley at x = 0.
static double land_height(double x) {
    return fabs(remainder(x, 2 * RIDGE_METRES));
}

static struct bounds land_bounds(struct key key) {
    double x0 = key_origin_x(key), x1 = x0 + key_metres(key);
    double low = fmin(land_height(x0), land_height(x1)),
           high = fmax(land_height(x0), land_height(x1));
    for (int fold = (int)ceil(x0 / RIDGE_METRES) * RIDGE_METRES; fold < x1; fold += RIDGE_METRES) {
        low = fmin(low, land_height(fold));
        high = fmax(high, land_height(fold));
    }
    return (struct bounds){.min[1] = (int32_t)low, .max[1] = (int32_t)high};
}

static struct rig *rig_create(uint64_t seed, size_t spare_chunks, bool repeatable) {
    struct rig *rig = calloc(1, sizeof *rig);
    rig->rng.state = seed;
    rig->selection = selection_create(
        (struct selection_options){spare_chunks * CHUNK_BYTES, repeatable, held_chunk_release});
    return rig;
}

static void rig_destroy(struct rig *rig) {
    scene_free(&rig->scene);
    selection_destroy(rig->selection);
    free(rig);
}

static void move_to(struct rig *rig, double x, double above, double z, double view_distance) {
    rig->camera = (sprawl_camera){{x, land_height(x) + above, z}, .view_distance = view_distance};
    selection_set_camera(rig->selection, &rig->camera);
}

static void deliver(struct rig *rig, struct key key) {
    assert_true(key_is_valid(key));
    struct chunk *data = calloc(1, sizeof *data);
    *data = (struct chunk){.key = key, .bounds = land_bounds(key)};
    selection_put(rig->selection, key, held_chunk_create(data, NULL), &data->bounds, CHUNK_BYTES);
    rig->fetched++;
}

static bool deliver_any(struct rig *rig) {
    const struct key *keys;
    size_t count = selection_missing(rig->selection, &keys);
    if (count)
        deliver(rig, keys[rng_between(&rig->rng, 0, (int32_t)count - 1)]);
    return count > 0;
}

static bool in_view(const struct rig *rig, double x, double z) {
    return hypot(x - rig->camera.at[0], z - rig->camera.at[2]) <= rig->camera.view_distance &&
           fmin(x, z) >= -WORLD_REACH && fmax(x, z) < WORLD_REACH;
}

static bool is_fine_enough(const struct rig *rig, double x, double z, int level) {
    const double *at = rig->camera.at;
    double distance = hypot(hypot(x - at[0], z - at[2]), land_height(x) - at[1]);
    return level == 0 || distance > 192 << (level - 1);
}

static int times_covered(const struct rig *rig, int32_t x, int32_t z) {
    int times = 0;
    for (int level = 0; level <= MAX_LEVEL; level++)
        times += scene_find(&rig->scene, key_at(level, x, z)) != NULL;
    return times;
}

static void probe_cover(struct rig *rig, const sprawl_chunk *chunk, bool was_removed) {
    struct key key = chunk->data->key;
    for (int probe = 0; probe < 8; probe++) {
        int32_t x = key_origin_x(key) + rng_between(&rig->rng, 0, key_metres(key) - 1);
        int32_t z = key_origin_z(key) + rng_between(&rig->rng, 0, key_metres(key) - 1);
        if (was_removed && !in_view(rig, x, z))
            continue;
        assert_int_equal(times_covered(rig, x, z), 1);
        int level = scene_find_at(&rig->scene, x, z)->data->key.level;
        assert_true(level <= key.level || is_fine_enough(rig, x, z, level));
    }
}

// Every change in these tests is checked for holes, double surfaces and lost detail.
static bool apply_change(struct rig *rig) {
    sprawl_change change;
    scene_forget_removed(&rig->scene);
    if (!selection_next_change(rig->selection, &change))
        return false;
    assert_true(change.added_count + change.removed_count > 0);
    scene_apply(&rig->scene, &change);
    for (uint32_t i = 0; i < change.removed_count; i++)
        probe_cover(rig, change.removed[i], true);
    for (uint32_t i = 0; i < change.added_count; i++)
        probe_cover(rig, change.added[i], false);
    rig->changes++;
    rig->largest_change = MAX(rig->largest_change, change.added_count);
    return true;
}

static void assert_complete_by_definition(struct rig *rig) {
    const double *at = rig->camera.at;
    for (int probe = 0; probe < 2000; probe++) {
        // Evenly over the logarithm of the distance, and on the very rim.
        double shrink = probe % 8 ? exp2(rng_between(&rig->rng, 0, 9999) / 1000.0) : 1.000001;
        double away = rig->camera.view_distance / shrink;
        double x = at[0] + away * cos(probe), z = at[2] + away * sin(probe);
        if (!in_view(rig, x, z))
            continue;
        const sprawl_chunk *chunk = scene_find_at(&rig->scene, x, z);
        assert_non_null(chunk);
        assert_true(is_fine_enough(rig, x, z, chunk->data->key.level));
    }
}

static void complete(struct rig *rig) {
    while (!selection_status(rig->selection).complete) {
        bool delivered = false;
        for (int burst = rng_between(&rig->rng, 1, 8); burst > 0; burst--)
            delivered |= deliver_any(rig);
        bool changed = apply_change(rig);
        assert_true(delivered || changed);
    }
    assert_false(apply_change(rig));
    assert_complete_by_definition(rig);
}

static uint64_t fingerprint(const struct rig *rig) {
    uint64_t sum = 0;
    for (size_t i = 0; i < scene_count(&rig->scene); i++)
        sum += hash_mix(key_number(scene_chunks(&rig->scene)[i]->data->key) + 1);
    return sum;
}

static void move_at_random(struct rig *rig, int32_t within) {
    double x = rng_between(&rig->rng, -within, within);
    double z = rng_between(&rig->rng, -within, within);
    double above = exp2(rng_between(&rig->rng, 0, 12));
    move_to(rig, x, above, z, exp2(rng_between(&rig->rng, 7, 16)));
}

TEST(nothing_is_wanted_without_a_view) {
    struct rig *rig = rig_create(1, 0, false);
    assert_false(deliver_any(rig));
    assert_false(selection_status(rig->selection).complete);
    rig_destroy(rig);
}

TEST(any_order_of_arrival_completes_any_view) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        struct rig *rig = rig_create(seed, 0, false);
        move_at_random(rig, seed % 2 ? 100 : 1000000000);
        complete(rig);
        rig_destroy(rig);
    }
}

TEST(a_view_costs_the_logarithm_of_its_distance) {
    struct rig *rig = rig_create(1, 0, true);
    move_to(rig, 10, 2, 10, 16000);
    complete(rig);
    uint32_t near = selection_status(rig->selection).chunks_loaded;
    assert_in_range(near, 200, 420);
    move_to(rig, 10, 2, 10, 64000);
    complete(rig);
    assert_in_range(selection_status(rig->selection).chunks_loaded, near + 1, near * 3 / 2);
    move_to(rig, 10, 2, 10, SPRAWL_MAX_VIEW_DISTANCE);
    complete(rig);
    rig_destroy(rig);
}

static uint32_t count_stand_ins(struct rig *rig, double view_distance) {
    move_to(rig, 10, 2, 10, view_distance);
    complete(rig);
    struct selection_status status = selection_status(rig->selection);
    return status.chunks_loaded - status.chunks_shown;
}

TEST(a_longer_view_needs_no_more_stand_ins) {
    struct rig *rig = rig_create(1, 0, true);
    uint32_t near = count_stand_ins(rig, 16000);
    assert_int_equal(count_stand_ins(rig, 64000), near);
    rig_destroy(rig);
}

TEST(a_high_camera_needs_no_fine_chunks) {
    struct rig *rig = rig_create(1, 0, false);
    move_to(rig, RIDGE_METRES, 1000, 0, 16000);
    complete(rig);
    assert_true(scene_find_at(&rig->scene, RIDGE_METRES, 0)->data->key.level >= 2);
    rig_destroy(rig);
}

TEST(coarse_and_in_sight_come_first) {
    struct rig *rig = rig_create(1, 0, false);
    rig->camera = (sprawl_camera){{0, 2, 0}, .yaw = 90, .view_distance = 16000};
    selection_set_camera(rig->selection, &rig->camera);
    const struct key *keys;
    size_t count = selection_missing(rig->selection, &keys);
    assert_int_equal(keys[0].level, MAX_LEVEL);
    assert_int_equal(keys[count - 1].level, 0);
    size_t ahead = 0, behind = 0; // the sums of their places in the queue
    for (size_t i = 0; i < count; i++)
        *(keys[i].x >= 0 ? &ahead : &behind) += i;
    assert_true(ahead * 5 < behind * 4);
    rig_destroy(rig);
}

TEST(ground_stays_covered_once_in_flight) {
    struct rig *rig = rig_create(2, 50, false);
    for (int frame = 0; frame < 1500; frame++) {
        move_to(rig, frame * 7.0 - 5000, 300 + 295 * sin(frame / 90.0), frame * -3.0, 3000);
        for (int i = rng_between(&rig->rng, 0, 3); i > 0; i--)
            deliver_any(rig);
        for (int i = rng_between(&rig->rng, 0, 2); i > 0; i--)
            apply_change(rig);
    }
    complete(rig);
    rig_destroy(rig);
}

TEST(quick_teleports_end_with_the_whole_view) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        struct rig *rig = rig_create(seed, seed % 2 * 500, false);
        struct key late[40]; // asked for at one place, and delivered at the next
        size_t late_count = 0;
        for (int hop = 0; hop < 5; hop++) {
            move_to(rig, hop % 2 * (300 << 2 * seed), 20, 0, 4000);
            while (late_count)
                deliver(rig, late[--late_count]);
            for (int i = rng_between(&rig->rng, 0, 200); i > 0; i--)
                (void)(deliver_any(rig) && apply_change(rig));
            const struct key *keys;
            size_t missing = selection_missing(rig->selection, &keys);
            for (; late_count < MIN(missing, COUNT_OF(late)); late_count++)
                late[late_count] = keys[late_count];
        }
        complete(rig);
        rig_destroy(rig);
    }
}

TEST(a_still_camera_with_no_budget_fetches_each_chunk_once) {
    struct rig *rig = rig_create(3, 0, false);
    move_to(rig, 0, 2, 0, 16000);
    for (const struct key *keys; selection_missing(rig->selection, &keys); apply_change(rig)) {
        deliver(rig, keys[0]);
        assert_true(rig->fetched < 500);
    }
    complete(rig);
    assert_int_equal(rig->fetched, selection_status(rig->selection).chunks_loaded);
    assert_in_range(rig->largest_change, 4, 64);
    rig_destroy(rig);
}

TEST(memory_is_bounded_and_spent_on_the_latest_views) {
    struct rig *rig = rig_create(4, 500, true);
    for (int stop = 0; stop < 8; stop++) {
        move_to(rig, stop * 1e6, 2, 0, 1000);
        complete(rig);
        assert_true(selection_status(rig->selection).memory_bytes <= 500 * CHUNK_BYTES);
    }
    move_to(rig, 6e6, 2, 0, 1000);
    assert_false(deliver_any(rig));
    move_to(rig, 0, 2, 0, 1000);
    assert_true(deliver_any(rig));
    rig_destroy(rig);
}

static int changes_while_hovering(bool repeatable) {
    struct rig *rig = rig_create(5, 0, repeatable);
    for (int sway = 0; sway < 8; sway++) {
        if (sway == 2)
            rig->changes = 0;
        move_to(rig, 0, 2, sway % 2 ? 70 : 58, 1000);
        complete(rig);
    }
    int changes = rig->changes;
    rig_destroy(rig);
    return changes;
}

TEST(a_hovering_camera_sees_no_flicker) {
    assert_int_not_equal(changes_while_hovering(true), 0);
    assert_int_equal(changes_while_hovering(false), 0);
}

TEST(a_repeatable_view_owes_nothing_to_its_past) {
    struct rig *traveller = rig_create(6, 2000, true);
    for (uint64_t stop = 0; stop < 10; stop++) {
        move_at_random(traveller, 1500);
        complete(traveller);
        struct rig *fresh = rig_create(stop, 0, true);
        fresh->camera = traveller->camera;
        selection_set_camera(fresh->selection, &fresh->camera);
        complete(fresh);
        assert_int_equal(fingerprint(fresh), fingerprint(traveller));
        rig_destroy(fresh);
    }
    rig_destroy(traveller);
}

TEST(a_view_ends_at_the_worlds_edge) {
    struct rig *rig = rig_create(7, 0, false);
    move_to(rig, WORLD_REACH - 1, 2, -WORLD_REACH, 16000);
    complete(rig);
    assert_int_equal(scene_find_at(&rig->scene, WORLD_REACH - 1, -WORLD_REACH)->data->key.level, 0);
    move_to(rig, 1e18, 2, 0, 16000);
    complete(rig);
    assert_int_equal(scene_count(&rig->scene), 0);
    rig_destroy(rig);
}

TEST(pins_hold_their_level_until_removed) {
    struct rig *rig = rig_create(8, 0, false);
    const struct pin pins[] = {{{2, -3, 20}, {2, 1, 22}}, {{0, 0, 80}, {0, 0, 80}}};
    selection_set_pins(rig->selection, pins, 1);
    while (deliver_any(rig) || apply_change(rig))
        continue;
    assert_true(selection_status(rig->selection).complete);
    assert_int_equal(rig->fetched, 15);
    assert_int_equal(scene_count(&rig->scene), 15);

    selection_set_pins(rig->selection, pins, 2);
    move_to(rig, 0, 2, 0, 16000);
    complete(rig);
    assert_non_null(scene_find(&rig->scene, pins[0].first));
    assert_non_null(scene_find(&rig->scene, pins[1].first));

    selection_set_pins(rig->selection, NULL, 0);
    complete(rig);
    assert_true(scene_find_at(&rig->scene, 0, 80 * 64)->data->key.level > 2);
    rig_destroy(rig);
}

RUN_TESTS(cmocka_unit_test(nothing_is_wanted_without_a_view),
          cmocka_unit_test(any_order_of_arrival_completes_any_view),
          cmocka_unit_test(a_view_costs_the_logarithm_of_its_distance),
          cmocka_unit_test(a_longer_view_needs_no_more_stand_ins),
          cmocka_unit_test(a_high_camera_needs_no_fine_chunks),
          cmocka_unit_test(coarse_and_in_sight_come_first),
          cmocka_unit_test(ground_stays_covered_once_in_flight),
          cmocka_unit_test(quick_teleports_end_with_the_whole_view),
          cmocka_unit_test(a_still_camera_with_no_budget_fetches_each_chunk_once),
          cmocka_unit_test(memory_is_bounded_and_spent_on_the_latest_views),
          cmocka_unit_test(a_hovering_camera_sees_no_flicker),
          cmocka_unit_test(a_repeatable_view_owes_nothing_to_its_past),
          cmocka_unit_test(a_view_ends_at_the_worlds_edge),
          cmocka_unit_test(pins_hold_their_level_until_removed))
