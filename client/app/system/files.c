#include "client/app/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/basics.h"

static atomic_int writes_under_way, deferred_signal;

static void die_if_signalled_and_idle(void) {
    if (deferred_signal && writes_under_way == 0) {
        signal(deferred_signal, SIG_DFL);
        raise(deferred_signal);
    }
}

static void on_signal(int number) {
    deferred_signal = number;
    die_if_signalled_and_idle();
}

void files_guard_against_signals(void) {
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], on_signal) == SIG_IGN) // as under nohup
            signal(endings[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

char *path_format(const char *format, ...) {
    char *path;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&path, format, arguments);
    va_end(arguments);
    return or_abort(length < 0 ? NULL : path);
}

static bool cannot(const char *verb, const char *path, struct error *error) {
    return FAIL(error, "cannot %s %.400s: %s", verb, path, strerror(errno));
}

// A pipe or a device, such as /dev/stdout, has no old contents to protect and must keep its name.
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static bool write_to(const char *path, int flags, const struct file_contents *file,
                     struct error *error) {
    // What replaces a private file is private from its first byte.
    struct stat old;
    mode_t mode = stat(file->path, &old) == 0 ? old.st_mode & ACCESSPERMS : DEFFILEMODE;
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, mode);
    FILE *stream = descriptor < 0 ? NULL : or_abort(fdopen(descriptor, "w"));
    if (!stream)
        return cannot("write", file->path, error);
    bool written = fwrite(file->bytes, 1, file->size, stream) == file->size;
    return (fclose(stream) == 0 && written) || cannot("write", file->path, error);
}

struct draft {
    char *path, *destination;
};

static struct draft draft_for(const char *path) {
    static atomic_uint serial;
    char *destination = realpath(path, NULL); // so that a link stays a link
    if (!destination)
        destination = or_abort(strdup(path));
    const char *folder = dirname(strdupa(destination));
    return (struct draft){path_format("%s/.sprawl-%d-%u.part", folder, getpid(), serial++),
                          destination};
}

bool files_write(const struct file_contents *files, size_t count, struct error *error) {
    for (size_t i = 0; i < count; i++)
        if (is_special(files[i].path) && !write_to(files[i].path, 0, &files[i], error))
            return false;

    struct draft *drafts = or_abort(calloc(count + 1, sizeof *drafts));
    writes_under_way++;
    bool done = !deferred_signal || FAIL(error, "interrupted");
    for (size_t i = 0; done && i < count; i++)
        if (!is_special(files[i].path)) {
            drafts[i] = draft_for(files[i].path);
            done = write_to(drafts[i].path, O_CREAT | O_EXCL, &files[i], error);
        }
    for (size_t i = 0; i < count; i++) {
        if (drafts[i].path && done && rename(drafts[i].path, drafts[i].destination) != 0)
            done = cannot("write", files[i].path, error);
        if (drafts[i].path && !done)
            unlink(drafts[i].path);
        free(drafts[i].path);
        free(drafts[i].destination);
    }
    free(drafts);
    writes_under_way--;
    die_if_signalled_and_idle();
    return done;
}

bool file_check_writable(const char *path, struct error *error) {
    struct stat status;
    if (!*path)
        return FAIL(error, "a file's name is empty");
    if (stat(path, &status) == 0 ? S_ISDIR(status.st_mode) : path[strlen(path) - 1] == '/')
        return FAIL(error, "cannot write %.400s: that names a folder", path);
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return cannot("write", path, error);
    return is_special(path) || access(dirname(strdupa(path)), W_OK) == 0 ||
           cannot("write", path, error);
}

bool file_read(const char *path, size_t most_mib, struct buffer *contents, struct error *error) {
    FILE *stream = fopen(path, "re");
    if (!stream)
        return cannot("read", path, error);
    uint8_t block[1 << 16];
    size_t total = 0, size;
    do {
        size = fread(block, 1, sizeof block, stream);
        buffer_put(contents, block, size);
        total += size;
    } while (size == sizeof block && total <= most_mib << 20);
    bool read = (!ferror(stream) && !contents->failed) || cannot("read", path, error);
    fclose(stream);
    return read && (total <= most_mib << 20 ||
                    FAIL(error, "%.400s is larger than the limit of %zu MiB", path, most_mib));
}

bool folder_make(const char *path, struct error *error) {
    char *partial = strdupa(path);
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(partial, 0777); // a failure here shows below
    }
    return mkdir(path, 0777) == 0 || errno == EEXIST || cannot("make the folder", path, error);
}
