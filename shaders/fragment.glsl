// What the fragment shaders of all surfaces share: textures in, and a colour or the layers out.
#include "air.glsl"

uniform sampler2DArray materials;
uniform sampler2D clouds;

CENTROID in vec3 at;

// Textures hold the square root of linear light, which is cheaper to undo than sRGB.
vec4 decoded(vec4 texel) {
    return vec4(texel.rgb * texel.rgb, texel.a);
}

// The colour, and in alpha the share of glass.
vec4 material_at(vec2 uv, float material) {
    return decoded(texture(materials, vec3(uv, material)));
}

#if LAYERS
layout(location = 0) out float depth_out;
layout(location = 1) out uint label_out;
layout(location = 2) out uint instance_out;

void write_layers(uint label, uint instance) {
    depth_out = 1.0 / gl_FragCoord.w;
    label_out = label;
    instance_out = instance;
}
#else
layout(location = 0) out vec4 colour_out;
#if !HIGH
in vec4 vertex_haze;
#endif

void write_colour(vec3 light, float opacity, float stands_out) {
#if HIGH
    vec4 air = haze(at, stands_out);
#else
    vec4 air = clamp(vertex_haze, 0.0, 16.0);
#endif
    vec3 shown = to_display(max(mix(light, air.rgb, air.a), 0.0));
    colour_out = vec4(mix(shown, marking.rgb * (0.4 + shown.g), marking.a), opacity);
}
#endif
