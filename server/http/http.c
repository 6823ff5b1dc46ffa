#include "server/http/http.h"

#include <string.h>

#include "common/basics.h"
#include "server/http/routes.h"

enum {
    CONNECTION_BYTES = 32 << 10, // holds a request's line and headers, and the reply's headers
    CLOSING_CONNECTIONS = 16,    // beyond the limit, while older ones make room
    SMALL_REPLY_BYTES = 32 << 10,
    MAX_LARGE_REPLY_BYTES = 16 << 20, // of all larger replies that are still on their way
};

enum phase { PHASE_READING, PHASE_WAITING, PHASE_ANSWERING };

// One connection.
struct caller {
    struct http *http;
    TAILQ_ENTRY(caller) link;
    enum phase phase;
    uint64_t deadline_us;
    bool cut, was_answered;
    size_t large_reply_bytes;
    struct customer customer;
    struct exchange exchange;
};

struct http {
    struct service *service;
    enum port port;
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_idle_t again;
    TAILQ_HEAD(, caller) callers; // the longest in its phase first
    int caller_count, in_phase[PHASE_ANSWERING + 1];
    size_t large_reply_bytes;
};

static void on_again(uv_idle_t *again);

static void run_daemon(struct http *http) {
    uv_idle_stop(&http->again);
    MHD_run(http->daemon);
    // It was given no time limits, so any timeout means that it has more to do now.
    if (MHD_get_timeout(http->daemon, &(MHD_UNSIGNED_LONG_LONG){0}) == MHD_YES)
        uv_idle_start(&http->again, on_again);
}

static void on_again(uv_idle_t *again) {
    run_daemon(CONTAINER_OF(again, struct http, again));
}

static void on_poll(uv_poll_t *poll, int failure, int events) {
    (void)failure, (void)events;
    run_daemon(CONTAINER_OF(poll, struct http, poll));
}

// Each phase has a deadline. libmicrohttpd's own starts anew with every byte.
static void enter(struct caller *caller, enum phase phase) {
    struct http *http = caller->http;
    http->in_phase[caller->phase]--;
    http->in_phase[phase]++;
    caller->phase = phase;
    caller->deadline_us = monotonic_us() + seconds_to_us(http->service->options.idle_seconds);
    TAILQ_REMOVE(&http->callers, caller, link);
    TAILQ_INSERT_TAIL(&http->callers, caller, link);
}

static bool can_cut(const struct caller *caller) {
    return !caller->cut && caller->phase != PHASE_WAITING;
}

// libmicrohttpd then finds the socket dead, and closes it.
static void cut(struct caller *caller) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(caller->exchange.connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    shutdown(info->connect_fd, SHUT_RDWR);
    caller->cut = true;
}

static void on_product_ready(struct customer *customer) {
    struct caller *caller = CONTAINER_OF(customer, struct caller, customer);
    enter(caller, PHASE_ANSWERING);
    MHD_resume_connection(caller->exchange.connection);
    uv_idle_start(&caller->http->again, on_again);
}

// The stalest connection gives way, so that a health check always gets in.
static void make_room(struct http *http) {
    struct caller *caller;
    TAILQ_FOREACH (caller, &http->callers, link)
        if (can_cut(caller)) {
            cut(caller);
            http->service->status.refused[REFUSED_HTTP_FULL]++;
            return;
        }
}

static struct caller *add_caller(struct http *http, struct MHD_Connection *connection) {
    const struct options *options = &http->service->options;
    if (http->caller_count++ >= options->max_http_connections)
        make_room(http);
    struct caller *caller = or_abort(malloc(sizeof *caller));
    *caller = (struct caller){
        .http = http,
        .deadline_us = monotonic_us() + seconds_to_us(options->handshake_seconds),
        .customer.on_ready = on_product_ready,
        .exchange = {.service = http->service,
                     .port = http->port,
                     .connection = connection,
                     .customer = &caller->customer},
    };
    TAILQ_INSERT_TAIL(&http->callers, caller, link);
    http->in_phase[PHASE_READING]++;
    return caller;
}

static void end_exchange(struct caller *caller) {
    caller->http->large_reply_bytes -= caller->large_reply_bytes;
    caller->large_reply_bytes = 0;
    exchange_reset(&caller->exchange);
    enter(caller, PHASE_READING);
}

static void remove_caller(struct caller *caller) {
    struct http *http = caller->http;
    end_exchange(caller);
    supply_forget(http->service->supply, &caller->customer);
    TAILQ_REMOVE(&http->callers, caller, link);
    http->in_phase[PHASE_READING]--;
    http->caller_count--;
    free(caller);
}

