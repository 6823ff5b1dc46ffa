// Keys, by GLFW's numbers in every shell. They are bound by place, as on a US keyboard, and named
// by the user's layout.
#pragma once

#include "client/app/view/keys.h"

enum action keyboard_action(int key);

// What a key types, or NULL, as glfwGetKeyName says it.
typedef const char *keyboard_layout(int key, int scancode);

// With no layout, as on a US keyboard.
void keyboard_name_keys(struct key_names *names, keyboard_layout *layout);

void keyboard_print_help(const struct key_names *names);
