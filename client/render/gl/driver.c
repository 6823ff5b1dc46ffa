#include "client/render/gl/driver.h"

#include <string.h>

#include "client/render/gl/opengl.h"
#include "common/basics.h"

struct gl_driver gl_driver;

static bool has_extension(const char *name) {
    GLint count;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    while (count-- > 0)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, count), name) == 0)
            return true;
    return false;
}

static struct gl_extras find_extras(gl_function (*find)(const char *name)) {
    bool es = gl_driver.es;
    struct gl_extras extras = {.depth_clamp = !es || has_extension("GL_EXT_depth_clamp")};
    if (has_extension(es ? "GL_EXT_clip_control" : "GL_ARB_clip_control"))
        extras.clip_control =
            (__typeof__(extras.clip_control))find(es ? "glClipControlEXT" : "glClipControl");
    if (!es || has_extension("GL_EXT_multi_draw_arrays"))
        extras.multi_draw = (__typeof__(extras.multi_draw))find(es ? "glMultiDrawElementsEXT"
                                                                   : "glMultiDrawElements");
    return extras;
}

bool render_load_gl(gl_function (*find)(const char *name), struct error *error) {
    int version = gladLoadGLES2(find);
    gl_driver.es = version && strstr((const char *)glGetString(GL_VERSION), "OpenGL ES");
    if (version < (gl_driver.es ? GLAD_MAKE_VERSION(3, 0) : GLAD_MAKE_VERSION(3, 3)))
        return FAIL(error,
                    "OpenGL 3.3 is needed, but the driver offers %d.%d: update it, or set "
                    "LIBGL_ALWAYS_SOFTWARE=1 to draw without it" SEE_CHECK,
                    GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));

    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gl_driver.most_texels);
    gl_driver.extras = find_extras(find);
    return true;
}

const char *render_driver_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

bool render_driver_is_software(void) {
    const char *name = render_driver_name();
    return strstr(name, "llvmpipe") || strstr(name, "SwiftShader");
}

bool render_check_size(int width, int height, struct error *error) {
    int most = gl_driver.most_texels;
    return (width <= most && height <= most) ||
           FAIL(error, "%dx%d is too large: this driver draws at most %dx%d", width, height, most,
                most);
}

bool render_check(struct error *error) {
    GLenum code = glGetError();
    const char *what = code == GL_OUT_OF_MEMORY ? "is " OUT_OF_MEMORY : "failed";
    return code == GL_NO_ERROR ||
           FAIL(error,
                "the graphics driver %s (OpenGL error 0x%x): try a smaller --size or "
                "--view-distance, or --quality low" SEE_CHECK,
                what, code);
}
