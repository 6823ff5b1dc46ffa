// Cuts a ribbon into the runs of segments that belong to the chunk.
#include <string.h>

#include "server/world/builder/state.h"

enum { NO_SECTION = -1, WIDEST_MITRE = 3, FAR_HEADING_STEP = HEADING_TURN / 128 };

static bool sections_match(const struct cross_section *a, const struct cross_section *b) {
    return a->corner_count == b->corner_count && a->row_count == b->row_count &&
           a->capped == b->capped &&
           !memcmp(a->corners, b->corners, a->corner_count * sizeof *a->corners) &&
           !memcmp(a->rows, b->rows, a->row_count * sizeof *a->rows);
}

static int list_section(struct works *works, const struct cross_section *section) {
    for (uint32_t i = works->section_count; i-- > 0;)
        if (sections_match(&works->sections[i], section))
            return (int)i;
    if (works->section_count == MAX_CROSS_SECTIONS)
        return NO_SECTION;

    works->sections[works->section_count] = *section;
    return (int)works->section_count++;
}

// False if it lies beyond what the chunk may hold.
static bool place_station(struct builder *builder, const struct cross_section *section,
                          const struct waypoint *point, struct station *station) {
    const int32_t deepest = TICKS(WORLD_TOP - WORLD_BOTTOM);
    struct point at = builder_rounded(builder, point_minus(point->at, builder->origin));
    if (!builder_hold(builder, at, 0, at.y, at.y))
        return false;

    int32_t step = builder_level(builder) < FIRST_GRID_LEVEL ? 1 : FAR_HEADING_STEP;
    uint16_t heading = (uint16_t)((point->heading + step / 2) & -step);
    *station = (struct station){.x = (int32_t)at.x,
                                .y = (int32_t)at.y,
                                .z = (int32_t)at.z,
                                .heading = heading,
                                .bank = point->bank,
                                .spread = point->spread,
                                .drop = CLAMP(point->drop, -deepest, deepest)};
    struct station_extent extent = station_extent(section, station);
    return builder_hold(builder, at, extent.reach, extent.bottom, extent.top);
}

// Starts a ribbon with the segment that ends at point `end`, or adds it to `run`. Returns the
// ribbon, or NULL if there was no room.
static struct ribbon *add_segment(struct builder *builder, const struct ribbon_plan *plan, int end,
                                  int32_t length, struct ribbon *run) {
    struct works *works = &builder->chunk->works;
    int64_t faces = segment_faces(plan->section, length) + (run ? 0 : cap_faces(plan->section));
    int added = run ? 1 : 2;
    if (faces > builder->faces_left || works->station_count + added > MAX_STATIONS)
        return NULL;
    for (int i = 0; i < added; i++)
        if (!place_station(builder, plan->section, &plan->points[end + 1 - added + i],
                           &works->stations[works->station_count + i]))
            return NULL;

    if (!run) {
        int section =
            works->ribbon_count < MAX_RIBBONS ? list_section(works, plan->section) : NO_SECTION;
        if (section == NO_SECTION)
            return NULL;
        run = &works->ribbons[works->ribbon_count++];
        *run = (struct ribbon){.section = (uint16_t)section,
                               .first_station = (uint16_t)works->station_count,
                               .layer = MIN(plan->layer, WORKS_LAYERS - 1),
                               .paint = plan->paint % PAINT_COLOURS,
                               .ends = end == 1 && !plan->goes_back ? RIBBON_STARTS : 0};
    }
    if (end == plan->count - 1 && !plan->goes_on)
        run->ends |= RIBBON_STOPS;
    for (int i = 0; i < added; i++) {
        struct station *station = &works->stations[works->station_count++];
        int64_t along = plan->along + (i == added - 1 ? length : 0);
        station->along = (int32_t)(along - floor_div(along, RIBBON_PERIOD) * RIBBON_PERIOD);
        station->ribbon = (uint16_t)(run - works->ribbons);
    }
    run->station_count += (uint16_t)added;
    builder->faces_left -= faces;
    return run;
}

int64_t build_ribbon(struct builder *builder, struct ribbon_plan plan) {
    struct ribbon *run = NULL;
    for (int end = 1; end < plan.count; end++) {
        struct point from = plan.points[end - 1].at, to = plan.points[end].at;
        struct point middle = point_minus(point_between(from, to, 1, 2), builder->origin);
        int64_t length =
            point_distance(builder_rounded(builder, from), builder_rounded(builder, to));
        run = builder_owns(builder, middle) ? add_segment(builder, &plan, end, (int32_t)length, run)
                                            : NULL;
        plan.along += length;
    }
    return plan.along;
}

static void mitre(struct waypoint *point, uint16_t in, uint16_t out) {
    int32_t half_bend = heading_change(in, out) / 2;
    int64_t cosine = MAX(heading_cosine((uint16_t)half_bend), SINE_UNIT / WIDEST_MITRE);
    point->heading = (uint16_t)(in + half_bend);
    point->spread = (int16_t)((int64_t)SPREAD_UNIT * SINE_UNIT / cosine - SPREAD_UNIT);
}

void aim_waypoints(struct waypoint *points, int count) {
    if (count < 2)
        return;

    struct waypoint *last = &points[count - 1];
    bool loop = last->at.x == points->at.x && last->at.z == points->at.z;
    uint16_t first = heading_towards(points[0].at, points[1].at);
    uint16_t in = loop ? heading_towards(last[-1].at, last->at) : first;
    for (struct waypoint *point = points; point < last; point++) {
        uint16_t out = point == points ? first : heading_towards(point->at, point[1].at);
        mitre(point, in, out);
        in = out;
    }
    mitre(last, in, loop ? first : in);
}

void build_beam(struct builder *builder, const struct cross_section *section, struct point from,
                struct point to) {
    if (!builder_is_near(builder, point_between(from, to, 1, 2), 0))
        return;

    uint16_t heading = heading_towards(from, to);
    const struct waypoint ends[] = {{.at = from, .heading = heading},
                                    {.at = to, .heading = heading}};
    build_ribbon(builder, (struct ribbon_plan){.section = section, .points = ends, .count = 2});
}
