#include "face.glsl"
#include "shadow.glsl"
#include "waves.glsl"

void main() {
    float lit = sunlit(vec3(0.0, 1.0, 0.0), 0.0);
    vec4 surface = water(WATER_DEPTH(face_value()), length(at), wave_shine(lit), lit);
    write_colour(surface.rgb / surface.a, surface.a, 0.0);
}
