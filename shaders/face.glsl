// Each face of a voxel quad has a value at its four corners: how open it lies, or how deep its
// water is.
uniform samplerBuffer faces;

CENTROID in vec2 cell;
flat in ivec4 quad;

float face_value() {
    ivec2 face = ivec2(cell);
    vec2 within = cell - vec2(face);
    vec4 corners = texelFetch(faces, quad.x + face.y * quad.y + face.x);
    vec2 rows = mix(corners.xz, corners.yw, within.x);
    return mix(rows.x, rows.y, within.y);
}
