#pragma once

#include <stdbool.h>

// Whether a text is valid UTF-8, and so may go into JSON. Also false if memory ran out.
bool text_is_utf8(const char *text);
