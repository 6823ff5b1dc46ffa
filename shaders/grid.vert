// The height grids of far chunks: see client/render/scene/grids.c.
#include "vertex.glsl"
#include "water.glsl"

layout(location = 0) in ivec2 fixed_xz;
layout(location = 1) in ivec2 height_and_layer;
layout(location = 2) in uvec4 point; // X, Z, level, and for a skirt its depth in cells

out vec2 uv;
flat out vec2 layer_and_metres;
#if WET && !HIGH
out vec4 vertex_shine;
#endif

void main() {
    float metres = float(1u << point.z),
          y = float(height_and_layer.x) / float(GRID_UNITS_PER_METRE);
#if !LAYERS
    y = max(y, 0.0); // water is painted on, which leaves no second surface to fight with
#elif WET
    y = 0.0; // the layers want the true shore, so there the grid is drawn again, as the sea
#endif
    place_vertex(from_eye(fixed_xz, y - metres * float(LAYERS + WET == 2 ? 0u : point.w)), 0.0);
    uv = vec2(point.xy) / float(CHUNK_CELLS);
    layer_and_metres = vec2(float(height_and_layer.y), metres);
#if WET && !HIGH
    vec3 mirrored = normalize(vec3(at.x, abs(eye_rest.y), at.z));
    vertex_shine = water_shine(at, vec3(0.0, 1.0, 0.0), mirrored, sky_colour(mirrored), 1.0);
#endif
}
