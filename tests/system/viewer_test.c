// The viewer, driven frame by frame with no window and a clock that the test turns.
#include "client/app/stream/connection.h"
#include "client/app/view/viewer.h"
#include "client/lib/bodies/placement.h"
#include "client/render/gl/offscreen.h"
#include "client/render/gl/renderer.h"
#include "client/render/gl/target.h"
#include "tests/support/playground.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

enum { WIDTH = 320, HEIGHT = 200, PICTURE_BYTES = 3 * WIDTH * HEIGHT };

static const double FRAME = 0.25; // seconds
static const struct key_names key_names = {.of[ACTION_HELP] = "H"};

static struct test_server server;
static struct offscreen *offscreen;
static struct render_target screen;
static struct hud *hud;
static struct connection connection;
static struct viewer viewer;
static struct error error;

static struct renderer *create_renderer(void *context, enum quality quality, struct error *why) {
    (void)context;
    static struct assets *assets;
    assets = assets ? assets : assets_built_in(why);
    return gl_renderer_create(quality, assets, NULL, why);
}

// So each frame uploads all that has arrived.
static double stopped_watch(void) {
    return 0;
}

static void step(bool shows, const struct input_event *events, size_t count) {
    struct viewer_input input = {FRAME, .events = events, .event_count = count,
                                 .key_names = &key_names,
                                 .pointer_held = viewer.requests.hold_pointer};
    if (shows)
        input.surface = (struct viewer_surface){WIDTH, HEIGHT, 1, screen.framebuffer};
    assert_true(viewer_frame(&viewer, &input, &error));
}

#define SEND(...) \
    step(true, (struct input_event[]){__VA_ARGS__}, COUNT_OF(((struct input_event[]){__VA_ARGS__})))

static void tap(enum action action) {
    SEND({EVENT_KEY_DOWN, .action = action}, {EVENT_KEY_UP, .action = action});
}

// Long enough to upload in, and so short that no number of them moves the camera.
static const double INSTANT = 1e-12;

// With nothing drawn, and with each frame's chunks in time for it.
static void pass(double seconds) {
    for (int frame = 0; frame < seconds / FRAME; frame++)
        for (step(false, NULL, 0); !viewer.status.complete;) {
            sprawl_wait(connection.client, 0.05);
            assert_true(viewer_frame(
                &viewer, &(struct viewer_input){INSTANT, .key_names = &key_names}, &error));
        }
}

static int open_screen(void **state) {
    (void)state;
    server = START_SERVER("--seed", "teardown");
    offscreen = offscreen_create(ANY_GPU, &error);
    assert_non_null(offscreen);
    target_resize(&screen, (struct target_format){.colour = GL_RGBA8}, WIDTH, HEIGHT);
    hud = hud_create(NULL, &error);
    return !hud;
}

static int close_screen(void **state) {
    (void)state;
    hud_destroy(hud);
    target_free(&screen);
    offscreen_destroy(offscreen);
    test_server_stop(&server);
    return 0;
}

static int open_viewer(void **state) {
    (void)state;
    struct view_options view;
    view_options_init(&view);
    view.quality = QUALITY_LOW;
    view.view_distance = 500;
    assert_true(connection_open(&connection,
                                &(struct world_options){.address = server.address.text},
                                FOR_A_WINDOW, DEFAULT_TIMEOUT, &error));
    viewer_init(&viewer, connection.client, &view, false);
    assert_true(viewer_start(
        &viewer, (struct viewer_graphics){create_renderer, NULL, hud, stopped_watch}, &error));
    pass(FRAME);
    return 0;
}

static int close_viewer(void **state) {
    (void)state;
    viewer_free(&viewer);
    connection_close(&connection);
    return 0;
}

// The corners in which the last frame differs from a photo of it, which has no overlay.
enum { FIGURES = 1, CUBE = 2, HINTS = 4 };

