// See client/render/light/rooms.h.
#pragma once

#include "client/render/cpu/shade.h"

// A pane of glass at a packet.
struct room_pane {
    struct floats3 normal, paint;
    floats u, v;
    floats cells_across, cells_up; // to a metre
    lanes texture;
    floats lit;
};

INLINE lanes room_picture(const struct raster_job *job, const struct room_pane *pane,
                          struct floats3 point, floats blur) {
    floats room = to_floats(floor_to_ints(pane->u));
    return sample_ripmap(&job->textures->materials, pane->texture,
                         (struct texture_coordinate){ROOM_U(point, room), blur},
                         (struct texture_coordinate){ROOM_V(point), blur});
}

// How much of the room's light comes back along the sight line.
INLINE struct floats3 room_albedo(const struct raster_job *job, const struct fragments *fragments,
                                  const struct room_pane *pane) {
    struct floats3 sight = fragments->direction, normal = pane->normal;
    struct floats3 way = {ALONG_WALL(sight, normal), sight.y, -dot(sight, normal)};
    floats width = ROOM_EXTENT(pane->cells_across), height = ROOM_EXTENT(pane->cells_up);
    struct floats3 place = {fractional(pane->u) * width, fractional(-pane->v) * height, splat(0)};

    floats to_side = ROOM_EXIT(place.x, way.x, width), to_back = ROOM_BACK(way.z);
    floats to_level = ROOM_EXIT(place.y, way.y, height), to_furniture = ROOM_FURNITURE(way.z);
    floats to_wall = minimum(to_side, to_back), reach = minimum(to_wall, to_level);
    struct floats3 point = add3(place, scale3(way, reach));

    floats blur = ROOM_BLUR((fragments->range + reach) * job->pixel_angle, absolute(way.z));
    floats level = pick(way.y < 0, ROOM_FLOOR(point, blur), ROOM_CEILING(point, pane->lit));
    struct floats3 albedo = pick3(to_level < to_wall, (struct floats3){level, level, level},
                                  texel_colour(room_picture(job, pane, point, blur)));
    albedo = scale3(mul3(albedo, pane->paint),
                    ROOM_SHADE(point, one_if(to_side < minimum(to_back, to_level))));

    lanes furniture = room_picture(job, pane, add3(place, scale3(way, to_furniture)), blur);
    return lerp3(albedo, texel_colour(furniture),
                 masked(to_furniture < reach, FURNITURE_COVER(channel(furniture, 3))));
}
