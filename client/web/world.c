// The static site's world: a local server, which page/worker.js runs in a worker.
#include <string.h>

#include "client/web/export.h"
#include "common/assets/pack.h"
#include "common/basics.h"
#include "server/local.h"

EXPORT void world_set_option(const char *name, const char *value);
EXPORT bool world_open(void);
EXPORT void world_receive(const uint8_t *bytes, size_t size);
EXPORT bool world_step(void);

// clang-format off
EM_JS(void, worker_send, (const uint8_t *bytes, size_t size), {
    Module.worker.send(HEAPU8.slice(bytes, bytes + size));
})
EM_JS(void, worker_fail, (const char *message), { Module.worker.fail(UTF8ToString(message)); })
// clang-format on

static char *values[MAX_WORLD_OPTIONS];
static struct local_server *server;
static struct buffer answers;

// A server asks its host this. A worker is one thread.
int usable_cpus(void) {
    return 1;
}

// Its client is of the same build, and so never asks for the bytes.
struct pack pack_built_in(void) {
    return (struct pack){.hash = built_in_pack_hash};
}

// All that name no file, since a page has none.
static size_t list_options(struct world_option options[MAX_WORLD_OPTIONS]) {
    size_t kept = 0;
    for (size_t i = 0, count = world_options_list(options); i < count; i++)
        if (!strstr(options[i].value, "FILE"))
            options[kept++] = options[i];
    return kept;
}

// Any other name is not the world's business.
void world_set_option(const char *name, const char *value) {
    struct world_option options[MAX_WORLD_OPTIONS];
    for (size_t i = 0, count = list_options(options); i < count; i++)
        if (strcmp(options[i].name, name) == 0) {
            free(values[i]);
            values[i] = or_exit(strdup(value));
        }
}

bool world_open(void) {
    struct world_option options[MAX_WORLD_OPTIONS];
    const char *settings[2 * MAX_WORLD_OPTIONS + 1] = {0}, **next = settings;
    for (size_t i = 0, count = list_options(options); i < count; i++)
        if (values[i]) {
            *next++ = options[i].name;
            *next++ = values[i];
        }

    struct error error;
    fatal_set_handler(worker_fail);
    server = local_server_open(settings, &error);
    if (!server)
        worker_fail(error.text);
    return server;
}

void world_receive(const uint8_t *bytes, size_t size) {
    local_server_receive(server, bytes, size);
}

// Sends what is ready, or else makes a chunk. False if there is nothing to do.
bool world_step(void) {
    struct error error;
    answers.size = 0;
    if (!local_server_respond(server, &answers, &error)) {
        worker_fail(error.text);
        return false;
    }

    if (answers.size)
        worker_send(answers.bytes, answers.size);
    return answers.size || local_server_work(server);
}
