#include "client/app/view/keys.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <stdio.h>

static const struct binding {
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
    [ACTION_OVERVIEW] = {GLFW_KEY_TAB, .name = "Tab"},
    [ACTION_MOUSE_LOOK] = {GLFW_KEY_M},
    [ACTION_RUN_CLOCK] = {GLFW_KEY_N},
    [ACTION_HEADLIGHT] = {GLFW_KEY_L},
    [ACTION_WIREFRAME] = {GLFW_KEY_1},
    [ACTION_LEVEL_COLOURS] = {GLFW_KEY_2},
    [ACTION_CULLING] = {GLFW_KEY_3},
    [ACTION_HELP] = {GLFW_KEY_H, GLFW_KEY_F1},
    [ACTION_SCREENSHOT] = {GLFW_KEY_F2, GLFW_KEY_F12, "F2"},
    [ACTION_OVERLAY] = {GLFW_KEY_F3, .name = "F3"},
    [ACTION_FULLSCREEN] = {GLFW_KEY_F11, .name = "F11"},
    [ACTION_PRINT_VIEW] = {GLFW_KEY_P},
    [ACTION_ESCAPE] = {GLFW_KEY_ESCAPE, .name = "Esc"},
};

#define MOVE_KEYS \
    { ACTION_FORWARD, ACTION_LEFT, ACTION_BACK, ACTION_RIGHT }

const struct help_line full_help[] = {
    {.text = "Fly"},
    {"move", .actions = MOVE_KEYS},
    {"up, down", .actions = {ACTION_UP, ACTION_DOWN}},
    {"yaw", .actions = {ACTION_YAW_LEFT, ACTION_YAW_RIGHT}},
    {"pitch", .actions = {ACTION_PITCH_UP, ACTION_PITCH_DOWN}},
    {"roll", .actions = {ACTION_ROLL_LEFT, ACTION_ROLL_RIGHT}},
    {"level out", .actions = {ACTION_LEVEL_OUT}},
    {"boost, or run", .actions = {ACTION_BOOST}},
    {"slower, faster", .actions = {ACTION_SLOWER, ACTION_FASTER}},
    {.text = "Mouse"},
    {"look", .gesture = "Right drag"},
    {"look without a button", .actions = {ACTION_MOUSE_LOOK}},
    {"orbit a spot, or the cube", .gesture = "Left drag"},
    {"speed, or zoom", .gesture = "Wheel"},
    {.text = "Walk"},
    {"walk or fly", .actions = {ACTION_WALK}},
    {"jump", .actions = {ACTION_JUMP}},
    {.text = "Light"},
    {"earlier, later", .actions = {ACTION_EARLIER, ACTION_LATER}},
    {"let time pass", .actions = {ACTION_RUN_CLOCK}},
    {"headlight", .actions = {ACTION_HEADLIGHT}},
    {.text = "Inspect"},
    {"overview of the culling", .actions = {ACTION_OVERVIEW}},
    {"wireframe", .actions = {ACTION_WIREFRAME}},
    {"level colours", .actions = {ACTION_LEVEL_COLOURS}},
    {"culling on, off", .actions = {ACTION_CULLING}},
    {.text = "Window"},
    {"screenshot", .actions = {ACTION_SCREENSHOT}},
    {"hide the overlay", .actions = {ACTION_OVERLAY}},
    {"fullscreen", .actions = {ACTION_FULLSCREEN}},
    {"print this view's command", .actions = {ACTION_PRINT_VIEW}},
    {"this help", .actions = {ACTION_HELP}},
    {"back; twice to quit", .actions = {ACTION_ESCAPE}},
    {0},
};

const struct help_line flying_hints[] = {
    {"fly", .actions = MOVE_KEYS},
    {"up, down", .actions = {ACTION_UP, ACTION_DOWN}},
    {"boost", .actions = {ACTION_BOOST}},
    {"look", .gesture = "Right drag"},
    {"orbit", .gesture = "Left drag"},
    {"walk", .actions = {ACTION_WALK}},
    {"overview", .actions = {ACTION_OVERVIEW}},
    {"time of day", .actions = {ACTION_EARLIER, ACTION_LATER}},
    {"all keys", .actions = {ACTION_HELP}},
    {0},
};

const struct help_line walking_hints[] = {
    {"walk", .actions = MOVE_KEYS},
    {"run", .actions = {ACTION_BOOST}},
    {"jump", .actions = {ACTION_JUMP}},
    {"look", .gesture = "Drag"},
    {"mouse look", .actions = {ACTION_MOUSE_LOOK}},
    {"fly", .actions = {ACTION_WALK}},
    {0},
};

const struct help_line orbiting_hints[] = {
    {"turn", .gesture = "Left drag"},
    {"zoom", .gesture = "Wheel"},
    {"upright", .actions = {ACTION_LEVEL_OUT}},
    {"fly on", .actions = MOVE_KEYS},
    {0},
};

const struct help_line overview_hints[] = {
    {"culled", .gesture = "Red"},
    {"move", .actions = MOVE_KEYS},
    {"turn", .actions = {ACTION_YAW_LEFT, ACTION_YAW_RIGHT}},
    {"zoom", .gesture = "Wheel"},
    {"look around", .gesture = "Drag"},
    {"back", .actions = {ACTION_OVERVIEW}},
    {0},
};

enum action action_of_key(int key) {
    for (int action = ACTION_NONE + 1; key > 0 && action < ACTION_COUNT; action++)
        if (bindings[action].key == key || bindings[action].other_key == key)
            return action;
    return ACTION_NONE;
}

struct key_name action_key_name(enum action action) {
    const struct binding *binding = &bindings[action];
    const char *text = binding->name ? binding->name : glfwGetKeyName(binding->key, 0);
    // A dead key has no name. The token of a key that types is its ASCII on a US keyboard.
    struct key_name name = {{(char)binding->key}};
    if (text)
        snprintf(name.text, sizeof name.text, "%s", text);
    name.text[0] = (char)toupper((unsigned char)name.text[0]);
    return name;
}

int help_line_caps(const struct help_line *line, struct key_name caps[MOST_CAPS]) {
    int count = 0;
    if (line->gesture)
        snprintf(caps[count++].text, sizeof caps->text, "%s", line->gesture);
    for (; count < MOST_CAPS && line->actions[count]; count++)
        caps[count] = action_key_name(line->actions[count]);
    return count;
}

void help_print(void) {
    for (const struct help_line *line = full_help; line->text; line++) {
        struct key_name caps[MOST_CAPS];
        int count = help_line_caps(line, caps);
        printf(count ? "  %-26s" : "%s", line->text);
        for (int i = 0; i < count; i++)
            printf(" %s", caps[i].text);
        putchar('\n');
    }
}
