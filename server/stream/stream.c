#include "server/stream/stream.h"

#include <errno.h>
#include <unistd.h>

#include "common/basics.h"
#include "server/net/listener.h"
#include "server/net/sockets.h"
#include "server/stream/websocket.h"

enum {
    READ_BYTES = 8 << 10, // in one turn
    // Closing with unread input resets the connection, which can destroy a GOODBYE on its way.
    // So after the last byte the server goes on reading, until the client closes or for this long.
    PARTING_US = US_A_SECOND,
};

struct stream_connection {
    struct stream_server *stream;
    TAILQ_ENTRY(stream_connection) link;
    struct loop_task task;
    struct lease seat; // expires with the session's patience, so the longest silent gives way first
    struct session session;
    struct websocket *websocket; // NULL on plain TCP

    int socket;
    uv_poll_t poll;
    int watched, ready;   // poll events; the latter came since its last turn
    struct buffer unsent; // what the kernel would not take
    bool shut_down;
    uint64_t close_at_us; // 0 until its session is over
};

struct stream_server {
    struct reactor *reactor;
    struct listener listener;
    struct lease_pool seats;
    TAILQ_HEAD(, stream_connection) connections; // until their handles have closed
    int open_count;
    struct buffer output;
};

static bool is_open(const struct stream_connection *connection) {
    return !uv_is_closing((const uv_handle_t *)&connection->poll);
}

static void on_closed(uv_handle_t *poll) {
    struct stream_connection *connection = CONTAINER_OF(poll, struct stream_connection, poll);
    TAILQ_REMOVE(&connection->stream->connections, connection, link);
    free(connection);
}

static void hang_up(struct stream_connection *connection) {
    if (!is_open(connection))
        return;
    websocket_destroy(connection->websocket);
    session_end(&connection->session);
    lease_release(&connection->seat);
    task_end(&connection->task);

    buffer_free(&connection->unsent);
    uv_close((uv_handle_t *)&connection->poll, on_closed);
    close(connection->socket);
    connection->stream->open_count--;
}

static void on_poll(uv_poll_t *poll, int failure, int events);

static void watch(struct stream_connection *connection, int events) {
    if (events != connection->watched)
        uv_poll_start(&connection->poll, events, on_poll);
    connection->watched = events;
}

static void on_poll(uv_poll_t *poll, int failure, int events) {
    struct stream_connection *connection = CONTAINER_OF(poll, struct stream_connection, poll);
    if (failure) {
        hang_up(connection);
        return;
    }
    // Its turn is slow to come, and until then the event would cost every round of the loop.
    if (connection->ready)
        watch(connection, 0);
    connection->ready |= events;
    task_wake(&connection->task);
}

static void on_session_wake(struct session *session) {
    task_wake(&CONTAINER_OF(session, struct stream_connection, session)->task);
}

static void take_input(struct stream_connection *connection, const uint8_t *input, size_t size,
                       uint64_t now_us) {
    if (connection->websocket)
        websocket_receive(connection->websocket, input, size, now_us);
    else
        session_receive(&connection->session, input, size, now_us);
    lease_renew(&connection->seat, session_deadline_us(&connection->session));
}

// These three return false if the connection is gone.

static bool receive(struct stream_connection *connection, uint64_t now_us) {
    uint8_t input[READ_BYTES];
    ssize_t size = recv(connection->socket, input, sizeof input, 0);
    if (size <= 0)
        return size < 0 && errno == EAGAIN;
    take_input(connection, input, size, now_us);
    return true;
}

// Leaves in the buffer what the kernel would not take.
static bool flush(const struct stream_connection *connection, struct buffer *bytes) {
    ssize_t sent = bytes->size ? send(connection->socket, bytes->bytes, bytes->size, 0) : 0;
    if (sent > 0)
        buffer_drop_front(bytes, sent);
    return sent >= 0 || errno == EAGAIN;
}

static bool respond(struct stream_connection *connection, uint64_t now_us) {
    struct session *session = &connection->session;
    struct buffer *output = &connection->stream->output, *unsent = &connection->unsent;
    if (!flush(connection, unsent))
        return false;

    if (!unsent->size) {
        buffer_free(unsent);
        task_sleep(&connection->task); // this answers all that woke it so far
        output->size = 0;
        if (connection->websocket)
            websocket_respond(connection->websocket, output, now_us);
        else
            session_respond(session, output, now_us);
        if (!flush(connection, output))
            return false;
        if (output->size)
            buffer_put(unsent, output->bytes, output->size);
        if (output->failed || unsent->failed)
            fatal(OUT_OF_MEMORY);
    }

    if (unsent->size)
        session_pause(session);
    else if (session->state == SESSION_OVER)
        connection->shut_down = shutdown(connection->socket, SHUT_WR) == 0;
    return true;
}

