#include "server/net/network.h"

#include <arpa/inet.h>
#include <string.h>

#include "common/basics.h"
#include "server/net/proxy_header.h"
#include "tests/support/test.h"

#define BINARY "\r\n\r\n\0\r\nQUIT\n"
#define CASE(bytes, taken, left, port) \
    { bytes, sizeof(bytes) - 1, taken, left, port }

static bool holds(const char *networks, const char *ipv6) {
    struct network_list list;
    struct in6_addr ip;
    assert_true(network_list_parse(networks, &list, &(struct error){0}));
    assert_int_equal(inet_pton(AF_INET6, ipv6, &ip), 1);
    return network_list_holds(&list, ip);
}

TEST(a_list_holds_what_its_prefixes_cover) {
    assert_true(holds("10.0.0.2", "::ffff:10.0.0.2"));
    assert_false(holds("10.0.0.2", "::ffff:10.0.0.3"));
    assert_true(holds(" ::1, 172.17.9.9/12\r\n", "::ffff:172.31.255.255"));
    assert_false(holds("172.16.0.0/12", "::ffff:172.32.0.0"));
    assert_false(holds("0.0.0.0/0", "2001:db8::1"));
    assert_true(holds("FD00::/7", "fc12::1"));
    assert_false(holds("Off", "::"));
}

TEST(a_mistake_in_a_list_is_refused) {
    char too_many[4 * (MAX_NETWORKS + 1) + 1] = "";
    for (int i = 0; i <= MAX_NETWORKS; i++)
        memcpy(too_many + 4 * i, "::1,", sizeof "::1,");
    const char *mistakes[] = {"proxy",  "10.0.0",      "10.0.0.1/33", "10.0.0.1/",
                              "::/129", "10.0.0.1:80", "10.0.0.1/-1", too_many};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_false(
            network_list_parse(mistakes[i], &(struct network_list){0}, &(struct error){0}));
}

TEST(a_proxy_header_is_taken_whole_or_not_at_all) {
    static const struct {
        const char *bytes;
        unsigned size;
        enum take taken;
        unsigned left;
        int port; // 9 if it stays
    } CASES[] = {
        CASE("PROXY TCP4 1.2.3.4 5.6.7.8 65535 2\r\nGET", TAKE_DONE, 3, 65535),
        CASE("PROXY UNKNOWN whatever\r\n", TAKE_DONE, 0, 9),
        CASE("PROPFIND", TAKE_DONE, 8, 9),
        CASE("\r\nGET", TAKE_DONE, 5, 9),
        CASE(BINARY "\x20\0\0\0GET", TAKE_DONE, 3, 9),
        CASE(BINARY "\x21\x11\0\14abcdefgh\1\2\0\0", TAKE_DONE, 0, 258),
        CASE("", TAKE_NEEDS_MORE, 0, 9),
        CASE("PROXY TCP4 1.2.3.4 5.6.7.8 1 2\r", TAKE_NEEDS_MORE, 31, 9),
        CASE(BINARY "\x21\x11\0\14abc", TAKE_NEEDS_MORE, 19, 9),
        CASE("PROXY TCP4 1.2.3.4 5.6.7.8 65536 2\r\n", TAKE_BAD, 36, 9),
        CASE("PROXY TCP4 ::1 ::1 1 2\r\n", TAKE_BAD, 24, 9),
        CASE("PROXY\0\r\n", TAKE_DONE, 8, 9),
        CASE("PROXY \r\n", TAKE_BAD, 8, 9),
        CASE(BINARY "\x21\x21\0\14abcdefgh\1\2\0\0", TAKE_BAD, 28, 9),
        CASE(BINARY "\x31\x11\0\0", TAKE_BAD, 16, 9),
        CASE(BINARY "\x21\x11\xff\xff", TAKE_BAD, 16, 9),
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        struct reader input = {.next = (const uint8_t *)CASES[i].bytes, .left = CASES[i].size};
        struct sockaddr_in6 source = {.sin6_port = htons(9)};
        assert_int_equal(proxy_header_take(&input, &source), CASES[i].taken);
        assert_int_equal(input.left, CASES[i].left);
        assert_int_equal(ntohs(source.sin6_port), CASES[i].port);
    }
}

RUN_TESTS(cmocka_unit_test(a_list_holds_what_its_prefixes_cover),
          cmocka_unit_test(a_mistake_in_a_list_is_refused),
          cmocka_unit_test(a_proxy_header_is_taken_whole_or_not_at_all))
