// cmocka, after the headers that it needs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// Ends a file of tests: RUN_TESTS(cmocka_unit_test(first), cmocka_unit_test(second))
#define RUN_TESTS(...)                                                   \
    int main(void) {                                                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                 \
        return cmocka_run_group_tests_name(__FILE__, tests, NULL, NULL); \
    }
