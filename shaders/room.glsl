// See client/render/light/rooms.h.
#include "fragment.glsl"

vec4 room_picture(vec3 point, float room, float layer, float blur) {
    float level = log2(blur * float(textureSize(materials, 0).x));
    return decoded(textureLod(materials, vec3(ROOM_U(point, room), ROOM_V(point), layer), level));
}

// The cells of uv to a metre, across and up a wall. Every pixel has to call this.
vec2 cells_per_metre(vec2 uv, vec2 on_wall) {
    const float TINY = 1e-20;
    vec2 right = dFdx(on_wall), up = dFdy(on_wall);
    return (dFdx(uv) * right + dFdy(uv) * up) / (right * right + up * up + TINY);
}

// How much of the room's light comes back along the sight line.
vec3 room_albedo(vec2 uv, vec2 per_metre, vec3 normal, float layer, vec3 paint, float lit) {
    vec3 sight = normalize(at);
    vec3 way = vec3(ALONG_WALL(sight, normal), sight.y, -dot(sight, normal));
    vec2 extent = vec2(ROOM_EXTENT(per_metre.x), ROOM_EXTENT(per_metre.y));
    vec3 place = vec3(fract(vec2(uv.x, -uv.y)) * extent, 0.0);

    float to_side = ROOM_EXIT(place.x, way.x, extent.x), to_back = ROOM_BACK(way.z);
    float to_level = ROOM_EXIT(place.y, way.y, extent.y), to_furniture = ROOM_FURNITURE(way.z);
    float to_wall = min(to_side, to_back), reach = min(to_wall, to_level);
    vec3 point = place + way * reach;

    float room = floor(uv.x), blur = ROOM_BLUR((length(at) + reach) * pixel_angle, way.z);
    float level = way.y < 0.0 ? ROOM_FLOOR(point, blur) : ROOM_CEILING(point, lit);
    vec3 albedo = to_level < to_wall ? vec3(level) : room_picture(point, room, layer, blur).rgb;
    albedo *= paint * ROOM_SHADE(point, one_if(to_side < min(to_back, to_level)));

    vec4 furniture = room_picture(place + way * to_furniture, room, layer, blur);
    return mix(albedo, furniture.rgb, FURNITURE_COVER(furniture.a) * one_if(to_furniture < reach));
}
