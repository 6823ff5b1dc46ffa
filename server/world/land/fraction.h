// The land's two kinds of fixed-point number.
#pragma once

#include "server/world/ground.h"

enum { FRACTION_BITS = 15, ONE = 1 << FRACTION_BITS };
enum { LAST_ROUNDED_LEVEL = 7 }; // above it, the heights of grids get no coarser

#define PERCENT(share) ((share)*ONE / 100)
#define PER_MILLE(share) ((share)*ONE / 1000)
#define METRES(height) ((height)*GROUND_PER_METRE)
