// Any text is refused with a reason, or gives a mesh that is safe to draw.
#include <assert.h>
#include <math.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/assets/obj.h"
#include "common/embedded.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct model_mesh mesh;
    struct error error = {0};
    if (!obj_parse("m.obj", (const char *)bytes, size, &mesh, &error)) {
        assert(strncmp(error.text, "m.obj:", 6) == 0 && !strpbrk(error.text, "\r\n\x1b"));
        return 0;
    }
    assert(mesh.index_count > 0 && mesh.index_count % 3 == 0);
    for (uint32_t i = 0; i < mesh.index_count; i++) {
        assert(mesh.indices[i] < mesh.vertex_count);
        struct model_vertex *vertex = &mesh.vertices[mesh.indices[i]];
        assert(glm_vec3_norm(vertex->position) < 2 * MAX_MODEL_NUMBER);
        assert(fabsf(glm_vec3_norm(vertex->normal) - 1) < 1e-3f);
        assert(isfinite(vertex->uv[0] + vertex->uv[1]) && vertex->finish <= FINISH_GREEN);
    }
    model_mesh_free(&mesh);
    return 0;
}

void fuzz_seeds(void) {
    static const char concave[] = "\xef\xbb\xbfo L\r\nv 0 0 0\nv 2 0 0 1 1 1\nv 2 1 0\nv 1 1 0\n"
                                  "v 1 2 0\nvn 0 0 1\nusemtl red.001\nf 1 2//1 \\\n3 -2 -1 # end\n";
    fuzz_seed(concave, sizeof concave - 1);
    const struct embedded_file *vent = embedded_find(embedded_assets, "roof_vent.obj");
    fuzz_seed(vent->bytes, vent->size);
}
