#include "client/app/system/exhaustion.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "client/app/system/files.h"
#include "common/basics.h"

enum { DRIVER_BYTES = 256 << 20 }; // the most that a graphics driver maps in one step

static bool memory_is_limited(void) {
    struct rlimit space, data;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return MIN(space.rlim_cur, data.rlim_cur) != RLIM_INFINITY;
}

// NOLINTBEGIN(bugprone-signal-handler): the process ends either way
static bool memory_is_short(void) {
    if (errno == ENOMEM)
        return true;
    void *probe = mmap(NULL, DRIVER_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return probe == MAP_FAILED || munmap(probe, DRIVER_BYTES) != 0;
}

static void exit_with(const char *cause) {
    files_stop_writing();
    flockfile(stderr); // for good, so that only one thread speaks
    fprintf(stderr, "sprawl: %s\n", cause);
    _exit(EXIT_FAILURE);
}

// libuv and LLVM abort when an allocation fails, and Mesa follows the null pointer.
static void on_crash(int number) {
    if (memory_is_short())
        fatal(OUT_OF_MEMORY);
    signal(number, SIG_DFL);
    raise(number);
}
// NOLINTEND(bugprone-signal-handler)

void exhaustion_guard(void) {
    fatal_set_handler(exit_with);
    cJSON_InitHooks(&(cJSON_Hooks){malloc_or_exit, free});
    if (memory_is_limited()) {
        mallopt(M_ARENA_MAX, 1); // or each thread would reserve 64 MiB for a heap of its own
        signal(SIGABRT, on_crash);
        signal(SIGSEGV, on_crash);
    }
}

bool exhaustion_is_near(void) {
    return memory_is_limited() && memory_is_short();
}
