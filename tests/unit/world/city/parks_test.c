// Parks and landmarks, as their chunks have them.
#include <math.h>

#include "common/shapes/works.h"
#include "server/world/city/parcels.h"
#include "server/world/parks/parks.h"
#include "server/world/parks/parks_recipe.h"
#include "server/world/recipe.h"
#include "tests/support/names.h"
#include "tests/support/test.h"
#include "tests/support/town.h"

enum { TOWNS = 8, PARKS_A_TOWN = 4, MOST_TREES = 512 };

struct park_survey {
    float trees[MOST_TREES][2];
    int tree_count, paths, ponds;
};

static bool polygon_holds(const struct polygon *polygon, const float place[2]) {
    for (int i = 0; i < polygon->corner_count; i++) {
        const float *from = polygon->corners[i].position,
                    *to = polygon->corners[(i + 1) % polygon->corner_count].position;
        if ((to[2] - from[2]) * (place[0] - from[0]) < (to[0] - from[0]) * (place[1] - from[2]))
            return false;
    }
    return true;
}

static void survey_surface(void *context, const struct polygon *polygon) {
    struct park_survey *survey = context;
    bool is_pond = polygon->material == MATERIAL_NAMED("pond_water");
    if (!is_pond && polygon->material != MATERIAL_PATH)
        return;

    ++*(is_pond ? &survey->ponds : &survey->paths);
    assert_true(polygon->normal[1] > (is_pond ? 0.99999f : 0.98f));
    for (int i = 0; i < survey->tree_count; i++)
        assert_false(polygon_holds(polygon, survey->trees[i]));
}

static void survey_chunk(const struct chunk *chunk, struct park_survey *survey) {
    survey->tree_count = 0;
    for (uint32_t i = 0; i < chunk->prop_count && survey->tree_count < MOST_TREES; i++)
        if (prop_material(chunk, &chunk->props[i])->label == LABEL_TREE) {
            survey->trees[survey->tree_count][0] = (float)chunk->props[i].x / FINE_PER_METRE;
            survey->trees[survey->tree_count++][1] = (float)chunk->props[i].z / FINE_PER_METRE;
        }
    shape_works(chunk, (struct polygon_sink){survey_surface, survey});
}

static int list_parks(const struct test_town *town, struct point middles[PARKS_A_TOWN]) {
    int count = 0;
    FOR_EACH_IN_RECT(column, row, town_quarters_touching(town->town, town_area(town))) {
        const struct quarter *quarter = quarter_at(town->planner, town->town, column, row);
        for (int i = 0; i < quarter->block_count && count < PARKS_A_TOWN; i++)
            if (quarter->blocks[i].use == USE_PARK) {
                struct rect rect = quarter_extent(quarter, quarter->blocks[i].cells);
                middles[count++] =
                    frame_to_world(&quarter->frame, (struct plan_point){rect_middle(rect, AXIS_X),
                                                                        rect_middle(rect, AXIS_Z)});
            }
        if (count == PARKS_A_TOWN)
            break;
    }
    return count;
}

TEST(parks_have_paths_and_level_ponds_where_no_tree_stands) {
    struct park_survey survey = {0};
    int trees = 0;
    for (int number = 0; number < TOWNS; number++) {
        struct test_town town = town_open(number);
        struct point middles[PARKS_A_TOWN];
        for (int i = list_parks(&town, middles); i-- > 0; trees += survey.tree_count) {
            struct key key = key_at(1, metres_of(middles[i].x), metres_of(middles[i].z));
            survey_chunk(world_build_chunk(town.generator, key), &survey);
        }
        town_close(&town);
    }
    assert_true(trees > 300 && survey.paths > 300 && survey.ponds > 100);
}

TEST(each_citys_landmark_is_tall_and_shows_from_afar) {
    for (int number = 0; number < TOWNS; number++) {
        struct test_town town = town_open(number);
        struct landmark landmark;
        assert_true(landmark_of(town.planner, &town.site, &landmark));

        struct key key = key_at(5, landmark.at[0], landmark.at[2]);
        const struct chunk *chunk = world_build_chunk(town.generator, key);
        int32_t tallest = 0;
        for (const struct building *it = chunk->buildings;
             it < chunk->buildings + chunk->building_count; it++)
            if (hypot(key_origin_x(key) + (double)it->x / FINE_PER_METRE - landmark.at[0],
                      key_origin_z(key) + (double)it->z / FINE_PER_METRE - landmark.at[2]) < 30)
                tallest = MAX(tallest, building_top(it) / FINE_PER_METRE);
        assert_true(tallest >= 35);
        town_close(&town);
    }
}

// Otherwise they could share an id, and one would be left out.
TEST(the_parts_of_each_landmark_stand_apart) {
    const struct parks_recipe *recipe = town_world(0).recipe->parks;
    for (int32_t design = 0; design < recipe->landmarks.count; design++) {
        const struct landmark_part *parts = recipe->landmarks.items[design].parts.items;
        for (int32_t i = 0; i < recipe->landmarks.items[design].parts.count; i++)
            for (int32_t j = 0; j < i; j++)
                assert_true(hypot(parts[i].at_metres[0] - parts[j].at_metres[0],
                                  parts[i].at_metres[1] - parts[j].at_metres[1]) >= TICKS(5));
    }
}

RUN_TESTS(cmocka_unit_test(the_parts_of_each_landmark_stand_apart),
          cmocka_unit_test(parks_have_paths_and_level_ponds_where_no_tree_stands),
          cmocka_unit_test(each_citys_landmark_is_tall_and_shows_from_afar))
