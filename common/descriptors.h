// For whoever starts a libuv loop.
#pragma once

#include <fcntl.h>
#include <unistd.h>

// A supervisor may close the standard streams. A socket or a loop would then take one's number, and
// perhaps get the log; and libuv aborts when it comes to close such a number.
static inline void fill_standard_descriptors(void) {
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}
