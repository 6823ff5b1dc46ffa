// One ground, while roads and villages grade it.
#pragma once

#include "server/world/roads/roads_state.h"

struct roadbed {
    struct planner *planner;
    const struct highways *highways;
    struct ground *ground;
    struct point first_cell; // the place that its first height stands for
    int32_t cell_reach;      // from such a place, to the farthest that the height bears on
    struct rect near;        // a segment that starts outside this changes nothing

    bool is_begun;
    int32_t (*highest)[GROUND_SIDE]; // what each cell is cut down to, after all the fills
};

// Comes before the first cut.
void roadbed_begin(struct roadbed *bed);

static inline void roadbed_fill(struct roadbed *bed, int row, int column, int32_t height) {
    bed->ground->height[row][column] = MAX(bed->ground->height[row][column], height);
}

static inline void roadbed_cut(struct roadbed *bed, int row, int column, int32_t height) {
    bed->highest[row][column] = MIN(bed->highest[row][column], height);
}

static inline struct point roadbed_place(const struct roadbed *bed, int row, int column) {
    int32_t cell = TICKS_PER_METRE << bed->ground->level;
    return point_plus(bed->first_cell,
                      (struct point){(int64_t)column * cell, 0, (int64_t)row * cell});
}

struct rect roadbed_cells_near(const struct roadbed *bed, struct point at, int64_t reach);

// The greatest height at which all of a cell's voxels stay under a surface of that slope.
int32_t roadbed_under(const struct roadbed *bed, int32_t surface, int32_t slope);

// How far a bank may rise or fall, so far out from its foot.
int32_t bank_leeway(int32_t out);

// Keeps trees, caves and crags from a cell that lies so far beyond the cleared land.
void roadbed_clear(struct roadbed *bed, int row, int column, int32_t beyond);

void roadbed_paint(struct roadbed *bed, int row, int column, int32_t distance, int32_t half_width);

struct bed_segment {
    struct waypoint ends[2];
    int32_t half_width;
    enum carrier carrier;
    int32_t inside[2];
};

void grade_segment(struct roadbed *bed, const struct bed_segment *segment);
void grade_village(struct roadbed *bed, const struct road_node *node);
