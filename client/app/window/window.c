#include "client/app/window/window.h"

#include <string.h>

#include "client/app/view/keyboard.h"
#include "client/lib/clock.h"
#include "client/render/gl/driver.h"
#include "common/basics.h"

static const double LONGEST_WAIT_FOR_FOCUS = 2, FOCUS_POLL = 0.02; // seconds

_Static_assert(BUTTON_PRIMARY == GLFW_MOUSE_BUTTON_LEFT, "buttons are passed on by number");

static const char *last_complaint(void) {
    const char *text;
    glfwGetError(&text);
    return text ? text : "no reason given";
}

bool window_reach_display(struct error *error) {
    return glfwInit() ||
           FAIL(error, "no display (%s); `sprawl capture --out F.png` draws without one",
                last_complaint());
}

// GLFW 3.3 does not name its platform, but only Wayland keeps a window's position to itself.
static bool is_on_wayland(GLFWwindow *handle) {
    glfwGetError(NULL);
    glfwGetWindowPos(handle, NULL, NULL);
    return glfwGetError(NULL) != GLFW_NO_ERROR;
}

static void add_event(GLFWwindow *handle, struct input_event event) {
    struct desktop_window *window = glfwGetWindowUserPointer(handle);
    int pixels, units;
    glfwGetFramebufferSize(handle, &pixels, NULL);
    glfwGetWindowSize(handle, &units, NULL);
    double pixels_per_unit = units > 0 ? (double)pixels / units : 1;

    event.x = window->pointer[0] * pixels_per_unit;
    event.y = window->pointer[1] * pixels_per_unit;
    memcpy(or_exit(buffer_extend(&window->events, sizeof event)), &event, sizeof event);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int change, int modifiers) {
    static const enum input_event_kind kinds[] = {[GLFW_PRESS] = EVENT_KEY_DOWN,
                                                  [GLFW_REPEAT] = EVENT_KEY_REPEAT,
                                                  [GLFW_RELEASE] = EVENT_KEY_UP};
    (void)scancode;
    bool for_the_desktop = modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER | GLFW_MOD_CONTROL);
    if (change == GLFW_RELEASE || !for_the_desktop)
        add_event(handle, (struct input_event){kinds[change], .action = keyboard_action(key)});
}

static void on_button(GLFWwindow *handle, int button, int change, int modifiers) {
    (void)modifiers;
    add_event(handle,
              (struct input_event){change == GLFW_PRESS ? EVENT_BUTTON_DOWN : EVENT_BUTTON_UP,
                                   .button = button});
}

static void on_pointer(GLFWwindow *handle, double x, double y) {
    double *pointer = ((struct desktop_window *)glfwGetWindowUserPointer(handle))->pointer;
    struct input_event event = {EVENT_POINTER_MOVE, .travel_x = x - pointer[0],
                                .travel_y = y - pointer[1]};
    pointer[0] = x;
    pointer[1] = y;
    add_event(handle, event);
}

static void on_wheel(GLFWwindow *handle, double sideways, double steps) {
    (void)sideways;
    add_event(handle, (struct input_event){EVENT_WHEEL, .steps = steps});
}

static void listen_to(struct desktop_window *window) {
    GLFWwindow *handle = window->handle;
    glfwSetWindowUserPointer(handle, window);
    glfwSetKeyCallback(handle, on_key);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetCursorPosCallback(handle, on_pointer);
    glfwSetScrollCallback(handle, on_wheel);
    glfwGetCursorPos(handle, &window->pointer[0], &window->pointer[1]);
    if (glfwRawMouseMotionSupported())
        glfwSetInputMode(handle, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    window->knows_layout = !is_on_wayland(handle);
}

bool window_open(struct desktop_window *window, int width, int height, struct error *error) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Sprawl");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "Sprawl");
#endif
    window->handle = glfwCreateWindow(width, height, "Sprawl", NULL, NULL);
    if (!window->handle)
        return FAIL(error,
                    "OpenGL 3.3 is needed (%s): update the graphics driver, or set "
                    "LIBGL_ALWAYS_SOFTWARE=1 to draw without it" SEE_CHECK,
                    last_complaint());

    listen_to(window);
    glfwMakeContextCurrent(window->handle);
    glfwSwapInterval(1);
    return render_load_gl(glfwGetProcAddress, error);
}

