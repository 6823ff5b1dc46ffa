// A renderer on real OpenGL or the CPU, with chunks to show it and ways to look at its pictures.
#pragma once

#include "client/render/render.h"
#include "common/assets/import.h"
#include "server/world/world.h"
#include "tests/support/names.h"

enum { STUDIO_WIDTH = 192, STUDIO_HEIGHT = 128, STUDIO_PIXELS = STUDIO_WIDTH * STUDIO_HEIGHT };

struct studio {
    struct assets *assets;
    struct renderer *renderer;
    bool high;
    struct buffer chunks; // pointers to its own copies
};

struct picture {
    uint8_t rgb[STUDIO_HEIGHT][STUDIO_WIDTH][3];
    struct frame_stats stats;
};

// Usually OpenGL has all of gl/opengl.h's extras here and OpenGL ES none, as in some browsers.
enum extras_mode { USUAL_EXTRAS, OTHER_EXTRAS, EXTRAS_MODES };

// All studios share one context, which opens with the first call of either function, and the extras
// of the last one opened.
void studio_open_context(void);
struct studio studio_open(enum quality quality, enum extras_mode mode,
                          const struct asset_source *source);

// With STUDIO_ON_CPU in the environment studio_open gives such a studio, whatever it is asked for,
// and studio_needs_gl skips the test.
struct studio studio_open_cpu(enum vector_path path, int threads,
                              const struct asset_source *source);
void studio_needs_gl(void);

void studio_close(struct studio *studio);

// Shows a copy of the chunk, as it would come off the wire, and returns that.
const struct chunk *studio_show(struct studio *studio, const struct chunk *chunk);
void studio_clear(struct studio *studio);

// Shows a square of the world 8 km wide, finest around (x, z), and moved by `shift` metres along
// both axes. The shift is a multiple of 4,096.
void studio_show_world(struct studio *studio, struct generator *generator, int32_t x, int32_t z,
                       int32_t shift);

// At noon, with a view distance of 16 km.
struct frame studio_frame(double x, double y, double z, double yaw, double pitch);

// Fails the test on any OpenGL error.
struct picture studio_draw(const struct studio *studio, const struct frame *frame);

// From the camera through a pixel's centre, and one metre long along the optical axis.
void pixel_ray(const struct frame *frame, int column, int row, vec3 ray);

// Where a place in the world shows. Fails the test if that is outside the picture.
const uint8_t *pixel_at(const struct picture *picture, const struct frame *frame, double x,
                        double y, double z);

// The sum of a pixel's channels.
int brightness(const uint8_t *pixel);

// How many pixels differ by more than `tolerance` in some channel.
int pixels_apart(const struct picture *one, const struct picture *other, int tolerance);

// Level voxels of one block with their tops at `y` cells. It lasts until the next call.
struct chunk level_voxels(struct key key, int y, uint8_t block);

// A level grid of one material, at `y` metres. It lasts until the next call.
struct chunk level_grid(struct key key, float y, enum material material);

// Square, with its walls along the axes.
struct building square_building(int x, int y, int z, int radius, int storeys, enum facade facade);

// Gives `bytes` for the file called `name`, and has no other.
struct one_file {
    const char *name;
    const void *bytes;
    size_t size;
};

struct asset_source one_file_source(struct one_file *file);
