// The status in Prometheus's text format. No label holds text from outside.
#include <inttypes.h>
#include <stdio.h>

#include "common/basics.h"
#include "server/http/routes.h"

// Histograms have a bucket for each doubling between these: 64 us and about 17 s.
enum { FIRST_BUCKET_LOG2 = 6, LAST_BUCKET_LOG2 = 24 };

static double seconds(uint64_t microseconds) {
    return (double)microseconds / US_A_SECOND;
}

static void declare(FILE *page, const char *name, const char *type, const char *help) {
    fprintf(page, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void counter(FILE *page, const char *name, uint64_t value, const char *help) {
    declare(page, name, "counter", help);
    fprintf(page, "%s %" PRIu64 "\n", name, value);
}

static void gauge(FILE *page, const char *name, uint64_t value, const char *help) {
    declare(page, name, "gauge", help);
    fprintf(page, "%s %" PRIu64 "\n", name, value);
}

static void histogram(FILE *page, const char *name, const struct histogram *durations,
                      const char *help) {
    declare(page, name, "histogram", help);
    for (uint64_t end = 1 << FIRST_BUCKET_LOG2; end <= 1 << LAST_BUCKET_LOG2; end *= 2)
        fprintf(page, "%s_bucket{le=\"%.9g\"} %" PRIu64 "\n", name, seconds(end),
                histogram_count_up_to(durations, end));
    fprintf(page, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, durations->count);
    fprintf(page, "%s_sum %.6f\n", name, seconds(durations->sum));
    fprintf(page, "%s_count %" PRIu64 "\n", name, durations->count);
}

static void write_chunks(FILE *page, const struct status *status) {
    counter(page, "sprawl_chunks_generated_total", status->generate_us.count, "Chunks made.");
    declare(page, "sprawl_level_chunks_generated_total", "counter", "Chunks made, by level.");
    for (int level = 0; level <= MAX_LEVEL; level++)
        fprintf(page, "sprawl_level_chunks_generated_total{level=\"%d\"} %" PRIu64 "\n", level,
                status->chunks_generated[level]);
    counter(page, "sprawl_chunks_sent_total", status->chunks_sent, "Chunks sent on the stream.");
    counter(page, "sprawl_chunks_cancelled_total", status->chunks_cancelled,
            "Requests that were cancelled in time.");
    gauge(page, "sprawl_chunks_queued", status->chunks_queued, "Open requests on the stream.");
    histogram(page, "sprawl_chunk_generate_seconds", &status->generate_us,
              "CPU time to make, mesh and encode a chunk.");
    histogram(page, "sprawl_chunk_latency_seconds", &status->latency_us,
              "Time from a request's arrival on the stream to its chunk's leaving.");
}

static void write_cache(FILE *page, const struct status *status, const struct options *options) {
    counter(page, "sprawl_cache_hits_total", status->cache_hits, "Requests that found it cached.");
    counter(page, "sprawl_cache_misses_total", status->cache_misses,
            "Requests that waited for a worker.");
    counter(page, "sprawl_cache_evictions_total", status->cache_evictions,
            "Entries dropped to make room.");
    gauge(page, "sprawl_cache_bytes", status->cache_bytes, "Memory that the cache holds.");
    gauge(page, "sprawl_cache_limit_bytes", cache_limit_bytes(options),
          "Memory that the cache may hold.");
}

static void write_network(FILE *page, const struct status *status, const struct options *options) {
    gauge(page, "sprawl_clients_connected", status->client_count, "Clients on the stream.");
    gauge(page, "sprawl_clients_limit", options->max_clients, "Clients that the stream takes.");
    counter(page, "sprawl_clients_welcomed_total", status->clients_welcomed,
            "Clients that joined.");
    counter(page, "sprawl_sent_bytes_total", status->bytes_sent, "Bytes sent on the stream.");
    counter(page, "sprawl_received_bytes_total", status->bytes_received,
            "Bytes received on the stream.");
    counter(page, "sprawl_http_requests_total", status->http_requests, "HTTP requests answered.");
    counter(page, "sprawl_http_sent_bytes_total", status->http_bytes_sent, "Bytes of HTTP bodies.");
    declare(page, "sprawl_refused_total", "counter", "Connections and requests refused.");
    for (enum refusal refusal = 0; refusal < REFUSAL_COUNT; refusal++)
        fprintf(page, "sprawl_refused_total{reason=\"%s\"} %" PRIu64 "\n", refusal_name(refusal),
                status->refused[refusal]);
}

void get_metrics(struct http_exchange *exchange) {
    const struct service *service = exchange->service;
    const struct status *status = &service->status;
    char *text;
    size_t size;
    FILE *page = or_exit(open_memstream(&text, &size));

    declare(page, "sprawl_info", "gauge", "The server's version and its world's id.");
    fprintf(page, "sprawl_info{version=\"" SPRAWL_VERSION "\",world=\"" ID_FORMAT "\"} 1\n",
            service->world.id);
    gauge(page, "sprawl_uptime_seconds", (monotonic_us() - status->started_us) / US_A_SECOND,
          "Time since the start.");
    gauge(page, "sprawl_draining", status->draining, "1 while shutting down.");
    write_chunks(page, status);
    write_cache(page, status, &service->options);
    write_network(page, status, &service->options);
    if (fclose(page) != 0)
        fatal(OUT_OF_MEMORY);

    exchange->reply = (struct http_reply){.status = MHD_HTTP_OK,
                                          .type = "text/plain; version=0.0.4; charset=utf-8",
                                          .bytes = text,
                                          .size = size,
                                          .allocation = text};
}
