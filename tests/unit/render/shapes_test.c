// Each back end expands chunks itself. These hold them to the polygons of common/shapes.h.
// Runs on OpenGL ES too.
// Runs on the CPU back end too.
#include <stb/stb_image_write.h>

#include "client/render/list.h"
#include "common/mesh/mesher.h"
#include "common/shapes/works.h"
#include "tests/support/random_voxels.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { RAYS = 96 };

// The nearest polygon along one pixel's ray.
struct pixel_hit {
    int column, row;
    vec3 ray;
    float depth, uv[2];
    enum material material;
    uint64_t instance;
};

struct tracer {
    vec3 eye; // from the chunk's origin
    struct pixel_hit hits[RAYS];
};

static void trace_triangle(struct pixel_hit *hit, vec3 eye, const struct polygon *polygon,
                           int last) {
    struct corner a = polygon->corners[0], b = polygon->corners[last - 1],
                  c = polygon->corners[last];
    mat3 system;
    vec3 solution;
    glm_vec3_sub(b.position, a.position, system[0]);
    glm_vec3_sub(c.position, a.position, system[1]);
    glm_vec3_negate_to(hit->ray, system[2]);
    glm_mat3_inv(system, system);
    glm_vec3_sub(eye, a.position, solution);
    glm_mat3_mulv(system, solution, solution);
    float s = solution[0], t = solution[1], depth = solution[2];
    if (!(s >= 0 && t >= 0 && s + t <= 1 && depth > 0 && (hit->depth == 0 || depth < hit->depth)))
        return;
    hit->depth = depth;
    hit->material = polygon->material;
    hit->instance = polygon->instance;
    for (int i = 0; i < 2; i++)
        hit->uv[i] = a.uv[i] + s * (b.uv[i] - a.uv[i]) + t * (c.uv[i] - a.uv[i]);
}

static void trace_polygon(void *context, const struct polygon *polygon) {
    struct tracer *tracer = context;
    for (struct pixel_hit *hit = tracer->hits; hit < tracer->hits + RAYS; hit++)
        for (int last = 2;
             last < polygon->corner_count && glm_dot(hit->ray, (float *)polygon->normal) < 0;
             last++)
            trace_triangle(hit, tracer->eye, polygon, last);
}

static struct tracer trace(const struct studio *studio, const struct chunk *chunk,
                           const struct frame *frame) {
    const double *at = frame->camera.at;
    struct tracer tracer = {
        .eye = {at[0] - key_origin_x(chunk->key), at[1], at[2] - key_origin_z(chunk->key)}};
    for (int i = 0; i < RAYS; i++) {
        struct pixel_hit *hit = &tracer.hits[i];
        hit->column = i % 12 * 16 + 7;
        hit->row = i / 12 * 16 + 7;
        pixel_ray(frame, hit->column, hit->row, hit->ray);
    }
    struct polygon_sink sink = {trace_polygon, &tracer};
    for (int group = 0; group < QUAD_GROUPS; group++)
        for (uint32_t i = 0; i < chunk->quads[group].count; i++)
            shape_quad(chunk, group, i, sink);
    for (int i = 0; chunk->grid && i < CHUNK_CELLS * CHUNK_CELLS; i++)
        shape_grid_square(chunk, i % CHUNK_CELLS, i / CHUNK_CELLS, 1, sink);
    shape_works(chunk, sink);
    for (uint32_t i = 0; i < chunk->building_count; i++)
        shape_building(chunk->key, &chunk->buildings[i],
                       studio->high ? BUILDING_FULL : BUILDING_PLAIN, sink);
    return tracer;
}

// From above one corner, with the chunk filling the picture.
static struct frame frame_over(const struct chunk *chunk, int corner) {
    double size = key_metres(chunk->key), dx = corner % 3 ? -0.1 : 0.1,
           dz = corner < 2 ? 0.1 : -0.1;
    struct frame frame =
        studio_frame(key_origin_x(chunk->key) + size * (0.5 + dx), chunk->bounds.max[1] + size / 2,
                     key_origin_z(chunk->key) + size * (0.5 + dz), 312 + 90 * corner, -75);
    frame.camera.fov = glm_deg(2 * atan(0.2 * size / (frame.camera.at[1] - chunk->bounds.min[1])));
    return frame;
}

static void assert_layers_agree(struct studio *studio, struct chunk chunk, int corner) {
    static float depth[STUDIO_HEIGHT][STUDIO_WIDTH];
    static uint8_t labels[STUDIO_HEIGHT][STUDIO_WIDTH];
    static uint64_t instances[STUDIO_HEIGHT][STUDIO_WIDTH];
    chunk.prop_count = chunk.lawn_count = 0;
    struct frame frame = frame_over(&chunk, corner);
    studio_clear(studio);
    struct tracer tracer = trace(studio, studio_show(studio, &chunk), &frame);
    renderer_read_layers(studio->renderer, &frame,
                         &(struct layers){depth[0], labels[0], instances[0]});
    int agreed = 0, compared = 0;
    for (const struct pixel_hit *hit = tracer.hits; hit < tracer.hits + RAYS; hit++) {
        compared += hit->depth > 0;
        agreed += fabsf(depth[hit->row][hit->column] - hit->depth) < 2e-4f * hit->depth &&
                  labels[hit->row][hit->column] == material_info[hit->material].label &&
                  instances[hit->row][hit->column] == hit->instance;
    }
    assert_true(compared > RAYS / 4);
    assert_in_range(agreed, compared - 3, compared); // a ray may graze an edge
}

