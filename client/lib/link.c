#include "client/lib/link.h"

#include <assert.h>
#include <stdatomic.h>

#include "common/basics.h"

enum { FIRST_BACK_OFF_MS = 100, LAST_BACK_OFF_MS = 3200, MAX_DOUBLINGS = 16 };

void link_free(struct link *link) {
    exchange_free(&link->exchange);
    buffer_free(&link->sending);
}

uint64_t link_back_off(int failures, struct rng *jitter) {
    int32_t most = MIN(FIRST_BACK_OFF_MS << MIN(failures, MAX_DOUBLINGS), LAST_BACK_OFF_MS);
    return (uint64_t)rng_between(jitter, most / 2, most);
}

// The caller has set the error.
static void lose(struct link *link, bool for_good, uint64_t now) {
    struct exchange *exchange = &link->exchange;
    bool was_of_use = exchange->chunks_received > link->chunks_before ||
                      now - link->attempted_at > LAST_BACK_OFF_MS;
    link->failures = was_of_use ? 0 : link->failures + 1;
    link->jitter.state += now ^ (uintptr_t)link; // so that clients that were lost together part
    link->retry_at = now + link_back_off(link->failures, &link->jitter);

    exchange->phase = EXCHANGE_LOST;
    exchange->open_count = 0;
    exchange->view_is_open = false;
    link->stage = link->stage == LINK_CLOSED ? LINK_CLOSED : LINK_HANGING_UP;
    link->state = for_good || !exchange->was_welcomed ? SPRAWL_FAILED : SPRAWL_RECONNECTING;
    link->changed(exchange->listener.context);
}

void link_fail(struct link *link, const char *message) {
    if (link->state == SPRAWL_FAILED)
        return;
    error_set(&link->error, "%s", message);
    lose(link, true, link->attempted_at);
}

static void lose_exchange(struct link *link, uint64_t now) {
    error_set(&link->error, "%s %s", link->server.text, link->exchange.error.text);
    lose(link, link->exchange.phase == EXCHANGE_REFUSED, now);
}

void link_closed(struct link *link, const char *cause, const char *advice, uint64_t now) {
    enum link_stage was = link->stage;
    link->stage = LINK_CLOSED;
    if (was != LINK_OPENING && was != LINK_OPEN)
        return;

    bool is_first = !link->exchange.was_welcomed;
    if (was == LINK_OPENING)
        error_set(&link->error, "no server at %s (%s)%s", link->server.text, cause,
                  is_first ? advice : "");
    else
        error_set(&link->error, "lost the connection to %s (%s)%s", link->server.text, cause,
                  is_first ? "; check that it is a Sprawl stream" : "");
    lose(link, false, now);
}

void link_opened(struct link *link, uint64_t now) {
    if (link->stage != LINK_OPENING)
        return;
    link->stage = LINK_OPEN;
    exchange_start(&link->exchange, now);
    link->must_ask = true; // along with the greeting
}

void link_receive(struct link *link, const uint8_t *bytes, size_t size, uint64_t now) {
    struct exchange *exchange = &link->exchange;
    if (link->stage != LINK_OPEN)
        return;
    exchange_receive(exchange, bytes, size, now);
    if (exchange_has_ended(exchange)) {
        lose_exchange(link, now);
        return;
    }

    if (exchange->phase == EXCHANGE_OPEN) {
        link->state = SPRAWL_CONNECTED;
        link->error.text[0] = '\0';
        if (exchange_is_hungry(exchange))
            link->must_ask = true;
    }
    link->changed(exchange->listener.context);
}

static sprawl_action next_while_closed(struct link *link, uint64_t now) {
    if (link->state == SPRAWL_FAILED)
        return SPRAWL_WAIT;
    if (now < link->retry_at) {
        link->deadline = link->retry_at;
        return SPRAWL_WAIT;
    }

    link->stage = LINK_OPENING;
    link->attempted_at = now;
    link->chunks_before = link->exchange.chunks_received;
    return SPRAWL_OPEN;
}

static sprawl_action next_while_open(struct link *link, uint64_t now) {
    struct exchange *exchange = &link->exchange;
    assert(!exchange_has_ended(exchange));
    if (atomic_exchange(&link->must_ask, false))
        link->ask(exchange->listener.context);

    uint64_t deadline = exchange_tick(exchange, now);
    if (exchange_has_ended(exchange)) {
        lose_exchange(link, now);
        return link_next(link, now);
    }

    link->deadline = deadline;
    link->sending = exchange->output;
    exchange->output = (struct buffer){0};
    return link->sending.size ? SPRAWL_SEND : SPRAWL_WAIT;
}

sprawl_action link_next(struct link *link, uint64_t now) {
    buffer_free(&link->sending);
    link->deadline = UINT64_MAX;
    switch (link->stage) {
    case LINK_CLOSED:
        return next_while_closed(link, now);
    case LINK_OPEN:
        return next_while_open(link, now);
    case LINK_HANGING_UP:
        link->stage = LINK_CLOSED;
        return SPRAWL_HANG_UP;
    case LINK_OPENING:
        break;
    }
    return SPRAWL_WAIT;
}
