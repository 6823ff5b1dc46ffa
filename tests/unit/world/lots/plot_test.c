#include "server/world/lots/plot.h"

#include "tests/support/test.h"

enum { TRIALS = 2000 };

static int64_t area_of(struct rect rect) {
    return (int64_t)depth_from(rect, NORTH) * depth_from(rect, EAST);
}

static struct parcel random_parcel(struct rng *rng) {
    struct parcel parcel = {.rng = {rng_bits(rng)}};
    for (int axis = 0; axis < 2; axis++) {
        parcel.rect.min[axis] = rng_between(rng, -TICKS(300), TICKS(300));
        parcel.rect.max[axis] = parcel.rect.min[axis] + rng_between(rng, TICKS(2), TICKS(200));
    }
    for (int side = 0; side < SIDES; side++)
        parcel.fronts[side] = (enum parcel_front)rng_between(rng, FRONTS_NOTHING, FRONTS_WATER);
    return parcel;
}

TEST(rows_lie_along_streets_and_with_the_core_fill_the_parcel) {
    struct rng rng = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        struct parcel parcel = random_parcel(&rng);
        struct row_rule rule = {TICKS(15), TICKS(30), TICKS(10), trial % 2};
        struct plot_rows rows = rows_of(&parcel, rule);

        int64_t area = area_of(rows.core);
        for (int side = 0; side < SIDES; side++) {
            struct rect row = rows.rows[side];
            area += area_of(row);
            if (rect_is_empty(row))
                continue;
            assert_true(is_street(parcel_fronts(&parcel, row, side)));
            assert_true(depth_from(row, side) <= rule.most_depth + rule.least_core);
            assert_false(rects_meet(row, rows.core));
            for (int other = 0; other < side; other++)
                assert_false(rects_meet(row, rows.rows[other]));
        }
        assert_int_equal(area, area_of(parcel.rect));
    }
}

TEST(plots_fill_their_row_and_none_is_a_sliver) {
    struct rng rng = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        struct rect row = random_parcel(&rng).rect;
        struct recipe_range widths = {.low = rng_between(&rng, TICKS(5), TICKS(30))};
        widths.high = widths.low + rng_between(&rng, 0, TICKS(20));
        int front = trial % SIDES;

        int64_t area = 0;
        for (struct rect rest = row; !rect_is_empty(rest);) {
            struct rect plot = next_plot(&rest, front, widths, &rng);
            assert_in_range(length_along(plot, front), MIN(widths.low, length_along(row, front)),
                            MAX(widths.high, 2 * widths.low));
            assert_false(rects_meet(plot, rest));
            area += area_of(plot);
        }
        assert_int_equal(area, area_of(row));
    }
}

RUN_TESTS(cmocka_unit_test(rows_lie_along_streets_and_with_the_core_fill_the_parcel),
          cmocka_unit_test(plots_fill_their_row_and_none_is_a_sliver))
