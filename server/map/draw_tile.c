#include "server/map/map.h"
#include "server/world/features.h"

static void add_feature(void *canvas, struct feature feature) {
    map_add_feature(canvas, feature);
}

void map_draw_tile(struct generator *generator, const struct assets *assets, struct key key,
                   map_tile rgb) {
    struct map_canvas *canvas = map_begin(assets, key);
    for (int i = 0; i < MAP_NEIGHBOURS; i++)
        if (key_is_valid(map_neighbour(key, i)))
            map_add_chunk(canvas, world_build_chunk(generator, map_neighbour(key, i)));
    world_trace_features(generator, key, (struct feature_sink){add_feature, canvas});
    map_finish(canvas, rgb);
}