static unsigned overlaid(void) {
    static uint8_t shown[HEIGHT][WIDTH][3], bare[HEIGHT][WIDTH][3];
    glBindFramebuffer(GL_FRAMEBUFFER, screen.framebuffer);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, shown);
    viewer.photo_quality = viewer.view.quality;
    assert_true(viewer_photograph(&viewer, (uint8_t *)bare, &error));

    const int left = 10, top = 15, places[][2] = {{left, top}, {291, 29}, {left, HEIGHT - top}};
    unsigned corners = 0;
    for (int i = 0; i < 3; i++) {
        int x = places[i][0], y = places[i][1];
        corners |= (memcmp(shown[HEIGHT - 1 - y][x], bare[y][x], 3) != 0) << i;
    }
    return corners;
}

static bool cube_answers(void) {
    SEND({EVENT_BUTTON_DOWN, .x = 291, .y = 29});
    return viewer.pilot.drag == DRAG_CUBE;
}

TEST(the_screen_opens_quiet_and_shows_the_cube_only_where_it_works) {
    step(true, NULL, 0);
    assert_int_equal(overlaid(), CUBE | HINTS);
    pass(10);
    step(true, NULL, 0);
    assert_int_equal(overlaid(), CUBE);
    tap(ACTION_FIGURES);
    assert_int_equal(overlaid(), CUBE | FIGURES);

    static const enum action others[] = {ACTION_MOUSE_LOOK, ACTION_OVERLAY, ACTION_OVERVIEW,
                                         ACTION_WALK};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        tap(others[i]);
        assert_false(overlaid() & CUBE);
        assert_false(cube_answers());
        SEND({.kind = EVENT_BUTTON_UP}, {EVENT_KEY_DOWN, .action = others[i]},
             {EVENT_KEY_UP, .action = others[i]});
    }
    assert_true(cube_answers());
}

TEST(keys_move_the_camera_by_the_time_given_and_one_returns_to_the_spawn) {
    const vector spawn = vector_of(viewer.status.spawn);
    SEND({EVENT_KEY_DOWN, .action = ACTION_FORWARD});
    pass(1 - FRAME);
    SEND({EVENT_KEY_UP, .action = ACTION_FORWARD});
    pass(3);
    assert_same_vector(camera_sees(&viewer.pilot.camera, spawn), VECTOR(0, 0, SHIP_DEFAULT_SPEED),
                       0.05);
    tap(ACTION_SPAWN);
    assert_same_vector(vector_of(viewer.pilot.camera.at), spawn, 0);

    tap(ACTION_WALK);
    pass(4);
    const vector pavement = vector_of(viewer.pilot.camera.at);
    assert_true(viewer.pilot.walker.on_ground && pavement.y > WALKER_EYE_HEIGHT);
    tap(ACTION_LEFT);
    tap(ACTION_SPAWN);
    pass(4);
    assert_same_vector(vector_of(viewer.pilot.camera.at), pavement, 0.01);
}

TEST(what_it_cannot_do_itself_it_asks_of_the_shell_once) {
    tap(ACTION_FULLSCREEN);
    assert_true(viewer.requests.toggle_fullscreen);
    tap(ACTION_MOUSE_LOOK);
    assert_true(viewer.requests.hold_pointer && !viewer.requests.toggle_fullscreen);
    tap(ACTION_ESCAPE);
    assert_false(viewer.requests.hold_pointer);

    step(false, &(struct input_event){EVENT_KEY_DOWN, .action = ACTION_SCREENSHOT}, 1);
    assert_false(viewer.requests.take_photo);
    tap(ACTION_ESCAPE);
    assert_true(viewer.requests.take_photo);
    pass(NOTICE_SECONDS);
    tap(ACTION_ESCAPE);
    assert_false(viewer.requests.quit || viewer.requests.take_photo);
    tap(ACTION_ESCAPE);
    assert_true(viewer.requests.quit);
}

static uint8_t *photo(enum action key) {
    uint8_t *rgb = or_exit(calloc(1, PICTURE_BYTES));
    viewer.seconds = 0; // for the same clouds
    tap(key);
    assert_true(viewer.requests.take_photo && viewer_photograph(&viewer, rgb, &error));
    return rgb;
}

