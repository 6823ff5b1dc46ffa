// See client/render/scene/buildings.c.
#include "vertex.glsl"

uniform usamplerBuffer building_records;

layout(location = 0) in ivec2 fixed_xz;
layout(location = 1) in vec3 y_and_uv;
layout(location = 2) in ivec4 normal_and_material;
layout(location = 3) in ivec4 outwards;
layout(location = 4) in uint record;

out vec2 uv;
CENTROID out vec3 local; // from the centre of the ground floor
flat out vec4 facet;     // normal, material
flat out uvec2 instance;
flat out vec3 chance; // the building's own three random numbers
#if !PER_PIXEL
flat out vec3 vertex_light;
out vec4 vertex_glaze;
#endif
#if LAMPS
flat out vec4 spot_at, spot_axis; // the first spotlight, with its reach and cone
flat out vec3 spot_colour;
#endif

uvec4 field(int index) {
    return texelFetch(building_records, int(record) * 5 + index);
}

void main() {
    uvec4 base = field(0);
    vec3 normal = normalize(vec3(normal_and_material.xyz));
    vec3 position = from_eye(fixed_xz, y_and_uv.x);
    local = position - from_eye(ivec2(base.xy), float(int(base.z)));
    place_vertex(grown(position, vec3(outwards.xyz) / 64.0, normal), ramp(0.0, 100.0, local.y));

    uv = y_and_uv.yz;
    facet = vec4(normal, float(normal_and_material.w));
#if LAYERS
    instance = field(4).xy;
#endif
    uint mixed = (base.w ^ base.w >> 13) * 0x9e3779b1u;
    chance = vec3(uvec3(mixed) >> uvec3(24u, 16u, 8u) & 255u) / 256.0;
#if SHADED && !PER_PIXEL
    vertex_light = daylight(position, normal, 1.0, 1.0);
    vertex_glaze = glaze(position, normal, local.y > 8.0 ? 0.24 : 0.1, 1.0);
#endif
#if LAMPS
    spot_at = uintBitsToFloat(field(1));
    spot_axis = uintBitsToFloat(field(2));
    spot_colour = uintBitsToFloat(field(3)).rgb;
#endif
}
