// Each place where a private world allocates is made to fail once. The library must say so, or do
// without, and under ASan it must also leak nothing. tests.mk wraps the allocator for this file.
#include <errno.h>
#include <execinfo.h>
#include <string.h>

#include "client/lib/sprawl.h"
#include "common/basics.h"
#include "common/hash.h"
#include "tests/support/test.h"

enum { CALLERS = 5, MAX_PLACES = 1000 };

static uint64_t failed_places[MAX_PLACES];
static int failed_count;
static bool is_armed;

// A place is known by its few nearest callers.
static bool must_fail(void) {
    if (!is_armed)
        return false;
    void *callers[CALLERS] = {0};
    uint64_t place = 0;
    backtrace(callers, CALLERS);
    for (int i = 0; i < CALLERS; i++)
        place = hash_mix(place + (uintptr_t)callers[i]);
    for (int i = 0; i < failed_count; i++)
        if (failed_places[i] == place)
            return false;

    assert_true(failed_count < MAX_PLACES);
    failed_places[failed_count++] = place;
    is_armed = false;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define WRAP(name, parameters, arguments)                    \
    void *__real_##name parameters;                          \
    void *__wrap_##name parameters {                         \
        return must_fail() ? NULL : __real_##name arguments; \
    }
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

// Until it is complete or has failed. The camera is high up, so a pin brings the voxels.
static sprawl_status load_a_view(void) {
    const char *settings[] = {"preset", "city", NULL};
    sprawl_client *client = sprawl_open_world_without_threads(settings, NULL);
    sprawl_status status = {.state = SPRAWL_FAILED, .message = OUT_OF_MEMORY};
    if (!client)
        return status;

    sprawl_set_camera(client, &(sprawl_camera){{2000, 5000, 2000}, .view_distance = 1});
    sprawl_pin(client, &(sprawl_area){1, 1, 1, 1, 0});
    for (int step = 0; step == 0 || (status.state != SPRAWL_FAILED && !status.complete); step++) {
        assert_true(step < 1000);
        sprawl_wait(client, 0);
        for (sprawl_change change; sprawl_poll(client, &change);)
            continue;
        sprawl_get_status(client, &status);
    }
    sprawl_close(client);
    return status;
}

TEST(every_failed_allocation_is_reported) {
    sprawl_status whole = load_a_view();
    assert_true(whole.complete);
    while (!is_armed) {
        is_armed = true;
        sprawl_status status = load_a_view();
        if (status.complete)
            assert_int_equal(status.chunks_shown, whole.chunks_shown);
        else if (!strstr(status.message, OUT_OF_MEMORY))
            fail_msg("place %d: %s", failed_count, status.message);
    }
    is_armed = false;
    assert_true(failed_count > 30);
}

RUN_TESTS(cmocka_unit_test(every_failed_allocation_is_reported))
