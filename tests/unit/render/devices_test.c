// Picking a device, on a machine that seems to have a GPU before Mesa's software renderer.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <string.h>

#include "client/render/gl/opengl.h"
#include "client/render/gl/window_device.h"
#include "tests/support/test.h"

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static char pretended_gpu;
static bool gpu_opened;

static const char *real_string(EGLDeviceEXT device, EGLint name) {
    return ((PFNEGLQUERYDEVICESTRINGEXTPROC)REAL(eglGetProcAddress)("eglQueryDeviceStringEXT"))(
        device, name);
}

static EGLDeviceEXT software_device(void) {
    EGLDeviceEXT devices[MAX_GPUS];
    EGLint count = 0;
    ((PFNEGLQUERYDEVICESEXTPROC)REAL(eglGetProcAddress)("eglQueryDevicesEXT"))(MAX_GPUS, devices,
                                                                               &count);
    while (count-- > 0)
        if (strstr(real_string(devices[count], EGL_EXTENSIONS), "EGL_MESA_device_software"))
            return devices[count];
    return NULL;
}

static EGLBoolean list_devices(EGLint room, EGLDeviceEXT *devices, EGLint *count) {
    assert_true(room >= 2);
    devices[0] = &pretended_gpu;
    devices[1] = software_device();
    *count = 2;
    return EGL_TRUE;
}

static const char *device_string(EGLDeviceEXT device, EGLint name) {
    return device == &pretended_gpu ? NULL : real_string(device, name);
}

static const GLubyte *gl_string(GLenum name) {
    if (gpu_opened && name == GL_RENDERER)
        return (const GLubyte *)"Voodoo";
    return ((PFNGLGETSTRINGPROC)REAL(eglGetProcAddress)("glGetString"))(name);
}

// These two stand before libEGL's.
void (*eglGetProcAddress(const char *name))(void) {
    if (strcmp(name, "eglQueryDevicesEXT") == 0)
        return (void (*)(void))list_devices;
    if (strcmp(name, "eglQueryDeviceStringEXT") == 0)
        return (void (*)(void))device_string;
    if (strcmp(name, "glGetString") == 0)
        return (void (*)(void))gl_string;
    return REAL(eglGetProcAddress)(name);
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list) {
    gpu_opened = native_display == &pretended_gpu;
    return REAL(eglGetPlatformDisplay)(platform, software_device(), attrib_list);
}

static bool draws_on_the_gpu(int gpu, const char *always_software) {
    struct error error;
    setenv("LIBGL_ALWAYS_SOFTWARE", always_software, true);
    struct offscreen *offscreen = offscreen_create(gpu, &error);
    assert_non_null(offscreen);
    offscreen_destroy(offscreen);
    return gpu_opened;
}

TEST(the_gpu_draws_unless_the_environment_or_a_number_says_otherwise) {
    assert_true(draws_on_the_gpu(ANY_GPU, "0"));
    assert_false(draws_on_the_gpu(ANY_GPU, "1"));
    assert_false(draws_on_the_gpu(ANY_GPU, "True"));
    assert_true(draws_on_the_gpu(0, "1"));
    assert_false(draws_on_the_gpu(1, "0"));
}

TEST(devices_are_listed_by_number) {
    struct gl_device device;
    struct error error;
    assert_int_equal(offscreen_device_count(), 2);
    assert_true(offscreen_describe_device(0, &device, &error) && !device.software);
    assert_string_equal(device.name, "Voodoo");
    assert_true(offscreen_describe_device(1, &device, &error) && device.software);
    assert_false(offscreen_describe_device(2, &device, &error));
}

TEST(a_window_is_sent_to_mesa_for_software_and_refused_on_another_device) {
    struct error error;
    for (int gpu = ANY_GPU; gpu <= 1; gpu += 2) {
        setenv("__GLX_VENDOR_LIBRARY_NAME", "nvidia", true);
        setenv("LIBGL_ALWAYS_SOFTWARE", gpu == ANY_GPU ? "1" : "0", true);
        assert_true(window_device_request(gpu, &error));
        assert_string_equal(getenv("__GLX_VENDOR_LIBRARY_NAME"), "mesa");
        assert_true(offscreen_software_is_forced());
    }

    for (int gpu = 0; gpu <= 1; gpu++) {
        struct offscreen *offscreen = offscreen_create(gpu, &error);
        assert_int_equal(window_device_check(&error), gpu == 1);
        offscreen_destroy(offscreen);
    }
}

RUN_TESTS(cmocka_unit_test(the_gpu_draws_unless_the_environment_or_a_number_says_otherwise),
          cmocka_unit_test(devices_are_listed_by_number),
          cmocka_unit_test(a_window_is_sent_to_mesa_for_software_and_refused_on_another_device))
