// Exact percentiles of samples, by the nearest rank.
#pragma once

#include <stddef.h>

// Sorts the values. NaN if there are none.
double percentile(double *values, size_t count, size_t percent);
