#include "face.glsl"
#include "water.glsl"

void main() {
    vec4 surface = water(square(face_value()) * float(DEEPEST_WATER), wave_normal(), sunlit(vec3(0.0, 1.0, 0.0), 0.0));
    write_colour(surface.rgb / surface.a, surface.a, 0.0);
}
