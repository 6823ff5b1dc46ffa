// The part of a picture that the CPU draws where the driver is software: see raster/raster.h.
#pragma once

#include "client/render/raster/raster.h"
#include "client/render/view.h"

struct cpu_share {
    struct raster *raster; // NULL where the driver draws everything
    struct buffer pieces;
    uint32_t marked_pieces;
    int last_marking;
    vec4 markings[MARKINGS];
};

void cpu_share_free(struct cpu_share *share);

// Lays a marking over the pieces that have been listed since the last call.
void cpu_share_mark(struct cpu_share *share, const vec4 marking);

// Draws the pieces and forgets them. They replace the colours and depths of the renderer's picture.
void cpu_share_draw(struct renderer *renderer, const struct frame *frame, const struct view *view,
                    struct frame_stats *stats);
