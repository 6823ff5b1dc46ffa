// Apart from drawing, which a world inside another program does not link.
#include "server/map/map.h"
#include "server/world/features.h"
#include "server/world/names/gazetteer.h"

static void put_feature(void *output, struct feature feature) {
    sheet_put_feature(output, feature);
}

void map_make_sheet(struct generator *generator, struct chunk_encoder *encoder, struct key key,
                    struct buffer *output) {
    sheet_put_chunk(output, encoder, world_build_unmeshed(generator, key));

    struct buffer places = {0};
    world_places_in(generator, key, &places);
    for (size_t i = 0; i < places.size / sizeof(struct named_place); i++)
        sheet_put_place(output, (struct named_place *)places.bytes + i);
    output->failed |= places.failed;
    buffer_free(&places);

    world_trace_features(generator, key, (struct feature_sink){put_feature, output});
}
