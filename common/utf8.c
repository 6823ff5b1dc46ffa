#include "common/utf8.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

#include "common/basics.h"

enum { LAST_CHARACTER = 0x10ffff };

bool text_is_utf8(const char *text) {
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)decoder == -1)
        return false;

    // The C library also takes what lies past the end of Unicode, which JSON's readers do not.
    bool is_valid = true;
    for (size_t left = strlen(text); left && is_valid;) {
        wchar_t character = 0;
        iconv(decoder, (char **)&text, &left, &(char *){(char *)&character},
              &(size_t){sizeof character});
        is_valid = character > 0 && character <= LAST_CHARACTER;
    }
    iconv_close(decoder);
    return is_valid;
}
