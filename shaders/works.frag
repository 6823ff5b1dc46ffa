// Ribbons and pads are lit as the ground is.
#include "ground_light.glsl"
#include "shadow.glsl"

in vec2 uv;
flat in uvec3 surface;
flat in vec3 tint;
#if PER_PIXEL
flat in vec3 normal;
#endif

const float STREET_MOTTLE = 0.3, SHADOW_SLACK = 0.02;

vec3 works_colour() {
#if HIGH
    return material_at(uv, float(surface.x)).rgb;
#else
    // A mipmap that suits a pixel's length on a road would smear the stripes across it, so one is
    // taken that is nearer to its width.
    const float MOST_SLANT = 8.0, TINY = 1e-12;
    vec2 across = dFdx(uv), up = dFdy(uv);
    float area = abs(across.x * up.y - across.y * up.x);
    float slant = max(dot(across, across), dot(up, up)) / (area + TINY);
    return decoded(texture(materials, vec3(uv, surface.x), -log2(clamp(slant, 1.0, MOST_SLANT)))).rgb;
#endif
}

void main() {
#if LAYERS
    write_layers(surface.y, uvec2(0u));
#else
    vec3 colour = works_colour() * tint;
#if PER_PIXEL
    float street = float(int(surface.z) & WORKS_LAMPLIT);
    vec4 ground = (int(surface.z) & WORKS_ALOFT) != 0 ? vec4(0.0) : ground_here(street);
    float open = 1.0 - ground.a, lit = HIGH == 1 ? sunlit(normal, SHADOW_SLACK) : open * open;
    vec3 light = daylight(at, normal, open, lit) + ground.rgb * (open * LAMPS_ON_WORKS(normal.y));
    light += int(surface.y) == LABEL_TREE ? through_leaves(lit) * open : vec3(0.0);
    light += (int(surface.z) & WORKS_GLOWS) != 0 ? GLOW_POWER * night : 0.0;
    colour *= light * mottle(mix(1.0, STREET_MOTTLE, street));
#endif
    write_colour(colour, 1.0, 0.0);
#endif
}
