// The one description of geometry: everything in a chunk as flat convex polygons. Drawing, glTF,
// the library's meshes and picking all take it from here.
#pragma once

#include "common/assets.h"
#include "common/chunk.h"
#include "common/ids.h"

struct corner {
    float position[3]; // metres from the chunk's origin, and Y from sea level
    float uv[2];       // in repeats of the material's texture; v runs down the image
};

// What a surface does besides showing its material. Glass is lit in some windows at night.
enum surface_kind {
    SURFACE_PLAIN,
    SURFACE_SHOPFRONT, // its glass is lit all night
    SURFACE_LIT,       // a lamp shines on it at night
    SURFACE_SIGN,      // it shines at night
    SURFACE_HOME,      // glass with a room behind it, one cell of uv in size. The material is that
    SURFACE_SHOP,      // room's picture, and the paint is that of its walls.
};

// Corners run counter-clockwise seen from outside, and a fan from the first one triangulates them.
struct polygon {
    enum material material;
    uint32_t paint; // as in common/building.h
    enum surface_kind surface;
    uint64_t instance; // an id, or 0 for none
    float normal[3];
    int corner_count;
    struct corner corners[MAX_SIDES];
};

// Red, green or blue, as the root of linear light.
static inline uint8_t paint_channel(uint32_t paint, int channel) {
    return (uint8_t)(paint ? paint >> 8 * (2 - channel) : UINT8_MAX);
}

struct polygon_sink {
    void (*take)(void *context, const struct polygon *polygon);
    void *context;
};

void shape_quad(const struct chunk *chunk, enum quad_group group, uint32_t index,
                struct polygon_sink sink);

// The grid's square from point (x, z) to (x + step, z + step), as two triangles that share the
// diagonal between those points. `step` is 1, 2 or 4.
void shape_grid_square(const struct chunk *chunk, int x, int z, int step, struct polygon_sink sink);

// Walls that hang from a chunk's edge and hide the crack beside a chunk of another level. `side`
// is FACE_POS_X, FACE_NEG_X, FACE_POS_Z or FACE_NEG_Z, and `step` is the grid's.
void shape_skirt(const struct chunk *chunk, enum quad_group side, int step,
                 struct polygon_sink sink);

// On windows uv counts bays and storeys, so floor(uv) names a window in its building.
enum building_detail {
    BUILDING_CLOSE,   // windows and doors are set into the lowest storeys, and shops have names
    BUILDING_FULL,    // walls are flat. It has eaves, parapets, porches, awnings and the like.
    BUILDING_PLAIN,   // walls, with a picture of shops along their foot, and a roof
    BUILDING_OUTLINE, // one polygon to a wall
};

void shape_building(struct key key, const struct building *building, enum building_detail detail,
                    struct polygon_sink sink);

// The way of a ray or of a ball, from `from` to `from + until * motion`.
struct shape_path {
    float from[3], motion[3], until, radius;
};

// Gives the polygons that the path may touch, and leaves out most of the others.
void shape_building_along(struct key key, const struct building *building,
                          enum building_detail detail, const struct shape_path *path,
                          struct polygon_sink sink);

// Picks what the wire leaves open: a building's shops, its tint and the hours that it keeps.
uint32_t building_seed(struct key key, const struct building *building);

// These are metres in the chunk. The base is the middle of its foot. The outline is the X and Z of
// its corners, clockwise from above, whose count is returned. The entrance is the foot of its door.
void building_base(const struct building *building, float base[3]);
int building_outline(const struct building *building, float corners[MAX_SIDES][2]);
bool building_entrance(const struct building *building, float place[3], float normal[3]);

struct spotlight {
    float position[3], direction[3];
    float colour[3]; // linear
    float reach;     // metres
    float cone;      // the cosine of the angle from the axis at which it has faded out
};

struct spotlight building_spotlight(const struct building *building, int index);

// Column-major, from a model's space to the chunk's.
void prop_transform(const struct prop *prop, float matrix[4][4]);

static inline float prop_yaw_degrees(const struct prop *prop) {
    return ((float)prop->yaw + (float)prop->yaw_fraction / PROP_YAW_FRACTIONS) * 360 /
           (UINT8_MAX + 1);
}

// The finish that is alight: a signal's lens, or FINISH_PLAIN for none.
static inline enum finish prop_lit_lens(const struct chunk *chunk, const struct prop *prop) {
    bool is_signal = prop_model(chunk, prop)->light == LIGHT_SIGNAL;
    return is_signal ? FINISH_RED + prop->paint % SIGNAL_COLOURS : FINISH_PLAIN;
}

// Tufts come in no order, so the first few of them are a thinner lawn.
uint32_t lawn_tuft_count(const struct lawn *lawn);
struct prop lawn_tuft(struct key key, const struct lawn *lawn, uint32_t index);

// Linear factors: for FINISH_PAINT, and for tinted materials.
void paint_colour(uint8_t paint, float colour[3]);
void climate_colour(uint8_t climate, float colour[3]);
void paint_factor(uint32_t paint, float colour[3]); // of a polygon
