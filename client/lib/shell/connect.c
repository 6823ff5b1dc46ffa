// A client of a server, with the default shell and TCP.
#include <stdlib.h>

#include "client/lib/shell/tcp.h"
#include "client/lib/shell/thread.h"

static void open_tcp(void *tcp, uv_loop_t *loop) {
    tcp_open(tcp, loop);
}

static void run_tcp(void *tcp) {
    tcp_run(tcp);
}

static void close_tcp(void *tcp) {
    tcp_close(tcp);
}

sprawl_client *sprawl_connect(const sprawl_options *options) {
    sprawl_client *client = sprawl_create(options);
    if (!client)
        return NULL;

    struct address address = {0};
    struct error error;
    const char *text = options && options->address ? options->address : client->link.server.text;
    if (!address_parse(text, DEFAULT_STREAM_PORT, &address, &error))
        link_fail(&client->link, error.text);

    struct tcp_transport *tcp = malloc(sizeof *tcp);
    if (tcp)
        *tcp = (struct tcp_transport){.link = &client->link, .address = address};
    return thread_shell_start(client,
                              (struct loop_transport){tcp, open_tcp, run_tcp, close_tcp, free});
}
