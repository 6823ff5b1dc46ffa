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
    const vec2 R2_SEQUENCE = vec2(0.7548777, 0.5698403);
    return fract(dot(gl_FragCoord.xy, R2_SEQUENCE));
}

// A glow round a light: 1 where `cosine` is, and a half where that is less by `spread`.
float glow(float cosine, float spread) {
    return spread / (1.0 + spread - cosine);
}

// The picture lies on each face of a cube, twice each way.
vec3 star_light(vec3 direction) {
    vec3 turned = direction * mat3(star_axes), size = abs(turned);
    float most = max(size.x, max(size.y, size.z));
    vec2 place = (size.x == most ? turned.yz : size.y == most ? turned.zx : turned.xy) / most;
    vec3 points = textureLod(stars, place, 0.0).rgb;
#if HIGH
    // The Milky Way is the clouds' noise, wound round the sky.
    const vec3 MILKY_WAY = vec3(0.018, 0.019, 0.028);
    const float BAND_WIDTH = 0.2, OFF_BAND = 0.7, LEAST_GRAIN = 0.4;
    vec3 dust =
        textureLod(clouds, vec2(atan(turned.y, turned.z), turned.x) / radians(180.0), 0.0).rgb;
    float band = exp(-square(turned.x / BAND_WIDTH));
    return TEXEL_LIGHT(points) * (OFF_BAND + band) +
           MILKY_WAY * band * dust.r * (LEAST_GRAIN + dust.b);
#else
    return TEXEL_LIGHT(points);
#endif
}

vec3 with_moon(vec3 behind, vec3 direction) {
    const vec3 GLOW = vec3(0.07, 0.09, 0.14);
    const float GLOW_SPREAD = 0.003, POWER = 1.1;
    vec3 seen = direction * mat3(moon_axes);
    vec2 place = MOON_PLACE(seen.xy);
    float nearness = seen.z;
    float detail = log2(pixel_angle / (2.0 * MOON_RADIUS) * float(textureSize(moon, 0).x));
    vec4 face = textureLod(moon, clamp(place, 0.0, 1.0), detail);
    return mix(behind + GLOW * glow(nearness, GLOW_SPREAD), TEXEL_LIGHT(face.rgb) * POWER,
               face.a * step(1.0 - square(MOON_RADIUS) / 2.0, nearness));
}

vec3 sun_light(vec3 direction) {
    const float EDGE = 0.15, HALO_POWER = 3.0, GLOW_SPREAD = 0.0004;
    float disc = ramp(1.0 + EDGE, 1.0 - EDGE, distance(direction, to_sun) / SUN_RADIUS);
    return halo * (SUN_POWER * disc + HALO_POWER * glow(dot(direction, to_sun), GLOW_SPREAD)) *
           SUN_SHOWN(direction.y);
}

// Heaps with flat bottoms, as tall as they are dense. The sight is followed up through them in
// steps, and in alpha comes how much they hide.
vec4 heaps(vec3 direction, vec2 way, float density) {
    const float LINING_SPREAD = 0.03;
    vec3 bright = cloud_light * (1.0 + glow(dot(direction, to_light), LINING_SPREAD));
#if HIGH
    const int STEPS = 12;
    const float STEP_OPACITY = 0.42, JITTER = 0.6, TOP_OVER_BOTTOM = 1.15, TAPER = 0.15;
    const float LOW_BILLOWS = 0.1, HIGH_BILLOWS = 0.32;
    // What lies a little towards the light, in a blurred picture, shades a place.
    const float ONWARD = 0.01, BLUR = 2.0, SHADE_GAIN = 3.2, SHADE_BIAS = 1.45, TOP_LIGHT = 0.4;

    // Billows are laid on the dome, where unlike on the layer they are not foreshortened.
    vec2 dome = direction.xz / (1.0 + abs(direction.y)) + cloud_uv(vec2(0.0));
    float billows = texture(clouds, dome * 2.0).b - 0.5;
    vec2 bottom = cloud_uv(way), top = cloud_uv(way * TOP_OVER_BOTTOM),
         to_bright = to_light.xz * ONWARD;
    vec2 onward = vec2(textureLod(clouds, bottom + to_bright, BLUR)[CLOUD_HEAPS],
                       textureLod(clouds, top + to_bright, BLUR)[CLOUD_HEAPS]);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < STEPS; i++) {
        float height = (float(i) + JITTER * dither()) / float(STEPS);
        float here = textureLod(clouds, mix(bottom, top, height), 0.0)[CLOUD_HEAPS];
        here += billows * mix(LOW_BILLOWS, HIGH_BILLOWS, height) - TAPER * height * height;
        float cover = CLOUD_COVER(here);
        float shaded = saturate(mix(onward.x, onward.y, height) * SHADE_GAIN - SHADE_BIAS -
                                0.5 * billows - height * (TOP_LIGHT + to_light.y));
        sum += vec4(mix(bright, cloud_shade, shaded * (2.0 - shaded)), 1.0) * STEP_OPACITY * cover *
               (1.0 - sum.a);
    }
    return sum;
#else
    return vec4(mix(bright, cloud_shade, FLAT_CLOUD_SHADE(density)), 1.0) * CLOUD_COVER(density);
#endif
}

vec3 with_clouds(vec3 behind, vec3 direction) {
    vec2 way = direction.xz * CLOUD_REACH(direction.y);
    vec4 noise = texture(clouds, cloud_uv(way));
    float near = CLOUDS_SHOWN(direction.y);
    vec3 wisps = mix(behind, cloud_light, WISP_COVER(noise[CLOUD_WISPS]) * near);
    vec4 heap = heaps(direction, way, noise[CLOUD_HEAPS]) * near;
    return wisps * (1.0 - heap.a) + heap.rgb;
}

void main() {
    vec3 direction = normalize(ray);
    vec3 light = sky_colour(direction) + sun_light(direction);
#if LAMPS
    light += with_moon(star_light(direction), direction) * starlight * SKY_SHOWN(direction.y);
#endif
    light = mix(with_clouds(light, direction), deep_water, submerged);
    colour_out = vec4(to_display(light) + (dither() - 0.5) / 255.0, 1.0);
}
