// Heaps of cloud, from below, within and above.
#include "clouds.glsl"

uniform sampler2D clouds; // heaps in red, wisps in green, fine grain in blue

// From 0 to 1, and evenly spread over any few pixels.
float dither() {
    const vec2 R2_SEQUENCE = vec2(0.7548777, 0.5698403);
    return fract(dot(gl_FragCoord.xy, R2_SEQUENCE));
}

// A glow round a light: 1 where `cosine` is, and a half where that is less by `spread`.
float glow(float cosine, float spread) {
    return spread / (1.0 + spread - cosine);
}

vec3 cloud_colour(vec3 direction, float shade) {
    const float LINING_SPREAD = 0.03;
    return mix(cloud_light * (1.0 + glow(dot(direction, to_light), LINING_SPREAD)), cloud_shade,
               shade);
}

#if HIGH
// Noise in space, from slices of the grain that are shifted against each other.
float billows(vec2 uv, float height, float detail) {
    const float FINER = 4.0, SLICES = 7.0, LEAST_BLUR = 1.5;
    const vec2 SHIFT = vec2(0.37, 0.61);
    float slice = floor(height * SLICES), blur = max(detail + log2(FINER), LEAST_BLUR);
    vec2 place = uv * FINER + SHIFT * slice;
    return mix(textureLod(clouds, place, blur).b, textureLod(clouds, place + SHIFT, blur).b,
               height * SLICES - slice) - 0.5;
}

// A heap has a flat bottom, and is as tall as it is dense. `height` is a share of the layer.
float heap_density(vec2 uv, float height, float detail) {
    const float TAPER = 0.26, FOOT = 0.12, FOOT_HEIGHT = 0.1, LOW_BILLOWS = 0.15, HIGH_BILLOWS = 0.4;
    const float BLUR = 1.5;
    float heap = textureLod(clouds, uv, max(detail, BLUR))[CLOUD_HEAPS] - cloud_thinning;
    return heap - TAPER * height * height -
           FOOT * square(ramp(FOOT_HEIGHT, 0.0, height)) +
           billows(uv, height, detail) * mix(LOW_BILLOWS, HIGH_BILLOWS, height);
}

// What lies a little towards the light shades a place, and so does the heap above it.
float heap_shade(vec2 uv, float height, float detail, float density) {
    const float SUNWARD_HEIGHT = 0.2, EVEN_SHADE = 0.35, RELIEF = 4.0, BULK = 1.3, OVERHEAD = 0.6;
    float sunward = heap_density(uv + to_light.xz * (SUNWARD_METRES / float(CLOUD_METRES)),
                                 height + SUNWARD_HEIGHT * to_light.y, detail);
    float hidden = EVEN_SHADE + RELIEF * (sunward - density) + BULK * (sunward - CLOUD_EDGE) +
                   OVERHEAD * to_light.y * (1.0 - height) + OVERHEAD * height * height;
    return 1.0 - exp(-2.0 * above_zero(hidden) - 2.0 * square(above_zero(hidden)));
}

// The sight is followed through the layer in steps. Gives the clouds' colour, in alpha how much
// they hide, and their mean range.
vec4 heaps(vec3 direction, out float range) {
    const float LEAST_STEPS = 14.0, MOST_STEPS = 96.0, STEP_METRES = 70.0, NEAREST = 500.0;
    const float JITTER = 0.6, BLUR_PER_STEP = 0.4; // of a step, which is longer the farther it is
    const float OPACITY_PER_METRE = 0.02, MOST_OPACITY = 0.55, OPAQUE = 0.99;
    const float FIRM = 2.5, FIRM_METRES = 80.0, SOFT_METRES = 250.0; // long steps soften the edges

    vec2 rises = vec2(CLOUD_BASE, CLOUD_TOP) - eye_rest.y;
    vec2 ranges = vec2(CLOUD_RANGE(direction.y, rises.x, cloud_reach),
                       CLOUD_RANGE(direction.y, rises.y, cloud_reach));
    float near = min(ranges.x, ranges.y), far = max(ranges.x, ranges.y);
    float steps = far > 0.0 ? clamp((far - near) / STEP_METRES, LEAST_STEPS, MOST_STEPS) : 0.0;
    float growth = pow((far + NEAREST) / (near + NEAREST), 1.0 / max(steps, 1.0));
    float footprint = max(pixel_angle, BLUR_PER_STEP * (growth - 1.0));
    float texels = footprint * float(textureSize(clouds, 0).x) / float(CLOUD_METRES);

    float opacity = 0.0, shade = 0.0, shown = 0.0;
    float stride = (near + NEAREST) * pow(growth, JITTER * dither());
    range = 0.0;
    for (float i = 0.5; i < steps && opacity < OPAQUE; i++, stride *= growth) {
        float here = stride - NEAREST, detail = log2(here * texels);
        float height = ramp(rises.x, rises.y, direction.y * here / (1.0 - here / cloud_reach));
        vec2 uv = cloud_uv(direction.xz * here);
        float density = heap_density(uv, height, detail);

        float metres = stride * (growth - 1.0);
        float firmness = mix(FIRM, 1.0, ramp(FIRM_METRES, SOFT_METRES, metres));
        float weight = CLOUD_COVER(mix(CLOUD_EDGE, density, firmness)) * (1.0 - opacity) *
                       min(metres * OPACITY_PER_METRE, MOST_OPACITY);
        shade += weight * heap_shade(uv, height, detail, density);
        shown += weight * CLOUDS_SHOWN(here, cloud_reach);
        range += weight * here;
        opacity += weight;
    }

    opacity = max(opacity, NO_SLOPE);
    range /= opacity;
    return vec4(cloud_colour(direction, shade / opacity), shown);
}
#else
vec4 heaps(vec3 direction, out float range) {
    float rise = float(CLOUD_FLAT) - eye_rest.y;
    range = CLOUD_RANGE(direction.y, rise, cloud_reach);
    vec2 way = direction.xz * range;
    float density = texture(clouds, cloud_uv(way))[CLOUD_HEAPS];
    float cover = CLOUD_COVER(density - cloud_thinning) * FLAT_CLOUD_SHOWN(range, cloud_reach);
    float shade = FLAT_CLOUD_SHADE(density);
#if AMONG_CLOUDS
    float sunward = texture(clouds, cloud_uv(way + to_light.xz * SUNWARD_METRES))[CLOUD_HEAPS];
    shade = rise < 0.0 ? CLOUD_TOP_SHADE(density, sunward) : shade;

    float at_eye = textureLod(clouds, cloud_origin, 0.0)[CLOUD_HEAPS];
    float mist = MIST_COVER(at_eye - cloud_thinning, rise);
    cover = mix(cover, 1.0, mist);
    float nearer = mist / max(cover, NO_SLOPE);
    shade = mix(shade, MIST_SHADE, nearer);
    range *= 1.0 - nearer;
#endif
    return vec4(cloud_colour(direction, shade), cover);
}
#endif
