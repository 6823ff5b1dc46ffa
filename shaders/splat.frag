#include "ground_map.glsl"
#include "spotlight.glsl"

in vec2 place;
flat in vec4 source, aim, colour;
out vec4 colour_out;

void main() {
    vec2 offset = from_ground_map(place) - source.xz, line = aim.xz - source.xz;
    float light = spotlight(vec3(offset.x, -source.y, offset.y), vec3(0.0, 1.0, 0.0), aim.xyz,
                            aim.w, source.w);
    float aside = distance(offset, line * ALONG_STREAK(offset, line));
    float streak = STREAK_STRENGTH(aside, source.w);
    light = aim.w == float(NO_CONE) ? streak : light;
    colour_out = colour * vec4(vec3(light / float(GROUND_MAP_BRIGHTEST)), streak);
}
