// What the keys do. A shell binds them to these actions, and says what they are called.
#pragma once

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
    ACTION_SPAWN,
    ACTION_MAP,
    ACTION_OVERVIEW,
    ACTION_MOUSE_LOOK,
    ACTION_RUN_CLOCK,
    ACTION_HEADLIGHT,
    ACTION_WIREFRAME,
    ACTION_LEVEL_COLOURS,
    ACTION_CULLING,
    ACTION_HELP,
    ACTION_FIGURES,
    ACTION_QUALITY,
    ACTION_SCREENSHOT,
    ACTION_PHOTO,
    ACTION_OVERLAY,
    ACTION_FULLSCREEN,
    ACTION_PRINT_VIEW,
    ACTION_ESCAPE,
    ACTION_COUNT,
};

// A page cannot quit or print, and under fingers it has controls of its own.
enum viewer_host { HOST_WINDOW, HOST_PAGE, HOST_TOUCH_PAGE };

// Of each action's first key, in UTF-8.
struct key_names {
    char of[ACTION_COUNT][16];
};

enum { MOST_CAPS = 4 };

// A line of help: keys, a gesture or both, and what they do. A heading has neither.
struct help_line {
    const char *text;
    enum action actions[MOST_CAPS];
    const char *gesture;
    const char *text_in_page; // where that differs
};

// Each ends with a line that has no text.
extern const struct help_line full_help[], flying_hints[], walking_hints[], swimming_hints[],
    orbiting_hints[], overview_hints[], map_hints[];

// What a line's keys and its gesture are called. Returns how many names there are.
int help_line_caps(const struct help_line *line, const struct key_names *names,
                   const char *caps[MOST_CAPS]);
