#include "client/lib/shell/tcp.h"

#include "common/basics.h"

// A server that leaves more than this unread is taken for dead.
enum { MAX_UNSENT_BYTES = 1 << 16 };

struct tcp_socket {
    uv_tcp_t handle;
    uv_connect_t connect;
};

struct tcp_write {
    uv_write_t request;
    struct buffer bytes;
};

static void connect_to_next(struct tcp_transport *tcp);

static uint64_t now(const struct tcp_transport *tcp) {
    return uv_now(tcp->timer.loop);
}

static void free_socket(uv_handle_t *handle) {
    free(handle);
}

// What libuv still owes the socket comes with no transport to act on.
static void drop_socket(struct tcp_transport *tcp) {
    if (tcp->socket) {
        tcp->socket->data = NULL;
        uv_close((uv_handle_t *)tcp->socket, free_socket);
    }
    tcp->socket = NULL;
}

static void lose_connection(struct tcp_transport *tcp, int status) {
    drop_socket(tcp);
    link_closed(tcp->link, status == UV_EOF ? "it was closed" : uv_strerror(status), "", now(tcp));
}

static bool is_this_machine(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6) {
        const struct in6_addr *host = &((const struct sockaddr_in6 *)address)->sin6_addr;
        return IN6_IS_ADDR_LOOPBACK(host) || IN6_IS_ADDR_UNSPECIFIED(host);
    }
    uint32_t host = ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr);
    return host >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET || host == INADDR_ANY;
}

const char *tcp_advice(const struct sockaddr *address, int status) {
    if (!is_this_machine(address))
        return "; on that machine, run `sprawl-server --lan`";
    if (status == UV_ECONNREFUSED)
        return "; start `sprawl-server`, or open a world of your own with `sprawl --seed TEXT`";
    return "";
}

static void fail_to_connect(struct tcp_transport *tcp, int status) {
    drop_socket(tcp);
    if (tcp->trying->ai_next) {
        tcp->trying = tcp->trying->ai_next;
        connect_to_next(tcp);
    } else {
        link_closed(tcp->link, uv_strerror(status), tcp_advice(tcp->trying->ai_addr, status),
                    now(tcp));
    }
}

static void on_written(uv_write_t *request, int status) {
    (void)status; // the read that follows tells more, and may yet bring a GOODBYE
    struct tcp_write *write = CONTAINER_OF(request, struct tcp_write, request);
    buffer_free(&write->bytes);
    free(write);
}

static int send_bytes(struct tcp_transport *tcp) {
    uv_stream_t *stream = (uv_stream_t *)tcp->socket;
    if (uv_stream_get_write_queue_size(stream) > MAX_UNSENT_BYTES)
        return UV_ENOBUFS;
    struct tcp_write *write = malloc(sizeof *write);
    if (!write)
        return UV_ENOMEM;

    write->bytes = tcp->link->sending;
    tcp->link->sending = (struct buffer){0};
    uv_buf_t bytes = uv_buf_init((char *)write->bytes.bytes, (unsigned)write->bytes.size);
    int status = uv_write(&write->request, stream, &bytes, 1, on_written);
    if (status < 0)
        on_written(&write->request, status);
    return status;
}

static void allocate(uv_handle_t *handle, size_t size, uv_buf_t *buffer) {
    (void)handle;
    buffer->base = malloc(size);
    buffer->len = buffer->base ? size : 0;
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    struct tcp_transport *tcp = stream->data;
    if (size < 0)
        lose_connection(tcp, (int)size);
    else if (size > 0)
        link_receive(tcp->link, (const uint8_t *)buffer->base, (size_t)size, now(tcp));
    free(buffer->base);
    tcp_run(tcp);
}

static void on_connect(uv_connect_t *request, int status) {
    struct tcp_transport *tcp = request->handle->data;
    if (!tcp)
        return;

    if (status == 0)
        status = uv_read_start(request->handle, allocate, on_read);
    if (status == 0) {
        uv_tcp_nodelay(tcp->socket, true);
        link_opened(tcp->link, now(tcp));
    } else {
        fail_to_connect(tcp, status);
    }
    tcp_run(tcp);
}

static void on_deadline(uv_timer_t *timer) {
    struct tcp_transport *tcp = CONTAINER_OF(timer, struct tcp_transport, timer);
    if (tcp->link->stage == LINK_OPENING)
        fail_to_connect(tcp, UV_ETIMEDOUT);
    tcp_run(tcp);
}

static void connect_to_next(struct tcp_transport *tcp) {
    struct tcp_socket *socket = malloc(sizeof *socket);
    int status = socket ? uv_tcp_init(tcp->timer.loop, &socket->handle) : UV_ENOMEM;
    if (status == 0) {
        tcp->socket = &socket->handle;
        tcp->socket->data = tcp;
        uv_timer_start(&tcp->timer, on_deadline, EXCHANGE_PATIENCE_MS, 0);
        status = uv_tcp_connect(&socket->connect, tcp->socket, tcp->trying->ai_addr, on_connect);
    } else {
        free(socket);
    }
    if (status < 0)
        fail_to_connect(tcp, status);
}

// Looks the name up on this thread: libuv's pool would be state shared with the whole process.
static void resolve_and_connect(struct tcp_transport *tcp) {
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", tcp->address.port);
    uv_getaddrinfo_t lookup = {0};
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    int status = uv_getaddrinfo(tcp->timer.loop, &lookup, NULL, tcp->address.host, port, &hints);
    uv_update_time(tcp->timer.loop);

    uv_freeaddrinfo(tcp->resolved);
    tcp->resolved = tcp->trying = lookup.addrinfo;
    if (status == 0)
        connect_to_next(tcp);
    else
        link_closed(tcp->link, uv_strerror(status), "; check the host's name", now(tcp));
}

void tcp_run(struct tcp_transport *tcp) {
    struct link *link = tcp->link;
    for (sprawl_action action; (action = link_next(link, now(tcp))) != SPRAWL_WAIT;) {
        int status = action == SPRAWL_SEND ? send_bytes(tcp) : 0;
        if (status < 0)
            lose_connection(tcp, status);
        else if (action == SPRAWL_OPEN)
            resolve_and_connect(tcp);
        else if (action == SPRAWL_HANG_UP)
            drop_socket(tcp);
    }

    if (link->deadline != UINT64_MAX)
        uv_timer_start(&tcp->timer, on_deadline, link->deadline - now(tcp), 0);
}

void tcp_open(struct tcp_transport *tcp, uv_loop_t *loop) {
    tcp->link->server = address_format(&tcp->address);
    uv_timer_init(loop, &tcp->timer);
    uv_timer_start(&tcp->timer, on_deadline, 0, 0);
}

void tcp_close(struct tcp_transport *tcp) {
    drop_socket(tcp);
    uv_close((uv_handle_t *)&tcp->timer, NULL);
    uv_freeaddrinfo(tcp->resolved);
}
