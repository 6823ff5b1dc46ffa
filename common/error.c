#include "common/error.h"

#include <stdio.h>

// The bytes of the control character that starts the text, or 0. UTF-8 has some of two bytes.
static int control_bytes(const unsigned char *text) {
    if (text[0] == 0xc2 && text[1] >= 0x80 && text[1] < 0xa0)
        return 2;
    return text[0] < ' ' || text[0] == 0x7f;
}

void replace_controls(char *to, const char *from) {
    while (*from) {
        int control = control_bytes((const unsigned char *)from);
        *to++ = (char)(control ? '?' : *from);
        from += control ? control : 1;
    }
    *to = '\0';
}

void error_vset(struct error *error, const char *format, va_list arguments) {
    char raw[sizeof error->text];
    vsnprintf(raw, sizeof raw, format, arguments);
    replace_controls(error->text, raw);
}

void error_set(struct error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
}
