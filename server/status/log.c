#include "server/status/log.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "common/error.h"

enum { MAX_LINES_A_SECOND = 100 };

static bool has_room(struct log *log, time_t now) {
    if (now != log->second) {
        log->second = now;
        log->lines_this_second = 0;
    }
    struct pollfd output = {.fd = STDERR_FILENO, .events = POLLOUT};
    return log->lines_this_second++ < MAX_LINES_A_SECOND && poll(&output, 1, 0) == 1;
}

void log_to_standard_error(struct log *log, const char *format, va_list arguments) {
    time_t now = time(NULL);
    if (!has_room(log, now)) {
        log->left_out++;
        return;
    }

    char stamp[32], gap[64] = "";
    struct error line;
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
    error_vset(&line, format, arguments);
    if (log->left_out)
        snprintf(gap, sizeof gap, " (%" PRIu64 " lines before this were left out)", log->left_out);
    log->left_out = 0;
    fprintf(stderr, "%s %s%s\n", stamp, line.text, gap);
}

void log_make_room(struct log *log) {
    log->lines_this_second = 0;
}
