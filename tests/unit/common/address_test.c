#include "common/address.h"

#include <string.h>

#include "common/basics.h"
#include "tests/support/test.h"

TEST(every_form_is_read_and_written_back) {
    const char *cases[][2] = {
        {"example.org", "example.org:7420"},
        {"10.0.0.1:0", "10.0.0.1:0"},
        {"a-b_c:65535", "a-b_c:65535"},
        {"::1", "[::1]:7420"},
        {"[::1]", "[::1]:7420"},
        {"[fe80::1%eth0]:80", "[fe80::1%eth0]:80"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct address address;
        struct error error;
        assert_true(address_parse(cases[i][0], 7420, &address, &error));
        assert_string_equal(address_format(&address).text, cases[i][1]);
    }
}

TEST(a_mistake_is_quoted) {
    char too_long[300] = {0};
    memset(too_long, 'a', 256);
    const char *cases[] = {"",     ":80", "a:",     "a:65536",  "a:-1", "a:+1",        "a:8o",
                           "[::1", "[]",  "[::1]x", "http://a", "a b",  "http://a:80", too_long};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct address address;
        struct error error;
        assert_false(address_parse(cases[i], 7420, &address, &error));
        assert_non_null(strstr(error.text, cases[i]));
    }
}

RUN_TESTS(cmocka_unit_test(every_form_is_read_and_written_back),
          cmocka_unit_test(a_mistake_is_quoted))
