#include "server/stream/stream.h"

#include <string.h>

#include "common/basics.h"
#include "server/sockets.h"
#include "server/stream/session.h"

enum {
    READ_BYTES = 8 << 10, // from one connection in one turn of the loop
    // Closing with unread input resets the connection, which can destroy a GOODBYE on its way.
    // So after the last byte the server goes on reading, until the client closes or for this long.
    PARTING_US = 1000000,
};

struct connection {
    uv_tcp_t tcp;
    uv_shutdown_t shutdown;
    struct stream *stream;
    struct session session;
    TAILQ_ENTRY(connection) link, awake_link;
    bool admitted, awake, writing, shut_down;
    uint64_t close_at_us; // 0 until its session is over
};

struct stream {
    struct service *service;
    uv_tcp_t listener;
    uv_idle_t turn; // runs while any connection is awake
    TAILQ_HEAD(, connection) connections, awake;
    size_t awake_count;
    int connection_count, admitted_count;
    char input[READ_BYTES];
    struct buffer output;
};

// What the kernel would not take at once.
struct pending_write {
    uv_write_t request;
    char bytes[];
};

static uv_stream_t *socket_of(struct connection *connection) {
    return (uv_stream_t *)&connection->tcp;
}

static void on_turn(uv_idle_t *turn);

static void wake(struct session *session) {
    struct connection *connection = CONTAINER_OF(session, struct connection, session);
    struct stream *stream = connection->stream;
    if (connection->awake || uv_is_closing((uv_handle_t *)&connection->tcp))
        return;
    connection->awake = true;
    TAILQ_INSERT_TAIL(&stream->awake, connection, awake_link);
    stream->awake_count++;
    uv_idle_start(&stream->turn, on_turn);
}

static void put_to_sleep(struct connection *connection) {
    if (!connection->awake)
        return;
    connection->awake = false;
    TAILQ_REMOVE(&connection->stream->awake, connection, awake_link);
    connection->stream->awake_count--;
}

static void on_closed(uv_handle_t *tcp) {
    struct connection *connection = CONTAINER_OF(tcp, struct connection, tcp);
    TAILQ_REMOVE(&connection->stream->connections, connection, link);
    free(connection);
}

static void hang_up(struct connection *connection) {
    if (uv_is_closing((uv_handle_t *)&connection->tcp))
        return;
    put_to_sleep(connection);
    session_end(&connection->session);
    connection->stream->connection_count--;
    connection->stream->admitted_count -= connection->admitted;
    uv_close((uv_handle_t *)&connection->tcp, on_closed);
}

static void lend_input(uv_handle_t *tcp, size_t suggested, uv_buf_t *input) {
    (void)suggested;
    *input = uv_buf_init(CONTAINER_OF(tcp, struct connection, tcp)->stream->input, READ_BYTES);
}

static void on_read(uv_stream_t *tcp, ssize_t size, const uv_buf_t *input) {
    struct connection *connection = CONTAINER_OF(tcp, struct connection, tcp);
    if (size < 0)
        hang_up(connection);
    else if (size > 0)
        session_receive(&connection->session, (uint8_t *)input->base, size, monotonic_us());
    // libuv would go on reading a flood. Its next turn starts it again, after everyone else's.
    if (size == READ_BYTES)
        uv_read_stop(tcp);
}

static void on_written(uv_write_t *request, int failure) {
    struct connection *connection = CONTAINER_OF(request->handle, struct connection, tcp);
    free(request);
    connection->writing = false;
    if (failure)
        hang_up(connection);
    else
        wake(&connection->session);
}

static bool send_bytes(struct connection *connection, const struct buffer *output) {
    uv_buf_t all = uv_buf_init((char *)output->bytes, (unsigned)output->size);
    int sent = all.len ? uv_try_write(socket_of(connection), &all, 1) : 0;
    if (sent < 0 && sent != UV_EAGAIN)
        return false;
    size_t left = all.len - MAX(sent, 0);
    if (!left)
        return true;

    struct pending_write *write = or_abort(malloc(sizeof *write + left));
    uv_buf_t rest = {.base = memcpy(write->bytes, all.base + all.len - left, left), .len = left};
    connection->writing =
        uv_write(&write->request, socket_of(connection), &rest, 1, on_written) == 0;
    if (!connection->writing)
        free(write);
    return connection->writing;
}

static int parting_count(const struct stream *stream) {
    return stream->connection_count - stream->admitted_count;
}

