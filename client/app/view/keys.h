// What the keys do. They are bound by place, as on a US keyboard, and named by the user's layout.
#pragma once

#include <stdbool.h>

enum action {
    ACTION_NONE,
    // These last while their key is down.
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_YAW_LEFT,
    ACTION_YAW_RIGHT,
    ACTION_PITCH_UP,
    ACTION_PITCH_DOWN,
    ACTION_ROLL_LEFT,
    ACTION_ROLL_RIGHT,
    ACTION_BOOST,
    ACTION_JUMP,
    ACTION_EARLIER,
    ACTION_LATER,
    // These happen on a press.
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_LEVEL_OUT,
    ACTION_WALK,
    ACTION_OVERVIEW,
    ACTION_MOUSE_LOOK,
    ACTION_RUN_CLOCK,
    ACTION_HEADLIGHT,
    ACTION_WIREFRAME,
    ACTION_LEVEL_COLOURS,
    ACTION_CULLING,
    ACTION_HELP,
    ACTION_SCREENSHOT,
    ACTION_OVERLAY,
    ACTION_FULLSCREEN,
    ACTION_PRINT_VIEW,
    ACTION_ESCAPE,
    ACTION_COUNT,
};

// `key` is GLFW's.
enum action action_of_key(int key);

struct key_name {
    char text[16];
};

// Of the action's first key. GLFW must have been started.
struct key_name action_key_name(enum action action);

// A line of help: keys, or else a gesture, and what they do. A heading has neither.
struct help_line {
    const char *text;
    enum action actions[4];
    const char *gesture;
};

// Each ends with a line that has no text.
extern const struct help_line full_help[], flying_hints[], walking_hints[], orbiting_hints[],
    overview_hints[];

enum { MOST_CAPS = 4 };

// What a line's keys, or its gesture, are called. Returns how many there are.
int help_line_caps(const struct help_line *line, struct key_name caps[MOST_CAPS]);

void help_print(void);
