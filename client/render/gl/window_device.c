#include "client/render/gl/window_device.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/render/gl/driver.h"

static struct gl_device wanted; // one for the process, as the environment is

// Mesa names the card at 0000:01:00.0 "pci-0000_01_00_0".
static void request_mesa_card(const char *drm_file) {
    char link[PATH_MAX], card[PATH_MAX], tag[NAME_MAX];
    snprintf(link, sizeof link, "/sys/class/drm%s/device", strrchr(drm_file, '/'));
    if (!realpath(link, card))
        return;

    snprintf(tag, sizeof tag, "pci-%s", basename(card));
    for (char *mark = tag; (mark = strpbrk(mark, ":."));)
        *mark = '_';
    setenv("DRI_PRIME", tag, true);
}

bool window_device_request(int gpu, struct error *error) {
    wanted = (struct gl_device){.software = offscreen_software_is_forced()};
    if (gpu == ANY_GPU && !wanted.software)
        return true;
    if (gpu != ANY_GPU && !offscreen_describe_device(gpu, &wanted, error))
        return false;

    bool nvidia = strcmp(wanted.vendor, "NVIDIA Corporation") == 0;
    setenv("__GLX_VENDOR_LIBRARY_NAME", nvidia ? "nvidia" : "mesa", true);
    setenv("__NV_PRIME_RENDER_OFFLOAD", nvidia ? "1" : "0", true);
    setenv("LIBGL_ALWAYS_SOFTWARE", wanted.software ? "1" : "0", true);
    if (!nvidia && wanted.drm_file)
        request_mesa_card(wanted.drm_file);
    return true;
}

bool window_device_check(struct error *error) {
    return !*wanted.name || strcmp(wanted.name, render_driver_name()) == 0 ||
           FAIL(error, "--gpu asks for %s, but this display gives its windows %s" SEE_CHECK,
                wanted.name, render_driver_name());
}
