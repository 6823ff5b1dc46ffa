#include "client/web/viewer/events.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h> // for its numbers of keys alone
#include <stdio.h>
#include <string.h>

#include "client/app/view/keyboard.h"
#include "client/render/list.h"
#include "client/web/export.h"
#include "common/basics.h"

// Keys go by KeyboardEvent.code, and places are in CSS pixels.
EXPORT bool web_key(const char *code, bool down, bool repeated);
EXPORT void web_name_key(const char *code, const char *name);
EXPORT void web_button(int button, bool down, double x, double y);
EXPORT void web_finger(bool down, double x, double y);
EXPORT void web_pointer(double x, double y, double travel_x, double travel_y);
EXPORT void web_wheel(double steps);
EXPORT void web_stick(double x, double y);

static struct buffer events; // of input_event
static char typed_by[GLFW_KEY_GRAVE_ACCENT + 1][sizeof(struct key_names){0}.of[0]];

// F12 is not here, and stays the browser's.
static const struct {
    const char *code;
    int key;
} named_keys[] = {
    {"Space", GLFW_KEY_SPACE},
    {"Comma", GLFW_KEY_COMMA},
    {"Period", GLFW_KEY_PERIOD},
    {"Minus", GLFW_KEY_MINUS},
    {"Equal", GLFW_KEY_EQUAL},
    {"ArrowLeft", GLFW_KEY_LEFT},
    {"ArrowRight", GLFW_KEY_RIGHT},
    {"ArrowUp", GLFW_KEY_UP},
    {"ArrowDown", GLFW_KEY_DOWN},
    {"ShiftLeft", GLFW_KEY_LEFT_SHIFT},
    {"ShiftRight", GLFW_KEY_RIGHT_SHIFT},
    {"NumpadSubtract", GLFW_KEY_KP_SUBTRACT},
    {"NumpadAdd", GLFW_KEY_KP_ADD},
    {"Home", GLFW_KEY_HOME},
    {"Backspace", GLFW_KEY_BACKSPACE},
    {"Tab", GLFW_KEY_TAB},
    {"Escape", GLFW_KEY_ESCAPE},
    {"F1", GLFW_KEY_F1},
    {"F2", GLFW_KEY_F2},
    {"F3", GLFW_KEY_F3},
    {"F4", GLFW_KEY_F4},
    {"F11", GLFW_KEY_F11},
};

// 0 for a key that the viewer does not know.
static int key_of(const char *code) {
    char letter;
    if (sscanf(code, "Key%c", &letter) == 1 || sscanf(code, "Digit%c", &letter) == 1)
        return letter;
    for (size_t i = 0; i < COUNT_OF(named_keys); i++)
        if (strcmp(named_keys[i].code, code) == 0)
            return named_keys[i].key;
    return 0;
}

static void add(struct input_event event) {
    *LIST_ADD(struct input_event, &events) = event;
}

// False if the key does nothing here.
bool web_key(const char *code, bool down, bool repeated) {
    enum action action = keyboard_action(key_of(code));
    enum input_event_kind press = repeated ? EVENT_KEY_REPEAT : EVENT_KEY_DOWN;
    add((struct input_event){down ? press : EVENT_KEY_UP, .action = action});
    return action != ACTION_NONE;
}

void web_name_key(const char *code, const char *name) {
    size_t key = key_of(code);
    if (key < COUNT_OF(typed_by))
        snprintf(typed_by[key], sizeof *typed_by, "%s", name);
}

void web_button(int button, bool down, double x, double y) {
    add((struct input_event){down ? EVENT_BUTTON_DOWN : EVENT_BUTTON_UP, .button = button, x, y});
}

void web_finger(bool down, double x, double y) {
    web_button(BUTTON_FINGER, down, x, y);
}

void web_pointer(double x, double y, double travel_x, double travel_y) {
    add((struct input_event){EVENT_POINTER_MOVE, .x = x, y, travel_x, travel_y});
}

void web_wheel(double steps) {
    add((struct input_event){EVENT_WHEEL, .steps = steps});
}

void web_stick(double x, double y) {
    add((struct input_event){EVENT_STICK, .tilt_x = x, .tilt_y = y});
}

static const char *name_in_layout(int key, int scancode) {
    (void)scancode;
    return key < (int)COUNT_OF(typed_by) && *typed_by[key] ? typed_by[key] : NULL;
}

struct viewer_input events_take(double scale) {
    static struct key_names names;
    keyboard_name_keys(&names, name_in_layout);
    FOR_EACH (struct input_event, event, &events) {
        event->x *= scale;
        event->y *= scale;
    }

    struct viewer_input input = {.events = LIST_ITEMS(struct input_event, &events),
                                 .event_count = LIST_COUNT(struct input_event, &events),
                                 .key_names = &names};
    events.size = 0;
    return input;
}
