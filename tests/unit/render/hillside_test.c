// Steps of voxels show from near, and from afar look like the smooth hillside.
// Runs on the CPU back end too.
#include "common/basics.h"
#include "tests/support/names.h"
#include "tests/support/random_voxels.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

// Between the brightest and the darkest pixel of a line across the steps.
static int contrast_from(const struct studio *studio, double metres) {
    struct frame frame = studio_frame(32 - metres, 16 + metres, 32, 90, -45);
    frame.hour = 9; // the risers are in shade
    struct picture picture = studio_draw(studio, &frame);

    int least = INT32_MAX, most = 0;
    for (int i = 0; i < 24; i++) {
        double x = 29 + i / 4.0;
        int light = brightness(pixel_at(&picture, &frame, x, x / 2, 32));
        least = MIN(least, light);
        most = MAX(most, light);
    }
    return most - least;
}

TEST(a_snowy_slope_has_steps_but_no_moire) {
    static struct slab slab;
    clear_slab(&slab, 0, MATERIAL_AIR);
    for (int x = -1; x <= CHUNK_CELLS; x++)
        fill_box(&slab, (struct cell_box){{x, -1, -1}, {x + 1, 1 + x / 2, 65}}, MATERIAL_SNOW);
    struct mesher *mesher = mesher_create(VECTOR_BASELINE);
    struct chunk chunk = level_voxels((struct key){0}, 1, MATERIAL_SNOW);
    mesh_begin(mesher, chunk.quads);
    mesh_slab(mesher, &slab, chunk.quads);

    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    studio_show(&studio, &chunk);
    assert_true(contrast_from(&studio, 4) > 200);
    assert_in_range(contrast_from(&studio, 40), 0, 35);
    studio_close(&studio);
    mesher_destroy(mesher);
}

RUN_TESTS(cmocka_unit_test(a_snowy_slope_has_steps_but_no_moire))
