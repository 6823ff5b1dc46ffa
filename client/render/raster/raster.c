// Deals the screen's tiles out to threads, and each tile the pieces that reach into it.
#include <stdatomic.h>

#include "client/render/list.h"
#include "client/render/raster/crew.h"
#include "client/render/raster/tile.h"

enum { MOST_THREADS = 16 };

// Where on the screen a piece may show, and how near.
struct footprint {
    struct pixel_box box;
    float nearness;
};

struct raster {
    enum vector_path path;
    struct crew *crew;

    const struct sitting *sitting;
    struct buffer footprints;
    struct raster_picture picture; // of whole tiles
    int rows;
    atomic_int next_tile;
};

struct raster *raster_create(enum vector_path path) {
    struct raster *raster = or_abort(malloc(sizeof *raster));
    *raster = (struct raster){.path = path, .crew = crew_create(MOST_THREADS)};
    return raster;
}

void raster_destroy(struct raster *raster) {
    crew_destroy(raster->crew);
    buffer_free(&raster->footprints);
    free(raster->picture.colours);
    free(raster->picture.depths);
    free(raster);
}

static struct lens lens_from(const struct sitting *sitting, const int corner[2]) {
    const float half[2] = {(float)sitting->width / 2, (float)sitting->height / 2};
    struct lens lens;
    glm_mat4_pick3((vec4 *)sitting->pass->to_ray, lens.to_ray);
    for (int i = 0; i < 2; i++) {
        glm_vec3_divs(lens.to_ray[i], half[i], lens.to_ray[i]);
        glm_vec3_muladds(lens.to_ray[i], (float)corner[i] + 0.5f - half[i], lens.to_ray[2]);
    }
    glm_mat3_inv(lens.to_ray, lens.to_screen);
    return lens;
}

static void take_point(struct footprint *footprint, const struct sitting *sitting,
                       const vec3 point) {
    const int sizes[2] = {sitting->width, sitting->height};
    for (int i = 0; i < 2; i++) {
        int pixel = (int)floorf(glm_clamp(point[i] / point[2], -2, (float)sizes[i]));
        footprint->box.first[i] = MIN(footprint->box.first[i], pixel);
        footprint->box.last[i] = MAX(footprint->box.last[i], pixel + 1);
    }
    footprint->nearness = glm_max(footprint->nearness, 1 / point[2]);
}

// Takes the corners that lie before the eye, and the points where edges pass behind it.
static struct footprint footprint_of(const struct sitting *sitting, mat3 to_screen,
                                     const struct box *box) {
    vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        for (int axis = 0; axis < 3; axis++)
            corners[i][axis] = (i >> axis & 1 ? box->max : box->min)[axis];
        glm_mat3_mulv(to_screen, corners[i], corners[i]);
    }
    struct footprint footprint = {.box = {{INT32_MAX, INT32_MAX}, {-1, -1}}};
    for (int i = 0; i < 8; i++) {
        if (corners[i][2] < LEAST_DEPTH)
            continue;
        take_point(&footprint, sitting, corners[i]);
        for (int axis = 0; axis < 3; axis++) {
            float *other = corners[i ^ 1 << axis];
            if (other[2] >= LEAST_DEPTH)
                continue;
            vec3 crossing;
            glm_vec3_lerp(corners[i], other, glm_percent(corners[i][2], other[2], LEAST_DEPTH),
                          crossing);
            crossing[2] = LEAST_DEPTH;
            take_point(&footprint, sitting, crossing);
        }
    }
    return footprint;
}

static void cover_tile(const struct raster *raster, struct tile *tile, const int corner[2]) {
    const int sizes[2] = {TILE_WIDTH, TILE_HEIGHT};
    const struct piece *piece = raster->sitting->pieces;
    FOR_EACH (const struct footprint, footprint, &raster->footprints) {
        struct pixel_box box;
        for (int i = 0; i < 2; i++) {
            box.first[i] = MAX(footprint->box.first[i] - corner[i], 0);
            box.last[i] = MIN(footprint->box.last[i] - corner[i], sizes[i] - 1);
        }
        if (box.first[0] <= box.last[0] && box.first[1] <= box.last[1])
            VECTOR_PICK(tile_cover, raster->path)(tile, piece, box, footprint->nearness);
        piece++;
    }
}

static void draw_tile(const struct raster *raster, struct tile *tile, const int corner[2]) {
    memset(tile->nearness, 0, sizeof tile->nearness);
    memset(tile->owners, 0, sizeof tile->owners);
    tile->sitting = raster->sitting;
    tile->lens = lens_from(raster->sitting, corner);
    cover_tile(raster, tile, corner);
    struct raster_picture part = raster->picture;
    part.colours += (size_t)corner[1] * part.stride + corner[0];
    part.depths += (size_t)corner[1] * part.stride + corner[0];
    VECTOR_PICK(tile_shade, raster->path)(tile, &part);
}

// From the bottom up, so that the last tiles are the sky's and no thread waits long for another.
static void draw_tiles(void *context) {
    struct raster *raster = context;
    struct tile tile;
    int columns = raster->picture.stride / TILE_WIDTH, count = columns * raster->rows / TILE_HEIGHT;
    for (int next; (next = raster->next_tile++) < count;)
        draw_tile(raster, &tile,
                  (int[]){next % columns * TILE_WIDTH, next / columns * TILE_HEIGHT});
}

static void make_room(struct raster *raster, int width, int height) {
    struct raster_picture *picture = &raster->picture;
    int stride = roundup(width, TILE_WIDTH), rows = roundup(height, TILE_HEIGHT);
    if (stride == picture->stride && rows == raster->rows)
        return;
    picture->stride = stride;
    raster->rows = rows;
    picture->colours =
        or_abort(reallocarray(picture->colours, rows, stride * sizeof(struct texel)));
    picture->depths = or_abort(reallocarray(picture->depths, rows, stride * sizeof(float)));
}

static uint32_t triangles_of(const struct piece *piece) {
    if (piece->kind >= PIECE_BUILDING)
        return piece->mesh.triangles.count;
    if (piece->kind == PIECE_GRID) {
        uint32_t along = CHUNK_CELLS / piece->grid.step;
        return 2 * along * (along + 4);
    }
    uint32_t count = 0;
    for (int group = 0; group < FACE_WATER; group++)
        count += 2 * piece->quads[group].count;
    return count;
}

struct raster_picture raster_draw(struct raster *raster, const struct sitting *sitting) {
    make_room(raster, sitting->width, sitting->height);
    struct lens lens = lens_from(sitting, (int[]){0, 0});
    raster->footprints.size = raster->picture.triangles = 0;
    for (uint32_t i = 0; i < sitting->piece_count; i++) {
        *LIST_ADD(struct footprint, &raster->footprints) =
            footprint_of(sitting, lens.to_screen, &sitting->pieces[i].box);
        raster->picture.triangles += triangles_of(&sitting->pieces[i]);
    }
    raster->sitting = sitting;
    raster->next_tile = 0;
    crew_run(raster->crew, draw_tiles, raster);
    return raster->picture;
}
