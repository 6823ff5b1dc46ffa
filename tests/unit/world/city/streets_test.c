// Streets and quays as they are built, held to the network by the library's rays and by the walker.
#include "server/world/city/populate.h"
#include "tests/support/playground.h"
#include "tests/support/test.h"
#include "tests/support/town.h"
#include "tests/support/worlds.h"

enum { TOWNS = 10, SHOWN_CHUNKS = 4 }; // along each axis
enum { PROBE_STEP = TICKS(3), PROBE_HEIGHT = 2 };

struct street_scene {
    struct test_town town;
    sprawl_client client;
    struct rect inner; // all that reaches into it is shown
    int probes, signals;
};

static void show_around(struct street_scene *scene, struct key middle) {
    scene->client = (sprawl_client){0};
    FOR_EACH_IN_RECT(x, z, rect_around(middle.x, middle.z, SHOWN_CHUNKS / 2)) {
        scene_show(&scene->client.scene,
                   world_build_chunk(scene->town.generator, (struct key){0, x, z}));
    }
    scene->inner = rect_around(key_origin_x(middle), key_origin_z(middle),
                               SHOWN_CHUNKS / 2 * CHUNK_CELLS - WIDEST_STREET_METRES);
}

static vector in_metres(struct point point) {
    return vector_scale(VECTOR((double)point.x, (double)point.y, (double)point.z),
                        1.0 / TICKS_PER_METRE);
}

// Nothing stands there, no voxel pokes through, and there is no hole.
static void assert_open_ground(struct street_scene *scene, struct point at, bool is_road) {
    if (!rect_holds(scene->inner, metres_of(at.x), metres_of(at.z)))
        return;

    sprawl_hit hit;
    vector from = vector_add(in_metres(at), VECTOR(0, PROBE_HEIGHT, 0));
    assert_int_equal(sprawl_cast_ray(&scene->client, from.axis, VECTOR(0, -1, 0).axis, 9, &hit),
                     SPRAWL_HIT);
    const struct material_info *material = &built_in_catalogue.materials[hit.material];
    double rise = PROBE_HEIGHT - hit.distance;
    bool is_paving =
        material->label == LABEL_PAVEMENT || (is_road && material->label == LABEL_ROAD);
    bool is_drive = !is_road && rise > 0 && rise < 0.05;
    bool is_doorstep = !is_road && material->label == LABEL_BUILDING && rise < 0.85;
    if ((fabs(rise) > 0.13 || !is_paving) && !is_drive && !is_doorstep)
        fail_msg("%s lies %.2f m below %.1f,%.1f,%.1f", material->name, hit.distance, from.x,
                 from.y, from.z);
    scene->probes++;
}

static void probe_street(struct street_scene *scene, const struct street *street) {
    const struct street_type *type = street->stretch.type;
    for (int32_t ahead = PROBE_STEP / 4; ahead < street->length; ahead += PROBE_STEP)
        for (int side = -1; side <= 1; side += 2) {
            assert_open_ground(scene,
                               street_point(scene->town.planner, scene->town.town, street,
                                            footpath_offset(type, side), ahead),
                               false);
            for (int32_t lane = 0; lane < type->lanes; lane++)
                for (int edge = -1; edge <= 1; edge++) {
                    int32_t right = lane_offset(type, side, lane) +
                                    edge * (type->lane_metres / 2 - TICKS(0.25));
                    assert_open_ground(
                        scene,
                        street_point(scene->town.planner, scene->town.town, street, right, ahead),
                        true);
                }
        }
}

static void assert_located(const struct street_scene *scene, const struct junction *junction) {
    struct point at = frame_to_world(&junction->quarter->frame, junction->at);
    struct location location =
        world_locate(scene->town.generator, metres_of(at.x), metres_of(at.z));
    assert_string_equal(location.biome, "city");
    assert_near(location.ground_y, in_metres(at).y, 0.65);
}

static void probe_junction(void *context, const struct junction *junction) {
    struct street_scene *scene = context;
    if (junction->reach[AXIS_X])
        assert_located(scene, junction);

    for (int compass = 0; compass < 4; compass++) {
        const struct street_type *type = junction->arms[compass].type;
        for (int32_t ahead = 0; type && ahead < junction->reach[compass_axis(compass)];
             ahead += PROBE_STEP / 2) {
            struct plan_point place =
                plan_step(junction->at, compass, lane_offset(type, 1, 0), ahead);
            assert_open_ground(
                scene, point_raised(frame_to_world(&junction->quarter->frame, place), -KERB_HEIGHT),
                true);
        }
        if (type && (compass == EAST || compass == SOUTH)) {
            struct street street =
                street_from(scene->town.planner, scene->town.town, junction, compass);
            probe_street(scene, &street);
        }
    }
}

