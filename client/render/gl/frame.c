// The passes of one frame: the ground map, shadows, the mirror image, the picture and its bloom.
#include "client/render/gl/light_tables.h"
#include "client/render/gl/state.h"

enum { SAMPLES = 4 };

// Without clip control, depth ranges part at these depths, and overlap a little.
static const float SPLITS[] = {300, NEAR_METRES, 0}, OVERLAP = 0.99f;

// The HUD, or whoever else shares the context, may have changed any of this.
static void reset_state(const struct gl_renderer *gl) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    textures_bind(&gl->textures);
    gl_geometry_bind_textures(&gl->geometry);
}

static void upload_frame(const struct gl_renderer *gl, const struct frame_uniforms *uniforms) {
    buffer_object_stream(gl->frame_block, uniforms, sizeof *uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_FRAME, gl->frame_block);
}

static struct frame_uniforms begin_frame(struct gl_renderer *gl, const struct draw_list *list) {
    struct frame_uniforms uniforms =
        light_tables_update(&gl->lighting, &gl->textures, &gl->base.scene, list);
    ground_splats_eye(list, uniforms.ground_map_origin);

    reset_state(gl);
    upload_frame(gl, &uniforms);
    return uniforms;
}

// Depth is reversed: 1 at `near`, and at the view's far end 0 with clip control and -1 without.
static void project(const struct view *view, float near, mat4 to_clip) {
    float span = gl_driver.extras.clip_control ? 1 : 2, slope = span * near / (view->far - near);
    mat4 from_ray = {{1}, {0, 1}, {0, 0, 1 - span - slope, 1}, {0, 0, slope * view->far}};
    mat3 inverse;
    glm_mat3_inv((vec3 *)view->to_ray, inverse);

    glm_mat4_identity(to_clip);
    glm_mat4_ins3(inverse, to_clip);
    glm_mat4_mul(from_ray, to_clip, to_clip);
}

// Covers what lies farther than the shader's depth, and leaves that as it is.
static void draw_screen(struct gl_renderer *gl, struct gl_pass *pass, enum shader shader) {
    shaders_use(&gl->shaders, shader, pass->variant);
    glBindVertexArray(gl->no_vertices);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    pass->draw_calls++;
}

static void draw_clouds(struct gl_renderer *gl, struct gl_pass *pass) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_screen(gl, pass, SHADER_CLOUDS);
    glDisable(GL_BLEND);
}

static uint32_t draw_range(struct gl_renderer *gl, const struct draw_list *list, unsigned variant,
                           float near, bool sky) {
    mat4 to_clip;
    project(&list->view, near, to_clip);
    struct gl_pass pass = gl_pass_begin(&gl->geometry, list, variant, to_clip);
    glClearBufferfv(GL_DEPTH, 0, &(float){0});

    gl_pass_draw_solids(&pass);
    if (sky)
        draw_screen(gl, &pass, SHADER_SKY);
    gl_pass_draw_translucent(&pass);
    if (sky && gl->lighting.clouds_hide_land && list->view.purpose == VIEW_PICTURE)
        draw_clouds(gl, &pass);
    return pass.draw_calls;
}

