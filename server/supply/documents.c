#include "server/supply/documents.h"

#include "common/png.h"
#include "server/map/map.h"
#include "server/world/names/gazetteer.h"

static bool make_document(void *context, struct generator *generator, struct order order,
                          struct buffer *output, struct error *error) {
    struct lazy_assets *shared = context;
    if (order.kind == PRODUCT_LOCATION) {
        struct location location = world_locate(generator, order.key.x, order.key.z);
        buffer_put(output, &location, sizeof location);
        return true;
    }
    if (order.kind == PRODUCT_PLACES) {
        world_places_near(generator, order.key.x, order.key.z, order.key.level, output);
        return true;
    }

    if (!lazy_assets_load(shared, error))
        return false;
    if (order.kind == PRODUCT_GLB)
        return gltf_write_chunk(shared->gltf_cache, world_build_chunk(generator, order.key), output,
                                error);

    map_tile rgb;
    map_draw_tile(generator, shared->assets, order.key, rgb);
    png_encode(rgb, MAP_TILE_PIXELS, MAP_TILE_PIXELS, sizeof rgb[0][0], output);
    return true;
}

struct document_maker document_maker_with(struct lazy_assets *shared) {
    return (struct document_maker){make_document, shared};
}
