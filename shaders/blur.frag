// One step of the bloom: a picture at half or twice its size, a little blurred.
uniform sampler2D picture;
uniform float threshold; // what is no brighter gives nothing
uniform float gain;

in vec2 screen;
out vec4 colour_out;

const float TAP_TEXELS = 0.8, THRESHOLD_WIDTH = 0.4;

vec3 tap(vec2 way) {
    vec2 offset = way * TAP_TEXELS / vec2(textureSize(picture, 0));
    vec3 shown = textureLod(picture, screen * 0.5 + 0.5 + offset, 0.0).rgb;
    float brightest = max(shown.r, max(shown.g, shown.b));
    return shown * smoothstep(threshold - THRESHOLD_WIDTH, threshold, brightest);
}

void main() {
    vec3 sum = tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1));
    colour_out = vec4(sum * gain / 4.0, 1.0);
}
