#include "client/lib/bodies/placement.h"

#include "client/lib/compact.h"
#include "client/lib/query/query.h"
#include "common/chunk.h"

enum { SHORT_LIFT = 3, FARTHEST_GROUND = 2000 }; // metres

static const double SHORE_MARGIN = 2; // metres of ground all round a spot
static const double RING_GROWTH = 0.125;
static const double HAIR = 1.0 / 256; // metres; takes a ray past the surface that it has met

#define DOWN VECTOR(0, -1, 0)

// A prop's mesh need not be closed. So none is a ceiling, and those that overhang are no roof
// either.
static bool encloses(const struct material_info *material, bool from_above) {
    enum label label = material->label;
    if (!material->of_model)
        return label != LABEL_WATER;
    return from_above && label != LABEL_TREE && label != LABEL_LAMP && label != LABEL_SIGNAL;
}

static bool meets_wall(sprawl_client *world, vector from, vector direction, double reach,
                       sprawl_hit *hit) {
    while (sprawl_cast_ray(world, from.axis, direction.axis, reach, hit) == SPRAWL_HIT) {
        if (encloses(compact_material(world, hit->material), direction.y < 0))
            return true;
        from = vector_add(vector_of(hit->at), vector_scale(direction, HAIR));
        reach -= hit->distance + HAIR;
    }
    return false;
}

// Rays see only fronts. So from inside, the way up is clear and the same way down is not.
bool place_is_buried(sprawl_client *world, vector place) {
    sprawl_hit hit;
    double ceiling = meets_wall(world, place, WORLD_UP, INFINITY, &hit) ? hit.at[1] : WORLD_TOP;
    return meets_wall(world, VECTOR(place.x, ceiling, place.z), DOWN, ceiling - place.y, &hit);
}

// A cave below sea level is dry, unless the sea lies over it.
bool place_is_under_water(sprawl_client *world, vector place) {
    sprawl_hit hit;
    return place.y < 0 &&
           sprawl_cast_ray(world, VECTOR(place.x, HAIR, place.z).axis, DOWN.axis, 2 * HAIR, &hit) ==
               SPRAWL_HIT &&
           hit.material == MATERIAL_WATER;
}

// Grows a point into the box one axis at a time, and backs off from what either side would meet.
// A hit says that it does not fit.
static sprawl_answer grow_box(sprawl_client *world, vector seed, vector half_size, vector *centre) {
    vector grown = {0};
    for (int turn = 1; turn <= 3; turn++) {
        int axis = turn % 3; // Y first
        double half = half_size.axis[axis], room[2];
        for (int side = 0; side < 2; side++) {
            vector push = {0};
            push.axis[axis] = side ? 2 * half : -2 * half;
            sprawl_hit hit;
            if (sprawl_sweep_box(world, seed.axis, grown.axis, push.axis, &hit) ==
                SPRAWL_NOT_LOADED)
                return SPRAWL_NOT_LOADED;
            room[side] = hit.at[axis];
        }
        if (room[1] - room[0] < 2 * half - HAIR)
            return SPRAWL_HIT;

        double least = room[0] + half, most = room[1] - half, wanted = centre->axis[axis];
        bool fits = wanted > least - HAIR / 2 && wanted < most + HAIR / 2;
        seed.axis[axis] = fits ? wanted : CLAMP(wanted, least, most);
        grown.axis[axis] = half;
    }
    *centre = seed;
    return SPRAWL_MISS;
}

static sprawl_answer lower_from_the_sky(sprawl_client *world, vector place, vector half_size,
                                        sprawl_hit *hit) {
    vector sky = VECTOR(place.x, WORLD_TOP + half_size.y, place.z);
    return sprawl_sweep_box(world, sky.axis, half_size.axis, VECTOR(0, place.y - sky.y, 0).axis,
                            hit);
}

bool find_room(sprawl_client *world, vector eye, vector half_size, vector *centre) {
    for (int lift = 0; lift <= SHORT_LIFT; lift++) {
        vector seed = vector_add(eye, VECTOR(0, lift, 0)), box = *centre;
        sprawl_answer answer = grow_box(world, seed, half_size, &box);
        if (answer == SPRAWL_NOT_LOADED)
            return false;
        if (answer == SPRAWL_MISS && !place_is_buried(world, seed) &&
            !place_is_buried(world, box)) {
            *centre = box;
            return true;
        }
    }

    sprawl_hit hit;
    if (lower_from_the_sky(world, *centre, half_size, &hit) == SPRAWL_NOT_LOADED)
        return false;
    *centre = vector_of(hit.at);
    return true;
}

bool hit_is_dry_ground(sprawl_client *world, const sprawl_hit *hit, double foot) {
    enum label label = compact_material(world, hit->material)->label;
    return label_is_ground(label) &&
           !place_is_under_water(world, VECTOR(hit->at[0], foot + HAIR, hit->at[2]));
}

static bool sky_sees_ground(sprawl_client *world, double x, double z, sprawl_hit *hit) {
    return sprawl_cast_ray(world, VECTOR(x, WORLD_TOP, z).axis, DOWN.axis, INFINITY, hit) ==
               SPRAWL_HIT &&
           hit_is_dry_ground(world, hit, hit->at[1]);
}

// Not in the traffic, and not at the very edge of water, a wall or a thicket.
static bool try_spot(sprawl_client *world, double x, double z, vector half_size, vector *centre) {
    sprawl_hit hit;
    if (!sky_sees_ground(world, x, z, &hit) ||
        compact_material(world, hit.material)->label == LABEL_ROAD)
        return false;
    for (int yaw = 0; yaw < 360; yaw += 90) {
        vector aside = vector_scale(yaw_direction(yaw), SHORE_MARGIN);
        if (!sky_sees_ground(world, x + aside.x, z + aside.z, &hit))
            return false;
    }

    if (lower_from_the_sky(world, VECTOR(x, WORLD_BOTTOM, z), half_size, &hit) == SPRAWL_HIT &&
        !hit_is_dry_ground(world, &hit, hit.at[1] - half_size.y))
        return false;
    *centre = VECTOR(x, fmax(centre->y, hit.at[1]), z);
    return true;
}

// On rings of the middles of cells, which are further apart the further out they lie.
bool find_dry_ground(sprawl_client *world, vector half_size, vector *centre) {
    for (double radius = 1; radius <= FARTHEST_GROUND;) {
        double spacing = fmax(1, radius * RING_GROWTH);
        int spots = (int)ceil(2 * M_PI * radius / spacing);
        for (int i = 0; i < spots; i++) {
            vector spot =
                vector_add(*centre, vector_scale(yaw_direction(360.0 * i / spots), radius));
            if (try_spot(world, floor(spot.x) + 0.5, floor(spot.z) + 0.5, half_size, centre))
                return true;
        }
        radius += spacing;
    }
    return false;
}
