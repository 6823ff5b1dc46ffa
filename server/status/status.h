// What the operator can see: written by the supply and the stream, read by the HTTP routes.
// It belongs to the event loop's thread.
#pragma once

#include <netinet/in.h>
#include <sys/queue.h>

#include "common/protocol.h"
#include "server/status/histogram.h"
#include "server/status/log.h"

enum refusal {
    REFUSED_VERSION,
    REFUSED_MALFORMED,
    REFUSED_WINDOW,
    REFUSED_FULL,
    REFUSED_TIMEOUT,
    REFUSED_PROXY,
    REFUSED_HTTP_ACCESS,
    REFUSED_HTTP_BODY,
    REFUSED_HTTP_BUSY,
    REFUSED_HTTP_FULL,
    REFUSED_HTTP_TIMEOUT,
    REFUSAL_COUNT,
};

// One who has been welcomed to the stream.
struct client_record {
    TAILQ_ENTRY(client_record) link;
    uint64_t id;
    char address[INET6_ADDRSTRLEN + sizeof "[]:65535"];
    uint64_t joined_us;
    bool has_position;
    struct position position;
    uint64_t chunks_sent, bytes_sent, bytes_received, open_requests;
    void (*remove)(struct client_record *client); // takes it off the list at once
};

struct status {
    struct log log;
    uint64_t started_us;
    bool draining;

    TAILQ_HEAD(, client_record) clients;
    uint64_t client_count, clients_welcomed;

    uint64_t chunks_generated[MAX_LEVEL + 1], chunks_sent, chunks_cancelled, chunks_queued;
    struct histogram generate_us; // CPU time
    struct histogram latency_us;  // from a request's arrival on the stream to its chunk's leaving
    uint64_t cache_hits, cache_misses, cache_evictions, cache_bytes;
    uint64_t bytes_sent, bytes_received; // on the stream
    uint64_t http_requests, http_bytes_sent;
    uint64_t refused[REFUSAL_COUNT];
};

static inline const char *refusal_name(enum refusal refusal) {
    return (const char *[REFUSAL_COUNT]){"version",   "malformed", "window",      "full",
                                         "timeout",   "proxy",     "http_access", "http_body",
                                         "http_busy", "http_full", "http_timeout"}[refusal];
}

static inline void status_count_lookup(struct status *status, bool was_cached) {
    status->cache_hits += was_cached;
    status->cache_misses += !was_cached;
}

enum { US_A_SECOND = 1000000, NS_A_US = 1000 };

static inline uint64_t clock_us(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * US_A_SECOND + (uint64_t)time.tv_nsec / NS_A_US;
}

static inline uint64_t monotonic_us(void) {
    return clock_us(CLOCK_MONOTONIC);
}

static inline uint64_t seconds_to_us(int seconds) {
    return (uint64_t)seconds * US_A_SECOND;
}

static inline void status_init(struct status *status) {
    *status = (struct status){.started_us = monotonic_us()};
    TAILQ_INIT(&status->clients);
}