// The mean of each channel, out of 255.
static double difference(const uint8_t *one, const uint8_t *other) {
    double sum = 0;
    for (int i = 0; i < PICTURE_BYTES; i++)
        sum += abs(one[i] - other[i]);
    return sum / PICTURE_BYTES;
}

TEST(a_photo_from_low_quality_is_what_the_quality_key_shows) {
    uint8_t *low = photo(ACTION_SCREENSHOT), *from_low = photo(ACTION_PHOTO);
    uint8_t *low_afterwards = photo(ACTION_SCREENSHOT);
    tap(ACTION_QUALITY);
    uint8_t *high = photo(ACTION_SCREENSHOT);
    assert_int_equal(viewer.quality, QUALITY_HIGH);
    tap(ACTION_QUALITY);
    uint8_t *low_again = photo(ACTION_SCREENSHOT);

    assert_true(difference(low, high) > 2);
    assert_near(difference(from_low, high), 0, 0.05);
    assert_near(difference(low, low_afterwards), 0, 0.05);
    assert_near(difference(low, low_again), 0, 0.05);
    free(low);
    free(from_low);
    free(low_afterwards);
    free(high);
    free(low_again);

    // The new renderer lets go of the chunks that it was handed.
    SEND({EVENT_KEY_DOWN, .action = ACTION_BACK}, {EVENT_KEY_DOWN, .action = ACTION_BOOST});
    pass(3);
    step(true, NULL, 0);
    assert_int_equal(viewer.stats.chunks_drawn + viewer.stats.chunks_culled,
                     viewer.status.chunks_shown);
}

TEST(the_overview_counts_what_the_ship_sees) {
    step(true, NULL, 0);
    const struct frame_stats ship = viewer.stats;
    assert_true(ship.buildings_drawn > 20 && ship.buildings_culled > 20);
    tap(ACTION_OVERVIEW);
    for (int zoom = 0; zoom < 2; zoom++) {
        assert_int_equal(viewer.stats.buildings_drawn, ship.buildings_drawn);
        assert_int_equal(viewer.stats.buildings_culled, ship.buildings_culled);
        assert_int_equal(viewer.stats.chunks_drawn, ship.chunks_drawn);
        assert_true(overlaid() & FIGURES);
        SEND({EVENT_WHEEL, .steps = 6});
    }
}

static int level_ahead(void) {
    const struct camera *camera = &viewer.pilot.camera;
    mat3 axes;
    camera_axes(camera, axes);
    sprawl_hit hit;
    assert_int_equal(sprawl_cast_ray(connection.client, camera->at,
                                     (double[]){-axes[2][0], -axes[2][1], -axes[2][2]}, INFINITY,
                                     &hit),
                     SPRAWL_HIT);
    return hit.level;
}

TEST(a_narrow_lens_gets_finer_chunks) {
    viewer.pilot.camera.at[1] = 1000;
    camera_set_look(&viewer.pilot.camera, (struct look){0, -80, 0});
    pass(2 * FRAME);
    assert_true(level_ahead() >= 2);

    viewer.pilot.camera.fov = 5;
    pass(2 * FRAME);
    assert_int_equal(level_ahead(), 0);
}

static double metres_flown_with(double tilt) {
    tap(ACTION_SPAWN);
    pass(FRAME);
    SEND({EVENT_STICK, .tilt_y = -tilt});
    pass(1);
    SEND({.kind = EVENT_STICK});
    return vector_length(
        vector_subtract(vector_of(viewer.pilot.camera.at), vector_of(viewer.status.spawn)));
}

TEST(half_a_stick_is_half_the_speed_and_a_finger_grabs_only_the_cube) {
    double whole = metres_flown_with(1);
    assert_true(whole > 1);
    assert_float_equal(metres_flown_with(0.5), whole / 2, 0.01);

    SEND({EVENT_BUTTON_DOWN, .button = BUTTON_FINGER, .x = 160, .y = HEIGHT - 1});
    assert_int_equal(viewer.pilot.drag, DRAG_LOOK);
    SEND({EVENT_BUTTON_UP, .button = BUTTON_FINGER},
         {EVENT_BUTTON_DOWN, .button = BUTTON_FINGER, .x = 291, .y = 29});
    assert_int_equal(viewer.pilot.drag, DRAG_CUBE);
}

