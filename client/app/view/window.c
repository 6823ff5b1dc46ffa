#include "client/app/view/window.h"

#include "client/render/render.h"
#include "common/basics.h"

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

bool window_open(struct window *window, int width, int height, struct error *error) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Sprawl");
    window->handle = glfwCreateWindow(width, height, "Sprawl", NULL, NULL);
    if (!window->handle)
        return FAIL(error,
                    "OpenGL 3.3 is needed (%s): update the graphics driver, or set "
                    "LIBGL_ALWAYS_SOFTWARE=1 to draw without it",
                    last_complaint());
    glfwMakeContextCurrent(window->handle);
    glfwSwapInterval(1);
    if (glfwRawMouseMotionSupported())
        glfwSetInputMode(window->handle, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    return render_load_gl(glfwGetProcAddress, error);
}

struct window_size window_size(const struct window *window) {
    struct window_size size = {0};
    if (!glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED))
        glfwGetFramebufferSize(window->handle, &size.width, &size.height);
    int units;
    glfwGetWindowSize(window->handle, &units, NULL);
    size.pixels_per_unit = units > 0 ? (double)size.width / units : 1;

    // The overlay follows the desktop's scale, grows on a huge screen, and fits a small window.
    float desktop, width = (float)size.width, height = (float)size.height;
    glfwGetWindowContentScale(window->handle, &desktop, NULL);
    float fitting = fminf(width / 900, height / 540);
    size.overlay_scale = fmaxf(0.5F, fminf(fmaxf(desktop, height / 1000), fitting));
    return size;
}

static GLFWmonitor *monitor_at(int x, int y) {
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left, top;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (x >= left && y >= top && x < left + mode->width && y < top + mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_fullscreen(struct window *window) {
    if (glfwGetWindowMonitor(window->handle)) {
        glfwSetWindowMonitor(window->handle, NULL, window->x, window->y, window->width,
                             window->height, GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window->handle, &window->x, &window->y);
    glfwGetWindowSize(window->handle, &window->width, &window->height);
    GLFWmonitor *monitor =
        monitor_at(window->x + window->width / 2, window->y + window->height / 2);
    if (monitor) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitor);
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
}

void window_hold_pointer(const struct window *window, bool held) {
    glfwSetInputMode(window->handle, GLFW_CURSOR, held ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

bool window_holds_pointer(const struct window *window) {
    return glfwGetInputMode(window->handle, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}
