// One line an event, on standard error. A flood of events or a stuck reader costs lines, which
// are counted, and never holds up the server.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

struct log {
    bool quiet;
    time_t second;
    int lines_this_second;
    uint64_t left_out;
};

// Control characters come out as '?', so that outside text cannot forge a line.
void log_event(struct log *log, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Before a line that no flood may crowd out.
void log_make_room(struct log *log);
