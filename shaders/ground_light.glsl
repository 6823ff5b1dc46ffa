// Lamplight and shade on the ground.
#include "fragment.glsl"
#include "ground_map.glsl"

uniform sampler2D ground_map;

// The ground map at this point. `street` is how far it counts as one beyond the map's reach.
vec4 ground_here(float street) {
#if HIGH || LAMPS
    vec4 texel = textureLod(ground_map, to_ground_map(at.xz + ground_map_origin) * 0.5 + 0.5, 0.0);
    vec3 away = abs(at - focus);
    float beyond = BEYOND_LAMPS(max(away.x, away.z));
    texel.rgb =
        mix(texel.rgb * (float(GROUND_MAP_BRIGHTEST) * night), street_glow * street, beyond);
    return vec4(texel.rgb, texel.a * (1.0 - beyond));
#else
    return vec4(0.0);
#endif
}
