// Chunks and a camera in, pixels out. A back end makes the renderer: see gl/renderer.h and
// cpu/renderer.h.
#pragma once

#include "client/lib/camera.h"
#include "common/assets.h"
#include "common/chunk.h"

enum quality { QUALITY_LOW, QUALITY_HIGH };

struct renderer;

const struct assets *renderer_assets(const struct renderer *renderer);
void renderer_destroy(struct renderer *renderer);

// Shows a chunk, which must last until it is removed. Nearly all the work is uploading it, which
// may be done beforehand.
void renderer_upload_chunk(struct renderer *renderer, const struct chunk *chunk);
void renderer_add_chunk(struct renderer *renderer, const struct chunk *chunk);
void renderer_remove_chunk(struct renderer *renderer, const struct chunk *chunk);

// A model that belongs to no chunk, such as the ship.
struct placed_model {
    enum model model;
    double at[3];
    versor orientation;
    float scale;
    uint64_t id; // for the layers; 0 for none
};

struct frame {
    int width, height; // with no area, nothing is drawn
    struct camera camera;
    float view_distance;
    float hour;     // 0 to 24
    double seconds; // moves waves and clouds
    bool
        close_up; // keeps what is a hair from the lens, which may cost a pass; otherwise from 10 cm
    bool no_cull, wireframe, level_colours;
    const struct placed_model *movers; // they cast no shadows, since those are kept between frames
    uint32_t mover_count;
    const struct camera *headlight; // a spotlight from here, along this camera's axis
    // For the overview: what this camera would cull is drawn too, but tinted.
    const struct camera *watched;
    const float *backdrop; // RGBA to show in place of the sky, which brings out any hole
};

// In an overview, chunks and buildings are counted for the watched camera.
struct frame_stats {
    uint32_t chunks_drawn, chunks_culled, buildings_drawn, buildings_culled;
    uint32_t triangles, draw_calls;
};

// The renderer keeps the picture until the next is drawn.
struct frame_stats renderer_draw(struct renderer *renderer, const struct frame *frame);

// sRGB, three bytes a pixel, top row first.
void renderer_read_picture(struct renderer *renderer, uint8_t *rgb);

// What each pixel's centre shows, top row first, into those of the caller's arrays that exist.
struct layers {
    float *depth; // metres along the optical axis, 0 for sky
    uint8_t *labels;
    uint64_t *instances; // ids; 0 for none
};

void renderer_read_layers(struct renderer *renderer, const struct frame *frame,
                          const struct layers *layers);
