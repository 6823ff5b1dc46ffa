// Where grass grows: on a chunk's lawns, and on those of its pads that are grassy.
#include "common/hash.h"
#include "common/shapes/works.h"

// A path of the next chunk may reach so far over this one's pads, unseen from here.
enum { BARE_METRES = 3 };

// Each square metre has one spot where a tuft may stand, if what is uppermost there is grassy.
struct tuft_field {
    const struct chunk *chunk;
    bool piece_is_grassy;
    float height[CHUNK_CELLS][CHUNK_CELLS];
    uint16_t turf[CHUNK_CELLS][CHUNK_CELLS]; // its material, or air where nothing grows
};

static struct prop tuft_in(struct key key, int x, int z) {
    const struct lawn square = {.x = (uint8_t)x, .z = (uint8_t)z, .width = 1, .depth = 1};
    return lawn_tuft(key, &square, 0);
}

static void cover_spots(void *context, const struct polygon *polygon) {
    struct tuft_field *field = context;
    if (polygon->normal[1] <= 0)
        return;

    vec3 min = {INFINITY, INFINITY, INFINITY}, max = {-INFINITY, -INFINITY, -INFINITY};
    polygon_grow_box(polygon, min, max);
    const float first = BARE_METRES, last = CHUNK_CELLS - BARE_METRES - 1;
    for (int z = (int)MAX(min[2], first); (float)z <= MIN(max[2], last); z++)
        for (int x = (int)MAX(min[0], first); (float)x <= MIN(max[0], last); x++) {
            struct prop tuft = tuft_in(field->chunk->key, x, z);
            float y = polygon_height_at(polygon, (float)tuft.x / FINE_PER_METRE,
                                        (float)tuft.z / FINE_PER_METRE);
            if (y > field->height[z][x]) {
                field->height[z][x] = y;
                field->turf[z][x] = field->piece_is_grassy ? (uint16_t)polygon->material : 0;
            }
        }
}

static bool is_grassy(const struct works *works, uint32_t piece) {
    return piece < works->pad_count && works->pads[piece].style.flags & PAD_GRASSY;
}

static void scatter_on_pads(const struct chunk *chunk, struct tuft_sink sink) {
    struct tuft_field field = {.chunk = chunk};
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++)
            field.height[z][x] = WORLD_BOTTOM;
    for (uint32_t piece = 0; piece < piece_count(&chunk->works); piece++) {
        field.piece_is_grassy = is_grassy(&chunk->works, piece);
        shape_piece(chunk, piece, (struct polygon_sink){cover_spots, &field});
    }

    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++) {
            if (!field.turf[z][x])
                continue;
            struct tuft tuft = {tuft_in(chunk->key, x, z),
                                chunk_material(chunk, field.turf[z][x])->tinted};
            tuft.prop.y = (int32_t)floorf(field.height[z][x] * FINE_PER_METRE);
            sink.take(sink.context, &tuft);
        }
}

void scatter_tufts(const struct chunk *chunk, struct tuft_sink sink) {
    for (uint32_t i = 0; i < chunk->lawn_count; i++)
        for (uint32_t index = 0; index < lawn_tuft_count(&chunk->lawns[i]); index++) {
            struct tuft tuft = {lawn_tuft(chunk->key, &chunk->lawns[i], index), true};
            sink.take(sink.context, &tuft);
        }

    uint32_t pad = 0;
    while (pad < chunk->works.pad_count && !is_grassy(&chunk->works, pad))
        pad++;
    if (chunk->key.level == 0 && pad < chunk->works.pad_count)
        scatter_on_pads(chunk, sink);
}
