// What every shader knows, beside the uniforms that client/render/gl/uniforms.h lists.
// Positions are metres from the pass's eye, and colours are linear light.
#include "carried.glsl"

// Vertices hold their X and Z in the world as integers that wrap around. The difference from the
// eye is exact however far out both are.
vec3 from_eye(ivec2 fixed_xz, float y) {
    vec2 xz = vec2(fixed_xz - eye_fixed) / float(FIXED_PER_METRE);
    return vec3(xz.x, y, xz.y) - eye_rest;
}

// Where a data texture keeps one of its items.
ivec2 data_place(int index) {
    return ivec2(uint(index) % uint(DATA_WIDTH), uint(index) / uint(DATA_WIDTH));
}

#if !FRAGMENT
// Four vertices in a row go round the unit square.
vec2 quad_corner() {
    return vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1);
}
#endif

// The rest is what client/render/light/formulas.h is written in.
float to_float(int whole) {
    return float(whole);
}

float one_if(bool condition) {
    return float(condition);
}

float root(float value) {
    return sqrt(value);
}

float absolute(float value) {
    return abs(value);
}

float fractional(float value) {
    return fract(value);
}

float above_zero(float value) {
    return max(value, 0.0);
}

vec3 above_zero(vec3 values) {
    return max(values, 0.0);
}

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

// 0 at `from`, 1 at `to`, straight between.
float ramp(float from, float to, float value) {
    return saturate((value - from) / (to - from));
}

float square(float value) {
    return value * value;
}

vec3 square(vec3 values) {
    return values * values;
}
