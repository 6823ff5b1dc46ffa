#include "server/status/histogram.h"

#include "tests/support/test.h"

TEST(a_percentile_errs_upwards_by_an_eighth_at_most) {
    for (uint64_t us = 1; us < UINT32_MAX; us += us / 37 + 1) {
        struct histogram histogram = {0};
        histogram_add(&histogram, us);
        assert_in_range(histogram_percentile(&histogram, 50), us, us + us / 8);
    }
}

TEST(percentiles_and_counts_follow_the_durations) {
    struct histogram histogram = {0};
    assert_int_equal(histogram_percentile(&histogram, 99), 0);
    for (int i = 0; i < 98; i++)
        histogram_add(&histogram, 64);
    histogram_add(&histogram, 65);
    histogram_add(&histogram, UINT64_MAX / 2);
    assert_int_equal(histogram_percentile(&histogram, 50), 64);
    assert_int_equal(histogram_percentile(&histogram, 99), 72);
    assert_int_equal(histogram_count_up_to(&histogram, 32), 0);
    assert_int_equal(histogram_count_up_to(&histogram, 64), 98);
    assert_int_equal(histogram_count_up_to(&histogram, 128), 99);
}

RUN_TESTS(cmocka_unit_test(a_percentile_errs_upwards_by_an_eighth_at_most),
          cmocka_unit_test(percentiles_and_counts_follow_the_durations))
