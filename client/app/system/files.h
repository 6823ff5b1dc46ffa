// Whole files in and out. A failed or interrupted write leaves no partial file and spoils no old
// one: the bytes go to a hidden neighbour, which then takes the name.
#pragma once

#include "common/buffer.h"
#include "common/error.h"

// Call once. From then on Ctrl-C and its kin wait for the writes under way.
void files_guard_against_signals(void);

struct file_contents {
    const char *path;
    const void *bytes;
    size_t size;
};

// No file takes its name until all are written; then they do so in order. For any thread.
bool files_write(const struct file_contents *files, size_t count, struct error *error);

// Finds out before long work what files_write would only say after it.
bool file_check_writable(const char *path, struct error *error);

// Appends the file to `contents`, unless it has more than `most_mib` MiB.
bool file_read(const char *path, size_t most_mib, struct buffer *contents, struct error *error);

// Makes a folder and those above it, where they are missing.
bool folder_make(const char *path, struct error *error);

// A path of any length, formatted as by printf. The caller frees it.
char *path_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
