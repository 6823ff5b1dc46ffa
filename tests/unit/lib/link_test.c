#include "client/lib/shell/tcp.h"

#include <string.h>

#include "common/basics.h"
#include "tests/support/test.h"

TEST(back_off_doubles_up_to_a_limit_with_jitter) {
    struct rng rng = {1};
    const int failures[] = {0, 1, 2, 5, 6, 1000000}, longest[] = {100, 200, 400, 3200, 3200, 3200};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        uint64_t least = UINT64_MAX, most = 0;
        for (int draw = 0; draw < 200; draw++) {
            uint64_t wait = link_back_off(failures[i], &rng);
            least = MIN(least, wait);
            most = MAX(most, wait);
        }
        assert_in_range(least, longest[i] * 5 / 10, longest[i] * 6 / 10);
        assert_in_range(most, longest[i] * 9 / 10, longest[i]);
    }
}

static bool suggests_lan(const char *host) {
    struct sockaddr_storage address;
    assert_true(uv_ip4_addr(host, 7420, (struct sockaddr_in *)&address) == 0 ||
                uv_ip6_addr(host, 7420, (struct sockaddr_in6 *)&address) == 0);
    const char *advice = tcp_advice((struct sockaddr *)&address, UV_ECONNREFUSED);
    assert_non_null(strstr(advice, "`sprawl-server"));
    return strstr(advice, "`sprawl-server --lan`");
}

TEST(a_refusal_by_another_machine_suggests_lan) {
    assert_true(suggests_lan("192.0.2.1") && suggests_lan("2001:db8::1"));
    assert_false(suggests_lan("127.0.1.1") || suggests_lan("::1") || suggests_lan("0.0.0.0"));
}

RUN_TESTS(cmocka_unit_test(back_off_doubles_up_to_a_limit_with_jitter),
          cmocka_unit_test(a_refusal_by_another_machine_suggests_lan))
