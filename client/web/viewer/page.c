#include "client/web/viewer/page.h"

#include <emscripten.h>

// clang-format off
EM_JS(void, page_connect, (void), { Module.page.connect(); })
EM_JS(void, page_send, (const uint8_t *bytes, size_t size), {
    Module.page.send(HEAPU8.slice(bytes, bytes + size));
})
EM_JS(void, page_hang_up, (void), { Module.page.hangUp(); })

EM_JS(void, page_hold_pointer, (bool held), { Module.page.holdPointer(Boolean(held)); })
EM_JS(void, page_show_tools, (bool shown), { Module.page.showTools(Boolean(shown)); })
EM_JS(void, page_toggle_fullscreen, (void), { Module.page.toggleFullscreen(); })
EM_JS(void, page_share_view, (void), { Module.page.shareView(); })
EM_JS(void, page_save_photo, (const uint8_t *rgb, int width, int height), {
    Module.page.savePhoto(HEAPU8.subarray(rgb, rgb + 3 * width * height), width, height);
})
EM_JS(void, page_take_option, (const char *name, const char *value), {
    Module.page.takeOption(UTF8ToString(name), UTF8ToString(value));
})

EM_JS(void, page_log, (const char *line), { Module.page.log(UTF8ToString(line)); })
EM_JS(void, page_fail, (const char *message), { Module.page.fail(UTF8ToString(message)); })
// clang-format on