static int64_t parting_count(const struct stream_server *stream) {
    return stream->open_count - stream->seats.used;
}

static void take_turn(struct loop_task *task) {
    struct stream_connection *connection = CONTAINER_OF(task, struct stream_connection, task);
    uint64_t now_us = monotonic_us();
    bool has_input = connection->ready & UV_READABLE;
    connection->ready = 0;
    if ((has_input && !receive(connection, now_us)) ||
        (!connection->shut_down && !respond(connection, now_us))) {
        hang_up(connection);
        return;
    }
    watch(connection, UV_READABLE | (connection->unsent.size ? UV_WRITABLE : 0));

    // A client who has been sent away need not keep a newcomer out while the connection lingers.
    if (connection->session.state == SESSION_OVER &&
        parting_count(connection->stream) < MAX_PARTING_CONNECTIONS)
        lease_release(&connection->seat);
}

// The GOODBYE goes out of turn, since there may be no descriptor to spare for waiting.
static void turn_away(struct lease *seat) {
    struct stream_connection *connection = CONTAINER_OF(seat, struct stream_connection, seat);
    struct stream_server *stream = connection->stream;
    session_dismiss(&connection->session, GOODBYE_FULL, "the server is full (--max-clients %d)",
                    stream->reactor->service->options.max_clients);
    take_turn(&connection->task);
    if (parting_count(stream) > MAX_PARTING_CONNECTIONS)
        hang_up(connection);
}

// NULL if it is gone already.
static struct stream_connection *add_connection(struct stream_server *stream, int socket,
                                                struct sockaddr_in6 source, bool is_websocket) {
    struct reactor *reactor = stream->reactor;
    struct stream_connection *connection = or_exit(malloc(sizeof *connection));
    *connection = (struct stream_connection){.stream = stream, .socket = socket};
    if (uv_poll_init_socket(&reactor->loop, &connection->poll, socket) != 0) {
        close(socket);
        free(connection);
        return NULL;
    }
    TAILQ_INSERT_TAIL(&stream->connections, connection, link);
    stream->open_count++;
    watch(connection, UV_READABLE);

    uint64_t now_us = monotonic_us();
    struct session *session = &connection->session;
    struct address address = socket_address((struct sockaddr *)&source);
    task_begin(&connection->task, reactor, &source, take_turn);
    session_begin(session, reactor->service, on_session_wake, id_random(),
                  address_format(&address).text, now_us);
    connection->websocket = is_websocket ? websocket_create(session) : NULL;
    struct peer *peer = connection->task.peer;
    session->requests.customer.share.group = &peer->worker_time;

    connection->seat = (struct lease){
        .pool = &stream->seats, .holding = &peer->stream_seats, .on_revoked = turn_away};
    if (!lease_take(&connection->seat, 1, session_deadline_us(session), now_us))
        turn_away(&connection->seat);
    return is_open(connection) ? connection : NULL;
}

static void on_connection(struct listener *listener, int socket, struct sockaddr_in6 source) {
    add_connection(CONTAINER_OF(listener, struct stream_server, listener), socket, source, false);
}

void stream_adopt_websocket(struct stream_server *stream, int socket, struct sockaddr_in6 source,
                            const uint8_t *early, size_t size) {
    struct stream_connection *connection = add_connection(stream, socket, source, true);
    if (connection && size) {
        take_input(connection, early, size, monotonic_us());
        task_wake(&connection->task);
    }
}

struct stream_server *stream_open(struct reactor *reactor, int socket) {
    struct stream_server *stream = or_exit(calloc(1, sizeof *stream));
    stream->reactor = reactor;
    stream->seats.capacity = reactor->service->options.max_clients;
    TAILQ_INIT(&stream->connections);
    listener_open(&stream->listener, reactor, socket, on_connection);
    return stream;
}

void stream_tick(struct stream_server *stream, uint64_t now_us) {
    if (stream->reactor->service->status.draining)
        listener_close(&stream->listener);

    struct stream_connection *connection;
    TAILQ_FOREACH (connection, &stream->connections, link) {
        if (connection->session.state != SESSION_OVER)
            session_tick(&connection->session, now_us);
        else if (!connection->close_at_us)
            connection->close_at_us = now_us + PARTING_US;
        else if (now_us > connection->close_at_us)
            hang_up(connection);
    }
}

bool stream_is_idle(const struct stream_server *stream) {
    return stream->open_count == 0;
}

void stream_close(struct stream_server *stream) {
    struct stream_connection *connection;
    TAILQ_FOREACH (connection, &stream->connections, link)
        hang_up(connection);
    listener_close(&stream->listener);
    buffer_free(&stream->output);
}