static double racing_watch(void) {
    static double seconds;
    return seconds++;
}

TEST(graphics_may_stop_and_start_in_the_middle_of_a_change) {
    viewer.graphics.stopwatch = racing_watch; // so each frame uploads one chunk
    viewer.pilot.camera.at[0] += 300;
    while (!viewer.uploads.uploaded) {
        sprawl_wait(connection.client, 0.05);
        step(false, NULL, 0);
    }

    viewer_stop(&viewer);
    assert_true(viewer_start(
        &viewer, (struct viewer_graphics){create_renderer, NULL, hud, stopped_watch}, &error));
    pass(FRAME);
    assert_int_equal(viewer.uploads.shown.count, viewer.status.chunks_shown);
}

// Until all of its tiles and names show.
static void await_map(void) {
    assert_true(viewer.map.is_open);
    for (int calm = 0; calm < 3; calm = viewer.map.tiles.are_complete ? calm + 1 : 0) {
        sprawl_wait(connection.client, 0.02);
        step(true, NULL, 0);
    }
}

static struct input_event at_point(enum input_event_kind kind, struct hud_point point) {
    float scale = viewer_overlay_scale(&viewer);
    return (struct input_event){kind, .x = point.x * scale, .y = point.y * scale};
}

static void click(struct hud_point point) {
    SEND(at_point(EVENT_BUTTON_DOWN, point), at_point(EVENT_BUTTON_UP, point));
}

static void click_button(enum map_button button) {
    struct hud_rect rect = map_button_rect(&viewer.map, button);
    click((struct hud_point){rect.x + rect.width / 2, rect.y + rect.height / 2});
}

static struct named_place labelled(enum place_kind kind) {
    const struct map_labels *labels = &viewer.map.labels;
    size_t i = 0;
    while (i < labels->count && labels->items[i].place.kind != kind)
        i++;
    assert_true(i < labels->count);
    return labels->items[i].place;
}

TEST(the_map_pans_and_zooms_about_the_pointer_and_leaves_the_camera_alone) {
    const struct map_viewport *viewport = &viewer.map.viewport;
    const struct hud_point from = {100, 90}, to = {180, 130};
    const vector camera = vector_of(viewer.pilot.camera.at);
    tap(ACTION_MOUSE_LOOK);
    tap(ACTION_MAP);
    assert_false(viewer.requests.hold_pointer);
    assert_same_vector(viewport->centre, VECTOR(camera.x, 0, camera.z), 0);

    const vector held = viewport_ground(viewport, from);
    const double metres = viewport->metres;
    SEND(at_point(EVENT_BUTTON_DOWN, from), at_point(EVENT_POINTER_MOVE, to),
         at_point(EVENT_BUTTON_UP, to), {EVENT_WHEEL, .steps = -2});
    pass(1);
    assert_float_equal(viewport->metres, 2 * metres, 0.01);
    assert_same_vector(viewport_ground(viewport, to), held, 0.1);

    click_button(MAP_ZOOM_IN);
    pass(1);
    click_button(MAP_RECENTRE);
    tap(ACTION_RIGHT);
    assert_float_equal(viewport->metres, metres, 0.01);
    assert_true(viewport->centre.x > camera.x + 100 && fabs(viewport->centre.z - camera.z) < 0.1);

    // As a second finger does it.
    SEND(at_point(EVENT_BUTTON_DOWN, from), at_point(EVENT_BUTTON_UP, to));
    assert_true(viewer.map.is_open);
    tap(ACTION_ESCAPE);
    assert_false(viewer.map.is_open || viewer.quit_deadline > 0);
    assert_same_vector(vector_of(viewer.pilot.camera.at), camera, 0);
}

