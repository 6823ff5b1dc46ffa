#include "client/lib/link.h"

#include "common/basics.h"

enum {
    FIRST_BACK_OFF_MS = 100,
    LAST_BACK_OFF_MS = 3200,
    MAX_UNSENT_BYTES = 1 << 16, // a server that leaves more than this unread is taken for dead
};

struct socket {
    uv_tcp_t tcp;
    uv_connect_t connect;
};

struct write {
    uv_write_t request;
    struct buffer bytes;
};

static void attempt(uv_timer_t *timer);
static void connect_to_next(struct link *link);

static uint64_t now(const struct link *link) {
    return uv_now(link->timer.loop);
}

uint64_t link_back_off(int failures, struct dice *jitter) {
    int32_t most = MIN(FIRST_BACK_OFF_MS << MIN(failures, 16), LAST_BACK_OFF_MS);
    return (uint64_t)dice_between(jitter, most / 2, most);
}

static void free_socket(uv_handle_t *handle) {
    free(handle);
}

// What libuv still owes the socket comes with no link to act on.
static void drop_socket(struct link *link) {
    if (link->socket) {
        link->socket->data = NULL;
        uv_close((uv_handle_t *)link->socket, free_socket);
    }
    link->socket = NULL;
    link->connected = false;
}

// The caller has set the error.
static void lose(struct link *link, bool for_good) {
    bool was_of_use = link->exchange.chunks_received > link->chunks_before ||
                      now(link) - link->attempted_at > LAST_BACK_OFF_MS;
    link->failures = was_of_use ? 0 : link->failures + 1;
    drop_socket(link);
    link->exchange.phase = EXCHANGE_LOST;
    link->exchange.open_count = 0;
    link->state = for_good || !link->exchange.has_world ? SPRAWL_FAILED : SPRAWL_RECONNECTING;
    uv_timer_stop(&link->timer);
    if (link->state == SPRAWL_RECONNECTING)
        uv_timer_start(&link->timer, attempt, link_back_off(link->failures, &link->jitter), 0);
    link->changed(link->exchange.listener.context);
}

static void lose_connection(struct link *link, int status) {
    error_set(&link->error, "lost the connection to %s (%s)%s", address_format(&link->address).text,
              status == UV_EOF ? "it was closed" : uv_strerror(status),
              link->exchange.has_world ? "" : "; check that it is a Sprawl stream");
    lose(link, false);
}

static bool is_this_machine(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6) {
        const struct in6_addr *host = &((const struct sockaddr_in6 *)address)->sin6_addr;
        return IN6_IS_ADDR_LOOPBACK(host) || IN6_IS_ADDR_UNSPECIFIED(host);
    }
    uint32_t host = ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr);
    return host >> 24 == IN_LOOPBACKNET || host == INADDR_ANY;
}

const char *link_advice(const struct sockaddr *address, int status) {
    if (!is_this_machine(address))
        return "; on that machine, run `sprawl-server --lan`";
    if (status == UV_ECONNREFUSED)
        return "; start `sprawl-server`, or open a world of your own with `sprawl --seed TEXT`";
    return "";
}

static void fail_to_connect(struct link *link, int status) {
    if (link->trying->ai_next) {
        drop_socket(link);
        link->trying = link->trying->ai_next;
        connect_to_next(link);
        return;
    }
    const char *advice = link->exchange.has_world ? "" : link_advice(link->trying->ai_addr, status);
    error_set(&link->error, "no server at %s (%s)%s", address_format(&link->address).text,
              uv_strerror(status), advice);
    lose(link, false);
}

static void on_written(uv_write_t *request, int status) {
    (void)status; // the read that follows tells more, and may yet bring a GOODBYE
    struct write *write = CONTAINER_OF(request, struct write, request);
    buffer_free(&write->bytes);
    free(write);
}

static int send_output(struct link *link) {
    uv_stream_t *stream = (uv_stream_t *)link->socket;
    if (uv_stream_get_write_queue_size(stream) > MAX_UNSENT_BYTES)
        return UV_ENOBUFS;
    struct write *write = malloc(sizeof *write);
    if (!write)
        return UV_ENOMEM;
    write->bytes = link->exchange.output;
    link->exchange.output = (struct buffer){0};
    uv_buf_t bytes = uv_buf_init((char *)write->bytes.bytes, (unsigned)write->bytes.size);
    int status = uv_write(&write->request, stream, &bytes, 1, on_written);
    if (status < 0)
        on_written(&write->request, status);
    return status;
}

