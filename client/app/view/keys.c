#include "client/app/view/keys.h"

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
    {"back to the spawn", .actions = {ACTION_SPAWN}},
    {"map: click to travel", .actions = {ACTION_MAP}},
    {.text = "Mouse"},
    {"look", .gesture = "Right drag"},
    {"look without a button", .actions = {ACTION_MOUSE_LOOK}},
    {"orbit a spot, or the cube", .gesture = "Left drag"},
    {"orbit freely, with roll", .actions = {ACTION_BOOST}, .gesture = "Drag"},
    {"speed, or zoom", .gesture = "Wheel"},
    {.text = "Walk"},
    {"walk or fly", .actions = {ACTION_WALK}},
    {"jump", .actions = {ACTION_JUMP}},
    {"swim up, dive", .actions = {ACTION_UP, ACTION_DOWN}},
    {.text = "Light"},
    {"earlier, later", .actions = {ACTION_EARLIER, ACTION_LATER}},
    {"let time pass", .actions = {ACTION_RUN_CLOCK}},
    {"headlight", .actions = {ACTION_HEADLIGHT}},
    {.text = "Inspect"},
    {"figures", .actions = {ACTION_FIGURES}},
    {"overview of the culling", .actions = {ACTION_OVERVIEW}},
    {"wireframe", .actions = {ACTION_WIREFRAME}},
    {"level colours", .actions = {ACTION_LEVEL_COLOURS}},
    {"culling on, off", .actions = {ACTION_CULLING}},
    {.text = "Window"},
    {"low or high quality", .actions = {ACTION_QUALITY}},
    {"screenshot", .actions = {ACTION_SCREENSHOT}},
    {"photo in high quality", .actions = {ACTION_PHOTO}},
    {"hide the overlay", .actions = {ACTION_OVERLAY}},
    {"fullscreen", .actions = {ACTION_FULLSCREEN}},
    {"print this view's command", .actions = {ACTION_PRINT_VIEW},
     .text_in_page = "copy this view's link"},
    {"this help", .actions = {ACTION_HELP}},
    {"back; twice to quit", .actions = {ACTION_ESCAPE}, .text_in_page = "back"},
    {0},
};

const struct help_line flying_hints[] = {
    {"fly", .actions = MOVE_KEYS},
    {"up, down", .actions = {ACTION_UP, ACTION_DOWN}},
    {"look", .gesture = "Right drag"},
    {"walk", .actions = {ACTION_WALK}},
    {"map", .actions = {ACTION_MAP}},
    {"all keys", .actions = {ACTION_HELP}},
    {0},
};

const struct help_line walking_hints[] = {
    {"walk", .actions = MOVE_KEYS},
    {"run", .actions = {ACTION_BOOST}},
    {"jump", .actions = {ACTION_JUMP}},
    {"look", .gesture = "Drag"},
    {"mouse look", .actions = {ACTION_MOUSE_LOOK}},
    {"map", .actions = {ACTION_MAP}},
    {"fly", .actions = {ACTION_WALK}},
    {0},
};

const struct help_line swimming_hints[] = {
    {"swim", .actions = MOVE_KEYS},
    {"up, dive", .actions = {ACTION_UP, ACTION_DOWN}},
    {"fly", .actions = {ACTION_WALK}},
    {0},
};

const struct help_line orbiting_hints[] = {
    {"turn", .gesture = "Left drag"},
    {"zoom", .gesture = "Wheel"},
    {"tumble", .actions = {ACTION_BOOST}, .gesture = "Drag"},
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

const struct help_line map_hints[] = {
    {"travel", .gesture = "Click"},
    {"pan", .gesture = "Drag"},
    {"zoom", .gesture = "Wheel"},
    {"back", .actions = {ACTION_ESCAPE}},
    {0},
};

int help_line_caps(const struct help_line *line, const struct key_names *names,
                   const char *caps[MOST_CAPS]) {
    int count = 0;
    for (; count < MOST_CAPS && line->actions[count]; count++)
        caps[count] = names->of[line->actions[count]];
    if (line->gesture && count < MOST_CAPS)
        caps[count++] = line->gesture;
    return count;
}