// Reversed depth in floats is fine enough from here to the horizon, but only if clip control keeps
// OpenGL from adding 1 to it. Without that, the distance is drawn first and nearer ranges over it.
static uint32_t draw_view(struct gl_renderer *gl, const struct draw_list *list, unsigned variant,
                          bool sky) {
    const struct view *view = &list->view;
    if (gl_driver.extras.clip_control) {
        gl_driver.extras.clip_control(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        uint32_t calls = draw_range(gl, list, variant, view->near, sky);
        gl_driver.extras.clip_control(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        return calls;
    }

    uint32_t calls = draw_range(gl, list, variant, OVERLAP * SPLITS[0], sky);
    for (const float *far = SPLITS; *far > view->near; far++) {
        struct view close = view_up_to(*view, *far);
        draw_list_build(&gl->close, &gl->base.scene, &close);
        calls += draw_range(gl, &gl->close, variant, glm_max(OVERLAP * far[1], view->near), false);
    }
    return calls;
}

static struct target_format with_depth(GLenum colour, int samples) {
    bool floats = gl_driver.extras.clip_control;
    return (struct target_format){colour, floats ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24,
                                  samples};
}

// What the water mirrors, small and in low quality.
static uint32_t draw_mirror(struct gl_renderer *gl, const struct draw_list *list,
                            unsigned variant) {
    const struct frame *frame = list->view.frame;
    target_resize(&gl->mirror, with_depth(GL_RGBA8, 0), howmany(frame->width, MIRROR_DIVISOR),
                  howmany(frame->height, MIRROR_DIVISOR));
    texture_bind(UNIT_MIRROR, GL_TEXTURE_2D, gl->mirror.texture);
    if (!draw_list_has_water(list))
        return 0;

    struct view view = view_of_camera(frame, QUALITY_HIGH, VIEW_MIRROR);
    draw_list_build(&gl->mirrored, &gl->base.scene, &view);
    glFrontFace(GL_CW);
    uint32_t calls =
        draw_view(gl, &gl->mirrored, VARIANT_MIRRORED | (variant & VARIANT_LAMPS), true);
    glFrontFace(GL_CCW);
    return calls;
}

static uint32_t draw_picture(struct gl_renderer *gl, const struct draw_list *list,
                             unsigned variant) {
    const struct frame *frame = list->view.frame;
    struct target_format resolved = {.colour = GL_RGBA8};
    target_resize(&gl->picture, gl->high ? resolved : with_depth(GL_RGBA8, 0), frame->width,
                  frame->height);
    if (gl->high)
        target_resize(&gl->samples, with_depth(GL_RGBA8, SAMPLES), frame->width, frame->height);
    if (frame->backdrop)
        glClearBufferfv(GL_COLOR, 0, frame->backdrop);

    variant |= list->tinted ? VARIANT_MARKED : 0;
    variant |= frame->wireframe ? VARIANT_MARKED | VARIANT_WIREFRAME : 0;
    uint32_t calls = draw_view(gl, list, variant, !frame->backdrop);
    if (gl->high)
        target_copy(&gl->samples, gl->picture.framebuffer);
    return calls;
}

uint32_t gl_frame_draw(struct renderer *renderer, const struct draw_list *list) {
    struct gl_renderer *gl = gl_renderer_of(renderer);
    const struct frame *frame = list->view.frame;
    struct frame_uniforms uniforms = begin_frame(gl, list);
    unsigned variant = (gl->high ? VARIANT_HIGH : 0) | (uniforms.night > 0 ? VARIANT_LAMPS : 0) |
                       (frame->headlight ? VARIANT_HEADLIGHT : 0);

    uint32_t calls = 0;
    if (variant & (VARIANT_HIGH | VARIANT_LAMPS))
        calls += ground_map_update(&gl->ground_map, &gl->geometry, &renderer->scene, list);
    if (gl->high) {
        calls += shadows_update(&gl->shadows, &gl->geometry, &renderer->scene, frame, &uniforms);
        upload_frame(gl, &uniforms);
        calls += draw_mirror(gl, list, variant);
    }
    calls += draw_picture(gl, list, variant);

    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(gl->no_vertices);
    if (gl->high && uniforms.night > 0)
        calls += bloom_apply(&gl->bloom, &gl->shaders, &gl->picture, uniforms.night);
    return calls;
}

static void take_colours(void *rgb, const void *texels, size_t first, int count) {
    for (int i = 0; i < count; i++)
        memcpy((uint8_t *)rgb + 3 * (first + i), (const struct texel *)texels + i, 3);
}

void gl_frame_read_picture(struct renderer *renderer, uint8_t *rgb) {
    target_read(&gl_renderer_of(renderer)->picture, (struct row_sink){take_colours, rgb});
}

static void take_layers(void *context, const void *texels, size_t first, int count) {
    const struct layers layers = *(const struct layers *)context;
    const uint32_t *words = texels;
    for (size_t i = first; i < first + count; i++, words += LAYER_WORDS) {
        if (layers.depth)
            memcpy(&layers.depth[i], &words[LAYER_DEPTH], sizeof *layers.depth);
        if (layers.labels)
            layers.labels[i] = (uint8_t)words[LAYER_LABEL];
        if (layers.instances)
            memcpy(&layers.instances[i], &words[LAYER_ID], sizeof *layers.instances);
    }
}

// All in one target of integers, since OpenGL ES neither draws floats nor reads single channels.
void gl_frame_read_layers(struct renderer *renderer, const struct draw_list *list,
                          const struct layers *layers) {
    struct gl_renderer *gl = gl_renderer_of(renderer);
    const struct frame *frame = list->view.frame;
    target_resize(&gl->layers, with_depth(GL_RGBA32UI, 0), frame->width, frame->height);
    begin_frame(gl, list);

    glClearBufferuiv(GL_COLOR, 0, (GLuint[LAYER_WORDS]){[LAYER_LABEL] = LABEL_SKY});
    draw_view(gl, list, VARIANT_LAYERS, false);
    target_read(&gl->layers, (struct row_sink){take_layers, (void *)layers});
}
