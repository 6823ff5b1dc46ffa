// Bridges of every kind, over straits of every width.
#include "server/world/bridge.h"

#include "common/codec/works.h"
#include "common/shapes/works.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { HALF_WIDTH = 6, DECK = 12, STEP = 8, BED = -5, LONGEST = 480, MIDDLE_Z = 32 };

// The bridge runs along X from 0, in the first row of chunks. All is by the metre of its length.
struct bridge_survey {
    int32_t origin, length;
    float top;
    bool blocks_boats[LONGEST], blocks_road[LONGEST], has_rail[LONGEST][2];
};

static void survey_polygon(void *context, const struct polygon *polygon) {
    struct bridge_survey *survey = context;
    vec3 min = {INFINITY, INFINITY, INFINITY}, max = {-INFINITY, -INFINITY, -INFINITY};
    polygon_grow_box(polygon, min, max);
    survey->top = MAX(survey->top, max[1]);
    bool over_road = min[2] < MIDDLE_Z + HALF_WIDTH - 0.3 && max[2] > MIDDLE_Z - HALF_WIDTH + 0.3;
    int last = MIN((int)floorf(max[0]) + survey->origin, survey->length - 1);
    for (int x = MAX((int)floorf(min[0]) + survey->origin, 0); x <= last; x++) {
        survey->blocks_boats[x] |= min[1] < 5;
        survey->blocks_road[x] |= over_road && max[1] > DECK && min[1] < DECK + 5;
        survey->has_rail[x][min[2] > MIDDLE_Z] |= min[1] < DECK + 1.5 && max[1] > DECK + 1.15;
    }
}

static struct bridge_survey survey_bridge(const struct world *world, int32_t length, uint64_t bits,
                                          int32_t level) {
    struct waypoint points[LONGEST / STEP + 1];
    int32_t land[COUNT_OF(points)], count = length / STEP + 1;
    for (int i = 0; i < count; i++) {
        points[i] = (struct waypoint){point_at_metres(i * STEP, DECK, MIDDLE_Z),
                                      .heading = HEADING_QUARTER};
        land[i] = i == 0 || i == count - 1 ? TICKS(DECK - 1) : TICKS(BED);
    }

    struct bridge_survey survey = {.length = length};
    struct builder *builder = builder_create();
    for (int x = -1; x <= length / CHUNK_CELLS >> level; x++) {
        struct chunk chunk = {.key = {level, x, 0}};
        builder_begin(builder, &chunk);
        build_bridge(builder, &(struct bridge_plan){world, points, land, count, TICKS(HALF_WIDTH),
                                                    .bits = bits});
        assert_true(check_works(&chunk, &(struct error){0}));
        survey.origin = key_origin_x(chunk.key);
        shape_works(&chunk, (struct polygon_sink){survey_polygon, &survey});
    }
    builder_destroy(builder);
    return survey;
}

TEST(a_bridge_has_rails_a_clear_road_and_room_for_boats) {
    struct world world = numbered_world(1, world_default_settings());
    for (int32_t length = 4 * STEP; length <= LONGEST; length += 2 * STEP) {
        struct bridge_survey survey = survey_bridge(&world, length, hash_mix(length), 0);
        int widest = 0;
        for (int x = 0, open = 0; x < length; x++) {
            assert_true(survey.has_rail[x][0] && survey.has_rail[x][1]);
            assert_false(survey.blocks_road[x]);
            open = survey.blocks_boats[x] ? 0 : open + 1;
            widest = MAX(widest, open);
        }
        assert_true(widest >= 10);
    }
}

TEST(a_great_span_is_as_tall_from_afar) {
    struct world world = numbered_world(1, world_default_settings());
    float top = survey_bridge(&world, LONGEST, 1, 0).top;
    assert_true(top > DECK + 30);
    for (int32_t level = 1; level <= LAST_BRIDGE_LEVEL; level++)
        assert_float_equal(survey_bridge(&world, LONGEST, 1, level).top, top, 3);
}

RUN_TESTS(cmocka_unit_test(a_bridge_has_rails_a_clear_road_and_room_for_boats),
          cmocka_unit_test(a_great_span_is_as_tall_from_afar))
