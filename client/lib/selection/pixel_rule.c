#include "client/lib/selection/pixel_rule.h"

#include "client/lib/selection/selection.h"
#include "common/basics.h"

static const sprawl_lens DEFAULT_RULE_LENS = {.fov = 70, .width = 1280, .height = 720};

enum {
    MAX_FRUSTUM_CHUNKS = 2000, // roughly, however long the lens and large the frame
    FIRST_GRID_LEVEL = 3,
    // What a split reveals is a few cells tall, so this holds its shadow until the sun is low.
    MARGIN_CELLS = 16,
};

// The worst case is a frustum that grazes flat ground. It holds a wedge of level 0, and each
// coarser level adds a ring with three quarters as many chunks.
static double estimate_chunks(double detail_metres, double radians, double view_distance) {
    double length = MIN(detail_metres, view_distance) / CHUNK_CELLS;
    double wedge = length * (radians * length / 2 + 2); // with a chunk of margin on each side
    return wedge * (1 + 0.75 * MAX(log2(view_distance / detail_metres), 0));
}

static double detail_focal(const sprawl_lens *lens) {
    return camera_detail_focal(lens->fov, lens->width, lens->height);
}

struct pixel_rule pixel_rule_of(const sprawl_camera *camera, const sprawl_lens *lens) {
    struct camera placed = {.fov = (float)lens->fov};
    camera_set_look(&placed, (struct look){camera->yaw, camera->pitch, lens->roll});
    float aspect = (float)lens->width / (float)lens->height;
    struct pixel_rule rule = {
        .eye = {camera->at[0], camera->at[1], camera->at[2]},
        .frustum = frustum_of_camera(&placed, placed.at, aspect, 0, FLT_MAX),
        .detail_metres = DETAIL_METRES * (detail_focal(lens) / detail_focal(&DEFAULT_RULE_LENS)),
    };

    double widest = 2 * atan(tan(lens->fov * M_PI / 360) * MAX(aspect, 1));
    rule.detail_metres = MIN(rule.detail_metres, SPRAWL_MAX_VIEW_DISTANCE);
    while (estimate_chunks(rule.detail_metres, widest, camera->view_distance) > MAX_FRUSTUM_CHUNKS)
        rule.detail_metres *= 0.95;
    return rule;
}

bool pixel_rule_sees(const struct pixel_rule *rule, struct key key, double bottom, double top) {
    double margin = MAX(MARGIN_CELLS * key_cell_metres(key), CHUNK_CELLS);
    double x = key_origin_x(key) - rule->eye[0], z = key_origin_z(key) - rule->eye[2];
    double beyond = key_metres(key) + margin;
    struct box box = {{(float)(x - margin), (float)(bottom - rule->eye[1]), (float)(z - margin)},
                      {(float)(x + beyond), (float)(top - rule->eye[1]), (float)(z + beyond)}};
    return frustum_overlap(&rule->frustum, &box) != OVERLAP_NONE;
}

// Ground that is out of sight still casts long shadows, so it keeps to the default rule.
double pixel_rule_split_metres(const struct pixel_rule *rule, struct key key, double bottom,
                               double top) {
    double detail = rule->detail_metres;
    if (detail > DETAIL_METRES && !pixel_rule_sees(rule, key, bottom, top)) {
        bool mirrored = pixel_rule_sees(rule, key, -top, -bottom); // in water, at half the size
        detail = MAX(mirrored ? detail / 2 : 0, DETAIL_METRES);
    }
    double metres = detail / 2 * key_cell_metres(key);
    return key.level <= FIRST_GRID_LEVEL ? MIN(metres, MAX_VOXEL_METRES) : metres;
}
