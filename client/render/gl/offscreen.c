#include "client/render/gl/offscreen.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

#include "client/render/gl/target.h"
#include "client/render/render.h"
#include "common/basics.h"

enum { MAX_DEVICES = 16 };

struct offscreen {
    EGLDisplay display;
    EGLContext context;
    struct target target;
};

static bool open_context(struct offscreen *offscreen, EGLenum platform, void *device) {
    static const EGLint core_3_3[] = {EGL_CONTEXT_MAJOR_VERSION,
                                      3,
                                      EGL_CONTEXT_MINOR_VERSION,
                                      3,
                                      EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                      EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(platform, device, NULL);
    if (!eglInitialize(display, NULL, NULL))
        return false;
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_3_3);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglTerminate(display);
        return false;
    }
    offscreen->display = display;
    offscreen->context = context;
    return true;
}

static bool open_gpu(struct offscreen *offscreen) {
    PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count))
        return false;
    for (int i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        bool software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!software && open_context(offscreen, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static bool set_up(struct offscreen *offscreen, int width, int height, struct error *error) {
    if (!open_gpu(offscreen) && !open_context(offscreen, EGL_PLATFORM_SURFACELESS_MESA, NULL))
        return FAIL(error,
                    "EGL offers no OpenGL 3.3: update the graphics driver, or install Mesa's "
                    "(libegl-mesa0 and libgl1-mesa-dri)");
    if (!render_load_gl(eglGetProcAddress, error))
        return false;
    GLint limit;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (width > limit || height > limit)
        return FAIL(error, "%dx%d is too large: this driver draws at most %dx%d", width, height,
                    limit, limit);
    target_resize(&offscreen->target, &(struct target_format){.colours = {GL_RGBA8}}, width,
                  height);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(error, "the driver has no room for a picture of %dx%d", width, height);
    return true;
}

struct offscreen *offscreen_create(int width, int height, struct error *error) {
    struct offscreen *offscreen = or_abort(calloc(1, sizeof *offscreen));
    if (set_up(offscreen, width, height, error))
        return offscreen;
    offscreen_destroy(offscreen);
    return NULL;
}

// The framebuffer goes with the context. The display stays: it belongs to the whole process.
void offscreen_destroy(struct offscreen *offscreen) {
    if (offscreen && offscreen->context) {
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    free(offscreen);
}

unsigned offscreen_framebuffer(const struct offscreen *offscreen) {
    return offscreen->target.framebuffer;
}

void offscreen_read(const struct offscreen *offscreen, uint8_t *rgb) {
    target_read(&offscreen->target, 0, GL_RGB, GL_UNSIGNED_BYTE, 3, rgb);
}
