// Whole files in and out. A failed or interrupted write leaves no partial file and spoils no old
// one: the bytes go to a hidden neighbour, which takes the name once they are on the disk.
#pragma once

#include "common/buffer.h"
#include "common/error.h"

// Call once. From then on Ctrl-C and its kin wait for the writes under way.
void files_guard_against_signals(void);

// For a process that is about to end: waits for the writes under way, and lets no other start.
void files_stop_writing(void);

struct file_contents {
    const char *path; // "-" for standard output
    const void *bytes;
    size_t size;
};

// No file takes its name until all are written; then they do so in order, while holding the
// folder `lock`, unless that is NULL. For any thread.
bool files_write(const struct file_contents *files, size_t count, const char *lock,
                 struct error *error);

// Finds out before long work what files_write would only say after it.
bool file_check_writable(const char *path, struct error *error);

// Whether a path leads, by any name, to what is open as `descriptor`. /dev/null never does.
bool file_is_open_as(const char *path, int descriptor);

// Whether writing to one would spoil the other, whatever their spelling and links.
bool files_collide(const char *one, const char *other);

// Appends the file to `contents`, unless it has more than `most_mib` MiB. "-" is standard input.
bool file_read(const char *path, size_t most_mib, struct buffer *contents, struct error *error);

// files_write notes a checksum in an extended attribute, which a copy or a file system may drop.
enum file_checksum { CHECKSUM_MISSING, CHECKSUM_MATCHES, CHECKSUM_DIFFERS };

enum file_checksum file_verify(const char *path, const struct buffer *contents);

// Makes a folder and those above it, where they are missing.
bool folder_make(const char *path, struct error *error);

// Waits until no other thread or process holds the folder. Closing the result lets go of it.
int folder_lock(const char *path);

// A path of any length, formatted as by printf. The caller frees it.
char *path_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
