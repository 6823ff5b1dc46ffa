#include "common/assets/world_pack.h"

#include "common/basics.h"

bool world_pack_fits(const struct pack *pack, struct error *error) {
    size_t size = MAX(pack->size, pack->decoded_size);
    return size <= (size_t)MAX_WORLD_PACK_MIB << 20 ||
           FAIL(error, "the textures and models take %zu MiB, and a world's may take %d",
                howmany(size, 1 << 20), MAX_WORLD_PACK_MIB);
}

// Its catalogue is the caller's to fill.
static struct world_pack *adopt(struct buffer *bytes, struct error *error) {
    struct world_pack *made = bytes->failed ? NULL : calloc(1, sizeof *made);
    if (!made) {
        buffer_free(bytes);
        error_set(error, OUT_OF_MEMORY);
        return NULL;
    }

    made->holders = 1;
    made->bytes = *bytes;
    *bytes = (struct buffer){0};
    if (pack_open(made->bytes.bytes, made->bytes.size, &made->pack, error) &&
        world_pack_fits(&made->pack, error))
        return made;
    world_pack_release(made);
    return NULL;
}

struct world_pack *world_pack_create(struct buffer *bytes, struct error *error) {
    struct world_pack *made = adopt(bytes, error);
    struct assets *assets = made ? pack_read(&made->pack, error) : NULL;
    if (!assets) {
        world_pack_release(made);
        return NULL;
    }
    made->catalogue = assets->catalogue;
    assets_free(assets);
    return made;
}

bool world_pack_of(const struct assets *assets, const struct pack *base, struct world_pack **made,
                   struct error *error) {
    struct buffer bytes = {0};
    *made = NULL;
    if (pack_write(assets, base, &bytes) == built_in_pack_hash) {
        buffer_free(&bytes);
        return true;
    }

    if ((*made = adopt(&bytes, error)))
        (*made)->catalogue = assets->catalogue;
    return *made;
}
