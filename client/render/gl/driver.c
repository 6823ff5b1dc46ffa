#include <glad/gl.h>
#include <string.h>

#include "client/render/render.h"

// OpenGL promises only 65,536, and past its limit a driver reads nonsense without a complaint.
enum { LEAST_BUFFER_TEXELS = 1 << 24 };

bool render_load_gl(gl_function (*find)(const char *name), struct error *error) {
    int version = gladLoadGL(find);
    if (version < GLAD_MAKE_VERSION(3, 3))
        return FAIL(error,
                    "OpenGL 3.3 is needed, but the driver offers %d.%d: update it, or set "
                    "LIBGL_ALWAYS_SOFTWARE=1 to draw without it",
                    GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    GLint texels;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    if (texels < LEAST_BUFFER_TEXELS)
        return FAIL(error,
                    "buffer textures of %d texels are needed, but %s offers %d: use another "
                    "driver, such as Mesa's llvmpipe",
                    LEAST_BUFFER_TEXELS, render_driver_name(), texels);
    return true;
}

bool render_check(struct error *error) {
    GLenum code = glGetError();
    return code == GL_NO_ERROR || FAIL(error,
                                       "the graphics driver failed (OpenGL error 0x%x): try a "
                                       "smaller --size or --view-distance, or --quality low",
                                       code);
}

const char *render_driver_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

bool render_driver_is_software(void) {
    const char *name = render_driver_name();
    return strstr(name, "llvmpipe") || strstr(name, "SwiftShader");
}
