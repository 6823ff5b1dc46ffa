#include "client/app/options/backend.h"

#include "client/render/cpu/renderer.h"
#include "client/render/gl/offscreen.h"
#include "server/local.h"

bool backend_check(const struct view_options *view, const struct asset_folder *assets,
                   struct error *error) {
    return view->renderer != RENDERER_CPU || !assets->has_shaders ||
           FAIL(error, "--renderer cpu runs no shaders, but %s replaces some: use --renderer gl",
                view->assets);
}

const char *backend_offscreen_mistake(const struct view_options *view) {
    bool clash = view->renderer == RENDERER_CPU && view->gpu != ANY_GPU;
    return clash ? "--renderer cpu opens no device, so it takes no --gpu" : NULL;
}

bool backend_may_be_cpu(const struct view_options *view, const struct asset_folder *assets,
                        enum quality quality) {
    return view->renderer != RENDERER_GL && quality == QUALITY_LOW && !assets->has_shaders;
}

struct renderer *backend_create_cpu(const struct asset_folder *assets) {
    return cpu_renderer_create(assets->assets, vector_path_best(), usable_cpus());
}
