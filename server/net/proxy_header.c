#include "server/net/proxy_header.h"

#include <arpa/inet.h>
#include <string.h>

#include "common/basics.h"
#include "server/net/network.h"

static const char TEXT_SIGNATURE[] = "PROXY ", BINARY_SIGNATURE[] = "\r\n\r\n\0\r\nQUIT\n";

enum { MAX_TEXT_BYTES = 107 };
enum { WORD_PROXY, WORD_FAMILY, WORD_SOURCE, WORD_TARGET, WORD_PORT, WORD_TARGET_PORT, WORD_COUNT };

enum { BINARY_START_BYTES = 16 }; // the signature, command, transport and length
enum { COMMAND_LOCAL = 0x20, COMMAND_PROXY = 0x21, TCP_OVER_IPV4 = 0x11, TCP_OVER_IPV6 = 0x21 };

static bool parse_line(char *line, struct sockaddr_in6 *source) {
    char *words[WORD_COUNT];
    for (int i = 0; i < WORD_COUNT; i++)
        words[i] = strsep(&line, " ");
    if (strcmp(words[WORD_FAMILY], "UNKNOWN") == 0)
        return true;
    bool is_ipv4 = strcmp(words[WORD_FAMILY], "TCP4") == 0;
    if (line || !words[WORD_TARGET_PORT] || (!is_ipv4 && strcmp(words[WORD_FAMILY], "TCP6") != 0))
        return false;

    struct in6_addr ip;
    char *end;
    unsigned long port = strtoul(words[WORD_PORT], &end, 10);
    if (inet_pton(is_ipv4 ? AF_INET : AF_INET6, words[WORD_SOURCE], &ip) != 1 ||
        end == words[WORD_PORT] || *end || port > UINT16_MAX)
        return false;
    source->sin6_addr = ip_from_bytes(&ip, is_ipv4 ? sizeof(struct in_addr) : sizeof ip);
    source->sin6_port = htons((uint16_t)port);
    return true;
}

static enum take take_text(struct reader *input, struct sockaddr_in6 *source) {
    const uint8_t *end = memmem(input->next, MIN(input->left, MAX_TEXT_BYTES), "\r\n", 2);
    if (!end)
        return input->left < MAX_TEXT_BYTES ? TAKE_NEEDS_MORE : TAKE_BAD;

    char line[MAX_TEXT_BYTES] = "";
    size_t size = end - input->next;
    memcpy(line, reader_take(input, size + strlen("\r\n")), size);
    return strlen(line) == size && parse_line(line, source) ? TAKE_DONE : TAKE_BAD;
}

static enum take take_binary(struct reader *input, struct sockaddr_in6 *source) {
    reader_take(input, sizeof BINARY_SIGNATURE - 1);
    uint64_t command = reader_take_uint(input, 1);
    uint64_t transport = reader_take_uint(input, 1);
    size_t size = __builtin_bswap16((uint16_t)reader_take_uint(input, 2));
    if (input->failed)
        return TAKE_NEEDS_MORE;
    if ((command != COMMAND_LOCAL && command != COMMAND_PROXY) ||
        size > MAX_PROXY_HEADER_BYTES - BINARY_START_BYTES)
        return TAKE_BAD;

    const uint8_t *body = reader_take(input, size);
    if (input->failed)
        return TAKE_NEEDS_MORE;
    if (command == COMMAND_LOCAL || (transport != TCP_OVER_IPV4 && transport != TCP_OVER_IPV6))
        return TAKE_DONE;

    // The source's and the target's addresses, their ports, and then extensions.
    size_t ip_size = transport == TCP_OVER_IPV4 ? sizeof(struct in_addr) : sizeof(struct in6_addr);
    if (size < 2 * (ip_size + sizeof(in_port_t)))
        return TAKE_BAD;
    source->sin6_addr = ip_from_bytes(body, ip_size);
    memcpy(&source->sin6_port, body + 2 * ip_size, sizeof(in_port_t));
    return TAKE_DONE;
}

static bool could_start_with(const struct reader *input, const char *signature, size_t size) {
    return memcmp(input->next, signature, MIN(input->left, size)) == 0;
}

enum take proxy_header_take(struct reader *input, struct sockaddr_in6 *source) {
    struct reader rest = *input;
    enum take taken = TAKE_DONE;
    if (could_start_with(input, TEXT_SIGNATURE, sizeof TEXT_SIGNATURE - 1))
        taken = take_text(&rest, source);
    else if (could_start_with(input, BINARY_SIGNATURE, sizeof BINARY_SIGNATURE - 1))
        taken = take_binary(&rest, source);
    if (taken == TAKE_DONE)
        *input = rest;
    return taken;
}
