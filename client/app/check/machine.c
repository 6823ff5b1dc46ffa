#include "client/app/check/machine.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "client/render/gl/offscreen.h"
#include "client/render/gl/opengl.h"
#include "common/vector_path.h"
#include "server/local.h"

static void print_cpu(void) {
    uv_cpu_info_t *cpus = NULL;
    int count = 0;
    uv_cpu_info(&cpus, &count);
    printf("CPU       %s; %d of %d usable; vector path %s\n", count ? cpus->model : "unknown",
           usable_cpus(), count, vector_path_name(vector_path_best()));
    uv_free_cpu_info(cpus, count);
}

void machine_print(void) {
    uv_utsname_t system;
    uv_os_uname(&system);
    const char *display = getenv("WAYLAND_DISPLAY") ? "Wayland" : getenv("DISPLAY") ? "X11" : "no";

    printf("Sprawl    " SPRAWL_VERSION "; compiler " __VERSION__ "; libuv %s; GLFW %s\n",
           uv_version_string(), glfwGetVersionString());
    printf("System    %s %s %s; %.1f GiB; %s display\n", system.sysname, system.release,
           system.machine, (double)uv_get_total_memory() / (1 << 30), display);
    print_cpu();
}

void machine_print_devices(void) {
    int count = offscreen_device_count();
    if (count == 0)
        puts("GPU       EGL lists no device");

    for (int gpu = 0; gpu < count; gpu++) {
        struct gl_device device;
        struct error error;
        printf("GPU %-5d ", gpu);
        fflush(stdout); // a driver may crash as it loads
        if (offscreen_describe_device(gpu, &device, &error))
            printf("%s; %s; %s\n", device.name, device.vendor,
                   device.software ? "software" : device.drm_file ?: "hardware");
        else
            puts(error.text);
    }
    if (offscreen_software_is_forced())
        puts("          LIBGL_ALWAYS_SOFTWARE is set, so only --gpu N picks a GPU");
}

static const char *yes_or_no(bool yes) {
    return yes ? "yes" : "no";
}

void machine_print_driver(void) {
    const struct gl_extras *extras = &gl_driver.extras;
    printf("  driver  %s; GLSL %s; textures to %d\n", glGetString(GL_VERSION),
           glGetString(GL_SHADING_LANGUAGE_VERSION), gl_driver.most_texels);
    printf("  extras  clip control %s; depth clamp %s; multi-draw %s\n",
           yes_or_no(extras->clip_control), yes_or_no(extras->depth_clamp),
           yes_or_no(extras->multi_draw));
}