static void on_connection(void *http, struct MHD_Connection *connection, void **caller,
                          enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *caller = add_caller(http, connection);
    else
        remove_caller(*caller);
}

static void on_completed(void *unused, struct MHD_Connection *connection, void **caller,
                         enum MHD_RequestTerminationCode how) {
    (void)unused, (void)connection, (void)how;
    if (*caller)
        end_exchange(*caller);
}

static void refuse_as_busy(struct caller *caller, const char *message) {
    reply_refusal(&caller->exchange, REFUSED_HTTP_BUSY, MHD_HTTP_SERVICE_UNAVAILABLE, message);
}

static enum MHD_Result send_reply(struct caller *caller) {
    struct http *http = caller->http;
    size_t size = caller->exchange.reply.size;
    if (size > SMALL_REPLY_BYTES && http->large_reply_bytes >= MAX_LARGE_REPLY_BYTES)
        refuse_as_busy(caller, "too many large replies are on their way; try again");
    else if (size > SMALL_REPLY_BYTES)
        http->large_reply_bytes += caller->large_reply_bytes = size;
    enter(caller, PHASE_ANSWERING);
    caller->was_answered = true;
    return exchange_send(&caller->exchange);
}

static enum MHD_Result answer(struct caller *caller) {
    struct http *http = caller->http;
    route(&caller->exchange);
    if (caller->exchange.reply.status)
        return send_reply(caller);
    if (http->in_phase[PHASE_WAITING] >= http->service->options.max_http_connections / 2) {
        refuse_as_busy(caller, "too many requests are waiting for the workers; try again");
        return send_reply(caller);
    }
    enter(caller, PHASE_WAITING);
    MHD_suspend_connection(caller->exchange.connection);
    return MHD_YES;
}

static bool has_body(const struct exchange *exchange) {
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return (length && length[strspn(length, "0")]) ||
           exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

// Called after the headers, again at the request's end, and once more after each resume.
static enum MHD_Result on_request(void *unused, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *body,
                                  size_t *body_size, void **seen_caller) {
    (void)unused, (void)version, (void)body, (void)body_size;
    if (*seen_caller)
        return answer(*seen_caller);

    struct caller *caller = *seen_caller =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    caller->exchange.method = method;
    caller->exchange.path = path;
    // A reply this early closes the connection, so only a refusal is given now.
    if (!has_body(&caller->exchange))
        return MHD_YES;
    reply_refusal(&caller->exchange, REFUSED_HTTP_BODY, MHD_HTTP_CONTENT_TOO_LARGE,
                  "no route takes a request body");
    return send_reply(caller);
}

struct http *http_open(uv_loop_t *loop, struct service *service, int listener, enum port port,
                       struct error *error) {
    struct http *http = or_abort(calloc(1, sizeof *http));
    http->service = service;
    http->port = port;
    TAILQ_INIT(&http->callers);
    unsigned connection_limit = service->options.max_http_connections + CLOSING_CONNECTIONS;
    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, NULL,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_END);
    // clang-format on
    if (!http->daemon) {
        error_set(error, "cannot start libmicrohttpd");
        free(http);
        return NULL;
    }
    uv_idle_init(loop, &http->again);
    uv_poll_init(loop, &http->poll,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&http->poll, UV_READABLE, on_poll);
    return http;
}

void http_tick(struct http *http, uint64_t now_us) {
    struct caller *caller;
    TAILQ_FOREACH (caller, &http->callers, link)
        if (now_us > caller->deadline_us && can_cut(caller)) {
            cut(caller);
            // Browsers and scrapers leave connections open in case. Closing one refuses nothing.
            bool is_spare = caller->was_answered && caller->phase == PHASE_READING;
            http->service->status.refused[REFUSED_HTTP_TIMEOUT] += !is_spare;
        }
    // After its limit on connections, the daemon listens again only at its next run.
    run_daemon(http);
}

bool http_is_idle(const struct http *http) {
    return http->in_phase[PHASE_READING] == http->caller_count;
}

void http_close(struct http *http) {
    // The daemon refuses to stop while a connection is suspended.
    struct caller *caller;
    TAILQ_FOREACH (caller, &http->callers, link)
        if (caller->phase == PHASE_WAITING)
            MHD_resume_connection(caller->exchange.connection);
    uv_close((uv_handle_t *)&http->poll, NULL);
    uv_close((uv_handle_t *)&http->again, NULL);
    MHD_stop_daemon(http->daemon);
}
