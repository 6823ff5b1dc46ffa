// GLFW's keys. They are bound by place, as on a US keyboard, and named by the user's layout.
#pragma once

#include <stdbool.h>

#include "client/app/view/keys.h"

enum action keyboard_action(int key);

// As on a US keyboard, unless GLFW knows the layout and may be asked.
void keyboard_name_keys(struct key_names *names, bool by_layout);

void keyboard_print_help(const struct key_names *names);
