// A software renderer fetches each uniform anew for every few pixels, at several times the cost of
// a flat input. So where few triangles cover much of the screen, the lights are carried to the
// fragment shader by the vertices, under their usual names.
#if CARRIED && FRAGMENT
flat in vec4 carried0, carried1, carried2, carried3, carried4, carried5, carried6, carried7,
    carried8;
flat in vec3 carried9, carried10;
#define to_sun carried0.xyz
#define to_light carried1.xyz
#define direct_light carried2.xyz
#define sky_light carried3.xyz
#define zenith carried4.xyz
#define mid_sky carried5.xyz
#define near_horizon carried6.xyz
#define far_horizon carried7.xyz
#define halo carried8.xyz
#define cloud_light carried9
#define cloud_shade carried10
#define ground_light vec3(carried0.w, carried1.w, carried2.w)
#define pattern_origin vec2(carried4.w, carried5.w)
#define seconds carried6.w
#define submerged carried7.w
#elif CARRIED
flat out vec4 carried0, carried1, carried2, carried3, carried4, carried5, carried6, carried7,
    carried8;
flat out vec3 carried9, carried10;

void carry_lights() {
    carried0 = vec4(to_sun, ground_light.r);
    carried1 = vec4(to_light, ground_light.g);
    carried2 = vec4(direct_light, ground_light.b);
    carried3 = vec4(sky_light, 0.0);
    carried4 = vec4(zenith, pattern_origin.x);
    carried5 = vec4(mid_sky, pattern_origin.y);
    carried6 = vec4(near_horizon, seconds);
    carried7 = vec4(far_horizon, submerged);
    carried8 = vec4(halo, 0.0);
    carried9 = cloud_light;
    carried10 = cloud_shade;
}
#else
void carry_lights() {
}
#endif
