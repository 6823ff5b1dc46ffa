#include "client/lib/shell/thread.h"

#include <signal.h>

#include "common/basics.h"
#include "server/local.h"

static const double LONGEST_WAIT_SECONDS = 1e6, NANOSECONDS = 1e9;

struct thread_shell {
    struct loop_transport transport;
    uv_thread_t thread;
    uv_loop_t loop;
    uv_async_t wake; // any thread may send it
    _Atomic bool closing;

    uv_mutex_t mutex;
    uv_cond_t news_came;
    bool has_news; // under the mutex
};

static void lock(void *state) {
    uv_mutex_lock(&((struct thread_shell *)state)->mutex);
}

static void unlock(void *state, enum client_news news) {
    struct thread_shell *shell = state;
    shell->has_news |= news != NEWS_NONE;
    uv_mutex_unlock(&shell->mutex);

    if (news != NEWS_NONE)
        uv_cond_signal(&shell->news_came);
    if (news == NEWS_OF_THE_VIEW)
        uv_async_send(&shell->wake);
}

static void wait_for_news(void *state, double seconds) {
    struct thread_shell *shell = state;
    uv_mutex_lock(&shell->mutex);
    if (!shell->has_news && seconds > 0)
        uv_cond_timedwait(&shell->news_came, &shell->mutex,
                          (uint64_t)(MIN(seconds, LONGEST_WAIT_SECONDS) * NANOSECONDS));
    shell->has_news = false;
    uv_mutex_unlock(&shell->mutex);
}

static void on_wake(uv_async_t *wake) {
    struct thread_shell *shell = CONTAINER_OF(wake, struct thread_shell, wake);
    if (shell->closing)
        uv_stop(&shell->loop);
    else
        shell->transport.run(shell->transport.state);
}

// Any threads that the transport starts take their mask of signals from this one.
static void run(void *state) {
    struct thread_shell *shell = state;
    shell->transport.open(shell->transport.state, &shell->loop);
    uv_run(&shell->loop, UV_RUN_DEFAULT);
}

// The host's signals are not for this thread, and the SIGPIPE of a lost connection is not for the
// host. A new thread inherits the mask, so none can slip in. libuv has no call for that.
static bool start_thread(struct thread_shell *shell) {
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV); // crash reporters must still hear of this one
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool started = uv_thread_create(&shell->thread, run, shell) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void destroy(struct thread_shell *shell) {
    uv_close((uv_handle_t *)&shell->wake, NULL);
    uv_run(&shell->loop, UV_RUN_DEFAULT);
    uv_loop_close(&shell->loop);
    uv_cond_destroy(&shell->news_came);
    uv_mutex_destroy(&shell->mutex);
    shell->transport.destroy(shell->transport.state);
    free(shell);
}

static void stop(void *state) {
    struct thread_shell *shell = state;
    shell->closing = true;
    uv_async_send(&shell->wake);
    uv_thread_join(&shell->thread);
    shell->transport.close(shell->transport.state);
    destroy(shell);
}

sprawl_client *thread_shell_start(sprawl_client *client, struct loop_transport transport) {
    fill_standard_descriptors();
    struct thread_shell *shell = calloc(1, sizeof *shell);
    if (!shell || !transport.state || uv_loop_init(&shell->loop) < 0) {
        free(shell);
        transport.destroy(transport.state);
        sprawl_close(client);
        return NULL;
    }

    shell->transport = transport;
    uv_async_init(&shell->loop, &shell->wake, on_wake);
    uv_mutex_init(&shell->mutex);
    uv_cond_init(&shell->news_came);
    client->shell = (struct client_shell){shell, lock, unlock, wait_for_news, stop};
    if (start_thread(shell))
        return client;

    destroy(shell);
    client->shell = (struct client_shell){0};
    sprawl_close(client);
    return NULL;
}
