#include "tests/support/server.h"

#include <signal.h>

#include "common/basics.h"
#include "tests/support/test.h"

static void *run(void *server) {
    server_run(server);
    return NULL;
}

struct test_server test_server_start(char *const *flags) {
    char *arguments[32] = {"--listen=127.0.0.1:0", "--admin=127.0.0.1:0", "--quiet", "--threads=2",
                           "--drain-seconds=0"};
    for (size_t count = 5; *flags && count + 1 < COUNT_OF(arguments); count++)
        arguments[count] = *flags++;
    signal(SIGPIPE, SIG_IGN);

    struct options options;
    struct error error;
    struct test_server started = {0};
    struct recipe *recipe = NULL;
    if (options_read(&options, arguments, &error) != FLAGS_READ ||
        !(recipe = recipe_load(&options.recipe, &error)) ||
        !(started.server = server_create(&options, recipe, &error)))
        fail_msg("%s", error.text);
    const struct service *service = server_service(started.server);
    started.address = address_format(&service->options.listen);
    started.port = service->options.listen.port;
    started.world_id = service->world.id;
    assert_int_equal(pthread_create(&started.thread, NULL, run, started.server), 0);
    return started;
}

void test_server_stop(struct test_server *server) {
    server_stop(server->server);
    pthread_join(server->thread, NULL);
    server_destroy(server->server);
}
