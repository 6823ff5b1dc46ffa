#include <glad/gl.h>
#include <string.h>

#include "client/render/render.h"

bool render_load_gl(gl_function (*find)(const char *name), struct error *error) {
    int version = gladLoadGL(find);
    if (version < GLAD_MAKE_VERSION(3, 3))
        return FAIL(error,
                    "OpenGL 3.3 is needed, but the driver offers %d.%d: update it, or set "
                    "LIBGL_ALWAYS_SOFTWARE=1 to draw without it",
                    GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    return true;
}

const char *render_driver_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

bool render_driver_is_software(void) {
    const char *name = render_driver_name();
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader");
}
