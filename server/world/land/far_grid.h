// Far levels: a grid of heights, on which a forest is a raised canopy in the colour of its leaves.
#pragma once

#include "server/world/land/cover.h"

// A grid's ground starts at its origin, and has a row and a column more than the grid has points.
enum { FAR_GRID_SIDE = GRID_POINTS + 1 };

// Also sets bit x of wet[z] where water shows in a cell, and the bounds' heights.
void far_grid_fill(const struct ground *ground, const struct cover *cover, struct grid *grid,
                   uint64_t wet[CHUNK_CELLS], struct bounds *bounds);
