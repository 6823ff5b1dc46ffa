// The order in which a write reaches the disk. The two calls below stand in for the C library's.
#include "client/app/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/test.h"

static char calls[64]; // 'f' for a file's sync, 'd' for a folder's, 'r' for a renaming
static bool disk_fails;

int fsync(int fd) {
    struct stat status;
    assert_int_equal(fstat(fd, &status), 0);
    assert_true(S_ISDIR(status.st_mode) || status.st_size > 0);
    calls[strlen(calls)] = S_ISDIR(status.st_mode) ? 'd' : 'f';
    errno = EIO;
    return disk_fails ? -1 : 0;
}

int rename(const char *old, const char *new) {
    calls[strlen(calls)] = 'r';
    return renameat(AT_FDCWD, old, AT_FDCWD, new);
}

TEST(files_are_synced_before_they_take_their_names_and_folders_after) {
    char scratch[] = "/tmp/sprawl-test-XXXXXX";
    assert_int_equal(chdir(mkdtemp(scratch)), 0);
    struct error error;
    assert_true(folder_make("set", &error));
    assert_true(files_write((struct file_contents[]){{"set/a", "old", 3}, {"b", "old", 3}}, 2, NULL,
                            &error));
    assert_string_equal(calls, "dffrrdd");

    disk_fails = true;
    assert_false(files_write(&(struct file_contents){"b", "newer", 5}, 1, NULL, &error));
    assert_string_equal(error.text, "cannot write b: Input/output error");
    struct stat status;
    assert_true(stat("b", &status) == 0 && status.st_size == 3);

    // No temporary file is left to keep a folder from going.
    assert_false(unlink("set/a") || rmdir("set") || unlink("b") || rmdir(scratch));
}

RUN_TESTS(cmocka_unit_test(files_are_synced_before_they_take_their_names_and_folders_after))
