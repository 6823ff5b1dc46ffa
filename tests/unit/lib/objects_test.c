// What the library says of an id, against what rays meet.
#include <math.h>
#include <string.h>

#include "client/lib/query/query.h"
#include "common/basics.h"
#include "tests/support/scenery.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { SIDE = 6, FAR_OUT = 15000000 }; // in chunks

static struct query_scene city;
static uint64_t ids[SIDE * SIDE * MAX_PROPS];
static uint32_t id_count;

static void show_city(int level) {
    scene_free(&city);
    city = (struct query_scene){0};
    struct world_settings settings = settings_with(PRESET_CITY);
    settings.sea_percent = 0;
    struct world world = numbered_world(1, settings);
    struct generator *generator = generator_create(&world, vector_path_best());
    int side = SIDE >> level, first = FAR_OUT >> level;
    for (int i = 0; i < side * side; i++)
        scene_show(&city, world_build_chunk(
                              generator, (struct key){level, first + i % side, -first + i / side}));
    generator_destroy(generator);

    id_count = 0;
    for (size_t i = 0; i < scene_count(&city); i++)
        id_count += sprawl_list_ids(scene_chunks(&city)[i], ids + id_count, MAX_PROPS);
}

static sprawl_object described(uint64_t id) {
    sprawl_object object;
    assert_int_equal(query_object(&city, id, &object), SPRAWL_HIT);
    assert_int_equal(object.id, id);
    return object;
}

static bool box_holds(const sprawl_object *object, const double at[3]) {
    double x = at[0] - object->centre[0], z = at[2] - object->centre[2];
    double yaw = object->yaw * M_PI / 180, slack = 0.001;
    return fabs(x * cos(yaw) + z * sin(yaw)) <= object->size[0] / 2 + slack &&
           fabs(at[1] - object->centre[1]) <= object->size[1] / 2 + slack &&
           fabs(z * cos(yaw) - x * sin(yaw)) <= object->size[2] / 2 + slack;
}

TEST(what_a_ray_meets_lies_in_its_box_and_has_its_kind) {
    show_city(0);
    struct rng rng = {1};
    unsigned labels = 0;
    for (int trial = 0; trial < 8000; trial++) {
        sprawl_object target = described(ids[rng_between(&rng, 0, (int32_t)id_count - 1)]);
        double from[3], way[3];
        for (int axis = 0; axis < 3; axis++) {
            way[axis] = real_between(&rng, -1, axis == 1 ? 0 : 1);
            from[axis] = target.centre[axis] - 30 * way[axis] + real_between(&rng, -2, 2);
        }
        sprawl_hit hit;
        if (query_ray(&city, from, way, 60, &hit) != SPRAWL_HIT || !hit.instance)
            continue;
        sprawl_object met = described(hit.instance);
        if (!box_holds(&met, hit.at))
            fail_msg("a ray met a %s outside its box", met.kind);
        assert_string_equal(met.kind, label_names[material_info[hit.material].label]);
        assert_int_equal(met.model == SPRAWL_NO_MODEL, strcmp(met.kind, "building") == 0);
        labels |= 1U << material_info[hit.material].label;
    }
    assert_int_equal(__builtin_popcount(labels), 7);
}

TEST(a_building_has_its_door_walls_and_roof_where_it_says) {
    show_city(0);
    int doors = 0;
    for (uint32_t i = 0; i < id_count; i++) {
        sprawl_object object = described(ids[i]);
        if (object.model != SPRAWL_NO_MODEL)
            continue;
        const double *door = object.door, *out = object.door_normal;
        assert_true(object.height >= 2.5 * object.storeys && object.height < object.size[1]);
        if (!object.has_door)
            continue;
        assert_true(box_holds(&object, door));

        // The door is set back in the wall.
        sprawl_hit hit;
        double before[3] = {door[0] + out[0] / 4, door[1] + 1, door[2] + out[2] / 4};
        if (query_ray(&city, before, (double[]){-out[0], 0, -out[2]}, 2, &hit) != SPRAWL_HIT)
            continue; // it reaches over the last chunk
        assert_true(hit.instance == object.id && hit.distance > 0.5 && hit.distance < 1.25);
        doors++;

        // The footprint runs clockwise, so the outside is on the left of each side.
        const double *a = object.footprint[0], *b = object.footprint[1];
        double length = hypot(b[0] - a[0], b[1] - a[1]);
        double in[3] = {(a[1] - b[1]) / length, 0, (b[0] - a[0]) / length};
        double beside[3] = {(a[0] + b[0]) / 2 - in[0] / 4, door[1] + 2,
                            (a[1] + b[1]) / 2 - in[2] / 4};
        if (query_ray(&city, beside, in, 2, &hit) == SPRAWL_NOT_LOADED)
            continue;
        assert_true(hit.instance == object.id && hit.distance < 1.25);
    }
    assert_true(doors >= 8);
}

