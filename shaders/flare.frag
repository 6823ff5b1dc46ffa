in vec2 offset;
flat in vec3 colour;
out vec4 colour_out;

void main() {
    float away = dot(offset, offset), fade = max(1.0 - away, 0.0);
    colour_out = vec4(min(colour * 1.3 * fade * fade / (1.0 + 6.0 * away), 1.0), 1.0);
}
