#include "server/http/http.h"

#include <assert.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/basics.h"
#include "server/http/routes.h"
#include "server/net/listener.h"
#include "server/net/sockets.h"

enum {
    CONNECTION_BYTES = 32 << 10, // holds a request's line and headers, and the reply's headers
    SMALL_REPLY_BYTES = 32 << 10,
    MAX_LARGE_REPLY_BYTES = 16 << 20, // held by larger replies that are still on their way
    STALL_US = US_A_SECOND,           // after which a large reply gives way even to its own address
};

enum http_phase {
    PHASE_READING,
    PHASE_WAITING, // suspended, until its turn or for the workers
    PHASE_ANSWERING,
};

struct http_connection {
    struct http_server *http;
    TAILQ_ENTRY(http_connection) link;
    struct loop_task task;
    struct lease seat, wait, reply_bytes;

    enum http_phase phase;
    uint64_t deadline_us;
    bool is_cut, was_answered;
    struct customer customer;
    struct http_exchange exchange;
};

struct http_server {
    struct service *service;
    struct stream_server *stream;
    enum http_port port;
    struct listener listener;

    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    struct loop_task task; // runs the daemon, which reads and writes for all its connections

    TAILQ_HEAD(, http_connection) connections;
    int busy_count; // of those that are not reading
    struct lease_pool seats, waits, reply_bytes;
};

static void run_daemon(struct loop_task *task) {
    struct http_server *http = CONTAINER_OF(task, struct http_server, task);
    task_sleep(task);
    MHD_run(http->daemon);
    // It was given no time limits, so any timeout means that it has more to do now.
    if (MHD_get_timeout(http->daemon, &(MHD_UNSIGNED_LONG_LONG){0}) == MHD_YES)
        task_wake(task);
}

static void on_poll(uv_poll_t *poll, int failure, int events) {
    (void)failure, (void)events;
    task_wake(&CONTAINER_OF(poll, struct http_server, poll)->task);
}

