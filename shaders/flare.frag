in vec2 offset;
flat in vec3 colour;
out vec4 colour_out;

void main() {
    const float PEAK = 1.3, SHARPNESS = 6.0;
    float away = dot(offset, offset), fade = max(1.0 - away, 0.0);
    colour_out = vec4(min(colour * PEAK * fade * fade / (1.0 + SHARPNESS * away), 1.0), 1.0);
}