// A client who has been sent away need not keep a newcomer out while the connection lingers.
static void give_up_seat(struct connection *connection) {
    if (connection->admitted && parting_count(connection->stream) < MAX_PARTING_CONNECTIONS) {
        connection->admitted = false;
        connection->stream->admitted_count--;
    }
}

static void take_turn(struct connection *connection) {
    struct session *session = &connection->session;
    struct buffer *output = &connection->stream->output;
    uv_read_start(socket_of(connection), lend_input, on_read);
    if (session->state == SESSION_OVER)
        give_up_seat(connection);
    if (!connection->writing && !connection->shut_down) {
        output->size = 0;
        session_respond(session, output, monotonic_us());
        if (output->failed)
            abort();
        if (!send_bytes(connection, output)) {
            hang_up(connection);
        } else if (session->state == SESSION_OVER) {
            uv_shutdown(&connection->shutdown, socket_of(connection), NULL);
            connection->shut_down = true;
        }
    }
    if (connection->writing)
        session_pause(session);
}

// One batch for each who is awake now. Those who want more wait until the loop has been round.
static void on_turn(uv_idle_t *turn) {
    struct stream *stream = CONTAINER_OF(turn, struct stream, turn);
    for (size_t left = stream->awake_count; left; left--) {
        struct connection *connection = TAILQ_FIRST(&stream->awake);
        put_to_sleep(connection);
        take_turn(connection);
    }
    if (!stream->awake_count)
        uv_idle_stop(turn);
}

static void begin_session(struct connection *connection) {
    struct sockaddr_storage peer = {0};
    uv_tcp_getpeername(&connection->tcp, (struct sockaddr *)&peer, &(int){sizeof peer});
    struct address address = socket_address((struct sockaddr *)&peer);
    session_begin(&connection->session, connection->stream->service, wake, id_random(),
                  address_format(&address).text, monotonic_us());
}

static void on_connection(uv_stream_t *listener, int failure) {
    struct stream *stream = CONTAINER_OF(listener, struct stream, listener);
    int max_clients = stream->service->options.max_clients;
    if (failure)
        return;
    struct connection *connection = or_abort(calloc(1, sizeof *connection));
    connection->stream = stream;
    connection->admitted = stream->admitted_count < max_clients;
    stream->admitted_count += connection->admitted;
    stream->connection_count++;
    TAILQ_INSERT_TAIL(&stream->connections, connection, link);
    uv_tcp_init(listener->loop, &connection->tcp);
    uv_accept(listener, socket_of(connection));
    begin_session(connection);

    if (!connection->admitted)
        session_dismiss(&connection->session, GOODBYE_FULL, "the server is full (--max-clients %d)",
                        max_clients);
    take_turn(connection);
    if (parting_count(stream) > MAX_PARTING_CONNECTIONS)
        hang_up(connection);
}

struct stream *stream_open(uv_loop_t *loop, struct service *service, int listener) {
    struct stream *stream = or_abort(calloc(1, sizeof *stream));
    stream->service = service;
    TAILQ_INIT(&stream->connections);
    TAILQ_INIT(&stream->awake);
    uv_idle_init(loop, &stream->turn);
    uv_tcp_init(loop, &stream->listener);
    uv_tcp_open(&stream->listener, listener);
    uv_listen((uv_stream_t *)&stream->listener, SOMAXCONN, on_connection);
    return stream;
}

static void close_listener(struct stream *stream) {
    if (!uv_is_closing((uv_handle_t *)&stream->listener))
        uv_close((uv_handle_t *)&stream->listener, NULL);
}

void stream_tick(struct stream *stream, uint64_t now_us) {
    if (stream->service->status.draining)
        close_listener(stream);
    struct connection *connection;
    TAILQ_FOREACH (connection, &stream->connections, link) {
        if (connection->session.state != SESSION_OVER)
            session_tick(&connection->session, now_us);
        else if (!connection->close_at_us)
            connection->close_at_us = now_us + PARTING_US;
        else if (now_us > connection->close_at_us)
            hang_up(connection);
    }
}

bool stream_is_idle(const struct stream *stream) {
    return stream->connection_count == 0;
}

void stream_close(struct stream *stream) {
    struct connection *connection;
    TAILQ_FOREACH (connection, &stream->connections, link)
        hang_up(connection);
    close_listener(stream);
    uv_close((uv_handle_t *)&stream->turn, NULL);
    buffer_free(&stream->output);
}