static int socket_of(const struct http_connection *connection) {
    return MHD_get_connection_info(connection->exchange.connection,
                                   MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

// Each phase has a deadline. libmicrohttpd's own starts anew with every byte.
static void enter(struct http_connection *connection, enum http_phase phase) {
    struct http_server *http = connection->http;
    uint64_t now_us = monotonic_us();
    http->busy_count += (phase != PHASE_READING) - (connection->phase != PHASE_READING);
    connection->phase = phase;
    connection->deadline_us = now_us + seconds_to_us(http->service->options.idle_seconds);

    // A seat with no request counts as expired, so that silent connections keep nobody out.
    lease_renew(&connection->seat, phase == PHASE_READING ? now_us : connection->deadline_us);
}

// libmicrohttpd then calls on_request again.
static void resume(struct http_connection *connection) {
    assert(connection->phase == PHASE_WAITING);
    lease_release(&connection->wait);
    task_sleep(&connection->task);
    enter(connection, PHASE_ANSWERING);
    MHD_resume_connection(connection->exchange.connection);
    task_wake(&connection->http->task);
}

// libmicrohttpd then finds the socket dead, and closes it.
static void cut(struct http_connection *connection) {
    if (connection->phase == PHASE_WAITING) {
        exchange_reset(&connection->exchange);
        resume(connection);
    }
    lease_release(&connection->seat);
    lease_release(&connection->reply_bytes);
    shutdown(socket_of(connection), SHUT_RDWR);
    connection->is_cut = true;
}

static void on_no_seat(struct lease *seat) {
    struct http_connection *connection = CONTAINER_OF(seat, struct http_connection, seat);
    connection->http->service->status.refused[REFUSED_HTTP_FULL]++;
    cut(connection);
}

static void refuse_to_wait(struct http_exchange *exchange) {
    reply_refusal(exchange, REFUSED_HTTP_BUSY, MHD_HTTP_SERVICE_UNAVAILABLE,
                  "too many requests are waiting for the workers; try again");
}

static void on_wait_revoked(struct lease *wait) {
    struct http_connection *connection = CONTAINER_OF(wait, struct http_connection, wait);
    refuse_to_wait(&connection->exchange);
    resume(connection);
}

static void on_reply_revoked(struct lease *bytes) {
    struct http_connection *connection = CONTAINER_OF(bytes, struct http_connection, reply_bytes);
    connection->http->service->status.refused[REFUSED_HTTP_BUSY]++;
    cut(connection);
}

static void on_product_ready(struct customer *customer) {
    task_wake(&CONTAINER_OF(customer, struct http_connection, customer)->task);
}

// Sets the reply, or leaves the connection waiting for the workers.
static void prepare_reply(struct http_connection *connection) {
    struct http_exchange *exchange = &connection->exchange;
    int64_t now_us = (int64_t)monotonic_us();
    route(exchange);
    if (!exchange->reply.status) {
        // A wait never expires, and the newest gives way first.
        if (!lease_take(&connection->wait, 1, INT64_MAX - now_us, now_us))
            refuse_to_wait(exchange);
        return;
    }

    size_t size = exchange->reply.is_built_in ? 0 : exchange_body_size(exchange);
    if (size > SMALL_REPLY_BYTES &&
        !lease_take(&connection->reply_bytes, size, now_us + STALL_US, now_us))
        reply_refusal(exchange, REFUSED_HTTP_BUSY, MHD_HTTP_SERVICE_UNAVAILABLE,
                      "too many large replies are on their way; try again");
}

static void take_turn(struct loop_task *task) {
    struct http_connection *connection = CONTAINER_OF(task, struct http_connection, task);
    prepare_reply(connection);
    if (!connection->exchange.reply.status)
        return;

    // Sending it now makes that part of this turn. The connection may be freed.
    resume(connection);
    run_daemon(&connection->http->task);
}

static struct http_connection *add_connection(struct http_server *http,
                                              struct MHD_Connection *handle) {
    uint64_t now_us = monotonic_us();
    struct http_connection *connection = or_exit(malloc(sizeof *connection));
    *connection = (struct http_connection){
        .http = http,
        .seat = {.pool = &http->seats, .on_revoked = on_no_seat},
        .wait = {.pool = &http->waits, .on_revoked = on_wait_revoked},
        .reply_bytes = {.pool = &http->reply_bytes, .on_revoked = on_reply_revoked},
        .deadline_us = now_us + seconds_to_us(http->service->options.handshake_seconds),
        .customer.on_ready = on_product_ready,
        .exchange = {.service = http->service,
                     .port = http->port,
                     .connection = handle,
                     .customer = &connection->customer},
    };
    TAILQ_INSERT_TAIL(&http->connections, connection, link);

    task_begin(&connection->task, http->task.reactor, exchange_source(&connection->exchange),
               take_turn);
    struct peer *peer = connection->task.peer;
    connection->customer.share.group = &peer->worker_time;
    connection->seat.holding = &peer->http[http->port].seats;
    connection->wait.holding = &peer->http[http->port].waits;
    connection->reply_bytes.holding = &peer->http[http->port].reply_bytes;

    if (!lease_take(&connection->seat, 1, now_us, now_us))
        on_no_seat(&connection->seat);
    return connection;
}

static void end_exchange(struct http_connection *connection) {
    lease_release(&connection->wait);
    lease_release(&connection->reply_bytes);
    exchange_reset(&connection->exchange);
    enter(connection, PHASE_READING);
}

static void remove_connection(struct http_connection *connection) {
    struct http_server *http = connection->http;
    end_exchange(connection);
    lease_release(&connection->seat);
    supply_forget(http->service->supply, &connection->customer.share);
    task_end(&connection->task);
    TAILQ_REMOVE(&http->connections, connection, link);
    free(connection);
}

static void on_open_or_close(void *http, struct MHD_Connection *handle, void **connection,
                             enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *connection = add_connection(http, handle);
    else
        remove_connection(*connection);
}

static void on_completed(void *unused, struct MHD_Connection *handle, void **connection,
                         enum MHD_RequestTerminationCode how) {
    (void)unused, (void)handle, (void)how;
    if (*connection)
        end_exchange(*connection);
}

// The stream gets a copy of the descriptor and libmicrohttpd closes its own, so that a player holds
// none of this port's seats or memory.
static void on_upgraded(void *unused, struct MHD_Connection *handle, void *upgraded,
                        const char *early, size_t size, MHD_socket socket,
                        struct MHD_UpgradeResponseHandle *upgrade) {
    (void)unused, (void)handle;
    struct http_connection *connection = upgraded;
    struct http_server *http = connection->http;
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0) {
        socket_send_at_once(copy); // libmicrohttpd has just undone that
        stream_adopt_websocket(http->stream, copy, *exchange_source(&connection->exchange),
                               (const uint8_t *)early, size);
    }

    lease_release(&connection->seat); // or a newcomer could have the socket cut
    MHD_upgrade_action(upgrade, MHD_UPGRADE_ACTION_CLOSE);
    task_wake(&http->task);
}

// Called after the headers, again at the request's end, and once more after it is resumed.
static enum MHD_Result on_request(void *unused, struct MHD_Connection *handle, const char *target,
                                  const char *method, const char *version, const char *body,
                                  size_t *body_size, void **seen) {
    (void)unused, (void)body, (void)body_size;
    struct http_connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    struct http_exchange *exchange = &connection->exchange;
    bool has_ended = *seen;
    *seen = connection;
    if (connection->is_cut)
        return MHD_NO;

    // A reply before the request's end closes the connection, so only a refusal is given then.
    if (!has_ended)
        exchange_begin(exchange, method, target, version);
    bool has_turn = has_ended && !exchange->reply.status && task_take_over_turn(&connection->task);
    if (has_turn)
        prepare_reply(connection);

    if (exchange->reply.status) {
        enter(connection, PHASE_ANSWERING);
        connection->was_answered = true;
        return exchange_send(exchange, on_upgraded);
    }
    if (has_ended) {
        enter(connection, PHASE_WAITING);
        MHD_suspend_connection(handle);
        if (!has_turn)
            task_wake(&connection->task);
    }
    return MHD_YES;
}

static void on_connection(struct listener *listener, int socket, struct sockaddr_in6 source) {
    struct http_server *http = CONTAINER_OF(listener, struct http_server, listener);
    MHD_add_connection(http->daemon, socket, (struct sockaddr *)&source, sizeof source);

    // Whichever gave way is closed before the next one comes.
    if (MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections >
        http->seats.capacity)
        run_daemon(&http->task);
}

struct http_server *http_open(struct reactor *reactor, int socket, enum http_port port,
                              struct stream_server *stream, struct error *error) {
    int seat_count = reactor->service->options.max_http_connections;
    struct http_server *http = or_exit(malloc(sizeof *http));
    *http = (struct http_server){.service = reactor->service,
                                 .stream = stream,
                                 .port = port,
                                 .seats.capacity = seat_count,
                                 .waits.capacity = MAX(seat_count / 2, 1),
                                 .reply_bytes.capacity = MAX_LARGE_REPLY_BYTES};
    TAILQ_INIT(&http->connections);

    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE,
        0, NULL, NULL, on_request, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)seat_count + MAX_CLOSING_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_open_or_close, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_END);
    // clang-format on
    if (!http->daemon) {
        error_set(error, "cannot start libmicrohttpd");
        close(socket);
        free(http);
        return NULL;
    }

    task_begin(&http->task, reactor, NULL, run_daemon);
    uv_poll_init(&reactor->loop, &http->poll,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&http->poll, UV_READABLE, on_poll);
    listener_open(&http->listener, reactor, socket, on_connection);
    return http;
}

