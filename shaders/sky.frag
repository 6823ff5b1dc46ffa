// The sky sphere: its gradient, then stars, moon and sun, then clouds before them.
#include "air.glsl"
#include "clouds.glsl"

uniform sampler2D clouds; // heaps in red, wisps in green, fine grain in blue
uniform sampler2D stars;
uniform sampler2D moon;

in vec3 ray;
out vec4 colour_out;

// From 0 to 1, and evenly spread over any few pixels.
float dither() {
    return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
}

// The picture lies on each face of a cube, twice each way.
vec3 star_light(vec3 direction) {
    vec3 turned = direction * mat3(star_axes), size = abs(turned);
    float most = max(size.x, max(size.y, size.z));
    vec2 place = (size.x == most ? turned.yz : size.y == most ? turned.zx : turned.xy) / most;
    vec3 points = textureLod(stars, place, 0.0).rgb;
#if HIGH
    // The Milky Way is the clouds' noise, wound round the sky.
    vec3 dust = textureLod(clouds, vec2(atan(turned.y, turned.z), turned.x) / 3.14159265, 0.0).rgb;
    float band = exp(-square(turned.x * 5.0));
    return points * points * (0.7 + band) +
           vec3(0.018, 0.019, 0.028) * band * dust.r * (0.4 + dust.b);
#else
    return points * points;
#endif
}

vec3 with_moon(vec3 behind, vec3 direction) {
    vec3 seen = direction * mat3(moon_axes);
    vec2 place = seen.xy / (2.0 * MOON_RADIUS) + 0.5;
    float nearness = seen.z;
    float detail = log2(pixel_angle / (2.0 * MOON_RADIUS) * float(textureSize(moon, 0).x));
    vec4 face = textureLod(moon, clamp(place, 0.0, 1.0), detail);
    vec3 glow = vec3(0.07, 0.09, 0.14) * 0.003 / (1.003 - nearness);
    return mix(behind + glow, face.rgb * face.rgb * 1.1,
               face.a * step(1.0 - square(MOON_RADIUS) / 2.0, nearness));
}

vec3 sun_light(vec3 direction) {
    float disc = ramp(1.15 * SUN_RADIUS, 0.85 * SUN_RADIUS, distance(direction, to_sun));
    return halo * (30.0 * disc + 0.0012 / (1.0004 - dot(direction, to_sun)));
}

// Heaps with flat bottoms, as tall as they are dense. The sight is followed up through them in
// steps, and in alpha comes how much they hide.
vec4 heaps(vec3 direction, vec2 way, float density) {
    vec3 bright = cloud_light * (1.0 + 0.03 / (1.03 - dot(direction, to_light)));
#if HIGH
    const int STEPS = 12;
    // Billows are laid on the dome, where unlike on the layer they are not foreshortened.
    vec2 dome = direction.xz / (1.0 + abs(direction.y)) + cloud_uv(vec2(0.0));
    float billows = texture(clouds, dome * 2.0).b - 0.5;
    vec2 bottom = cloud_uv(way), top = cloud_uv(way * 1.15), to_bright = to_light.xz * 0.01;
    vec2 onward = vec2(textureLod(clouds, bottom + to_bright, 2.0).r,
                       textureLod(clouds, top + to_bright, 2.0).r);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < STEPS; i++) {
        float height = (float(i) + 0.6 * dither()) / float(STEPS);
        float here = textureLod(clouds, mix(bottom, top, height), 0.0).r;
        float cover = cloud_cover(here + billows * (0.1 + 0.22 * height) - 0.15 * height * height);
        float shaded = saturate(mix(onward.x, onward.y, height) * 3.2 - 1.45 - 0.5 * billows -
                                height * (0.4 + to_light.y));
        sum += vec4(mix(bright, cloud_shade, shaded * (2.0 - shaded)), 1.0) * 0.42 * cover *
               (1.0 - sum.a);
    }
    return sum;
#else
    return vec4(mix(bright, cloud_shade, 0.9 * ramp(0.54, 0.8, density)), 1.0) *
           cloud_cover(density);
#endif
}

vec3 with_clouds(vec3 behind, vec3 direction) {
    vec2 way = direction.xz * CLOUD_HEIGHT / (max(direction.y, 0.0) + CLOUD_DROOP);
    vec2 noise = texture(clouds, cloud_uv(way)).rg;
    float near = smoothstep(0.0, 0.2, direction.y);
    vec3 wisps = mix(behind, cloud_light, 0.16 * near * square(ramp(0.45, 1.0, noise.g)));
    vec4 heap = heaps(direction, way, noise.r) * near;
    return wisps * (1.0 - heap.a) + heap.rgb;
}

void main() {
    vec3 direction = normalize(ray);
    vec3 light = sky_colour(direction) + sun_light(direction) * ramp(-0.005, 0.02, direction.y);
#if LAMPS
    light += with_moon(star_light(direction), direction) * starlight * ramp(0.0, 0.2, direction.y);
#endif
    light = mix(with_clouds(light, direction), deep_water, submerged);
    colour_out = vec4(to_display(light) + (dither() - 0.5) / 255.0, 1.0);
}
