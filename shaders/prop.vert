// Instances of models: see client/render/gl/models.c.
#include "vertex.glsl"

in vec3 position;
in vec3 normal_in;
in vec2 uv_in;
in uvec4 surface_in; // finish, texture, label, traits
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
flat out uvec4 identity; // texture, twice the label and 1 more if aloft, instance

void main() {
    mat3 axes = mat3(x_axis, y_axis, z_axis);
    vec3 offset = axes * position;
    int corner = gl_VertexID % 3; // in a wireframe, no two triangles share a vertex
    place_vertex(origin + offset, 0.0, vec2(corner > 0, corner > 1));

    int finish = int(surface_in.x);
    vec3 tint = finish == FINISH_PAINT ? paint : vec3(FINISH_SHADE(finish, int(lens)));
    uv = uv_in;
#if PER_PIXEL
    normal_and_height = vec4(axes * normal_in, offset.y);
#elif SHADED
    const float UNSHADOWED_SUN = 0.9;
    vec3 normal = normalize(axes * normal_in);
    vertex_light = daylight(at, normal, MODEL_OPENNESS(abs(offset.y)), UNSHADOWED_SUN);
    vertex_glaze = glaze(at, normal, MODEL_HEAD_ON, 1.0);
#endif
    float glow = FINISH_LIGHT(finish, int(lens), night) + MODEL_GLOW(float(surface_in.w / 2u), night);
    tint_and_glow = vec4(tint, glow);
    identity = uvec4(surface_in.y, 2u * surface_in.z + surface_in.w % 2u, id);
}
