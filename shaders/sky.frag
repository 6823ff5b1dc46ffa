// The sky sphere: its gradient, then stars, moon and sun, then clouds before them.
#include "air.glsl"
#define AMONG_CLOUDS 0
#include "heaps.glsl"

uniform sampler2D stars;
uniform sampler2D moon;

in vec3 ray;
out vec4 colour_out;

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

// From higher up, clouds.frag draws them, since they may hide the land.
vec3 with_clouds(vec3 behind, vec3 direction) {
    float range = CLOUD_RANGE(direction.y, float(CLOUD_FLAT) - eye_rest.y, cloud_reach);
    float density = texture(clouds, cloud_uv(direction.xz * range))[CLOUD_WISPS];
    float wisps = WISP_COVER(density, eye_rest.y) * FLAT_CLOUD_SHOWN(range, cloud_reach);
    if (eye_rest.y >= float(CLOUD_BASE))
        return behind;

    vec4 heap = heaps(direction, range);
    return mix(mix(behind, cloud_light, wisps), heap.rgb, heap.a);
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
