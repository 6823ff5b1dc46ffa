// Which thread draws a tile, and what was drawn before, leave no trace.
// Runs under ThreadSanitizer too.
#include <string.h>

#include "tests/support/studio.h"
#include "tests/support/test.h"

enum { WIDTH = 333, HEIGHT = 245 }; // nine tiles, five of them cut short

struct whole_frame {
    uint8_t rgb[HEIGHT * WIDTH][3], labels[HEIGHT * WIDTH];
    float depth[HEIGHT * WIDTH];
    uint64_t instances[HEIGHT * WIDTH];
};

// A lamplit tower on a quay, by a lake.
static struct studio harbour(int threads) {
    struct studio studio = studio_open_cpu(vector_path_best(), threads, NULL);
    struct chunk quay = level_voxels((struct key){0}, 2, MATERIAL_PAVING);
    quay.buildings = (struct building[]){square_building(32, 2, 20, 14, 9, FACADE_RIBBON)};
    quay.props = &(struct prop){40 * FINE_PER_METRE, 2 * FINE_PER_METRE, 55 * FINE_PER_METRE,
                                .model = MODEL_LAMP, .scale = PROP_UNIT_SCALE};
    quay.building_count = quay.prop_count = 1;
    studio_show(&studio, &quay);

    struct chunk lake = level_voxels((struct key){0, 0, 1}, -2, MATERIAL_SAND);
    lake.quads[FACE_WATER] = lake.quads[FACE_POS_Y];
    lake.quads[FACE_WATER].y = &(int16_t){-1};
    lake.quads[FACE_WATER].block = &(uint8_t){MATERIAL_WATER};
    studio_show(&studio, &lake);
    return studio;
}

static void shoot(const struct studio *studio, double z, float hour, struct whole_frame *shot) {
    struct frame frame = studio_frame(30, 9, z, 5, -5);
    frame.width = WIDTH;
    frame.height = HEIGHT;
    frame.hour = hour;
    renderer_draw(studio->renderer, &frame);
    renderer_read_picture(studio->renderer, shot->rgb[0]);
    renderer_read_layers(studio->renderer, &frame,
                         &(struct layers){shot->depth, shot->labels, shot->instances});
}

TEST(a_frame_repeats_byte_for_byte_on_any_number_of_threads) {
    static struct whole_frame first, again;
    struct studio alone = harbour(1);
    shoot(&alone, 100, 22, &first);
    studio_close(&alone);
    assert_non_null(memchr(first.labels, LABEL_WATER, sizeof first.labels));
    assert_non_null(memchr(first.labels, LABEL_BUILDING, sizeof first.labels));

    for (int threads = 2; threads <= 12; threads += 10) {
        struct studio studio = harbour(threads);
        shoot(&studio, 50, 19, &again);
        assert_memory_not_equal(&first, &again, sizeof first);
        shoot(&studio, 100, 22, &again);
        assert_memory_equal(&first, &again, sizeof first);
        studio_close(&studio);
    }
}

RUN_TESTS(cmocka_unit_test(a_frame_repeats_byte_for_byte_on_any_number_of_threads))