TEST(depth_labels_and_instances_are_those_of_the_polygons) {
    struct world world = numbered_world(2, settings_with(PRESET_MIXED));
    struct generator *generator = generator_create(&world, VECTOR_BASELINE);
    struct rng rng = {3};
    struct place peak = place_in_biome(generator, &rng, "mountains"),
                 wood = place_in_biome(generator, &rng, "forest");
    struct location town = world_locate(generator, 0, 0);
    const struct key keys[] = {key_at(0, wood.x, wood.z), key_at(2, peak.x, peak.z),
                               key_at(4, peak.x, peak.z),
                               key_at(1, town.nearest_city[0], town.nearest_city[2])};
    for (enum extras_mode mode = 0; mode < EXTRAS_MODES; mode++) {
        struct studio studio = studio_open(QUALITY_HIGH, mode, NULL);
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            assert_layers_agree(&studio, *world_build_chunk(generator, keys[i]),
                                (i + 2 * mode) % 4);
        studio_close(&studio);
    }
    generator_destroy(generator);
}

enum { TILE = 16, ATLAS = TILE * ATLAS_COLUMNS, ROCK_TILE = 12 };

static void put_bytes(void *png, void *bytes, int size) {
    buffer_put(png, bytes, size);
}

// Rock is red in the left of its tile and green in the right, and the top half has blue added.
// If `plain`, it is green all over. Every other tile is magenta.
static struct studio studio_with_atlas(enum quality quality, bool plain) {
    static uint8_t atlas[ATLAS][ATLAS][3];
    for (int y = 0; y < ATLAS; y++)
        for (int x = 0; x < ATLAS; x++) {
            bool rock = y / TILE * ATLAS_COLUMNS + x / TILE == ROCK_TILE;
            bool left = !plain && x % TILE < TILE / 2, top = !plain && y % TILE < TILE / 2;
            memcpy(atlas[y][x],
                   (uint8_t[]){255 * (!rock || left), 255 * (rock && !left), 255 * (!rock || top)},
                   3);
        }
    struct buffer png = {0};
    stbi_write_png_to_func(put_bytes, &png, ATLAS, ATLAS, 3, atlas, 0);
    struct one_file file = {"blocks.png", png.bytes, png.size};
    struct asset_source source = one_file_source(&file);
    struct studio studio = studio_open(quality, USUAL_EXTRAS, &source);
    buffer_free(&png);
    return studio;
}

static void assert_textures_agree(const struct studio *studio, const struct chunk *chunk,
                                  const struct frame *frame) {
    struct tracer tracer = trace(studio, chunk, frame);
    struct picture picture = studio_draw(studio, frame);
    int compared = 0, agreed = 0;
    for (const struct pixel_hit *hit = tracer.hits; hit < tracer.hits + RAYS; hit++) {
        float u = hit->uv[0] - floorf(hit->uv[0]), v = hit->uv[1] - floorf(hit->uv[1]);
        if (hit->depth == 0 || fabsf(fmodf(u, 0.5f) - 0.25f) > 0.17f ||
            fabsf(fmodf(v, 0.5f) - 0.25f) > 0.17f)
            continue;
        const uint8_t *pixel = picture.rgb[hit->row][hit->column];
        compared++;
        agreed += (pixel[0] > pixel[1]) == (u < 0.5f) &&
                  (2 * pixel[2] > MAX(pixel[0], pixel[1])) == (v < 0.5f);
    }
    assert_true(compared > RAYS / 8);
    assert_in_range(agreed, compared - 1, compared);
}

// The camera stands in a room of rock, whose floor and ceiling are turned in every way.
TEST(textures_lie_on_voxels_as_on_the_polygons) {
    static struct slab slab;
    struct mesher *mesher = mesher_create(VECTOR_BASELINE);
    struct studio studio = studio_with_atlas(QUALITY_LOW, false);
    for (int turns = 0; turns < 4; turns++) {
        clear_slab(&slab, 0, MATERIAL_AIR);
        fill_box(&slab, (struct cell_box){{20, 2, 20}, {37, 13, 37}}, MATERIAL_ROCK);
        fill_box(&slab, (struct cell_box){{21, 3, 23}, {34, 12, 35}}, MATERIAL_AIR);
        struct chunk chunk = level_voxels((struct key){0, -3, 5}, 1, MATERIAL_ROCK);
        mesh_begin(mesher, chunk.quads);
        mesh_slab(mesher, &slab, chunk.quads);
        studio_clear(&studio);
        const struct chunk *shown = studio_show(&studio, &chunk);
        for (int pitch = -35; pitch <= 35; pitch += 70) {
            struct frame frame =
                studio_frame(-3 * 64 + 27.3, 7.2, 5 * 64 + 29.4, 90 * turns + 10, pitch);
            assert_textures_agree(&studio, shown, &frame);
        }
    }
    studio_close(&studio);
    mesher_destroy(mesher);
}

TEST(no_tile_bleeds_into_its_neighbour_at_a_grazing_angle) {
    for (enum quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        struct studio studio = studio_with_atlas(quality, true);
        struct chunk chunk = level_voxels((struct key){0}, 4, MATERIAL_ROCK);
        studio_show(&studio, &chunk);
        struct frame frame = studio_frame(1, 4.5, 63, 45, -3.5);
        frame.camera.fov = 5;
        struct picture picture = studio_draw(&studio, &frame);
        for (int i = 0; i < STUDIO_PIXELS; i++) {
            const uint8_t *pixel = picture.rgb[i / STUDIO_WIDTH][i % STUDIO_WIDTH];
            assert_true(pixel[1] > 200 && pixel[0] < 16 && pixel[2] < 16);
        }
        studio_close(&studio);
    }
}

RUN_TESTS(cmocka_unit_test(depth_labels_and_instances_are_those_of_the_polygons),
          cmocka_unit_test(textures_lie_on_voxels_as_on_the_polygons),
          cmocka_unit_test(no_tile_bleeds_into_its_neighbour_at_a_grazing_angle))
