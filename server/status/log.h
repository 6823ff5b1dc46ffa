// One line an event, on standard error. A flood of events or a stuck reader costs lines, which
// are counted, and never holds up the server.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

struct log {
    void (*print)(struct log *log, const char *format, va_list arguments); // NULL to be quiet
    time_t second;
    int lines_this_second;
    uint64_t left_out;
};

// Control characters come out as '?', so that outside text cannot forge a line.
void log_to_standard_error(struct log *log, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

__attribute__((format(printf, 2, 3))) static inline void log_event(struct log *log,
                                                                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (log->print)
        log->print(log, format, arguments);
    va_end(arguments);
}

// Before a line that no flood may crowd out.
void log_make_room(struct log *log);
