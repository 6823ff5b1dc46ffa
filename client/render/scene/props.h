// Where models stand: props, tufts of grass and movers.
#pragma once

#include "client/lib/frustum.h"
#include "client/render/list.h"
#include "client/render/render.h"
#include "common/shapes/works.h"

// A shape is a model, or FIRST_FAR_SHAPE more for its stand-in.
enum { FIRST_FAR_SHAPE = MAX_MODELS, MODEL_SHAPES = 2 * MAX_MODELS };

static inline const struct model_mesh *model_shape(const struct assets *assets, int shape) {
    return shape < FIRST_FAR_SHAPE ? &assets->models[shape]
                                   : &assets->far_models[shape - FIRST_FAR_SHAPE];
}

// One instance of a shape. A vertex lies at origin + axes * position.
struct model_draw {
    vec3 origin;
    mat3 axes;
    vec3 paint;    // for FINISH_PAINT
    uint32_t lens; // the finish of the signal lens that is alight, or FINISH_COUNT
    uint64_t id;
    int shape;
    struct box box;
};

struct scene_prop {
    float size; // metres; a post is tall, but counts as small
    struct model_draw draw;
};

// A list of scene_prop, largest first, and one of tuft.
struct buffer props_place(const struct assets *assets, const struct chunk *chunk);
struct buffer tufts_place(const struct chunk *chunk);

// From the chunk's origin, and from `origin`.
struct model_draw tuft_draw(const struct assets *assets, const struct chunk *chunk,
                            const struct tuft *tuft);
struct model_draw mover_draw(const struct assets *assets, const struct placed_model *mover,
                             const double origin[3]);
