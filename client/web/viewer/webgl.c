#include "client/web/viewer/webgl.h"

#include <emscripten.h>
#include <emscripten/html5.h>
#include <string.h>

#include "client/render/gl/driver.h"
#include "client/render/gl/opengl.h"
#include "common/basics.h"

static const char CANVAS[] = "#world";
enum { UNMASKED_RENDERER = 0x9246 };

static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
static bool names_its_renderer;

// Emscripten is older than these two extensions. The second is offered where OpenGL's way with
// flat outputs has to be emulated, as on Metal and Direct3D. Any corner's will do for our shaders.
// clang-format off
EM_JS(void, webgl_clip_control, (GLenum origin, GLenum depth), {
    GL.currentContext.clipControl.clipControlEXT(origin, depth);
})
EM_JS(void, webgl_take_new_extensions, (void), {
    GL.currentContext.clipControl = GLctx.getExtension('EXT_clip_control');
    var choice = GLctx.getExtension('WEBGL_provoking_vertex');
    if (choice)
        choice.provokingVertexWEBGL(choice.FIRST_VERTEX_CONVENTION_WEBGL);
})
// clang-format on

// Most browsers call every renderer "WebKit WebGL", unless they are asked in this way.
static const GLubyte *get_string(GLenum name) {
    PFNGLGETSTRINGPROC get = (PFNGLGETSTRINGPROC)emscripten_webgl_get_proc_address("glGetString");
    return get(name == GL_RENDERER && names_its_renderer ? UNMASKED_RENDERER : name);
}

// A browser's glFinish only flushes, at a price, and it limits the queue by itself.
static void finish(void) {
}

void glMultiDrawElementsWEBGL(GLenum mode, const GLsizei *counts, GLenum type,
                              const void *const *offsets, GLsizei draws);

static gl_function find_function(const char *name) {
    if (strcmp(name, "glGetString") == 0)
        return (gl_function)get_string;
    if (strcmp(name, "glFinish") == 0)
        return finish;
    if (strcmp(name, "glClipControlEXT") == 0)
        return (gl_function)webgl_clip_control;
    return (gl_function)emscripten_webgl_get_proc_address(name);
}

bool webgl_open(struct error *error) {
    if (context)
        emscripten_webgl_destroy_context(context);

    // The renderer has targets of its own, and only copies its picture to the canvas.
    EmscriptenWebGLContextAttributes wanted = {.majorVersion = 2,
                                               .premultipliedAlpha = true,
                                               .enableExtensionsByDefault = true,
                                               .powerPreference =
                                                   EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE};
    context = emscripten_webgl_create_context(CANVAS, &wanted);
    if (context <= 0)
        return FAIL(error, "Sprawl needs WebGL 2, which this browser lacks or has turned off");

    emscripten_webgl_make_context_current(context);
    webgl_take_new_extensions();
    names_its_renderer = emscripten_webgl_enable_extension(context, "WEBGL_debug_renderer_info");
    if (!render_load_gl(find_function, error))
        return false;
    if (emscripten_webgl_enable_WEBGL_multi_draw(context))
        gl_driver.extras.multi_draw = glMultiDrawElementsWEBGL;
    return true;
}

bool webgl_is_lost(void) {
    return emscripten_is_webgl_context_lost(context);
}

void webgl_resize(int *width, int *height) {
    static int canvas_width, canvas_height;
    if (*width != canvas_width || *height != canvas_height)
        emscripten_set_canvas_element_size(CANVAS, canvas_width = *width, canvas_height = *height);
    emscripten_webgl_get_drawing_buffer_size(context, width, height);
}
