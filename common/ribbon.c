#include "common/ribbon.h"

#include "common/basics.h"

enum { FACES_PER_POST = 6 };

int32_t station_distance(const struct station *from, const struct station *to) {
    int64_t x = to->x - from->x, z = to->z - from->z;
    return (int32_t)square_root((uint64_t)(x * x + z * z));
}

int64_t segment_faces(const struct cross_section *section, int32_t length) {
    int64_t faces = section->corner_count;
    for (int i = 0; i < section->row_count; i++)
        faces += FACES_PER_POST * (length / MAX(section->rows[i].spacing, 1) + 1);
    return faces;
}

int64_t cap_faces(const struct cross_section *section) {
    return section->capped ? section->corner_count : 0;
}

static void hold(struct station_extent *extent, const struct station *station, int32_t across,
                 int32_t up, int flags) {
    across += across * station->spread / SPREAD_UNIT;
    int32_t y = station->y + up + (int32_t)((int64_t)across * station->bank / SLOPE_UNIT) -
                (flags & CORNER_DROPS ? station->drop : 0);
    extent->reach = MAX(extent->reach, abs(across) + 1);
    extent->bottom = MIN(extent->bottom, y - 1);
    extent->top = MAX(extent->top, y + WORKS_LAYERS * WORKS_LIFT);
}

struct station_extent station_extent(const struct cross_section *section,
                                     const struct station *station) {
    struct station_extent extent = {0, station->y, station->y};
    for (int i = 0; i < section->corner_count; i++) {
        const struct section_corner *corner = &section->corners[i];
        hold(&extent, station, corner->across, corner->up, corner->flags);
    }

    int32_t thickest = 0;
    for (const struct post_row *row = section->rows; row < section->rows + section->row_count;
         row++) {
        hold(&extent, station, row->across, row->bottom, row->flags);
        hold(&extent, station, row->across, row->top, 0);
        thickest = MAX(thickest, row->width + row->length);
    }
    extent.reach += thickest / 2;
    return extent;
}
