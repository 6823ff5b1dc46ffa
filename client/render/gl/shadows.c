#include "client/render/gl/shadows.h"

enum { TEXELS = 1536, FIRST_RADIUS = 40 };

// A cascade moves in steps of a power of two metres, at most a radius over this.
enum { STEPS_PER_RADIUS = 6, STEPS_PER_ANCHOR = 64 };

static const float LIGHT_DISTANCE = 1e9f;

void shadows_create(struct shadows *shadows) {
    const GLenum kind = GL_TEXTURE_2D_ARRAY;
    shadows->texture = texture_create(UNIT_SHADOWS, kind, GL_CLAMP_TO_EDGE, GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(kind, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glTexImage3D(kind, 0, GL_DEPTH_COMPONENT16, TEXELS, TEXELS, CASCADES, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);

    glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

void shadows_destroy(struct shadows *shadows) {
    glDeleteTextures(1, &shadows->texture);
    glDeleteFramebuffers(1, &shadows->framebuffer);
    draw_list_free(&shadows->list);
}

// The cascade's centre moves in steps, and then by whole texels, so that edges do not crawl.
// Texels are counted from a point close by, about which they turn slowly as the sun moves.
static void place_centre(const double eye[3], const vec3 focus, float radius, mat4 to_light_space,
                         double centre[3]) {
    double step = exp2(floor(log2((double)radius / STEPS_PER_RADIUS)));
    vec3 from_anchor, in_texels, correction;
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = step * round((eye[axis] + focus[axis]) / step);
        from_anchor[axis] = (float)remainder(centre[axis], STEPS_PER_ANCHOR * step);
    }

    float texel = 2 * radius / TEXELS;
    glm_mat4_mulv3(to_light_space, from_anchor, 0, in_texels);
    for (int axis = 0; axis < 3; axis++)
        in_texels[axis] = remainderf(in_texels[axis], texel);

    mat4 to_world;
    glm_mat4_transpose_to(to_light_space, to_world);
    glm_mat4_mulv3(to_world, in_texels, 0, correction);
    for (int axis = 0; axis < 3; axis++)
        centre[axis] -= correction[axis];
}

// Casters count however far towards the light they stand: their depth is clamped.
static struct view view_from_light(const struct frame *frame, struct frame_uniforms *uniforms,
                                   float radius, mat4 to_clip) {
    glm_scale_make(to_clip, (vec3){1 / radius, 1 / radius, 1 / radius});
    glm_mat4_mul(to_clip, uniforms->to_light_space, to_clip);

    struct view view = {VIEW_SHADOW,
                        frame,
                        .frustum = frustum_of_matrix(to_clip),
                        .no_cull = frame->no_cull,
                        .lod = LOD_SHADOW,
                        .pixel_metres = 2 * radius / TEXELS};
    place_centre(frame->camera.at, uniforms->focus, radius, uniforms->to_light_space, view.origin);
    glm_vec4_copy((vec4){0, 0, 0, 1}, view.frustum.planes[GLM_FAR]);
    glm_vec3_scale(uniforms->to_light, LIGHT_DISTANCE, view.eye);
    return view;
}

static bool is_same(const struct cascade *a, const struct cascade *b) {
    bool same = a->casters == b->casters;
    for (int axis = 0; axis < 3; axis++)
        same &= a->centre[axis] == b->centre[axis] && a->to_light[axis] == b->to_light[axis];
    return same;
}

static uint32_t draw_cascade(struct shadows *shadows, int index, struct gl_geometry *geometry,
                             mat4 to_clip) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows->texture, 0, index);
    glViewport(0, 0, TEXELS, TEXELS);
    glClearBufferfv(GL_DEPTH, 0, &(float){0});

    struct gl_pass pass = gl_pass_begin(geometry, &shadows->list, VARIANT_DEPTH, to_clip);
    if (gl_driver.extras.depth_clamp)
        glEnable(GL_DEPTH_CLAMP);
    gl_pass_draw_solids(&pass);
    if (gl_driver.extras.depth_clamp)
        glDisable(GL_DEPTH_CLAMP);
    return pass.draw_calls;
}

uint32_t shadows_update(struct shadows *shadows, struct gl_geometry *geometry,
                        const struct render_scene *scene, const struct frame *frame,
                        struct frame_uniforms *uniforms) {
    glm_lookat(uniforms->to_light, GLM_VEC3_ZERO, GLM_YUP, uniforms->to_light_space);
    glm_vec3_zero(uniforms->to_light_space[3]);

    uint32_t calls = 0;
    for (int i = 0, radius = FIRST_RADIUS; i < CASCADES; i++, radius *= CASCADE_RATIO) {
        mat4 to_clip;
        struct view view = view_from_light(frame, uniforms, (float)radius, to_clip);
        struct cascade wanted = {.casters = draw_list_cull(&shadows->list, scene, &view)};
        vec3 centre;
        for (int axis = 0; axis < 3; axis++) {
            wanted.centre[axis] = view.origin[axis];
            wanted.to_light[axis] = uniforms->to_light[axis];
            centre[axis] = (float)(view.origin[axis] - frame->camera.at[axis]);
        }
        glm_mat4_mulv3(uniforms->to_light_space, centre, 0, uniforms->cascades[i]);
        uniforms->cascades[i][3] = 1 / (float)radius;

        if (!is_same(&wanted, &shadows->drawn[i])) {
            draw_list_select(&shadows->list, scene);
            calls += draw_cascade(shadows, i, geometry, to_clip);
            shadows->drawn[i] = wanted;
        }
    }
    texture_bind(UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY, shadows->texture);
    return calls;
}
