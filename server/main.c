// sprawl-server: what concerns the process, around one server.
#include <cjson/cJSON.h>
#include <inttypes.h>
#include <limits.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "common/basics.h"
#include "server/host.h"
#include "server/http/http.h"
#include "server/http/play.h"
#include "server/local.h"
#include "server/net/listener.h"
#include "server/net/sockets.h"
#include "server/server.h"
#include "server/stream/stream.h"

enum {
    PORT_COUNT = 1 + HTTP_PORT_COUNT,
    OWN_DESCRIPTORS = 32, // the standard streams, the listeners and the loops' own
    SPARE_DESCRIPTORS =
        OWN_DESCRIPTORS + MAX_PARTING_CONNECTIONS + HTTP_PORT_COUNT * MAX_CLOSING_CONNECTIONS,
    HTTP_SHARE_DIVISOR = 8, // each HTTP port gets an eighth of a low limit
};

static struct server *running;

static void on_signal(int number) {
    (void)number;
    signal(SIGHUP, SIG_IGN); // a closing terminal sends two, which would cut the drain short
    server_stop(running);
}

static void handle_stop_signals(void (*handler)(int)) {
    signal(SIGTERM, handler);
    signal(SIGINT, handler);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // as it is under nohup
        signal(SIGHUP, handler);
}

// Raises the limit on descriptors, and lowers the limits on connections to what it then allows.
static void fit_descriptors(struct options *options) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);

    int available = (int)MIN(limit.rlim_max, INT_MAX);
    int callers = MIN(options->max_http_connections, available / HTTP_SHARE_DIVISOR);
    int spare = SPARE_DESCRIPTORS + (options->proxies.count ? PORT_COUNT * MAX_ARRIVALS : 0);
    int clients = CLAMP(available - spare - HTTP_PORT_COUNT * callers, 1, options->max_clients);
    if (clients < options->max_clients || callers < options->max_http_connections)
        fprintf(stderr,
                "The limit of %d open files (ulimit -Hn) allows %d clients, and %d connections to "
                "each HTTP port.\n",
                available, clients, callers);
    options->max_clients = clients;
    options->max_http_connections = callers;
}

static bool is_every_address(const struct address *address) {
    return strcmp(address->host, "0.0.0.0") == 0 || strcmp(address->host, "::") == 0;
}

// Prints a line for each address by which others can reach the port.
static void print_invitations(const char *before, const struct address *port, const char *after) {
    if (!is_every_address(port)) {
        fprintf(stderr, "%s%s%s\n", before, address_format(port).text, after);
        return;
    }

    uv_interface_address_t *interfaces = NULL;
    int count = 0, printed = 0;
    uv_interface_addresses(&interfaces, &count);
    for (int i = 0; i < count; i++)
        if (!interfaces[i].is_internal && interfaces[i].address.address4.sin_family == AF_INET) {
            struct address address = socket_address((struct sockaddr *)&interfaces[i].address);
            address.port = port->port;
            fprintf(stderr, "%s%s%s\n", before, address_format(&address).text, after);
            printed++;
        }
    uv_free_interface_addresses(interfaces, count);
    if (!printed)
        fprintf(stderr, "%sADDRESS:%d%s (once this machine has a network address)\n", before,
                port->port, after);
}

static void print_how_to_join(const struct options *options) {
    print_invitations("Others on your network can join with: sprawl view ", &options->listen, "");
    if (!*options->http.host)
        return;
    print_invitations("Or in a browser: http://", &options->http, "/play");
    if (!embedded_play[0].name)
        fputs("That needs the browser client, which `make web` builds into the server.\n", stderr);
}

// The token is in the fragment, which a browser sends to no server and so to no log.
static void print_dashboard_link(const struct options *options) {
    struct address admin = options->admin;
    if (is_every_address(&admin))
        admin = (struct address){"127.0.0.1", admin.port};
    fprintf(stderr, "The dashboard:  http://%s/#token=%s\n", address_format(&admin).text,
            options->admin_token);
}

static void announce(const struct service *service) {
    const struct options *options = &service->options;
    if (service->made_token)
        print_dashboard_link(options);
    if (options->lan)
        print_how_to_join(options);

    printf("ready stream=%s admin=%s world=" ID_FORMAT, address_format(&options->listen).text,
           address_format(&options->admin).text, service->world.id);
    if (*options->http.host)
        printf(" http=%s", address_format(&options->http).text);
    putchar('\n');
    fflush(stdout);
}

static int fail(int status, const struct error *error) {
    fprintf(stderr, "sprawl-server: %s\n", error->text);
    return status;
}

static int serve(struct options *options) {
    struct error error;
    struct recipe *recipe = recipe_load(&options->recipe, &error);
    if (!recipe)
        return fail(strstr(error.text, OUT_OF_MEMORY) ? EXIT_FAILURE : EXIT_USAGE, &error);

    // Workers allocate what the cache keeps. With a heap each, every heap could grow to its size.
    mallopt(M_ARENA_MAX, 1);
    signal(SIGPIPE, SIG_IGN);
    fill_standard_descriptors();
    fit_descriptors(options);

    running = server_create(options, recipe, &error);
    if (!running)
        return fail(EXIT_FAILURE, &error);
    handle_stop_signals(on_signal);
    announce(server_service(running));
    server_run(running);
    handle_stop_signals(SIG_IGN);
    server_destroy(running);
    return EXIT_SUCCESS;
}

static void print_help(void) {
    struct buffer help = {0};
    options_describe(&help);
    fwrite(help.bytes, 1, help.size, stdout);
    buffer_free(&help);
}

static void exit_with(const char *cause) {
    flockfile(stderr); // for good, so that only one thread speaks
    fprintf(stderr, "sprawl-server: %s\n", cause);
    _exit(EXIT_FAILURE);
}

const struct recipe_decoders *program_decoders(void) {
    return &picture_decoders;
}

int main(int argc, char **argv) {
    (void)argc;
    fatal_set_handler(exit_with);
    cJSON_InitHooks(&(cJSON_Hooks){malloc_or_exit, free});

    struct options options;
    struct error error;
    enum flags_result result = options_read(&options, argv + 1, &error);
    if (result == FLAGS_BAD)
        return fail(EXIT_USAGE, &error);
    if (result == FLAGS_WANT_HELP)
        print_help();
    else if (options.version)
        printf("sprawl-server %s (protocol %d, generator %d)\n", SPRAWL_VERSION, PROTOCOL_VERSION,
               GENERATOR_VERSION);
    else
        return serve(&options);
    return EXIT_SUCCESS;
}
