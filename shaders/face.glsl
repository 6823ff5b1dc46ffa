// Each face of a voxel quad has a value at its four corners: how open it lies, or how deep its
// water is.
#include "frame.glsl"

uniform sampler2D faces;

CENTROID in vec2 cell;
flat in ivec3 first_face_and_size;

// Not even a centroid need lie inside the quad, and beyond it lie another quad's faces.
float face_value_at(vec2 place) {
    ivec2 size = first_face_and_size.yz, face = clamp(ivec2(place), ivec2(0), size - 1);
    vec2 within = clamp(place - vec2(face), 0.0, 1.0);
    int index = first_face_and_size.x + FACE_INDEX(face.x, face.y, size.x);
    vec4 corners = texelFetch(faces, data_place(index), 0);
    return BETWEEN_CORNERS(corners, within.x, within.y);
}

float face_value() {
    return face_value_at(cell);
}
