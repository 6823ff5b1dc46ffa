// A software renderer fetches each uniform anew for every few pixels, at several times the cost of
// a flat input. So where few triangles cover much of the screen, the lights are carried to the
// fragment shader by the vertices, under their usual names.
#if CARRIED && FRAGMENT
flat in vec4 carried0, carried1, carried2, carried3, carried4, carried5;
flat in vec3 carried6, carried7;
#define to_sun carried0.xyz
#define to_light carried1.xyz
#define direct_light carried2.xyz
#define deep_water carried3.xyz
#define shallows carried4.xyz
#define halo carried5.xyz
#define cloud_light carried6
#define cloud_shade carried7
#define pattern_origin vec2(carried0.w, carried1.w)
#define cloud_origin vec2(carried2.w, carried3.w)
#define seconds carried4.w
#define submerged carried5.w
#elif CARRIED
flat out vec4 carried0, carried1, carried2, carried3, carried4, carried5;
flat out vec3 carried6, carried7;

void carry_lights() {
    carried0 = vec4(to_sun, pattern_origin.x);
    carried1 = vec4(to_light, pattern_origin.y);
    carried2 = vec4(direct_light, cloud_origin.x);
    carried3 = vec4(deep_water, cloud_origin.y);
    carried4 = vec4(shallows, seconds);
    carried5 = vec4(halo, submerged);
    carried6 = cloud_light;
    carried7 = cloud_shade;
}
#else
void carry_lights() {
}
#endif
