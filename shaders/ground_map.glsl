// The ground map shows the surroundings from above: lamplight in RGB, and in alpha the shade at
// the foot of things. It is squeezed towards its edges, so that it is finest around the eye.
#include "frame.glsl"

// Between metres from the map's centre, and -1 to 1.
vec2 to_ground_map(vec2 xz) {
    return xz / (abs(xz) + float(GROUND_MAP_SCALE));
}

vec2 from_ground_map(vec2 place) {
    return place * float(GROUND_MAP_SCALE) / (1.0 - abs(place));
}
