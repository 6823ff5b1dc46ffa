// Chunks and a camera in, pixels out. Every call needs the same current OpenGL 3.3 context.
#pragma once

#include "client/lib/camera.h"
#include "common/assets.h"
#include "common/chunk.h"

enum quality { QUALITY_LOW, QUALITY_HIGH };

// Loads OpenGL for the current context. If it is too old, the error says what to do.
typedef void (*gl_function)(void);
bool render_load_gl(gl_function (*find)(const char *name), struct error *error);
const char *render_driver_name(void);
bool render_driver_is_software(void);

// False if the driver has failed since the last call, as when it runs out of memory.
bool render_check(struct error *error);

// `source` may replace any texture, model or shader, and may be NULL.
struct renderer *renderer_create(enum quality quality, const struct asset_source *source,
                                 struct error *error);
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
};

struct frame {
    int width, height; // of the framebuffer; with no area, nothing is drawn
    struct camera camera;
    float view_distance;
    float hour;     // 0 to 24
    double seconds; // moves waves and clouds
    bool no_cull, wireframe, level_colours;
    const struct placed_model *ship;
    const struct camera *headlight; // a spotlight from here, along this camera's axis
    // For the overview: what this camera would cull is drawn too, but marked as culled.
    const struct camera *watched;
    const float *backdrop; // RGBA to show in place of the sky, which brings out any hole
};

struct frame_stats {
    uint32_t chunks_drawn, chunks_culled, buildings_drawn, buildings_culled;
    uint32_t triangles, draw_calls;
};

// Leaves the finished sRGB picture in `framebuffer`, which stays bound.
struct frame_stats renderer_draw(struct renderer *renderer, const struct frame *frame,
                                 unsigned framebuffer);

// What each pixel's centre shows, top row first, into those of the caller's arrays that exist.
struct layers {
    float *depth; // metres along the optical axis, 0 for sky
    uint8_t *labels;
    uint64_t *instances; // ids; 0 for none
};

void renderer_read_layers(struct renderer *renderer, const struct frame *frame,
                          const struct layers *layers);