TEST(lanes_and_footpaths_are_paved_and_clear) {
    static struct street_scene scene;
    for (int number = 0; number < TOWNS; number++) {
        scene.town =
            number ? town_open(number) : town_in(recipe_world(number, "{\"base\": \"alpine\"}"), 0);
        struct rng rng = {(uint64_t)number};
        for (int i = 0; i < 2; i++) {
            show_around(&scene, town_key(&scene.town, 0, &rng));
            visit_junctions(scene.town.planner, scene.town.town, scene.inner, probe_junction,
                            &scene);
            scene_free(&scene.client.scene);
        }
        town_close(&scene.town);
    }
    assert_true(scene.probes > 20000);
}

TEST(the_voxels_of_every_level_lie_under_the_paving) {
    int stations = 0;
    for (int number = 0; number < 3 * TOWNS; number++) {
        struct test_town town = town_open(number);
        struct key key =
            town_key(&town, number % FIRST_GRID_LEVEL, &(struct rng){(uint64_t)number});
        const struct chunk *chunk = world_build_unmeshed(town.generator, key);
        const struct pad_corner *corner = chunk->works.corners;
        for (uint32_t i = 0; i < chunk->works.pad_count; i++)
            for (int count = chunk->works.pads[i].corner_count; count--; corner++) {
                int32_t x = metres_of(corner->x) >> key.level,
                        z = metres_of(corner->z) >> key.level;
                if (!rect_holds((struct rect){{0, 0}, {CHUNK_CELLS, CHUNK_CELLS}}, x, z) ||
                    corner->y < TICKS(4))
                    continue;
                int32_t top = town.generator->source.strata.top[VOXEL_MARGIN + z][VOXEL_MARGIN + x];
                assert_true(top * key_cell_metres(key) * TICKS_PER_METRE < corner->y);
                stations++;
            }
        town_close(&town);
    }
    assert_true(stations > 5000);
}

static void check_signals(void *context, const struct junction *junction) {
    struct street_scene *scene = context;
    struct point middle = frame_to_world(&junction->quarter->frame, junction->at);
    if (!junction->has_signals)
        return;

    int lights[4] = {0}, open[2] = {0};
    FOR_EACH_IN_RECT(
        x, z, rect_around((metres_of(middle.x) + 64) >> 7, (metres_of(middle.z) + 64) >> 7, 1)) {
        struct key key = {1, x, z};
        const struct chunk *chunk = world_build_unmeshed(scene->town.generator, key);
        for (const struct prop *prop = chunk->props; prop < chunk->props + chunk->prop_count;
             prop++) {
            struct point at =
                point_plus(point_at_metres(key_origin_x(key), 0, key_origin_z(key)),
                           (struct point){prop->x * TICKS_PER_FINE, 0, prop->z * TICKS_PER_FINE});
            if (prop_material(chunk, prop)->label != LABEL_SIGNAL ||
                point_distance(at, middle) > TICKS(22))
                continue;

            // It looks up its arm, from the side on which traffic comes in.
            uint16_t heading = (uint16_t)(prop->yaw << 8);
            struct point way = unrotated(point_minus(at, middle), rotation_of(heading));
            assert_true(way.x < 0 && way.z < 0);
            int compass =
                (uint16_t)(heading - junction->quarter->frame.heading + HEADING_QUARTER / 2) /
                HEADING_QUARTER;
            lights[compass]++;
            open[compass_axis(compass)] += prop->paint != SIGNAL_RED;
        }
    }
    for (int compass = 0; compass < 4; compass++)
        assert_int_equal(lights[compass], junction->arms[compass].type != NULL);
    assert_true(!open[AXIS_X] != !open[AXIS_Z]);
    scene->signals++;
}

TEST(signals_face_every_arm_and_give_the_way_to_one_axis) {
    static struct street_scene scene;
    for (int number = 0; number < TOWNS; number += 2) {
        scene.town = town_open(number);
        visit_junctions(scene.town.planner, scene.town.town,
                        rect_around(scene.town.site.centre[0], scene.town.site.centre[1], 60),
                        check_signals, &scene);
        town_close(&scene.town);
    }
    assert_true(scene.signals > 15);
}

struct flight {
    vector landing;
    double yaw; // downwards
};

