#include "common/flags.h"

#include <string.h>

#include "tests/support/test.h"

static struct values {
    const char *address, *seed;
    bool lan;
    int threads;
    double speed;
} values;

static const struct flag table[] = {
    {"", "HOST", "where", flag_read_text, .target = &values.address},
    {"seed", "TEXT", "which", flag_read_text, .target = &values.seed},
    {"lan", NULL, "open", flag_read_switch, .target = &values.lan},
    {"threads", "N", "workers", flag_read_integer, &values.threads, 1, 64},
    {"speed", "M", "how fast", flag_read_number, &values.speed, -1, 1.5},
    {0},
};

static struct error error;

#define PARSE(...) \
    flags_parse((const struct flag *[]){table, NULL}, (char *[]){__VA_ARGS__, NULL}, &error)

#define ASSERT_REFUSED(message, ...) \
    (assert_int_equal(PARSE(__VA_ARGS__), FLAGS_BAD), assert_string_equal(error.text, message))

TEST(values_reach_their_targets) {
    assert_int_equal(PARSE("--seed=--a=b", "here", "--lan", "--threads", " 8", "--speed", "-0.5"),
                     FLAGS_READ);
    assert_string_equal(values.seed, "--a=b");
    assert_string_equal(values.address, "here");
    assert_true(values.lan && values.threads == 8 && values.speed == -0.5);
    assert_int_equal(PARSE("--lan=No"), FLAGS_READ);
    assert_false(values.lan);
    assert_int_equal(PARSE("--lan", "--help"), FLAGS_WANT_HELP);
}

TEST(mistakes_are_named) {
    ASSERT_REFUSED("unknown option '--see'", "--see=x");
    ASSERT_REFUSED("unknown option '--'", "--");
    ASSERT_REFUSED("unknown option '-'", "-");
    ASSERT_REFUSED("--seed needs a value: TEXT", "--seed");
    ASSERT_REFUSED("--seed needs a value: TEXT", "--seed", "--lan");
    ASSERT_REFUSED("unexpected argument 'b'", "a", "b");
    ASSERT_REFUSED("--threads '1.5': expected a whole number from 1 to 64", "--threads", "1.5");
    ASSERT_REFUSED("--threads '65': expected a whole number from 1 to 64", "--threads", "65");
    ASSERT_REFUSED("--speed 'nan': expected a number from -1 to 1.5", "--speed", "nan");
}

TEST(lists_of_numbers_allow_spaces_and_nothing_else) {
    double numbers[3];
    assert_int_equal(flag_scan_numbers("1, -2 ,3e2", ',', numbers, 3), 3);
    assert_true(numbers[0] == 1 && numbers[1] == -2 && numbers[2] == 300);
    assert_int_equal(flag_scan_numbers("1,2", ',', numbers, 3), 2);
    const char *const bad[] = {"", "1,", "1,,2", "1 2", "1,2,3,4", "1m", "1e999"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(flag_scan_numbers(bad[i], ',', numbers, 3), 0);
}

TEST(the_help_has_a_line_for_each_flag) {
    struct buffer text = {0};
    flags_describe(table, &text);
    buffer_put(&text, "", 1);
    assert_non_null(strstr((char *)text.bytes, "  HOST                         where\n"
                                               "  --seed TEXT                  which\n"));
    buffer_free(&text);
}

RUN_TESTS(cmocka_unit_test(values_reach_their_targets), cmocka_unit_test(mistakes_are_named),
          cmocka_unit_test(lists_of_numbers_allow_spaces_and_nothing_else),
          cmocka_unit_test(the_help_has_a_line_for_each_flag))
