#include "client/app/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <uv.h>
#include <xxhash.h>

#include "common/basics.h"

static const char CHECKSUM_ATTRIBUTE[] = "user.sprawl.xxh3";

static atomic_int writes_under_way, deferred_signal;
static atomic_bool stopping;
static _Thread_local bool is_writing;

static void die_if_signalled_and_idle(void) {
    if (deferred_signal && writes_under_way == 0) {
        signal(deferred_signal, SIG_DFL);
        raise(deferred_signal);
    }
}

static void on_signal(int number) {
    deferred_signal = number;
    stopping = true;
    die_if_signalled_and_idle();
}

void files_guard_against_signals(void) {
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], on_signal) == SIG_IGN) // as under nohup
            signal(endings[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void files_stop_writing(void) {
    stopping = true;
    while (writes_under_way > 0 && !is_writing)
        uv_sleep(1);
}

char *path_format(const char *format, ...) {
    char *path;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&path, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? NULL : path);
}

static bool cannot(const char *verb, const char *path, struct error *error) {
    return FAIL(error, "cannot %s %.400s: %s", verb, path, strerror(errno));
}

static bool is_dash(const char *path) {
    return strcmp(path, "-") == 0;
}

static bool stat_output(const char *path, struct stat *status) {
    return (is_dash(path) ? fstat(STDOUT_FILENO, status) : stat(path, status)) == 0;
}

static bool is_same_file(const struct stat *one, const struct stat *other) {
    struct stat null;
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino &&
           !(S_ISCHR(one->st_mode) && stat("/dev/null", &null) == 0 &&
             one->st_rdev == null.st_rdev);
}

bool file_is_open_as(const char *path, int descriptor) {
    struct stat named, opened;
    return stat_output(path, &named) && fstat(descriptor, &opened) == 0 &&
           is_same_file(&named, &opened);
}

// Where a file would be made. Unlike realpath, this follows a link to what is not there yet.
static char *follow_links(const char *path) {
    char *followed = or_exit(strdup(path)), target[PATH_MAX];
    ssize_t length;
    for (int hops = 0; hops < MAXSYMLINKS && (length = readlink(followed, target, PATH_MAX)) > 0;
         hops++) {
        char *next = *target == '/'
                         ? path_format("%.*s", (int)length, target)
                         : path_format("%s/%.*s", dirname(followed), (int)length, target);
        free(followed);
        followed = next;
    }
    return followed;
}

bool files_collide(const char *one, const char *other) {
    struct stat first, second;
    if (stat_output(one, &first) && stat_output(other, &second))
        return is_same_file(&first, &second);

    // Letter case aside, since some file systems ignore it.
    char *a = follow_links(one), *b = follow_links(other);
    bool collide = strcasecmp(basename(a), basename(b)) == 0 && stat(dirname(a), &first) == 0 &&
                   stat(dirname(b), &second) == 0 && is_same_file(&first, &second);
    free(a);
    free(b);
    return collide;
}

static bool is_standard_output(const char *path) {
    return is_dash(path) || file_is_open_as(path, STDOUT_FILENO);
}

// A pipe, a device or a file that the caller has opened must not give way to a new file.
static bool is_stream(const char *path) {
    struct stat status;
    return is_standard_output(path) || strstr(path, "/dev/fd/") == path ||
           strstr(path, "/proc/") == path || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool write_all(int descriptor, const struct file_contents *file) {
    for (size_t done = 0; done < file->size;) {
        ssize_t size = write(descriptor, (const char *)file->bytes + done, file->size - done);
        if (size < 0)
            return false;
        done += size;
    }
    return true;
}

// Closes the descriptor, unless it is -1.
static bool end_write(int descriptor, bool written, const char *path, struct error *error) {
    written = written || cannot("write", path, error);
    return (descriptor < 0 || close(descriptor) == 0 || cannot("write", path, error)) && written;
}

static bool write_stream(const struct file_contents *file, struct error *error) {
    int descriptor = is_standard_output(file->path)
                         ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                         : open(file->path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    return end_write(descriptor, descriptor >= 0 && write_all(descriptor, file), file->path, error);
}

// Some file systems cannot sync, and say so with EINVAL.
static bool sync_descriptor(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL;
}

// Makes new names in a folder last. One that may be written but not read cannot be opened for it.
static bool sync_folder(const char *path, struct error *error) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return descriptor < 0 || end_write(descriptor, sync_descriptor(descriptor), path, error);
}

struct temporary_file {
    const struct file_contents *file;
    char *path, *destination, *folder;
};

static struct temporary_file temporary_for(const struct file_contents *file) {
    static atomic_uint serial;
    char *destination = follow_links(file->path); // so that a link stays a link
    char *folder = or_exit(strdup(dirname(strdupa(destination))));
    // The clock keeps apart containers, whose processes may have the same ids.
    char *path = path_format("%s/.sprawl-%d-%u-%llx.part", folder, getpid(), serial++,
                             (unsigned long long)uv_hrtime());
    return (struct temporary_file){file, path, destination, folder};
}

static bool write_temporary(const struct temporary_file *temporary, struct error *error) {
    const struct file_contents *file = temporary->file;
    // What replaces a private file is private from its first byte.
    struct stat old;
    mode_t mode = stat(file->path, &old) == 0 ? old.st_mode & ACCESSPERMS : DEFFILEMODE;
    int descriptor = open(temporary->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0)
        return cannot("write", file->path, error);

    uint64_t checksum = XXH3_64bits(file->bytes, file->size);
    fsetxattr(descriptor, CHECKSUM_ATTRIBUTE, &checksum, sizeof checksum, 0);
    bool written = write_all(descriptor, file) && sync_descriptor(descriptor);
    return end_write(descriptor, written, file->path, error);
}

// It allocates nothing, so that a thread which has run out of memory can wait for it.
static bool replace_files(const struct temporary_file *temporaries, size_t count, const char *lock,
                          struct error *error) {
    bool done = !stopping || FAIL(error, "interrupted");
    for (size_t i = 0; done && i < count; i++)
        done = write_temporary(&temporaries[i], error);

    int held = done && lock ? folder_lock(lock) : -1;
    for (size_t i = 0; i < count; i++) {
        done = done && (rename(temporaries[i].path, temporaries[i].destination) == 0 ||
                        cannot("write", temporaries[i].file->path, error));
        if (!done)
            unlink(temporaries[i].path);
    }
    if (held >= 0)
        close(held);

    for (size_t i = 0; done && i < count; i++)
        done = sync_folder(temporaries[i].folder, error);
    return done;
}

bool files_write(const struct file_contents *files, size_t count, const char *lock,
                 struct error *error) {
    struct temporary_file *temporaries = or_exit(calloc(count + 1, sizeof *temporaries));
    size_t replaced = 0;
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        if (is_stream(files[i].path))
            done = write_stream(&files[i], error);
        else
            temporaries[replaced++] = temporary_for(&files[i]);

    is_writing = true;
    writes_under_way++;
    done = done && replace_files(temporaries, replaced, lock, error);
    writes_under_way--;
    is_writing = false;
    die_if_signalled_and_idle();

    for (size_t i = 0; i < replaced; i++) {
        free(temporaries[i].path);
        free(temporaries[i].destination);
        free(temporaries[i].folder);
    }
    free(temporaries);
    return done;
}

bool file_check_writable(const char *path, struct error *error) {
    struct stat status;
    if (!*path)
        return FAIL(error, "a file's name is empty");
    if (is_standard_output(path))
        return fcntl(STDOUT_FILENO, F_GETFD) >= 0 || FAIL(error, "standard output is closed");
    if (stat(path, &status) == 0 ? S_ISDIR(status.st_mode) : path[strlen(path) - 1] == '/')
        return FAIL(error, "cannot write %.400s: that names a folder", path);
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return cannot("write", path, error);

    char *destination = follow_links(path);
    bool writable =
        is_stream(path) || access(dirname(destination), W_OK) == 0 || cannot("write", path, error);
    free(destination);
    return writable;
}

bool file_read(const char *path, size_t most_mib, struct buffer *contents, struct error *error) {
    FILE *stream = is_dash(path) ? stdin : fopen(path, "re");
    if (!stream)
        return cannot("read", path, error);

    uint8_t block[1 << 16];
    size_t total = 0, size;
    do {
        size = fread(block, 1, sizeof block, stream);
        memcpy(or_exit(buffer_extend(contents, size)), block, size);
        total += size;
    } while (size == sizeof block && total <= most_mib << 20);

    bool read = !ferror(stream) || cannot("read", path, error);
    if (stream != stdin)
        fclose(stream);
    return read && (total <= most_mib << 20 ||
                    FAIL(error, "%.400s is larger than the limit of %zu MiB", path, most_mib));
}

enum file_checksum file_verify(const char *path, const struct buffer *contents) {
    uint64_t noted;
    if (getxattr(path, CHECKSUM_ATTRIBUTE, &noted, sizeof noted) != sizeof noted)
        return CHECKSUM_MISSING;
    return noted == XXH3_64bits(contents->bytes, contents->size) ? CHECKSUM_MATCHES
                                                                 : CHECKSUM_DIFFERS;
}

bool folder_make(const char *path, struct error *error) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) || FAIL(error, "%.400s is not a folder", path);
    if (errno != ENOENT && errno != ENOTDIR)
        return cannot("make the folder", path, error);

    const char *parent = dirname(strdupa(path));
    return folder_make(parent, error) &&
           (mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ||
            cannot("make the folder", path, error)) &&
           sync_folder(parent, error);
}

int folder_lock(const char *path) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(descriptor, LOCK_EX);
    return descriptor;
}
