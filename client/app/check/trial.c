#include "client/app/check/trial.h"

#include <assert.h>

#include "client/app/check/rays.h"
#include "client/render/cpu/renderer.h"
#include "client/render/light/daylight.h"

// Rays go through a lattice of pixels. The colour of each is the mean of those around it, which
// evens out what drivers do differently in filtering and anti-aliasing.
enum {
    PIXELS = TRIAL_WIDTH * TRIAL_HEIGHT,
    RAY_SPACING = 3,
    RAY_COLUMNS = TRIAL_WIDTH / RAY_SPACING,
    RAY_ROWS = TRIAL_HEIGHT / RAY_SPACING,
    RAYS = RAY_COLUMNS * RAY_ROWS,
    BLUR_RADIUS = RAY_SPACING,
    LEAST_RAYS = 30, // of a label that is judged
};

// Drivers may snap a vertex to a sixteenth of a pixel, which moves ground that is seen edge on.
// A small prop is drawn as a simpler model than rays meet.
static const double DEPTH_SLACK = 0.01, PROP_DEPTH_SLACK = 0.05;

// Of 255.
enum { DARKEST_DAY = 16, BRIGHTEST_DAY = 250, DARKEST_NIGHT = 2, BRIGHTEST_NIGHT = 200 };

// How far apart two colours may be: so many steps of 255, and a share of the expected one.
static const double COLOUR_SLACK_STEPS = 12, COLOUR_SLACK = 0.2;
static const double SHADOW_BRIGHTNESS = 0.62; // as a display shows it, against sunshine

const char *const trial_test_names[TRIAL_TESTS] = {"depth",   "labels", "instances",
                                                   "outline", "light",  "colour"};

// Of a label's pixels. A small thing is simplified or left out, and the two back ends differ in
// clouds, reflections and lit windows.
static const double MOST_WRONG[TRIAL_TESTS] = {0.15, 0.15, 0.15, 0.15, 0.25, 0.4};

static const float BACKDROP[4] = {1, 0, 1, 1};

struct evidence {
    bool night;
    struct ray_sample samples[RAYS];
    bool shadowed[RAYS];
    float depth[PIXELS];
    uint8_t labels[PIXELS];
    uint64_t instances[PIXELS];
    uint8_t picture[PIXELS][3], on_backdrop[PIXELS][3], reference[PIXELS][3];
};

static void cast_rays(sprawl_client *client, const struct camera *camera,
                      struct ray_sample *samples) {
    for (int row = 0; row < RAY_ROWS; row++)
        for (int column = 0; column < RAY_COLUMNS; column++) {
            vector ray = camera_ray(camera, TRIAL_WIDTH, TRIAL_HEIGHT, RAY_SPACING * column + 0.5,
                                    RAY_SPACING * row + 0.5);
            *samples++ =
                ray_sample_cast(client, vector_of(camera->at), camera_to_world(camera, ray));
        }
}

static void take_picture(struct renderer *renderer, const struct frame *frame, uint8_t rgb[][3]) {
    renderer_draw(renderer, frame);
    renderer_read_picture(renderer, rgb[0]);
}

static void collect(struct capturer *capturer, const struct frame *frame, struct evidence *seen) {
    sprawl_client *client = capturer->connection.client;
    struct daylight daylight = daylight_at(frame->hour);
    seen->night = daylight.night > 0;
    cast_rays(client, &frame->camera, seen->samples);
    vector to_sun = VECTOR(daylight.to_light[0], daylight.to_light[1], daylight.to_light[2]);
    for (size_t i = 0; capturer->quality == QUALITY_HIGH && !seen->night && i < RAYS; i++)
        seen->shadowed[i] = ray_sample_is_shadowed(client, &seen->samples[i], to_sun);

    struct renderer *renderer = capturer->uploads.renderer;
    struct frame skyless = *frame;
    skyless.backdrop = BACKDROP;
    take_picture(renderer, frame, seen->picture);
    take_picture(renderer, &skyless, seen->on_backdrop);
    renderer_read_layers(renderer, frame,
                         &(struct layers){seen->depth, seen->labels, seen->instances});

    struct renderer *plainest = cpu_renderer_create(capturer->assets.assets, VECTOR_BASELINE, 1);
    uploads_repeat(&capturer->uploads, plainest);
    take_picture(plainest, frame, seen->reference);
    renderer_destroy(plainest);
}