void window_close(struct desktop_window *window) {
    glfwDestroyWindow(window->handle);
    buffer_free(&window->events);
}

static bool holds_pointer(const struct desktop_window *window) {
    return glfwGetInputMode(window->handle, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

struct viewer_input window_take_input(struct desktop_window *window, double until) {
    window->events.size = 0;
    glfwPollEvents();
    for (double left; (left = until - clock_seconds()) > 0;)
        glfwWaitEventsTimeout(left);

    // GLFW crashes if it is asked for a key's name before Wayland has sent the keymap. That is sure
    // to have come only with the keyboard's focus.
    window->knows_layout =
        window->knows_layout || glfwGetWindowAttrib(window->handle, GLFW_FOCUSED);
    keyboard_name_keys(&window->key_names, window->knows_layout ? glfwGetKeyName : NULL);

    struct viewer_input input = {.events = (const struct input_event *)window->events.bytes,
                                 .event_count = window->events.size / sizeof *input.events,
                                 .key_names = &window->key_names,
                                 .pointer_held = holds_pointer(window)};
    if (!glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED))
        glfwGetFramebufferSize(window->handle, &input.surface.width, &input.surface.height);
    glfwGetWindowContentScale(window->handle, &input.surface.scale, NULL);
    return input;
}

static GLFWmonitor *monitor_at(int x, int y) {
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left, top;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && x >= left && y >= top && x < left + mode->width && y < top + mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static void enter_fullscreen(struct desktop_window *window) {
    GLFWwindow *handle = window->handle;
    glfwGetWindowPos(handle, &window->x, &window->y);
    glfwGetWindowSize(handle, &window->width, &window->height);
    GLFWmonitor *monitor =
        monitor_at(window->x + window->width / 2, window->y + window->height / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

// GLFW's fullscreen needs a monitor by name, and on Wayland nothing says which one a window is on.
// There the compositor is asked to maximise it instead, with no frame, which it does where it is.
void window_toggle_fullscreen(struct desktop_window *window) {
    GLFWwindow *handle = window->handle;
    int monitors;
    glfwGetMonitors(&monitors);
    if (glfwGetWindowMonitor(handle)) {
        glfwSetWindowMonitor(handle, NULL, window->x, window->y, window->width, window->height,
                             GLFW_DONT_CARE);
    } else if (!glfwGetWindowAttrib(handle, GLFW_DECORATED)) {
        glfwRestoreWindow(handle);
        glfwSetWindowSize(handle, window->width, window->height);
        glfwSetWindowAttrib(handle, GLFW_DECORATED, GLFW_TRUE);
    } else if (monitors > 1 && is_on_wayland(handle)) {
        glfwGetWindowSize(handle, &window->width, &window->height);
        glfwSetWindowAttrib(handle, GLFW_DECORATED, GLFW_FALSE);
        glfwMaximizeWindow(handle);
    } else {
        enter_fullscreen(window);
    }
}

void window_hold_pointer(struct desktop_window *window, bool held) {
    if (held == holds_pointer(window))
        return;
    glfwSetInputMode(window->handle, GLFW_CURSOR, held ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    // That may move the pointer, which is no turn.
    glfwGetCursorPos(window->handle, &window->pointer[0], &window->pointer[1]);
}

void window_name_keys(struct key_names *names) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *probe = glfwCreateWindow(1, 1, "Sprawl", NULL, NULL);
    struct desktop_window window = {.knows_layout = probe && !is_on_wayland(probe)};
    glfwDestroyWindow(probe);

    // A window gets the focus once it has a picture.
    if (!window.knows_layout && window_open(&window, 1, 1, &(struct error){0})) {
        glfwSwapBuffers(window.handle);
        double deadline = clock_seconds() + LONGEST_WAIT_FOR_FOCUS;
        while (!window.knows_layout && clock_seconds() < deadline)
            window_take_input(&window, clock_seconds() + FOCUS_POLL);
    }
    keyboard_name_keys(names, window.knows_layout ? glfwGetKeyName : NULL);
    window_close(&window);
}