// Its landing is the one pad of the wall's stone that is so wide and so long.
static bool find_flight(const struct test_town *town, struct key key, struct flight *flight) {
    const struct chunk *chunk = world_build_unmeshed(town->generator, key);
    const struct pad_corner *corners = chunk->works.corners;
    for (const struct pad *pad = chunk->works.pads;
         pad < chunk->works.pads + chunk->works.pad_count; corners += pad++->corner_count) {
        if (pad->style.material != town->planner->recipe->streets.materials.quay_wall ||
            pad->corner_count != 4 ||
            abs(length_of(corners[2].x - corners[0].x, corners[2].z - corners[0].z) -
                length_of(STEPS_WIDTH, LANDING_LENGTH)) > 4)
            continue;

        struct point middle = {(corners[0].x + corners[2].x) / 2, corners[0].y,
                               (corners[0].z + corners[2].z) / 2};
        flight->landing =
            in_metres(point_plus(middle, point_at_metres(key_origin_x(key), 0, key_origin_z(key))));
        flight->yaw = (double)pad->style.heading * FULL_TURN / HEADING_TURN;
        return true;
    }
    return false;
}

static void walk_for(struct walker *walker, struct camera *camera, double yaw, double seconds,
                     sprawl_client *world) {
    camera_set_look(camera, (struct look){.yaw = yaw});
    walker_walk(walker, camera, &(struct controls){.move.z = -1}, seconds, world);
}

static void swim_and_climb(struct street_scene *scene, struct flight flight) {
    double foot = 1.2 * flight.landing.y + 2.5; // along the wall, to just beyond the last step
    vector start =
        vector_add(flight.landing, vector_add(vector_scale(yaw_direction(flight.yaw), foot),
                                              vector_scale(yaw_direction(flight.yaw + 90), 0.3)));
    struct camera camera = {.at = {start.x, 0.3, start.z}, .fov = 70};
    struct walker walker;
    assert_true(walker_place(&walker, &camera, &scene->client) && walker.swimming);

    for (int i = 0; i < 200 && vector_dot(vector_subtract(walker.centre, flight.landing),
                                          yaw_direction(flight.yaw)) > 0.1;
         i++)
        walk_for(&walker, &camera, flight.yaw + 180, 0.03, &scene->client);
    walker.velocity = VECTOR(0, 0, 0);
    walk_for(&walker, &camera, flight.yaw - 90, 0.6, &scene->client);
    vector gained = vector_subtract(walker.centre, flight.landing);
    assert_true(vector_dot(gained, yaw_direction(flight.yaw - 90)) > 1.5);
    assert_near(gained.y, WALKER_HALF_SIZE.y, 0.3);

    // Elsewhere the rail holds it back.
    walk_for(&walker, &camera, flight.yaw, 0.7, &scene->client);
    walk_for(&walker, &camera, flight.yaw + 90, 0.9, &scene->client);
    assert_near(walker.centre.y - flight.landing.y, WALKER_HALF_SIZE.y, 0.5);
}

TEST(a_swimmer_climbs_out_by_a_quays_steps) {
    static struct street_scene scene;
    int flights = 0;
    for (int number = 0; number < TOWNS; number += 2) {
        scene.town = town_open(number);
        int found = 0;
        FOR_EACH_IN_RECT(column, row,
                         town_quarters_touching(scene.town.town, town_area(&scene.town))) {
            const struct quarter *quarter =
                quarter_at(scene.town.planner, scene.town.town, column, row);
            struct point at = frame_to_world(
                &quarter->frame, (struct plan_point){quarter->lines[0][1], quarter->lines[1][1]});
            struct key key = key_at(0, metres_of(at.x), metres_of(at.z));
            struct flight flight;
            if (found == 3 || quarter->cells[1][1].use != USE_QUAY ||
                !find_flight(&scene.town, key, &flight))
                continue;

            show_around(&scene, key);
            swim_and_climb(&scene, flight);
            scene_free(&scene.client.scene);
            found++;
        }
        flights += found;
        town_close(&scene.town);
    }
    assert_true(flights >= 4);
}

// Where a walker at a place would stand, if that is on a town's paving.
static bool find_paving(struct street_scene *scene, struct point place, vector *at) {
    sprawl_hit hit;
    vector from = vector_add(in_metres(place), VECTOR(0, 2.5, 0));
    if (sprawl_cast_ray(&scene->client, from.axis, VECTOR(0, -1, 0).axis, 3, &hit) != SPRAWL_HIT)
        return false;
    *at = vector_add(from, VECTOR(0, -hit.distance, 0));
    return hit.distance > 2.4 && built_in_catalogue.materials[hit.material].label == LABEL_PAVEMENT;
}

