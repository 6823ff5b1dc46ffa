// A park's paths, and what stands along them.
#include "server/world/parks/park.h"
#include "server/world/sections.h"

enum { WALK_POINTS = 40, SPUR_POINTS = 8, ROUND_POINTS = 12 };
enum { FURNITURE_PITCH = TICKS(13), SETBACK = WALK_WIDTH / 2 + TICKS(0.7) };
enum { BED_RADIUS = TICKS(2.2), BED_HEIGHT = TICKS(0.25), BED_OFFSET = COURT_RADIUS + TICKS(3) };
enum { WALK_LAYER = 2, SPUR_LAYER = 1, COURT_LAYER = 3 };

static bool has_court(const struct park *park) {
    return !park->pond_share && narrower_half(park) * POND_SHARE / OVAL > COURT_RADIUS;
}

// The paths from the corners lie on the diagonals. They end at the walk, or go on to a court.
bool is_off_the_walks(const struct park *park, struct plan_point place, int32_t clearance) {
    int32_t room = (WALK_WIDTH / 2 + clearance) * OVAL / narrower_half(park);
    int32_t bank = bank_width(park) * OVAL / narrower_half(park), share = park_share(park, place);
    if (abs(share - WALK_SHARE) < room ||
        (park->pond_share && share < park->pond_share + bank + room / 2))
        return false;

    int64_t x = abs(place.x - park->middle.x), z = abs(place.z - park->middle.z);
    struct point corner = {park->half[AXIS_X], 0, park->half[AXIS_Z]};
    int64_t diagonal = point_distance((struct point){0}, corner);
    int64_t aside = llabs(x * corner.z - z * corner.x) / MAX(diagonal, 1);
    if (!has_court(park))
        return share < WALK_SHARE || aside > WALK_WIDTH / 2 + clearance;
    return aside > WALK_WIDTH / 2 + clearance &&
           point_distance((struct point){0}, (struct point){x, 0, z}) >
               BED_OFFSET + BED_RADIUS + clearance;
}

static void lay_path(const struct park *park, const struct plan_point *places, int count,
                     int layer) {
    const struct worksite *site = &park->parcel->site;
    struct waypoint points[WALK_POINTS + 1];
    for (int i = 0; i < count; i++)
        points[i] = (struct waypoint){
            .at = point_raised(frame_to_world(site->frame, places[i]), PATH_LIFT)};
    aim_waypoints(points, count);
    for (int i = 0; i < count; i++)
        points[i].bank = (int16_t)slope_towards(site->frame->slope, points[i].at,
                                                (uint16_t)(points[i].heading + HEADING_QUARTER));

    struct cross_section section = {0};
    add_corner(&section, -WALK_WIDTH / 2, 0, park->rules->path, MAPPING_GROUND);
    add_corner(&section, WALK_WIDTH / 2, 0, MATERIAL_AIR, MAPPING_GROUND);
    build_ribbon(site->builder,
                 (struct ribbon_plan){&section, points, count, .layer = (uint8_t)layer});
}

static void lay_spur(const struct park *park, int corner) {
    struct plan_point from = start_of(park->parcel->rect, corner), places[SPUR_POINTS];
    struct plan_point to =
        has_court(park)
            ? park->middle
            : park_place(park, (uint16_t)(compass_heading(corner) - HEADING_QUARTER / 2),
                         WALK_SHARE);
    for (int i = 0; i < SPUR_POINTS; i++)
        places[i] = (struct plan_point){between(from.x, to.x, i, SPUR_POINTS - 1),
                                        between(from.z, to.z, i, SPUR_POINTS - 1)};
    lay_path(park, places, SPUR_POINTS, SPUR_LAYER);
}

static void lay_round(const struct park *park, struct plan_point middle, int32_t radius,
                      struct pad_style style, int32_t lift) {
    struct plan_point corners[ROUND_POINTS];
    for (int i = 0; i < ROUND_POINTS; i++) {
        struct point way =
            point_moved((struct point){0}, (uint16_t)(i * HEADING_TURN / ROUND_POINTS), radius, 0);
        corners[i] = (struct plan_point){middle.x + (int32_t)way.x, middle.z + (int32_t)way.z};
    }
    lay_polygon(&park->parcel->site, style, corners, ROUND_POINTS, lift);
}

// A fountain on a round of paving, with a flower bed between each two paths.
static void lay_court(const struct park *park) {
    const struct worksite *site = &park->parcel->site;
    lay_round(park, park->middle, COURT_RADIUS,
              (struct pad_style){(uint16_t)park->rules->square, .layer = COURT_LAYER}, PATH_LIFT);
    if (site->level > DETAIL_LEVEL)
        return;

    lay_model(site, park->middle, 0, park->rules->fountain, NORTH);
    struct rng rng = park->rng;
    int32_t flowers = rng_weighted(&rng, &park->planting->beds);
    for (int side = 0; flowers != NO_NAME && side < SIDES; side++) {
        struct plan_point bed = plan_step(park->middle, side, 0, BED_OFFSET);
        if (park_share(park, plan_step(bed, side, 0, BED_RADIUS + WALK_WIDTH / 2)) < WALK_SHARE)
            lay_round(park, bed, BED_RADIUS,
                      (struct pad_style){(uint16_t)flowers, (uint16_t)park->rules->rim,
                                         .depth = 2 * BED_HEIGHT},
                      BED_HEIGHT);
    }
}

// Benches and lamps take turns outside the walk, facing in, and keep off the corners' paths.
static void furnish_walk(const struct park *park) {
    const struct worksite *site = &park->parcel->site;
    int32_t quarter = (park->half[AXIS_X] + park->half[AXIS_Z]) * WALK_SHARE / OVAL * 3 / 4;
    int each = CLAMP(quarter / FURNITURE_PITCH, 2, WALK_POINTS);
    for (int i = 0; i < SIDES * each; i++) {
        uint16_t heading =
            (uint16_t)(HEADING_QUARTER / 2 + (2 * i + 1) * HEADING_QUARTER / 2 / each);
        struct plan_point on = park_place(park, heading, WALK_SHARE),
                          ahead =
                              park_place(park, heading + HEADING_TURN / WALK_POINTS, WALK_SHARE);
        struct point at = {on.x, 0, on.z};
        uint16_t along = heading_towards(at, (struct point){ahead.x, 0, ahead.z});
        at = point_moved(at, along, 0, -SETBACK);

        bool is_lamp = i % 2;
        int32_t model = is_lamp ? park->rules->lamp : park->rules->bench;
        if (model != NO_NAME && site->level <= (is_lamp ? PAVED_LEVEL : CLUTTER_LEVEL))
            lay_prop(site, (struct plan_point){(int32_t)at.x, (int32_t)at.z},
                     (struct prop_plan){.heading = (uint16_t)(along + HEADING_QUARTER),
                                        .model = (uint16_t)model});
    }
}

void lay_walks(const struct park *park) {
    struct plan_point places[WALK_POINTS + 1];
    int count = park->parcel->site.level <= DETAIL_LEVEL ? WALK_POINTS : WALK_POINTS / 2;
    for (int i = 0; i <= count; i++)
        places[i] = park_place(park, (uint16_t)(i * HEADING_TURN / count), WALK_SHARE);
    lay_path(park, places, count + 1, WALK_LAYER);
    if (park->parcel->site.level > PAVED_LEVEL)
        return;

    for (int corner = 0; corner < SIDES; corner++)
        lay_spur(park, corner);
    if (has_court(park))
        lay_court(park);
    furnish_walk(park);
}
