// One light, or one patch of shade, on the ground map: see client/render/light/splats.h.
#include "ground_map.glsl"

in vec4 area; // least and most X and Z
in vec4 source_in;
in vec4 aim_in;
in vec4 colour_in;

out vec2 place;
flat out vec4 source, aim, colour;

void main() {
    place = to_ground_map(mix(area.xy, area.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)));
    gl_Position = vec4(place, 0.0, 1.0);
    source = source_in;
    aim = aim_in;
    colour = colour_in;
}
