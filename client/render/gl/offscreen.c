#include "client/render/gl/offscreen.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "client/render/gl/driver.h"
#include "client/render/gl/opengl.h"
#include "common/basics.h"

struct offscreen {
    EGLDeviceEXT device;
    EGLDisplay display;
    EGLContext context;
};

static EGLContext create_context(EGLDisplay display, EGLenum api, const EGLint *version) {
    eglBindAPI(api);
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
}

static bool open_context(struct offscreen *offscreen, EGLDeviceEXT device) {
    // clang-format off
    static const EGLint es_3_0[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE}, core_3_3[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    // clang-format on
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL))
        return false;

    EGLContext context = create_context(display, EGL_OPENGL_API, core_3_3);
    if (!context)
        context = create_context(display, EGL_OPENGL_ES_API, es_3_0);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglTerminate(display);
        return false;
    }
    offscreen->device = device;
    offscreen->display = display;
    offscreen->context = context;
    return true;
}

static int list_devices(EGLDeviceEXT devices[MAX_GPUS]) {
    PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count;
    return list && list(MAX_GPUS, devices, &count) ? count : 0;
}

// NULL if the device has no such string.
static const char *device_string(EGLDeviceEXT device, EGLint name) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    return query(device, name);
}

static bool is_software(EGLDeviceEXT device) {
    const char *extensions = device_string(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

int offscreen_device_count(void) {
    EGLDeviceEXT devices[MAX_GPUS];
    return list_devices(devices);
}

// Mesa reads the variable so, but ignores it once a program names a device.
bool offscreen_software_is_forced(void) {
    static const char *const yes[] = {"1", "y", "yes", "t", "true"};
    const char *value = getenv("LIBGL_ALWAYS_SOFTWARE");
    for (size_t i = 0; value && i < COUNT_OF(yes); i++)
        if (strcasecmp(value, yes[i]) == 0)
            return true;
    return false;
}

static bool open_first(struct offscreen *offscreen, bool software) {
    EGLDeviceEXT devices[MAX_GPUS];
    for (int i = 0, count = list_devices(devices); i < count; i++)
        if (is_software(devices[i]) == software && open_context(offscreen, devices[i]))
            return true;
    return false;
}

static bool open_any(struct offscreen *offscreen, bool or_software, struct error *error) {
    return (!offscreen_software_is_forced() && open_first(offscreen, false)) ||
           (or_software && open_first(offscreen, true)) ||
           FAIL(error, "EGL offers no OpenGL 3.3: update the graphics driver, or install Mesa's "
                       "(libegl-mesa0 and libgl1-mesa-dri)" SEE_CHECK);
}

static bool open_numbered(struct offscreen *offscreen, int gpu, struct error *error) {
    EGLDeviceEXT devices[MAX_GPUS];
    int count = list_devices(devices);
    if (gpu >= count)
        return FAIL(error, "there is no GPU %d: EGL lists %d, numbered from 0" SEE_CHECK, gpu,
                    count);
    return open_context(offscreen, devices[gpu]) ||
           FAIL(error, "GPU %d offers no OpenGL 3.3, or this user may not open it" SEE_CHECK, gpu);
}

bool offscreen_describe_device(int gpu, struct gl_device *device, struct error *error) {
    struct offscreen *offscreen = or_exit(calloc(1, sizeof *offscreen));
    bool opened = open_numbered(offscreen, gpu, error);
    if (opened) {
        PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)eglGetProcAddress("glGetString");
        snprintf(device->name, sizeof device->name, "%s", get_string(GL_RENDERER));
        snprintf(device->vendor, sizeof device->vendor, "%s", get_string(GL_VENDOR));
        device->software = is_software(offscreen->device);
        device->drm_file =
            device->software ? NULL : device_string(offscreen->device, EGL_DRM_DEVICE_FILE_EXT);
    }
    offscreen_destroy(offscreen);
    return opened;
}

struct offscreen *offscreen_create(int gpu, struct error *error) {
    struct offscreen *offscreen = or_exit(calloc(1, sizeof *offscreen));
    if ((gpu < 0 ? open_any(offscreen, gpu == ANY_GPU, error)
                 : open_numbered(offscreen, gpu, error)) &&
        render_load_gl(eglGetProcAddress, error))
        return offscreen;
    offscreen_destroy(offscreen);
    return NULL;
}

// The display stays: it belongs to the whole process.
void offscreen_destroy(struct offscreen *offscreen) {
    if (offscreen && offscreen->context) {
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    free(offscreen);
}