// A built-in file holds no memory, so a slow link may take any time over it, unless it stalls.
static void note_progress(struct http_connection *connection, uint64_t now_us) {
    uint64_t moved_us = now_us - socket_stalled_us(socket_of(connection));
    lease_renew(&connection->reply_bytes, moved_us + STALL_US);
    if (connection->exchange.reply.is_built_in)
        connection->deadline_us =
            MAX(connection->deadline_us,
                moved_us + seconds_to_us(connection->http->service->options.idle_seconds));
}

void http_tick(struct http_server *http, uint64_t now_us) {
    struct http_connection *connection;
    TAILQ_FOREACH (connection, &http->connections, link) {
        if (connection->phase == PHASE_ANSWERING)
            note_progress(connection, now_us);

        if (now_us > connection->deadline_us && connection->phase != PHASE_WAITING &&
            !connection->is_cut) {
            cut(connection);
            // Browsers and scrapers leave connections open in case. Closing one refuses nothing.
            bool is_spare = connection->was_answered && connection->phase == PHASE_READING;
            http->service->status.refused[REFUSED_HTTP_TIMEOUT] += !is_spare;
        }
    }
}

bool http_is_idle(const struct http_server *http) {
    return http->busy_count == 0;
}

void http_close(struct http_server *http) {
    // The daemon refuses to stop while a connection is suspended.
    struct http_connection *connection;
    TAILQ_FOREACH (connection, &http->connections, link)
        cut(connection);

    listener_close(&http->listener);
    uv_close((uv_handle_t *)&http->poll, NULL);
    MHD_stop_daemon(http->daemon);
    task_end(&http->task);
}
