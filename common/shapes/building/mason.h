// What the parts of a building are drawn with: flat faces, in the axes of one wall at a time.
//
// There X runs to the right as one sees the wall from outside, Y up from the ground floor, and Z
// out of the wall. All lengths are metres.
#pragma once

#include <cglm/vec2.h>
#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/hash.h"
#include "common/shapes.h"

// What a face is covered with.
struct coat {
    uint16_t material;
    uint32_t paint;
    float repeat; // how far its texture reaches
    enum surface_kind surface;
};

// In the building's own axes.
struct wall_axes {
    vec2 origin, along;
};

struct mason {
    const struct building *building;
    const struct building_type *type;
    enum building_detail detail;
    struct polygon_sink sink;
    const struct shape_path *path; // or NULL, if all is needed
    uint32_t seed;

    vec3 floor;   // the middle of the ground floor, in the chunk
    vec2 turn;    // the cosine and sine of its yaw
    float storey; // its height
    float stoop;
    struct coat wall, masonry, stone, trim, accent, roofing;

    struct wall_axes axes;
    struct polygon polygon;
};

// A rectangle on the wall.
struct patch {
    float left, right, bottom, top;
};

static inline float patch_width(struct patch patch) {
    return patch.right - patch.left;
}

static inline float patch_middle(struct patch patch) {
    return (patch.left + patch.right) / 2;
}

static inline struct patch patch_grown(struct patch patch, float by) {
    return (struct patch){patch.left - by, patch.right + by, patch.bottom - by, patch.top + by};
}

static inline struct patch patch_columns(struct patch patch, float left, float right) {
    return (struct patch){left, right, patch.bottom, patch.top};
}

static inline struct patch patch_rows(struct patch patch, float bottom, float top) {
    return (struct patch){patch.left, patch.right, bottom, top};
}

// The columns about one place.
static inline struct patch patch_about(struct patch patch, float middle, float width) {
    return patch_columns(patch, middle - width / 2, middle + width / 2);
}

static inline float metres_of_fine(int32_t fine) {
    return (float)fine / FINE_PER_METRE;
}

static inline struct coat coat_of(int material, uint32_t paint) {
    const float metres = 1.5f; // that the textures of walls reach
    return (struct coat){(uint16_t)material, paint, metres, SURFACE_PLAIN};
}

static inline struct coat painted(uint32_t paint) {
    return coat_of(MATERIAL_PAINT, paint);
}

static inline struct coat shining(uint32_t paint) {
    return (struct coat){MATERIAL_PAINT, paint, 1, SURFACE_SIGN};
}

// How far below the floor the walls end.
static inline float footing_depth(const struct mason *mason) {
    return mason->stoop + metres_of_fine(mason->building->plinth);
}

static inline bool is_close(const struct mason *mason) {
    return mason->detail == BUILDING_CLOSE;
}

// Anything more than walls and roofs.
static inline bool has_relief(const struct mason *mason) {
    return mason->detail <= BUILDING_FULL;
}

#define RNG_CHANCE(rng, percent) (rng_between(rng, 0, 99) < (percent))
#define RNG_PICK(rng, array) ((array)[rng_between(rng, 0, COUNT_OF(array) - 1)])

struct mason mason_for(struct key key, const struct building *building, enum building_detail detail,
                       struct polygon_sink sink);

// Turns to the wall between two points, and returns its length.
float mason_face_wall(struct mason *mason, const vec2 left, const vec2 right);

// Takes the building's own axes for the wall's.
void mason_face_plan(struct mason *mason);

// From the wall's X and Z to the building's own, and from the wall's axes to the chunk's.
void mason_in_plan(const struct mason *mason, const vec2 point, vec2 in_plan);
void mason_place(const struct mason *mason, const vec3 point, vec3 in_chunk);

// False if nothing need be drawn that lies within `depth` of a patch of the wall, or just beside.
bool mason_needs(const struct mason *mason, struct patch patch, float depth);

// A convex polygon, counter-clockwise. Its texture lies upright. Points may coincide.
void draw_face(struct mason *mason, struct coat coat, int count, const vec3 points[]);
#define DRAW_FACE(mason, coat, ...) \
    draw_face(mason, coat, COUNT_OF(((const vec3[]){__VA_ARGS__})), (const vec3[]){__VA_ARGS__})

// A patch at a distance from the wall. A picture has the texture's `cells`, whose v runs up.
void draw_panel(struct mason *mason, struct coat coat, struct patch patch, float z);
void draw_picture(struct mason *mason, struct coat coat, struct patch patch, float z,
                  struct patch cells);

// A patch without a hole in it.
void draw_surround(struct mason *mason, struct coat coat, struct patch patch, struct patch hole,
                   float z);

// The sides of a hole, from its `back` to its `front`.
void draw_reveals(struct mason *mason, struct coat coat, struct patch hole, float back,
                  float front);

enum {
    BLOCK_FRONT = 1,
    BLOCK_BACK = 2,
    BLOCK_ENDS = 4,
    BLOCK_TOP = 8,
    BLOCK_BOTTOM = 16,
    BLOCK_PIER = BLOCK_FRONT | BLOCK_ENDS,
    BLOCK_POST = BLOCK_PIER | BLOCK_BACK,
    BLOCK_STEP = BLOCK_PIER | BLOCK_TOP,
    BLOCK_LEDGE = BLOCK_STEP | BLOCK_BOTTOM,
    BLOCK_WHOLE = BLOCK_LEDGE | BLOCK_BACK,
};

void draw_block(struct mason *mason, struct coat coat, struct patch patch, float back, float front,
                unsigned faces);

// A flat strip from one point to another.
void draw_stroke(struct mason *mason, struct coat coat, const vec2 from, const vec2 to, float width,
                 float z);

// A body that is turned about an upright axis. Its profile is radii and heights, from below.
void draw_turned(struct mason *mason, struct coat coat, float x, float z, int sides, int count,
                 const vec2 profile[]);