TEST(the_map_shows_the_land_and_a_click_on_a_name_travels_to_its_view) {
    tap(ACTION_MAP);
    await_map();
    uint8_t row[WIDTH][3];
    glReadPixels(0, HEIGHT * 3 / 4, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
    int green = 0;
    for (int x = 0; x < WIDTH; x++)
        green += row[x][1] > row[x][0] && row[x][1] > row[x][2];
    assert_in_range(green, WIDTH / 10, WIDTH);

    struct named_place city = labelled(PLACE_CITY);
    struct hud_point name = viewport_point(&viewer.map.viewport, city.at[0], city.at[2]);
    viewer.pilot.camera.at[1] = 9000;
    click((struct hud_point){name.x + 10, name.y - 14});
    assert_false(viewer.map.is_open);
    assert_string_equal(viewer.overlay.notice, city.name);

    pass(1);
    vector seen = camera_sees(&viewer.pilot.camera, VECTOR(city.at[0], city.at[1], city.at[2]));
    assert_true(seen.z < -300 && fabs(seen.x) < 5 && fabs(seen.y) < -seen.z / 4);
}

// Returns the ground's height where the camera comes to rest.
static double travel_by(double east, double south) {
    tap(ACTION_MAP);
    map_pan(&viewer.map, east / viewer.map.viewport.metres, south / viewer.map.viewport.metres);
    viewer.map.labels.count = 0;
    click((struct hud_point){viewer.map.viewport.size.x / 2, viewer.map.viewport.size.y / 2});
    pass(4);

    double ground;
    const double *at = viewer.pilot.camera.at;
    sprawl_ground_height(connection.client, at[0], at[2], &ground);
    assert_true(viewer.pilot.placed && !place_is_buried(connection.client, vector_of(at)));
    return ground;
}

TEST(a_click_elsewhere_lands_a_walker_on_the_ground_and_a_ship_above_it) {
    const vector spawn = vector_of(viewer.status.spawn);
    const double *at = viewer.pilot.camera.at;
    double ground = travel_by(-6000, -5000);
    assert_same_vector(vector_of(at), VECTOR(spawn.x - 6000, fmax(ground, 0) + 150, spawn.z - 5000),
                       3);

    // Back into the city, from block to block, and out into the land.
    static const double ways[][2] = {{6000, 5000}, {-170, -230}, {-9000, -4000}};
    tap(ACTION_WALK);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        ground = travel_by(ways[i][0], ways[i][1]);
        assert_int_equal(viewer.pilot.mode, MODE_WALKING);
        assert_true(viewer.pilot.walker.on_ground);
        assert_float_equal(at[1], ground + WALKER_EYE_HEIGHT, 1.5);
    }
}

#define WITH_A_VIEWER(test) cmocka_unit_test_setup_teardown(test, open_viewer, close_viewer)

int main(void) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    const struct CMUnitTest tests[] = {
        WITH_A_VIEWER(the_screen_opens_quiet_and_shows_the_cube_only_where_it_works),
        WITH_A_VIEWER(keys_move_the_camera_by_the_time_given_and_one_returns_to_the_spawn),
        WITH_A_VIEWER(what_it_cannot_do_itself_it_asks_of_the_shell_once),
        WITH_A_VIEWER(a_photo_from_low_quality_is_what_the_quality_key_shows),
        WITH_A_VIEWER(the_overview_counts_what_the_ship_sees),
        WITH_A_VIEWER(a_narrow_lens_gets_finer_chunks),
        WITH_A_VIEWER(half_a_stick_is_half_the_speed_and_a_finger_grabs_only_the_cube),
        WITH_A_VIEWER(graphics_may_stop_and_start_in_the_middle_of_a_change),
        WITH_A_VIEWER(the_map_pans_and_zooms_about_the_pointer_and_leaves_the_camera_alone),
        WITH_A_VIEWER(the_map_shows_the_land_and_a_click_on_a_name_travels_to_its_view),
        WITH_A_VIEWER(a_click_elsewhere_lands_a_walker_on_the_ground_and_a_ship_above_it),
    };
    return cmocka_run_group_tests(tests, open_screen, close_screen);
}