TEST(an_id_is_missed_only_where_full_detail_lacks_it) {
    show_city(0);
    uint64_t bench = 0, building = 0;
    for (uint32_t i = 0; i < id_count; i++) {
        bench = described(ids[i]).model == MODEL_BENCH ? ids[i] : bench;
        building = described(ids[i]).model == SPRAWL_NO_MODEL ? ids[i] : building;
    }
    sprawl_object near = described(building), object;
    assert_int_equal(query_object(&city, building ^ 1, &object), SPRAWL_MISS);
    assert_int_equal(query_object(&city, 0, &object), SPRAWL_MISS);
    assert_int_equal(query_object(&city, UINT64_MAX, &object), SPRAWL_MISS);
    assert_int_equal(query_object(&city, building ^ 1 << 20, &object), SPRAWL_NOT_LOADED);

    show_city(1);
    assert_int_equal(query_object(&city, bench, &object), SPRAWL_NOT_LOADED);
    object = described(building);
    for (int axis = 0; axis < 3; axis++)
        assert_true(fabs(object.door[axis] - near.door[axis]) < 0.001);
}

TEST(a_signal_has_three_lenses_and_one_of_them_is_lit) {
    show_city(0);
    sprawl_assets *assets = sprawl_load_assets();
    const sprawl_model *signal = &assets->models[MODEL_SIGNAL];
    unsigned lenses = 0, lit = 0;
    for (uint32_t i = 0; i < signal->mesh_count; i++)
        lenses |= 1U << signal->meshes[i].finish;
    assert_int_equal(lenses >> SPRAWL_RED_LENS, 7);

    for (size_t i = 0; i < scene_count(&city); i++) {
        const sprawl_chunk *chunk = scene_chunks(&city)[i];
        sprawl_geometry *geometry = sprawl_make_geometry(chunk, 0);
        for (uint32_t p = 0; p < geometry->prop_count; p++) {
            const sprawl_prop *prop = &geometry->props[p];
            int state = chunk->data->props[p].paint;
            assert_int_equal(prop->lit_lens,
                             prop->model == MODEL_SIGNAL ? SPRAWL_RED_LENS + state : SPRAWL_PLAIN);
            if (prop->instance)
                assert_int_equal(prop->lit_lens, described(prop->instance).lit_lens);
            lit |= 1U << prop->lit_lens;
        }
        sprawl_free_geometry(geometry);
    }
    assert_true(__builtin_popcount(lit >> SPRAWL_RED_LENS) >= 2);
    sprawl_free_assets(assets);
}

static uint32_t triangles(const sprawl_mesh *meshes, uint32_t count) {
    uint32_t sum = 0;
    while (count--)
        sum += meshes[count].index_count / 3;
    return sum;
}

TEST(every_model_has_a_form_for_the_distance) {
    sprawl_assets *assets = sprawl_load_assets();
    for (int i = 0; i < BUILT_IN_MODELS; i++) {
        const sprawl_model *model = &assets->models[i];
        uint32_t near = triangles(model->meshes, model->mesh_count);
        uint32_t far = triangles(model->far_meshes, model->far_mesh_count);
        bool is_numerous = i == MODEL_CAR_SEDAN || i == MODEL_TREE_BLOSSOM;
        assert_in_range(far, 1, is_numerous ? near / 2 : near);
        assert_true(i != MODEL_SHIP || far == near);
    }
    sprawl_free_assets(assets);
}

TEST(queries_meet_a_users_models) {
    show_city(0);
    sprawl_object car = {0};
    for (uint32_t i = 0; i < id_count && car.model != MODEL_CAR_VAN; i++)
        car = described(ids[i]);
    const double above[3] = {car.centre[0], car.centre[1] + 3, car.centre[2]}, down[3] = {0, -1, 0};
    sprawl_hit before, after;
    query_ray(&city, above, down, 9, &before);

    struct assets *own = assets_built_in(&(struct error){0});
    struct model_mesh *van = &own->models[MODEL_CAR_VAN];
    for (uint32_t i = 0; i < van->vertex_count; i++)
        van->vertices[i].position[1] += 1.5f;
    model_mesh_measure(van);
    assert_true(scene_use_models(&city, own));
    assets_free(own);

    query_ray(&city, above, down, 9, &after);
    assert_true(before.instance == car.id && after.instance == car.id);
    assert_float_equal(after.at[1] - before.at[1], 1.5, 0.001);
    assert_float_equal(described(car.id).centre[1] - car.centre[1], 1.5, 0.001);
    scene_free(&city);
}

RUN_TESTS(cmocka_unit_test(what_a_ray_meets_lies_in_its_box_and_has_its_kind),
          cmocka_unit_test(a_building_has_its_door_walls_and_roof_where_it_says),
          cmocka_unit_test(an_id_is_missed_only_where_full_detail_lacks_it),
          cmocka_unit_test(a_signal_has_three_lenses_and_one_of_them_is_lit),
          cmocka_unit_test(every_model_has_a_form_for_the_distance),
          cmocka_unit_test(queries_meet_a_users_models))