// Steps from the level of the streets towards a drop, and counts those that something stops.
static int count_guarded_drops(struct street_scene *scene, const struct quarter *quarter,
                               struct rect extent) {
    enum { STRIDE = TICKS(3) };
    const vector half_size = {{0.3, 0.6, 0.3}}, up = {{0, 1.05, 0}};
    int guarded = 0;
    struct rect strides = {
        {0, 0}, {rect_size(extent, AXIS_X) / STRIDE + 1, rect_size(extent, AXIS_Z) / STRIDE + 1}};
    FOR_EACH_IN_RECT(x, z, strides) {
        struct plan_point place = {extent.min[0] + x * STRIDE + TICKS(0.7),
                                   extent.min[1] + z * STRIDE + TICKS(0.7)};
        struct point here = frame_to_world(&quarter->frame, place);
        vector from, to;
        if (!rect_holds(scene->inner, metres_of(here.x), metres_of(here.z)) ||
            !find_paving(scene, here, &from))
            continue;

        for (int compass = 0; compass < 4; compass++) {
            struct point there =
                frame_to_world(&quarter->frame, plan_step(place, compass, 0, STRIDE));
            vector way = vector_subtract(in_metres(there), in_metres(here));
            sprawl_hit hit;
            to = vector_add(vector_add(from, way), up);
            if (sprawl_sweep_box(&scene->client, to.axis, half_size.axis, VECTOR(0, -3, 0).axis,
                                 &hit) == SPRAWL_HIT)
                continue;

            // From a little further back, since it may stand beyond the rail.
            vector start = vector_add(vector_add(from, up), vector_scale(way, -0.3));
            if (sprawl_sweep_box(&scene->client, start.axis, half_size.axis,
                                 vector_scale(way, 1.3).axis, &hit) != SPRAWL_HIT)
                fail_msg("no rail at %.1f,%.1f,%.1f", from.x, from.y, from.z);
            guarded++;
        }
    }
    return guarded;
}

static void drive_through(void *context, const struct junction *junction) {
    struct street_scene *scene = context;
    struct point middle = frame_to_world(&junction->quarter->frame, junction->at);
    if (!rect_holds(scene->inner, metres_of(middle.x), metres_of(middle.z)))
        return;

    for (int compass = 0; compass < 4; compass++) {
        struct plan_point mouth =
            plan_step(junction->at, compass, 0, junction->reach[compass_axis(compass)]);
        vector way =
            in_metres(point_minus(frame_to_world(&junction->quarter->frame, mouth), middle));
        vector from = vector_add(in_metres(middle), VECTOR(0, 0.8, 0));
        if (junction->arms[compass].type)
            assert_int_not_equal(sprawl_sweep_box(&scene->client, from.axis,
                                                  VECTOR(1.5, 0.5, 1.5).axis, way.axis,
                                                  &(sprawl_hit){0}),
                                 SPRAWL_HIT);
    }
}

static bool has_flight_near(const struct test_town *town, struct key key) {
    FOR_EACH_IN_RECT(x, z, rect_grown(one_cell(key.x, key.z), 2)) {
        if (find_flight(town, (struct key){0, x, z}, &(struct flight){0}))
            return true;
    }
    return false;
}

TEST(every_drop_from_a_quay_has_a_rail_and_steps_nearby) {
    static struct street_scene scene;
    int guarded = 0;
    for (int number = 1; number < 4 * TOWNS; number += 3) {
        scene.town = town_open(number);
        int quays = 0;
        FOR_EACH_IN_RECT(column, row,
                         town_quarters_touching(scene.town.town, town_area(&scene.town))) {
            struct quarter quarter = *quarter_at(scene.town.planner, scene.town.town, column, row);
            FOR_EACH_IN_RECT(x, z, quarter_cells(&quarter)) {
                if (quarter.cells[z][x].use != USE_QUAY || quays++ % 12 || quays > 72)
                    continue;

                struct rect extent = quarter_extent(&quarter, one_cell(x, z));
                struct point at = frame_to_world(
                    &quarter.frame,
                    (struct plan_point){rect_middle(extent, AXIS_X), rect_middle(extent, AXIS_Z)});
                struct key key = key_at(0, metres_of(at.x), metres_of(at.z));
                show_around(&scene, key);
                int drops = count_guarded_drops(&scene, &quarter, extent);
                assert_true(!drops || has_flight_near(&scene.town, key));
                visit_junctions(scene.town.planner, scene.town.town, scene.inner, drive_through,
                                &scene);
                guarded += drops;
                scene_free(&scene.client.scene);
            }
        }
        town_close(&scene.town);
    }
    assert_true(guarded > 100);
}

RUN_TESTS(cmocka_unit_test(every_drop_from_a_quay_has_a_rail_and_steps_nearby),
          cmocka_unit_test(lanes_and_footpaths_are_paved_and_clear),
          cmocka_unit_test(the_voxels_of_every_level_lie_under_the_paving),
          cmocka_unit_test(signals_face_every_arm_and_give_the_way_to_one_axis),
          cmocka_unit_test(a_swimmer_climbs_out_by_a_quays_steps))
