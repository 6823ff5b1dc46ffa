// Any text, as an OBJ file and as its MTL, is refused with a reason or gives a mesh that is safe to
// draw.
#include <assert.h>
#include <math.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/assets/model/draft.h"
#include "common/basics.h"
#include "common/embedded.h"
#include "tests/fuzz/fuzz.h"

// A zero byte parts the OBJ's text from the MTL's. Any other file is a picture.
static bool read_file(void *mtl, const char *name, struct buffer *contents, struct error *error) {
    (void)error;
    const struct embedded_file *picture = embedded_find(embedded_assets, "models/roof_tank.png");
    const struct buffer *text = mtl;
    if (strstr(name, ".mtl"))
        buffer_put(contents, text->bytes, text->size);
    else
        buffer_put(contents, picture->bytes, picture->size);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    size_t length = size ? strnlen((const char *)bytes, size) : 0, rest = MIN(length + 1, size);
    struct buffer obj = {.bytes = (uint8_t *)bytes, .size = length},
                  mtl = {.bytes = (uint8_t *)bytes + rest, .size = size - rest};
    struct error error = {0};
    struct model_draft draft = {"m.obj", &(struct asset_source){read_file, &mtl, NULL},
                                .error = &error};
    struct model_mesh mesh;
    struct image skin = {0};
    bool loaded = draft_read_obj(&draft, &obj) && drafts_bake_skin(&draft, 1, &skin) &&
                  draft_weld(&draft, &mesh);
    draft_free(&draft);
    free(skin.rgba);
    if (!loaded) {
        assert(error.text[0] && !strpbrk(error.text, "\r\n\x1b"));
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
    static const char painted[] = "mtllib m.mtl\nv 0 0 0\nv 2 0 0\nv 2 1 0\nvt 3 1\nusemtl a\n"
                                  "f 1 2 3\nusemtl b\nf 1/1 3 2\n\0newmtl a\nKd 1 0 0\nd 0.5\n"
                                  "Ke 1 1 1\nnewmtl b\nKd 1\nmap_Kd -s 2 2 -o 1 a.png\n";
    fuzz_seed(painted, sizeof painted - 1);
    const struct embedded_file *vent = embedded_find(embedded_assets, "models/roof_vent.obj");
    fuzz_seed(vent->bytes, vent->size);
}