// On an outline, a pixel may fairly show what lies on either side.
static bool is_inside_a_thing(const struct ray_sample *sample) {
    static const int neighbours[] = {-1, 1, -RAY_COLUMNS, RAY_COLUMNS};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        const struct ray_sample *other = sample + neighbours[i];
        if (other->label != sample->label || other->instance != sample->instance)
            return false;
    }
    return true;
}

static vector blurred(const uint8_t (*pixel)[3]) {
    vector sum = {0};
    for (int y = -BLUR_RADIUS; y <= BLUR_RADIUS; y++)
        for (int x = -BLUR_RADIUS; x <= BLUR_RADIUS; x++) {
            const uint8_t *rgb = pixel[y * TRIAL_WIDTH + x];
            sum = vector_add(sum, VECTOR(rgb[0], rgb[1], rgb[2]));
        }
    return vector_scale(sum, 1 / pow(2 * BLUR_RADIUS + 1, 2));
}

// Bloom may have brightened it.
static bool is_backdrop(const uint8_t rgb[3]) {
    return MIN(rgb[0], rgb[2]) - rgb[1] > UINT8_MAX / 2;
}

static bool suits_hour(vector colour, bool night) {
    double brightness = (colour.x + colour.y + colour.z) / 3;
    return night ? brightness >= DARKEST_NIGHT && brightness <= BRIGHTEST_NIGHT
                 : brightness >= DARKEST_DAY && brightness <= BRIGHTEST_DAY;
}

static bool looks_like(vector colour, vector expected) {
    return vector_length(vector_subtract(colour, expected)) <=
           COLOUR_SLACK_STEPS + COLOUR_SLACK * vector_length(expected);
}

struct label_tally {
    int pixels, wrong[TRIAL_TESTS];
};

static void judge(struct evidence *seen, int row, int column, struct label_tally *tallies) {
    size_t ray = row * RAY_COLUMNS + column, pixel = RAY_SPACING * (row * TRIAL_WIDTH + column);
    const struct ray_sample *sample = &seen->samples[ray];
    if (!is_inside_a_thing(sample))
        return;

    bool is_prop = sample->instance && sample->label != LABEL_BUILDING;
    struct layer_faults faults =
        ray_sample_compare(sample, &(struct layers){seen->depth, seen->labels, seen->instances},
                           pixel, is_prop ? PROP_DEPTH_SLACK : DEPTH_SLACK);
    vector colour = blurred(&seen->picture[pixel]);
    vector expected =
        vector_scale(blurred(&seen->reference[pixel]), seen->shadowed[ray] ? SHADOW_BRIGHTNESS : 1);

    struct label_tally *tally = &tallies[sample->label];
    tally->pixels++;
    tally->wrong[TEST_DEPTH] += faults.depth;
    tally->wrong[TEST_LABELS] += faults.label;
    tally->wrong[TEST_INSTANCES] += faults.instance;
    tally->wrong[TEST_OUTLINE] +=
        is_backdrop(seen->on_backdrop[pixel]) != (sample->label == LABEL_SKY);
    tally->wrong[TEST_LIGHT] += !suits_hour(colour, seen->night);
    tally->wrong[TEST_COLOUR] += !looks_like(colour, expected);
}

static struct trial_score score(const struct label_tally *tallies, enum trial_test test) {
    struct trial_score worst = {0};
    for (enum label label = 0; label < LABEL_COUNT; label++) {
        double wrong = (double)tallies[label].wrong[test] / MAX(tallies[label].pixels, 1);
        if (tallies[label].pixels >= LEAST_RAYS && wrong > worst.wrong)
            worst = (struct trial_score){.wrong = wrong, .label = label};
    }
    worst.passed = worst.wrong <= MOST_WRONG[test];
    return worst;
}

void trial_run(struct capturer *capturer, const struct frame *frame,
               struct trial_score scores[TRIAL_TESTS]) {
    assert(frame->width == TRIAL_WIDTH && frame->height == TRIAL_HEIGHT);
    struct evidence *seen = or_exit(calloc(1, sizeof *seen));
    collect(capturer, frame, seen);

    struct label_tally tallies[LABEL_COUNT] = {0};
    for (int row = 1; row < RAY_ROWS - 1; row++)
        for (int column = 1; column < RAY_COLUMNS - 1; column++)
            judge(seen, row, column, tallies);
    for (enum trial_test test = 0; test < TRIAL_TESTS; test++)
        scores[test] = score(tallies, test);
    free(seen);
}
