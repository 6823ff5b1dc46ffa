// Any bytes are refused with a reason, or give a catalogue and models that are safe to use. The
// input is taken as a whole pack, and then as a catalogue and a model that have true hashes.
#include <assert.h>
#include <math.h>
#include <string.h>

#include "common/assets/pack.h"
#include "common/basics.h"
#include "tests/fuzz/fuzz.h"

static void check_model(const struct pack *pack) {
    struct model_mesh mesh;
    if (!pack_read_model(pack, 0, &mesh, &(struct error){0}))
        return;
    assert(mesh.index_count > 0 && mesh.index_count % 3 == 0);
    for (uint32_t i = 0; i < mesh.index_count; i++) {
        const struct model_vertex *vertex = &mesh.vertices[mesh.indices[i]];
        assert(vertex->finish < FINISH_COUNT && isfinite(vertex->uv[0] + vertex->normal[1]));
        assert(vertex->position[2] >= mesh.min[2] && vertex->position[2] <= mesh.max[2]);
    }
    model_mesh_free(&mesh);
}

static void check_catalogue(const struct pack *pack) {
    static struct catalogue catalogue;
    if (!pack_read_catalogue(pack, &catalogue, &(struct error){0}))
        return;
    for (uint32_t material = 0; material < catalogue.material_count; material++) {
        const struct material_info *info = &catalogue.materials[material];
        assert(info->label < LABEL_COUNT && (!info->block || info->texture == material));
        assert(!info->name[0] ||
               (is_catalogue_name(info->name) && info->texture < catalogue.texture_count));
    }
    for (int model = 0; model < (int)catalogue.model_count; model++)
        assert(model_material(&catalogue, model)->name[0]);
}

static void read_all(const uint8_t *bytes, size_t size) {
    struct error error = {0};
    struct pack pack;
    if (pack_open(bytes, size, &pack, &error)) {
        struct assets *assets = pack_read(&pack, &error);
        assert(assets || error.text[0]);
        assets_free(assets);
        check_model(&pack);
        check_catalogue(&pack);
    }
}

// The first byte counts the model's vertices.
static struct buffer wrap(const uint8_t *bytes, uint32_t size) {
    uint32_t vertices = (uint32_t)MIN(bytes[0], (size - 1) / sizeof(struct model_vertex));
    uint32_t indices = (size - 1 - vertices * (uint32_t)sizeof(struct model_vertex)) / 2;
    struct pack_writer writer = {0};
    pack_put(&writer, (struct pack_entry){ENTRY_CATALOGUE, .counts = {size, 1}}, bytes);
    if (vertices && indices)
        pack_put(&writer, (struct pack_entry){ENTRY_MODEL, .counts = {vertices, indices}},
                 bytes + 1);

    struct buffer pack = {0};
    pack_finish(&writer, &pack);
    return pack;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    read_all(bytes, size);
    if (size) {
        struct buffer pack = wrap(bytes, (uint32_t)size);
        read_all(pack.bytes, pack.size);
        buffer_free(&pack);
    }
    return 0;
}

void fuzz_seeds(void) {
    const uint8_t triangle[1 + sizeof(struct model_vertex) + 3 * sizeof(uint16_t)] = {1};
    fuzz_seed(triangle, sizeof triangle);
    struct buffer pack = wrap(triangle, sizeof triangle);
    fuzz_seed(pack.bytes, pack.size);
    buffer_free(&pack);

    struct pack built_in = pack_built_in();
    struct pack_entry entry;
    uint8_t *catalogue =
        or_exit(pack_take(&built_in, ENTRY_CATALOGUE, 0, &entry, &(struct error){0}));
    fuzz_seed(catalogue, pack_content_size(&entry));
    free(catalogue);
}
