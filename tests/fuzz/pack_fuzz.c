// Any bytes are refused with a reason, or give models that are safe to draw. The input is one
// entry's counts and content, which are wrapped in true hashes, and then also a whole pack.
#include <assert.h>
#include <math.h>
#include <string.h>

#include "common/assets/pack.h"
#include "common/basics.h"
#include "tests/fuzz/fuzz.h"

static void read_all(const uint8_t *bytes, size_t size) {
    struct error error = {0};
    struct assets *assets = pack_read(bytes, size, &error);
    assert(assets || error.text[0]);
    assets_free(assets);

    struct model_mesh mesh;
    if (!pack_read_model(bytes, size, MODEL_LAMP, &mesh, &error))
        return;
    assert(mesh.index_count > 0 && mesh.index_count % 3 == 0);
    for (uint32_t i = 0; i < mesh.index_count; i++) {
        const struct model_vertex *vertex = &mesh.vertices[mesh.indices[i]];
        assert(vertex->finish < FINISH_COUNT && isfinite(vertex->uv[0] + vertex->normal[1]));
        assert(vertex->position[2] >= mesh.min[2] && vertex->position[2] <= mesh.max[2]);
    }
    model_mesh_free(&mesh);
}

static struct buffer pack_of_lamp(const uint8_t *bytes, size_t size) {
    static struct assets assets;
    struct model_mesh *mesh = &assets.models[MODEL_LAMP];
    mesh->vertex_count = (uint32_t)MIN(bytes[0], (size - 1) / sizeof *mesh->vertices);
    size_t vertex_bytes = mesh->vertex_count * sizeof *mesh->vertices;
    mesh->index_count = (uint32_t)((size - 1 - vertex_bytes) / sizeof *mesh->indices);
    uint8_t *aligned = memcpy(or_exit(malloc(size)), bytes + 1, size - 1);
    mesh->vertices = (struct model_vertex *)aligned;
    mesh->indices = (uint16_t *)(aligned + vertex_bytes);

    struct buffer pack = {0};
    pack_write(&assets, &pack);
    free(aligned);
    return pack;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    read_all(bytes, size);
    if (size) {
        struct buffer pack = pack_of_lamp(bytes, size);
        read_all(pack.bytes, pack.size);
        buffer_free(&pack);
    }
    return 0;
}

void fuzz_seeds(void) {
    const uint8_t triangle[1 + sizeof(struct model_vertex) + 3 * sizeof(uint16_t)] = {1};
    fuzz_seed(triangle, sizeof triangle);
    struct buffer pack = pack_of_lamp(triangle, sizeof triangle);
    fuzz_seed(pack.bytes, pack.size);
    buffer_free(&pack);
}
