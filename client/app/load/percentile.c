#include "client/app/load/percentile.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double percentile(double *values, size_t count, size_t percent) {
    if (count == 0)
        return NAN;
    qsort(values, count, sizeof *values, by_value);
    return values[(count * percent - 1) / 100];
}
