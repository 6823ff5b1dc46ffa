// A patch of a far chunk's height grid: see client/render/gl/grids.c.
#include "vertex.glsl"
#include "water.glsl"

uniform isampler2DArray grid_heights;

in ivec2 origin;
in int cell_metres;
in ivec2 first_point, skirt_before, skirt_after;
in ivec2 step_and_layer;

out vec2 uv;
flat out vec2 layer_and_metres;
#if WET && !HIGH
out vec4 vertex_shine;
#endif

void main() {
    const int POINTS = PATCH_SQUARES + 1;
    ivec2 in_patch = ivec2(uint(gl_VertexID) % uint(POINTS), uint(gl_VertexID) / uint(POINTS));
    ivec2 unfolded = first_point + in_patch * step_and_layer.x;
    ivec2 point = clamp(unfolded, 0, CHUNK_CELLS);
    ivec2 hang = skirt_before * ivec2(lessThan(unfolded, point)) +
                 skirt_after * ivec2(greaterThan(unfolded, point));

    int height = texelFetch(grid_heights, ivec3(point, step_and_layer.y), 0).r;
    float y = float(height) / float(GRID_UNITS_PER_METRE);
    float skirt = float(cell_metres * max(hang.x, hang.y));
#if !LAYERS
    // Water is painted on, which leaves no second surface to fight with. A skirt ends where a
    // neighbour's water would hide it.
    y = max(max(y, 0.0) - skirt, -float(DEEPEST_WATER));
#elif WET
    y = 0.0; // the layers want the true shore, so there the grid is drawn again, as the sea
#else
    y -= skirt;
#endif
    place_vertex(from_eye(origin + point * cell_metres * FIXED_PER_METRE, y), 0.0, vec2(in_patch));

    uv = vec2(point) / float(CHUNK_CELLS);
    layer_and_metres = vec2(step_and_layer.y, cell_metres);
#if WET && !HIGH
    vec3 mirrored = normalize(vec3(at.x, abs(eye_rest.y), at.z));
    vertex_shine = water_shine(at, vec3(0.0, 1.0, 0.0), mirrored, sky_colour(mirrored), 1.0);
#endif
}