static void on_deadline(uv_timer_t *timer) {
    link_flush(CONTAINER_OF(timer, struct link, timer));
}

void link_flush(struct link *link) {
    if (!link->connected)
        return;
    struct exchange *exchange = &link->exchange;
    uint64_t deadline = exchange_tick(exchange, now(link));
    if (exchange_has_ended(exchange)) {
        error_set(&link->error, "%s %s", address_format(&link->address).text, exchange->error.text);
        lose(link, exchange->phase == EXCHANGE_REFUSED);
        return;
    }
    uv_timer_start(&link->timer, on_deadline, deadline - now(link), 0);
    int status = exchange->output.size ? send_output(link) : 0;
    if (status < 0)
        lose_connection(link, status);
}

static void allocate(uv_handle_t *handle, size_t size, uv_buf_t *buffer) {
    (void)handle;
    buffer->base = malloc(size);
    buffer->len = buffer->base ? size : 0;
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    struct link *link = stream->data;
    struct exchange *exchange = &link->exchange;
    if (size < 0) {
        lose_connection(link, (int)size);
    } else if (size > 0) {
        exchange_receive(exchange, (const uint8_t *)buffer->base, (size_t)size, now(link));
        if (exchange->phase == EXCHANGE_OPEN) {
            link->state = SPRAWL_CONNECTED;
            link->error.text[0] = '\0';
            if (exchange_is_hungry(exchange))
                link->ask(exchange->listener.context);
        }
        link_flush(link);
        link->changed(exchange->listener.context);
    }
    free(buffer->base);
}

static void on_connect(uv_connect_t *request, int status) {
    struct link *link = request->handle->data;
    if (!link)
        return;
    if (status == 0)
        status = uv_read_start(request->handle, allocate, on_read);
    if (status < 0) {
        fail_to_connect(link, status);
        return;
    }
    uv_tcp_nodelay(link->socket, true);
    link->connected = true;
    exchange_start(&link->exchange, now(link));
    link_flush(link);
}

static void on_connect_deadline(uv_timer_t *timer) {
    fail_to_connect(CONTAINER_OF(timer, struct link, timer), UV_ETIMEDOUT);
}

static void connect_to_next(struct link *link) {
    struct socket *socket = malloc(sizeof *socket);
    int status = socket ? uv_tcp_init(link->timer.loop, &socket->tcp) : UV_ENOMEM;
    if (status == 0) {
        link->socket = &socket->tcp;
        link->socket->data = link;
        uv_timer_start(&link->timer, on_connect_deadline, EXCHANGE_PATIENCE_MS, 0);
        status = uv_tcp_connect(&socket->connect, &socket->tcp, link->trying->ai_addr, on_connect);
    } else {
        free(socket);
    }
    if (status < 0)
        fail_to_connect(link, status);
}

// Looks the name up on this thread: libuv's pool would be state shared with the whole process.
static void attempt(uv_timer_t *timer) {
    struct link *link = CONTAINER_OF(timer, struct link, timer);
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", link->address.port);
    uv_getaddrinfo_t lookup = {0};
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    int status = uv_getaddrinfo(timer->loop, &lookup, NULL, link->address.host, port, &hints);
    uv_update_time(timer->loop);
    uv_freeaddrinfo(link->resolved);
    link->resolved = link->trying = lookup.addrinfo;
    link->attempted_at = now(link);
    link->chunks_before = link->exchange.chunks_received;
    if (status == 0) {
        connect_to_next(link);
        return;
    }
    error_set(&link->error, "cannot find the host '%s' (%s); check its name", link->address.host,
              uv_strerror(status));
    lose(link, false);
}

void link_open(struct link *link, uv_loop_t *loop) {
    link->jitter.state = uv_hrtime() ^ (uintptr_t)link;
    link->exchange.phase = EXCHANGE_LOST;
    uv_timer_init(loop, &link->timer);
    uv_timer_start(&link->timer, attempt, 0, 0);
}

void link_close(struct link *link) {
    drop_socket(link);
    uv_close((uv_handle_t *)&link->timer, NULL);
    uv_freeaddrinfo(link->resolved);
    exchange_free(&link->exchange);
}
