#include "client/app/view/keyboard.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <stdio.h>

static const struct key_binding {
    int key, other_key;
    const char *name; // of a key that types nothing
} bindings[ACTION_COUNT] = {
    [ACTION_FORWARD] = {GLFW_KEY_W},
    [ACTION_BACK] = {GLFW_KEY_S},
    [ACTION_LEFT] = {GLFW_KEY_A},
    [ACTION_RIGHT] = {GLFW_KEY_D},
    [ACTION_UP] = {GLFW_KEY_R},
    [ACTION_DOWN] = {GLFW_KEY_F},
    [ACTION_YAW_LEFT] = {GLFW_KEY_Q, GLFW_KEY_LEFT},
    [ACTION_YAW_RIGHT] = {GLFW_KEY_E, GLFW_KEY_RIGHT},
    [ACTION_PITCH_UP] = {GLFW_KEY_T, GLFW_KEY_UP},
    [ACTION_PITCH_DOWN] = {GLFW_KEY_G, GLFW_KEY_DOWN},
    [ACTION_ROLL_LEFT] = {GLFW_KEY_Z},
    [ACTION_ROLL_RIGHT] = {GLFW_KEY_C},
    [ACTION_BOOST] = {GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT, "Shift"},
    [ACTION_JUMP] = {GLFW_KEY_SPACE, .name = "Space"},
    [ACTION_EARLIER] = {GLFW_KEY_COMMA},
    [ACTION_LATER] = {GLFW_KEY_PERIOD},
    [ACTION_SLOWER] = {GLFW_KEY_MINUS, GLFW_KEY_KP_SUBTRACT},
    [ACTION_FASTER] = {GLFW_KEY_EQUAL, GLFW_KEY_KP_ADD},
    [ACTION_LEVEL_OUT] = {GLFW_KEY_X},
    [ACTION_WALK] = {GLFW_KEY_V},
    [ACTION_SPAWN] = {GLFW_KEY_HOME, GLFW_KEY_BACKSPACE, "Home"},
    [ACTION_MAP] = {GLFW_KEY_J},
    [ACTION_OVERVIEW] = {GLFW_KEY_TAB, .name = "Tab"},
    [ACTION_MOUSE_LOOK] = {GLFW_KEY_M},
    [ACTION_RUN_CLOCK] = {GLFW_KEY_N},
    [ACTION_HEADLIGHT] = {GLFW_KEY_L},
    [ACTION_WIREFRAME] = {GLFW_KEY_1},
    [ACTION_LEVEL_COLOURS] = {GLFW_KEY_2},
    [ACTION_CULLING] = {GLFW_KEY_3},
    [ACTION_HELP] = {GLFW_KEY_H, GLFW_KEY_F1},
    [ACTION_FIGURES] = {GLFW_KEY_I},
    [ACTION_QUALITY] = {GLFW_KEY_K},
    [ACTION_SCREENSHOT] = {GLFW_KEY_F2, GLFW_KEY_F12, "F2"},
    [ACTION_PHOTO] = {GLFW_KEY_F4, .name = "F4"},
    [ACTION_OVERLAY] = {GLFW_KEY_F3, .name = "F3"},
    [ACTION_FULLSCREEN] = {GLFW_KEY_F11, .name = "F11"},
    [ACTION_PRINT_VIEW] = {GLFW_KEY_P},
    [ACTION_ESCAPE] = {GLFW_KEY_ESCAPE, .name = "Esc"},
};

enum action keyboard_action(int key) {
    for (int action = ACTION_NONE + 1; key > 0 && action < ACTION_COUNT; action++)
        if (bindings[action].key == key || bindings[action].other_key == key)
            return action;
    return ACTION_NONE;
}

void keyboard_name_keys(struct key_names *names, keyboard_layout *layout) {
    for (int action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const struct key_binding *binding = &bindings[action];
        const char *text = binding->name;
        if (!text && layout)
            text = layout(binding->key, 0); // a dead key has none

        // The token of a key that types is its ASCII on a US keyboard.
        char *name = names->of[action];
        snprintf(name, sizeof *names->of, "%s", text ? text : (char[]){(char)binding->key, 0});
        name[0] = (char)toupper((unsigned char)name[0]);
    }
}

void keyboard_print_help(const struct key_names *names) {
    for (const struct help_line *line = full_help; line->text; line++) {
        const char *caps[MOST_CAPS];
        int count = help_line_caps(line, names, caps);
        printf(count ? "  %-26s" : "%s", line->text);
        for (int i = 0; i < count; i++)
            printf(" %s", caps[i]);
        putchar('\n');
    }
}
