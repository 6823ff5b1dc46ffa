// Instances of models: see client/render/gl/models.c.
#include "prop.glsl"
#include "vertex.glsl"

in vec3 position;
in vec3 normal_in;
in vec2 uv_in;
in uvec4 finish_material_label;
in vec3 origin;
in vec3 x_axis, y_axis, z_axis;
in vec3 paint;
in uint lens; // the finish that is alight
in uvec2 id;

out vec2 uv;
#if PER_PIXEL
CENTROID out vec4 normal_and_height;
#else
out vec3 vertex_light;
flat out vec4 vertex_glaze;
#endif
flat out vec4 tint_and_glow;
flat out uvec4 identity; // material, label, instance

void main() {
    mat3 axes = mat3(x_axis, y_axis, z_axis);
    vec3 offset = axes * position;
    int corner = gl_VertexID % 3; // in a wireframe, no two triangles share a vertex
    place_vertex(origin + offset, 0.0, vec2(corner > 0, corner > 1));

    uint finish = finish_material_label.x;
    float glow = finish == uint(FINISH_GLOW) ? GLOW_POWER * night
                 : finish == lens            ? LENS_POWER
                                             : 0.0;
    vec3 tint = finish == uint(FINISH_PAINT) ? paint : vec3(1.0);
    bool dark_lens = finish >= uint(FINISH_RED) && glow == 0.0;
    uv = uv_in;
#if PER_PIXEL
    normal_and_height = vec4(axes * normal_in, offset.y);
#elif SHADED
    const float UNSHADOWED_SUN = 0.9;
    vec3 normal = normalize(axes * normal_in);
    vertex_light = daylight(at, normal, prop_openness(abs(offset.y)), UNSHADOWED_SUN);
    vertex_glaze = glaze(at, normal, PROP_HEAD_ON, 1.0);
#endif
    tint_and_glow = vec4(dark_lens ? vec3(DARK_LENS) : tint, glow);
    identity = uvec4(finish_material_label.yz, id);
}
