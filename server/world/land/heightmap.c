#include "server/world/land/heightmap.h"

#include "common/basics.h"

enum { TAPS = 4, WEIGHT_BITS = 14, WHOLE = 1 << WEIGHT_BITS, WIDEST_AREA = 1 << 24 };
enum { MOST_CLIMB = 2000 }; // metres up and down, along any CHUNK_CELLS metres

// The four pixels round a place along one axis, and their weights in a Catmull-Rom spline.
struct taps {
    int32_t pixels[TAPS], weights[TAPS];
};

static int32_t pixels_along(const struct heightmap *map, int axis) {
    return axis ? map->file.height : map->file.width;
}

// A pixel's value belongs to its middle, and so does that of the metre at `place`.
static struct taps taps_at(const struct heightmap *map, int axis, int32_t place) {
    int64_t first = map->area[axis], metres = map->area[axis + 2] - first;
    int64_t within = CLAMP(place - first, 0, metres - 1), count = pixels_along(map, axis);
    int64_t at = (2 * within + 1) * count * (WHOLE / 2) / metres - WHOLE / 2;

    struct taps taps;
    for (int i = 0; i < TAPS; i++)
        taps.pixels[i] = (int32_t)CLAMP((at >> WEIGHT_BITS) - 1 + i, 0, count - 1);

    int32_t t = (int32_t)(at & (WHOLE - 1)), t2 = t * t >> WEIGHT_BITS, t3 = t2 * t >> WEIGHT_BITS;
    taps.weights[0] = (2 * t2 - t3 - t) / 2;
    taps.weights[2] = (4 * t2 - 3 * t3 + t) / 2;
    taps.weights[3] = (t3 - t2) / 2;
    taps.weights[1] = WHOLE - taps.weights[0] - taps.weights[2] - taps.weights[3];
    return taps;
}

// It stays between the two nearest values, or a cliff would have a lip and a ditch.
static int32_t spline(const int32_t values[TAPS], const struct taps *taps) {
    int32_t sum = WHOLE / 2;
    for (int i = 0; i < TAPS; i++)
        sum += values[i] * taps->weights[i];
    return CLAMP(sum >> WEIGHT_BITS, MIN(values[1], values[2]), MAX(values[1], values[2]));
}

static int32_t height_at(const struct heightmap *map, const struct taps *across,
                         const struct taps *down) {
    int32_t rows[TAPS];
    for (int row = 0; row < TAPS; row++) {
        const uint16_t *samples = map->file.samples + down->pixels[row] * map->file.width;
        int32_t values[TAPS];
        for (int i = 0; i < TAPS; i++)
            values[i] = samples[across->pixels[i]];
        rows[row] = spline(values, across);
    }
    return map->low + (int32_t)((int64_t)(map->high - map->low) * spline(rows, down) / UINT16_MAX);
}

static int64_t metres_outside(const struct heightmap *map, int axis, int64_t place) {
    return MAX(MAX(map->area[axis] - place, place - (map->area[axis + 2] - 1)), 0);
}

static int32_t share_at(const struct heightmap *map, int32_t x, int32_t z) {
    int64_t across = metres_outside(map, 0, x), down = metres_outside(map, 1, z);
    if (MAX(across, down) >= map->blend_metres)
        return 0;
    int64_t metres = across && down ? square_root(across * across + down * down) : across + down;
    return (int32_t)(MAX(map->blend_metres - metres, 0) * ONE / map->blend_metres);
}

bool heightmap_lay_points(const struct heightmap *map, struct points *points) {
    bool any = false;
    for (int32_t i = 0; i < points->count; i++) {
        points->laid_share[i] = share_at(map, points->x[i], points->z[i]);
        points->laid[i] = 0;
        if (!points->laid_share[i])
            continue;

        struct taps across = taps_at(map, 0, points->x[i]), down = taps_at(map, 1, points->z[i]);
        points->laid[i] = height_at(map, &across, &down);
        any = true;
    }
    return any;
}

void heightmap_lay_ground(const struct heightmap *map, struct ground *ground) {
    enum { TO_NEAREST = METRES(1) / 2 - 1 }; // voxels round heights down
    struct taps across[GROUND_SIDE];
    for (int column = 0; column < ground->columns; column++)
        across[column] = taps_at(map, 0, ground->x + (column << ground->level));

    for (int row = 0; row < ground->rows; row++) {
        int32_t z = ground->z + (row << ground->level);
        if (metres_outside(map, 1, z))
            continue;
        struct taps down = taps_at(map, 1, z);
        for (int column = 0; column < ground->columns; column++)
            if (!metres_outside(map, 0, ground->x + (column << ground->level)))
                ground->height[row][column] = height_at(map, &across[column], &down) + TO_NEAREST;
    }
}

// The most that any row, or any column, goes up and down within a chunk's width, in grey levels.
static int64_t greatest_climb(const struct heightmap *map, int axis) {
    int64_t metres = (int64_t)map->area[axis + 2] - map->area[axis], greatest = 0;
    int32_t count = pixels_along(map, axis), lines = pixels_along(map, !axis);
    int32_t window = (int32_t)MIN((CHUNK_CELLS * (int64_t)count + metres - 1) / metres, count);
    ptrdiff_t step = axis ? map->file.width : 1, next_line = axis ? 1 : map->file.width;

    for (int32_t line = 0; line < lines; line++) {
        const uint16_t *samples = map->file.samples + line * next_line;
        int64_t climb = 0;
        for (int32_t i = 1; i < count; i++) {
            climb += abs(samples[i * step] - samples[(i - 1) * step]);
            if (i > window)
                climb -= abs(samples[(i - window) * step] - samples[(i - window - 1) * step]);
            greatest = MAX(greatest, climb);
        }
    }

    // A chunk sees only a part of a wide pixel, whose spline is at most twice as steep as a line.
    return MIN(greatest, greatest * 2 * CHUNK_CELLS * count / metres);
}

bool heightmap_check(const struct heightmap *map, struct error *error) {
    for (int axis = 0; axis < 2; axis++) {
        int64_t metres = (int64_t)map->area[axis + 2] - map->area[axis];
        if (metres <= 0)
            return FAIL(error, "area is [x0, z0, x1, z1], where x0 < x1 and z0 < z1");
        if (metres > WIDEST_AREA)
            return FAIL(error, "area is more than %d m wide", WIDEST_AREA);
    }

    int64_t along_x = greatest_climb(map, 0), along_z = greatest_climb(map, 1);
    int64_t greys = MAX(along_x, along_z);
    int64_t climb = greys * abs(map->high - map->low) / UINT16_MAX / GROUND_PER_METRE;
    return climb <= MOST_CLIMB ||
           FAIL(error,
                "the land would go %lld m up and down within %d m, and the limit is %d m: widen "
                "the area, or bring low and high closer",
                (long long)climb, CHUNK_CELLS, MOST_CLIMB);
}
