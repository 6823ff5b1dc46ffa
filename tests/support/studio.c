#include "tests/support/studio.h"
#include "tests/support/buildings.h"

#include "client/render/cpu/renderer.h"
#include "client/render/gl/offscreen.h"
#include "client/render/gl/opengl.h"
#include "client/render/gl/renderer.h"
#include "client/render/list.h"
#include "tests/support/scenery.h"
#include "tests/support/test.h"

static struct gl_extras all_extras;

void studio_open_context(void) {
    static struct offscreen *offscreen;
    if (offscreen)
        return;
    struct error error;
    offscreen = offscreen_create(ANY_GPU, &error);
    if (!offscreen)
        fail_msg("%s", error.text);

    assert_int_equal(gl_driver.es, getenv("MESA_GLES_VERSION_OVERRIDE") != NULL);
    all_extras = gl_driver.extras;
    assert_true(all_extras.clip_control && all_extras.multi_draw && all_extras.depth_clamp);
}

static struct assets *assets_of(const struct asset_source *source) {
    struct error error;
    struct assets *assets = assets_built_in(&error);
    if (source) {
        struct assets *built_in = assets;
        assets = assets_restyle(built_in, source, &error);
        assets_free(built_in);
    }
    if (!assets)
        fail_msg("%s", error.text);
    return assets;
}

struct studio studio_open_cpu(enum vector_path path, int threads,
                              const struct asset_source *source) {
    struct assets *assets = assets_of(source);
    return (struct studio){assets, .renderer = cpu_renderer_create(assets, path, threads)};
}

void studio_needs_gl(void) {
    if (getenv("STUDIO_ON_CPU"))
        skip();
}

struct studio studio_open(enum quality quality, enum extras_mode mode,
                          const struct asset_source *source) {
    if (getenv("STUDIO_ON_CPU"))
        return studio_open_cpu(mode == USUAL_EXTRAS ? vector_path_best() : VECTOR_BASELINE, 2,
                               source);
    studio_open_context();
    gl_driver.extras = (mode == USUAL_EXTRAS) != gl_driver.es ? all_extras : (struct gl_extras){0};

    struct error error;
    struct studio studio = {.assets = assets_of(source), .high = quality == QUALITY_HIGH};
    studio.renderer = gl_renderer_create(quality, studio.assets, source, &error);
    if (!studio.renderer)
        fail_msg("%s", error.text);
    return studio;
}

void studio_clear(struct studio *studio) {
    FOR_EACH (struct chunk *, chunk, &studio->chunks) {
        renderer_remove_chunk(studio->renderer, *chunk);
        free(*chunk);
    }
    buffer_free(&studio->chunks);
}

void studio_close(struct studio *studio) {
    studio_clear(studio);
    renderer_destroy(studio->renderer);
    assets_free(studio->assets);
}

const struct chunk *studio_show(struct studio *studio, const struct chunk *chunk) {
    struct chunk *copy = chunk_off_the_wire(chunk);
    *LIST_ADD(struct chunk *, &studio->chunks) = copy;
    renderer_add_chunk(studio->renderer, copy);
    return copy;
}

static void show_tree(struct studio *studio, struct generator *generator, struct key key,
                      const int32_t centre[2], int32_t shift) {
    int32_t metres = key_metres(key), dx = centre[0] - key_origin_x(key),
            dz = centre[1] - key_origin_z(key);
    bool close = dx >= -metres / 4 && dx < metres + metres / 4 && dz >= -metres / 4 &&
                 dz < metres + metres / 4;
    for (int quarter = 0; close && key.level > 0 && quarter < 4; quarter++)
        show_tree(studio, generator, key_child(key, quarter), centre, shift);
    if (close && key.level > 0)
        return;
    struct chunk chunk = *world_build_chunk(generator, key);
    chunk.key.x += shift / metres;
    chunk.key.z += shift / metres;
    studio_show(studio, &chunk);
}

void studio_show_world(struct studio *studio, struct generator *generator, int32_t x, int32_t z,
                       int32_t shift) {
    struct key first = key_at(6, x - 2048, z - 2048);
    for (int i = 0; i < 4; i++)
        show_tree(studio, generator, (struct key){6, first.x + i % 2, first.z + i / 2},
                  (int32_t[]){x, z}, shift);
}

struct frame studio_frame(double x, double y, double z, double yaw, double pitch) {
    struct frame frame = {.width = STUDIO_WIDTH,
                          .height = STUDIO_HEIGHT,
                          .camera = {.at = {x, y, z}, .fov = 70},
                          .view_distance = 16000,
                          .hour = 12};
    camera_set_look(&frame.camera, (struct look){yaw, pitch, 0});
    return frame;
}

