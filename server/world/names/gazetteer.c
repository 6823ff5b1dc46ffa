#include "server/world/names/gazetteer.h"

#include "server/world/city/parcels.h"
#include "server/world/city/planner.h"
#include "server/world/generator.h"
#include "server/world/names/names.h"
#include "server/world/parks/parks.h"
#include "server/world/roads/network.h"
#include "server/world/roads/roads.h"

// How a camera stands back from a place. All in metres and degrees.
struct vantage {
    int32_t distance, height, pitch;
};

static const struct vantage OVER_VILLAGE = {210, 75, -19}, OVER_LANDMARK = {170, 105, -24};
static const struct vantage IN_STREET = {30, 2, 4};
enum { SLANT_DEGREES = 30, CLEARANCE_METRES = 45, LOOK_UP_DEGREES = 18 };

struct place_search {
    struct planner *planner;
    struct rect area;
    struct buffer *places;
};

static int32_t degrees_of(uint16_t heading) {
    return (int32_t)round_div(heading * FULL_TURN, HEADING_TURN) % FULL_TURN;
}

static struct place_view view_of(struct point target, uint16_t heading, struct vantage vantage) {
    struct point eye = point_moved(target, heading, -vantage.distance * TICKS_PER_METRE, 0);
    return (struct place_view){
        {metres_of(eye.x), metres_of(eye.y) + vantage.height, metres_of(eye.z)},
        degrees_of(heading),
        vantage.pitch};
}

// Aslant a heading, from whichever of four sides has the lowest land.
static struct place_view view_from_air(struct planner *planner, struct point target,
                                       uint16_t heading, struct vantage vantage) {
    struct place_view views[4];
    struct land_probe land[4];
    for (int side = 0; side < 4; side++) {
        uint16_t turn = heading_of_degrees(SLANT_DEGREES) + compass_heading(side);
        views[side] = view_of(target, heading + turn, vantage);
        land[side] = (struct land_probe){.x = views[side].at[0], .z = views[side].at[2]};
    }
    land_probe(planner->land, land, 4);

    int best = 0;
    for (int side = 1; side < 4; side++)
        best = land[side].height < land[best].height ? side : best;
    views[best].at[1] = MAX(views[best].at[1], metres_of(land[best].height) + CLEARANCE_METRES);
    return views[best];
}

// NULL if it lies outside the search, or memory ran out.
static struct named_place *add_place(const struct place_search *search, enum place_kind kind,
                                     struct point at) {
    int32_t x = metres_of(at.x), z = metres_of(at.z);
    struct named_place *place =
        rect_holds(search->area, x, z) ? buffer_extend(search->places, sizeof *place) : NULL;
    if (place)
        *place =
            (struct named_place){kind, .at = {x, (int32_t)round_div(at.y, TICKS_PER_METRE), z}};
    return place;
}

static void add_city(const struct place_search *search, const struct site *site) {
    struct planner *planner = search->planner;
    const struct town *town = town_of(planner, site);
    struct point centre = point_at_metres(site->centre[AXIS_X], 0, site->centre[AXIS_Z]);
    centre.y = slope_height(&town->slope, centre.x, centre.z);
    struct named_place *city = add_place(search, PLACE_CITY, centre);
    if (!city)
        return;

    name_settlement(&planner->world, site->region[AXIS_X], site->region[AXIS_Z], 0, city->name);
    city->on_foot = view_of(centre, town->site.grid.heading, IN_STREET);
    struct spawn view = city_view(planner, site);
    city->from_air =
        (struct place_view){{view.at[0], view.at[1], view.at[2]}, view.yaw, view.pitch};
}

static void add_landmark(const struct place_search *search, const struct site *site) {
    struct planner *planner = search->planner;
    struct parcel parcel;
    struct landmark built;
    if (!landmark_of(planner, site, &built) || !city_landmark(planner, site, &parcel))
        return;

    const struct plan_frame *frame = parcel.site.frame;
    struct point at = point_at_metres(built.at[0], built.at[1], built.at[2]);
    struct named_place *landmark = add_place(search, PLACE_LANDMARK, at);
    if (!landmark)
        return;

    name_landmark(&planner->world, site->region[AXIS_X], site->region[AXIS_Z], built.title,
                  landmark->name);

    // From a corner of its block, and from the side away from the towers, which stand behind it.
    struct point corner = frame_to_world(
        frame, (struct plan_point){parcel.rect.min[AXIS_X], parcel.rect.max[AXIS_Z]});
    struct vantage on_corner = {0, IN_STREET.height, LOOK_UP_DEGREES};
    landmark->on_foot = view_of(corner, heading_towards(corner, at), on_corner);
    struct point downtown = point_at_metres(site->centre[AXIS_X], 0, site->centre[AXIS_Z]);
    landmark->from_air = view_of(at, heading_towards(at, downtown), OVER_LANDMARK);
}

// All of the region's are listed, since a village's number among them decides its name.
static void add_villages(const struct place_search *search, int32_t column, int32_t row) {
    struct planner *planner = search->planner;
    struct village villages[MAX_ROAD_NODES];
    int count =
        villages_in(planner, region_area(&planner->world, column, row), villages, MAX_ROAD_NODES);
    for (int i = 0; i < count; i++) {
        struct named_place *village = add_place(search, PLACE_VILLAGE, villages[i].at);
        if (!village)
            continue;

        name_settlement(&planner->world, column, row, i + 1, village->name);
        village->on_foot = view_of(villages[i].at, villages[i].heading, IN_STREET);
        village->from_air =
            view_from_air(planner, villages[i].at, villages[i].heading, OVER_VILLAGE);
    }
}

static void add_region(const struct place_search *search, int32_t column, int32_t row) {
    struct site site = *site_of_region(search->planner, column, row);
    if (site.exists && rect_is_within(search->area, site.centre, site_reach(&site))) {
        add_city(search, &site);
        add_landmark(search, &site);
    }
    add_villages(search, column, row);
}

// Those of an area, in the regions that come within reach of its middle.
static void add_places(struct planner *planner, struct rect area, int32_t reach,
                       struct buffer *places) {
    const int32_t middle[2] = {rect_middle(area, AXIS_X), rect_middle(area, AXIS_Z)};
    struct place_search search = {planner, rect_overlap(area, rect_around(0, 0, WORLD_REACH)),
                                  places};
    struct rect regions = regions_touching(&planner->world, search.area);
    FOR_EACH_IN_RECT(column, row, regions) {
        if (rect_is_within(region_area(&planner->world, column, row), middle, reach))
            add_region(&search, column, row);
    }
}

void world_places_in(struct generator *generator, struct key key, struct buffer *places) {
    int32_t half = key_metres(key) / 2;
    add_places(generator->planner,
               rect_around(key_origin_x(key) + half, key_origin_z(key) + half, half), 2 * half,
               places);
}

void world_places_near(struct generator *generator, int32_t x, int32_t z, int32_t radius,
                       struct buffer *places) {
    add_places(generator->planner, rect_around(x, z, radius + 1), radius, places);
    size_t count = places->size / sizeof(struct named_place);
    count = places_keep_near((struct named_place *)places->bytes, count, x, z, radius);
    places->size = count * sizeof(struct named_place);
}
