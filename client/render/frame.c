// The passes of one frame: the ground map, shadows, the mirror image, the picture and its bloom.
#include "client/render/light/daylight.h"
#include "client/render/list.h"
#include "client/render/pass.h"

enum { SAMPLES = 4 };

// The overlay, or whoever else shares the context, may have changed any of this.
static void reset_state(const struct renderer *renderer) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    textures_bind(&renderer->textures);
    scene_bind_textures(&renderer->scene);
}

static void upload_frame(struct renderer *renderer, const struct frame_uniforms *uniforms) {
    renderer->uniforms = *uniforms;
    buffer_object_stream(renderer->frame_block, uniforms, sizeof *uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_FRAME, renderer->frame_block);
}

// The air clears for a longer view. The overview shows all that is loaded, and where that ends.
static void describe_air(const struct frame *frame, struct frame_uniforms *uniforms) {
    const float usual_view = 16000, usual_density = 1.0f / 13000;
    uniforms->view_distance = frame->view_distance;
    uniforms->haze_density =
        usual_density * sqrtf(usual_view / glm_max(frame->view_distance, usual_view));
    uniforms->fade_start = 0.6f;
    if (frame->watched) {
        uniforms->haze_density /= 10;
        uniforms->fade_start = 0.97f;
        for (int i = 0; i < 2; i++)
            uniforms->view_centre[i] = (float)(frame->watched->at[2 * i] - frame->camera.at[2 * i]);
    }
}

static void describe_headlight(const struct frame *frame, struct frame_uniforms *uniforms) {
    mat3 axes;
    camera_axes(frame->headlight, axes);
    glm_vec3_negate_to(axes[2], uniforms->headlight_axis);
    for (int axis = 0; axis < 3; axis++)
        uniforms->headlight_at[axis] = (float)(frame->headlight->at[axis] - frame->camera.at[axis]);
}

static struct frame_uniforms begin_frame(struct renderer *renderer, const struct frame *frame) {
    const double *eye = frame->camera.at;
    struct frame_uniforms uniforms = {
        .seconds = (float)fmod(frame->seconds, CLOCK_SECONDS),
        .submerged = scene_has_water_over(&renderer->scene, eye),
    };
    for (int i = 0; i < 2; i++)
        uniforms.pattern_origin[i] =
            (float)(eye[2 * i] - PATTERN_METRES * floor(eye[2 * i] / PATTERN_METRES));
    describe_air(frame, &uniforms);
    if (frame->headlight)
        describe_headlight(frame, &uniforms);
    daylight_at(frame->hour, &uniforms);
    ground_map_place(frame, &uniforms);
    reset_state(renderer);
    upload_frame(renderer, &uniforms);
    return uniforms;
}

static GLenum depth_format(const struct renderer *renderer) {
    return renderer->clip_control ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
}

// What the water mirrors, at half the size and in low quality. Returns the draw calls.
static uint32_t draw_mirror(struct renderer *renderer, const struct frame *frame,
                            unsigned variant) {
    struct target_format format = {{GL_RGBA8}, depth_format(renderer), 0};
    target_resize(&renderer->mirror, &format, (frame->width + 1) / 2, (frame->height + 1) / 2);
    texture_bind(UNIT_MIRROR, GL_TEXTURE_2D, renderer->mirror.colours[0]);
    if (!pass_has_water(renderer, frame))
        return 0;
    return pass_draw(renderer, frame, VARIANT_MIRRORED | (variant & VARIANT_LAMPS)).draw_calls;
}

static void copy_picture(const struct target *from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, from->width, from->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

// Leaves it in renderer->picture.
static struct frame_stats draw_picture(struct renderer *renderer, const struct frame *frame,
                                       unsigned variant) {
    struct target_format plain = {{GL_RGBA8}, renderer->high ? 0 : depth_format(renderer), 0};
    struct target_format sampled = {{GL_RGBA8}, depth_format(renderer), SAMPLES};
    target_resize(&renderer->picture, &plain, frame->width, frame->height);
    if (renderer->high)
        target_resize(&renderer->samples, &sampled, frame->width, frame->height);
    if (frame->backdrop)
        glClearBufferfv(GL_COLOR, 0, frame->backdrop);
    struct frame_stats stats = pass_draw(renderer, frame, variant);
    if (renderer->high)
        copy_picture(&renderer->samples, renderer->picture.framebuffer);
    return stats;
}

struct frame_stats renderer_draw(struct renderer *renderer, const struct frame *frame,
                                 unsigned framebuffer) {
    if (frame->width <= 0 || frame->height <= 0)
        return (struct frame_stats){0};
    struct scene *scene = &renderer->scene;
    struct frame_uniforms uniforms = begin_frame(renderer, frame);
    unsigned variant = (renderer->high ? VARIANT_HIGH : 0) |
                       (uniforms.night > 0 ? VARIANT_LAMPS : 0) |
                       (frame->headlight ? VARIANT_HEADLIGHT : 0);

    uint32_t other_calls = 0;
    if (variant & (VARIANT_HIGH | VARIANT_LAMPS))
        other_calls += ground_map_update(&renderer->ground_map, scene, frame);
    if (renderer->high) {
        other_calls += shadows_update(&renderer->shadows, scene, frame, &uniforms);
        upload_frame(renderer, &uniforms);
        other_calls += draw_mirror(renderer, frame, variant);
    }
    struct frame_stats stats = draw_picture(renderer, frame, variant);

    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(renderer->no_vertices);
    if (renderer->high && uniforms.night > 0)
        other_calls +=
            bloom_apply(&renderer->bloom, &renderer->shaders, &renderer->picture, uniforms.night);
    copy_picture(&renderer->picture, framebuffer);
    glActiveTexture(GL_TEXTURE0);

    stats.draw_calls += other_calls;
    stats.chunks_culled = LIST_COUNT(struct resident, &scene->residents) - stats.chunks_drawn;
    stats.buildings_culled = scene->building_count - stats.buildings_drawn;
    return stats;
}

void renderer_read_layers(struct renderer *renderer, const struct frame *frame,
                          const struct layers *layers) {
    enum { DEPTH, LABELS, INSTANCES };
    if (frame->width <= 0 || frame->height <= 0)
        return;
    struct target *target = &renderer->layers;
    struct target_format format = {{GL_R32F, GL_R8UI, GL_RG32UI}, depth_format(renderer), 0};
    target_resize(target, &format, frame->width, frame->height);
    begin_frame(renderer, frame);
    glClearBufferfv(GL_COLOR, DEPTH, GLM_VEC4_ZERO);
    glClearBufferuiv(GL_COLOR, LABELS, (GLuint[4]){LABEL_SKY});
    glClearBufferuiv(GL_COLOR, INSTANCES, (GLuint[4]){0});
    pass_draw(renderer, frame, VARIANT_LAYERS);
    if (layers->depth)
        target_read(target, DEPTH, GL_RED, GL_FLOAT, sizeof *layers->depth, layers->depth);
    if (layers->labels)
        target_read(target, LABELS, GL_RED_INTEGER, GL_UNSIGNED_BYTE, sizeof *layers->labels,
                    layers->labels);
    if (layers->instances)
        target_read(target, INSTANCES, GL_RG_INTEGER, GL_UNSIGNED_INT, sizeof *layers->instances,
                    layers->instances);
}