struct picture studio_draw(const struct studio *studio, const struct frame *frame) {
    struct picture picture = {0};
    picture.stats = renderer_draw(studio->renderer, frame);
    if (frame->width == STUDIO_WIDTH && frame->height == STUDIO_HEIGHT)
        renderer_read_picture(studio->renderer, (uint8_t *)picture.rgb);
    if (glGetError) // OpenGL has been loaded
        assert_int_equal(glGetError(), GL_NO_ERROR);
    return picture;
}

static float focal_pixels(const struct frame *frame) {
    return STUDIO_HEIGHT / (2 * tanf(glm_rad(frame->camera.fov) / 2));
}

void pixel_ray(const struct frame *frame, int column, int row, vec3 ray) {
    mat3 axes;
    camera_axes(&frame->camera, axes);
    float right = column + 0.5f - STUDIO_WIDTH / 2.0f, up = STUDIO_HEIGHT / 2.0f - row - 0.5f;
    glm_mat3_mulv(axes, (vec3){right / focal_pixels(frame), up / focal_pixels(frame), -1}, ray);
}

const uint8_t *pixel_at(const struct picture *picture, const struct frame *frame, double x,
                        double y, double z) {
    mat3 axes;
    camera_axes(&frame->camera, axes);
    vec3 way = {x - frame->camera.at[0], y - frame->camera.at[1], z - frame->camera.at[2]};
    float scale = focal_pixels(frame) / -glm_dot(way, axes[2]);
    int column = floorf(STUDIO_WIDTH / 2.0f + scale * glm_dot(way, axes[0]));
    int row = floorf(STUDIO_HEIGHT / 2.0f - scale * glm_dot(way, axes[1]));
    assert_true(scale > 0 && column >= 0 && column < STUDIO_WIDTH && row >= 0 &&
                row < STUDIO_HEIGHT);
    return picture->rgb[row][column];
}

int brightness(const uint8_t *pixel) {
    return pixel[0] + pixel[1] + pixel[2];
}

int pixels_apart(const struct picture *one, const struct picture *other, int tolerance) {
    int count = 0;
    for (int row = 0; row < STUDIO_HEIGHT; row++)
        for (int column = 0; column < STUDIO_WIDTH; column++) {
            const uint8_t *a = one->rgb[row][column], *b = other->rgb[row][column];
            count += abs(a[0] - b[0]) > tolerance || abs(a[1] - b[1]) > tolerance ||
                     abs(a[2] - b[2]) > tolerance;
        }
    return count;
}

// Its bounds leave room for whatever a test puts on it.
static struct chunk temperate_chunk(struct key key) {
    struct chunk chunk = {.key = key,
                          .bounds = {{0, -64, 0}, {key_metres(key), 256, key_metres(key)}}};
    memset(chunk.climate, 128, sizeof chunk.climate);
    return chunk;
}

struct chunk level_voxels(struct key key, int y, uint8_t block) {
    static uint8_t zero, whole = CHUNK_CELLS, its_block;
    static int16_t its_y;
    its_block = block;
    its_y = y - 1;
    struct chunk chunk = temperate_chunk(key);
    chunk.quads[FACE_POS_Y] = (struct quads){1, &its_y, &zero, &zero, &whole, &whole, &its_block};
    return chunk;
}

struct chunk level_grid(struct key key, float y, enum material material) {
    static struct grid grid;
    for (int i = 0; i < GRID_POINTS * GRID_POINTS; i++)
        grid.height[i / GRID_POINTS][i % GRID_POINTS] = y * GRID_UNITS_PER_METRE;
    memset(grid.material, material, sizeof grid.material);
    memset(grid.other, material, sizeof grid.other);
    struct chunk chunk = temperate_chunk(key);
    chunk.bounds.max[1] = MAX(chunk.bounds.max[1], (int32_t)y + 1);
    chunk.grid = &grid;
    return chunk;
}

struct building square_building(int x, int y, int z, int radius, int storeys, enum facade facade) {
    struct building building = regular_building(radius, 4, storeys);
    building.type = tiled_type(facade);
    building.x = x * FINE_PER_METRE;
    building.y = y * FINE_PER_METRE;
    building.z = z * FINE_PER_METRE;
    return building;
}

static bool read_one_file(void *context, const char *name, struct buffer *contents,
                          struct error *error) {
    (void)error;
    const struct one_file *file = context;
    if (strcmp(name, file->name) == 0)
        buffer_put(contents, file->bytes, file->size);
    return true;
}

struct asset_source one_file_source(struct one_file *file) {
    return (struct asset_source){.read = read_one_file, .context = file};
}
