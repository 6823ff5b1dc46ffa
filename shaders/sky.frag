// The sky sphere: its gradient, then stars, moon and sun, then clouds before them.
#include "air.glsl"
#include "clouds.glsl"

uniform sampler2D clouds; // heaps in red, wisps in green, fine grain in blue
uniform sampler2D stars;
uniform sampler2D moon;

in vec3 ray;
out vec4 colour_out;

const float MOON_RADIUS = 0.04, SUN_RADIUS = 0.018;

// The picture lies on each face of a cube, twice each way.
vec3 star_light(vec3 direction) {
    vec3 turned = mat3(to_stars) * direction, size = abs(turned);
    float most = max(size.x, max(size.y, size.z));
    vec2 place = (size.x == most ? turned.yz : size.y == most ? turned.zx : turned.xy) / most;
    vec3 points = textureLod(stars, place, 0.0).rgb;
#if HIGH
    vec3 dust = textureLod(clouds, turned.xz * 0.45 + turned.y * 0.3, 1.0).rgb;
    float band = exp(-square(dot(turned, vec3(0.5, 0.75, 0.43)) * 5.0));
    return points * points * (0.7 + band) + vec3(0.018, 0.019, 0.028) * band * dust.r * (0.4 + dust.b);
#else
    return points * points;
#endif
}

vec3 with_moon(vec3 behind, vec3 direction) {
    vec3 right = normalize(cross(to_moon, vec3(0.0, 1.0, 0.0))), up = cross(right, to_moon);
    vec2 place = vec2(dot(direction, right), -dot(direction, up)) / (2.0 * MOON_RADIUS) + 0.5;
    float nearness = dot(direction, to_moon);
    float detail = log2(pixel_angle / (2.0 * MOON_RADIUS) * float(textureSize(moon, 0).x));
    vec4 face = textureLod(moon, clamp(place, 0.0, 1.0), detail);
    vec3 glow = vec3(0.07, 0.09, 0.14) * 0.003 / (1.003 - nearness);
    return mix(behind + glow, face.rgb * face.rgb * 1.5, face.a * step(1.0 - square(MOON_RADIUS), nearness));
}

vec3 sun_light(vec3 direction) {
    float disc = ramp(1.15 * SUN_RADIUS, 0.85 * SUN_RADIUS, distance(direction, to_sun));
    return halo * (30.0 * disc + 0.0012 / (1.0004 - dot(direction, to_sun)));
}

vec3 with_clouds(vec3 behind, vec3 direction) {
    // The layer curves down towards the horizon, as it does round a planet.
    vec2 way = direction.xz * CLOUD_HEIGHT / (max(direction.y, 0.0) + 0.09), uv = cloud_uv(way);
    vec3 noise = texture(clouds, uv).rgb;
    float density = noise.r, shaded = ramp(0.56, 0.85, density);
#if HIGH
    density += (texture(clouds, uv * 5.0).b - 0.5) * 0.13;
    // A cloud is dark where more of it lies towards the light, and on its flat underside.
    vec2 to_bright = to_light.xz - 0.7 * direction.xz;
    shaded = saturate(0.75 * shaded + 0.2 + 3.5 * (texture(clouds, uv + to_bright * 0.008).r - density));
#endif
    float lining = 0.02 / (1.03 - dot(direction, to_light));
    vec3 cloud = mix(cloud_light * (1.0 + 1.5 * lining), cloud_shade, shaded);
    float near = smoothstep(0.01, 0.22, direction.y);
    vec3 wisps = mix(behind, cloud_light, 0.3 * near * square(ramp(0.45, 1.0, noise.g)));
    return mix(wisps, cloud, cloud_cover(density) * near * 0.96);
}

void main() {
    vec3 direction = normalize(ray);
    vec3 light = sky_colour(direction) + sun_light(direction) * ramp(-0.005, 0.02, direction.y);
#if LAMPS
    light += with_moon(star_light(direction), direction) * starlight * ramp(0.0, 0.2, direction.y);
#endif
    light = mix(with_clouds(light, direction), deep_water_colour(), submerged);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    colour_out = vec4(to_display(light) + dither / 255.0, 1.0);
}
