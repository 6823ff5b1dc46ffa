// One step of the bloom: a picture at half or twice its size, a little blurred.
uniform sampler2D picture;
uniform float threshold; // what is no brighter gives nothing
uniform float gain;

in vec2 screen;
out vec4 colour_out;

vec3 tap(vec2 texels) {
    vec3 shown =
        textureLod(picture, screen * 0.5 + 0.5 + texels / vec2(textureSize(picture, 0)), 0.0).rgb;
    return shown * smoothstep(threshold - 0.4, threshold, max(shown.r, max(shown.g, shown.b)));
}

void main() {
    vec3 sum =
        tap(vec2(-0.8, -0.8)) + tap(vec2(0.8, -0.8)) + tap(vec2(-0.8, 0.8)) + tap(vec2(0.8, 0.8));
    colour_out = vec4(sum * gain / 4.0, 1.0);
}
