// See client/render/scene/buildings.h, and for the records client/render/gl/packing.c.
#include "vertex.glsl"

uniform usampler2D building_records;

in ivec2 fixed_xz;
in vec3 y_and_uv;
in ivec4 normal_and_texture, outwards_and_texture; // each ends in a byte of it
in vec4 paint_and_surface;
in int record;

out vec2 uv, on_wall; // the second in metres, across and up
CENTROID out vec3 local; // from the centre of the ground floor
flat out vec4 facet;     // normal, texture
flat out vec4 paint;     // and the kind of surface
flat out vec3 tint;
#if LAYERS
flat out uvec2 instance;
#endif
#if PER_PIXEL
flat out vec2 first_window;
#else
flat out vec3 vertex_light;
out vec4 vertex_glaze;
#endif
#if LAMPS
flat out vec4 spot_at, spot_axis; // the first spotlight, with its reach and cone
flat out vec3 spot_colour, room_colour;
#endif

void main() {
    vec3 normal = normalize(vec3(normal_and_texture.xyz));
    vec3 position = from_eye(fixed_xz, y_and_uv.x);
    local = position - from_eye(building_fixed_xz(record), building_y(record));
    vec3 out_by = vec3(outwards_and_texture.xyz) / float(OUTWARDS_UNIT), up = vec3(0.0, out_by.y, 0.0);
    place_vertex(grown(position, out_by - up, up, normal), STANDS_OUT(local.y), quad_corner());

    uv = y_and_uv.yz;
    on_wall = vec2(ALONG_WALL(local, normal), local.y);
    facet = vec4(normal, (normal_and_texture.w & 255) + 256 * outwards_and_texture.w);
    paint = vec4(TEXEL_LIGHT(paint_and_surface.rgb), round(255.0 * paint_and_surface.a));
    tint = building_tint(record);
#if LAYERS
    instance = building_id(record);
#endif
#if PER_PIXEL
    first_window = building_first_window(record);
#elif SHADED
    vertex_light = daylight(position, normal, 1.0, 1.0);
    const float LOW_METRES = 8.0, LOW_HEAD_ON = 0.1, HIGH_HEAD_ON = 0.24;
    vertex_glaze = glaze(position, normal, local.y > LOW_METRES ? HIGH_HEAD_ON : LOW_HEAD_ON, 1.0);
#endif
#if LAMPS
    spot_at = vec4(building_spot_at(record), building_spot_reach(record));
    spot_axis = vec4(building_spot_axis(record), building_spot_cone(record));
    spot_colour = building_spot_colour(record);
    room_colour = building_room_colour(record);
#endif
}
