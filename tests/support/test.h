// cmocka, after the headers that it needs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "tests/support/names.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

// Ends a file of tests: RUN_TESTS(cmocka_unit_test(first), cmocka_unit_test(second))
// Pixels are held to those of Mesa's software renderer, whatever GPU the machine has.
#define RUN_TESTS(...)                                                   \
    int main(void) {                                                     \
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                 \
        return cmocka_run_group_tests_name(__FILE__, tests, NULL, NULL); \
    }
