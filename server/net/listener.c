#include "server/net/listener.h"

#include <errno.h>
#include <unistd.h>

#include "common/basics.h"
#include "server/net/proxy_header.h"
#include "server/net/sockets.h"

enum {
    ACCEPTS_A_TURN = 16,
    // A header is seldom late. A timer looks for it, since one that has come in part, and is left
    // in the socket, would make a poll spin.
    RETRY_MS = 2,
    HEADER_PATIENCE_US = 3 * US_A_SECOND,
};

static void hand_on(struct listener *listener, const struct arrival *arrival) {
    uint64_t start_us = clock_us(CLOCK_THREAD_CPUTIME_ID);
    listener->on_connection(listener, arrival->socket, arrival->source);
    reactor_charge(listener->reactor, arrival->source.sin6_addr,
                   clock_us(CLOCK_THREAD_CPUTIME_ID) - start_us);
}

// Hands the connection on or refuses it, or returns false to wait. With no header it is the proxy's
// own, so a proxy's host can still be a client.
static bool settle(struct listener *listener, struct arrival *arrival, bool can_wait) {
    uint8_t bytes[MAX_PROXY_HEADER_BYTES];
    ssize_t size = recv(arrival->socket, bytes, sizeof bytes, MSG_PEEK);
    bool is_open = size > 0 || (size < 0 && errno == EAGAIN);
    struct reader input = {.next = bytes, .left = MAX(size, 0)};
    enum take taken = proxy_header_take(&input, &arrival->source);
    if (taken == TAKE_NEEDS_MORE && is_open && can_wait)
        return false;

    if (taken == TAKE_DONE || size <= 0) {
        if (input.next > bytes)
            recv(arrival->socket, bytes, input.next - bytes, 0);
        hand_on(listener, arrival);
        return true;
    }

    struct status *status = &listener->reactor->service->status;
    struct address proxy = socket_address((struct sockaddr *)&arrival->source);
    log_event(&status->log, "refused %s: its PROXY header is malformed or incomplete",
              address_format(&proxy).text);
    status->refused[REFUSED_PROXY]++;
    close(arrival->socket);
    return true;
}

// Leaves room for one more.
static void settle_arrivals(struct listener *listener) {
    uint64_t now_us = monotonic_us();
    int kept = 0;
    for (int i = 0; i < listener->arrival_count; i++) {
        struct arrival *arrival = &listener->arrivals[i];
        bool must_make_room = i == 0 && listener->arrival_count == MAX_ARRIVALS;
        if (!settle(listener, arrival, now_us < arrival->give_up_us && !must_make_room))
            listener->arrivals[kept++] = *arrival;
    }
    listener->arrival_count = kept;
}

static void on_acceptable(uv_poll_t *poll, int failure, int events);

static void on_retry(uv_timer_t *retry) {
    struct listener *listener = CONTAINER_OF(retry, struct listener, retry);
    settle_arrivals(listener);
    if (!listener->arrival_count)
        uv_timer_stop(retry);
    if (!uv_is_active((uv_handle_t *)&listener->poll))
        uv_poll_start(&listener->poll, UV_READABLE, on_acceptable);
}

static void retry_soon(struct listener *listener) {
    if (!uv_is_active((uv_handle_t *)&listener->retry))
        uv_timer_start(&listener->retry, on_retry, RETRY_MS, RETRY_MS);
}

static void admit(struct listener *listener, struct arrival arrival) {
    const struct options *options = &listener->reactor->service->options;
    if (!network_list_holds(&options->proxies, arrival.source.sin6_addr)) {
        hand_on(listener, &arrival);
    } else if (!settle(listener, &arrival, true)) {
        if (listener->arrival_count == MAX_ARRIVALS)
            settle_arrivals(listener);
        listener->arrivals[listener->arrival_count++] = arrival;
        retry_soon(listener);
    }
}

static void on_acceptable(uv_poll_t *poll, int failure, int events) {
    (void)failure, (void)events;
    struct listener *listener = CONTAINER_OF(poll, struct listener, poll);
    struct arrival arrival = {.give_up_us = monotonic_us() + HEADER_PATIENCE_US};
    // An idle loop is back at once, and finds out for less than a failed accept costs.
    int most = fair_queue_is_empty(&listener->reactor->awake) ? 1 : ACCEPTS_A_TURN;
    for (int i = 0; i < most; i++) {
        arrival.socket = socket_accept(listener->socket, &arrival.source);
        if (arrival.socket < 0)
            break;
        admit(listener, arrival);
    }

    // With no descriptor or memory to spare, the poll would spin.
    if (arrival.socket < 0 && errno != EAGAIN) {
        uv_poll_stop(poll);
        retry_soon(listener);
    }
}

void listener_open(struct listener *listener, struct reactor *reactor, int socket,
                   connection_handler *on_connection) {
    *listener =
        (struct listener){.reactor = reactor, .on_connection = on_connection, .socket = socket};
    uv_timer_init(&reactor->loop, &listener->retry);
    if (uv_poll_init_socket(&reactor->loop, &listener->poll, socket) != 0)
        fatal("cannot watch a listening socket");
    uv_poll_start(&listener->poll, UV_READABLE, on_acceptable);
}

void listener_close(struct listener *listener) {
    if (uv_is_closing((uv_handle_t *)&listener->poll))
        return;
    uv_close((uv_handle_t *)&listener->poll, NULL);
    uv_close((uv_handle_t *)&listener->retry, NULL);
    close(listener->socket);
    for (int i = 0; i < listener->arrival_count; i++)
        close(listener->arrivals[i].socket);
}
