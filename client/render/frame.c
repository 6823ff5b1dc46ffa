// The passes of one frame: shadows, the ground map, the mirror image, the picture and its bloom.
#include "client/render/light/daylight.h"
#include "client/render/list.h"
#include "client/render/renderer.h"

static const float NEAR = 0.1f,
                   SPLIT = 300; // SPLIT parts the two depth ranges, where there are two
static const float LOW_THRIFT = 2.5f, HAZE_PER_METRE = 1.0f / 13000;
enum { SAMPLES = 4 };

// One picture of the scene from the camera.
struct pass {
    struct renderer *renderer;
    const struct frame *frame;
    unsigned variant;
    struct frame_stats stats;
};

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

static void upload_frame(const struct renderer *renderer, const struct frame_uniforms *uniforms) {
    buffer_object_stream(renderer->frame_block, uniforms, sizeof *uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_FRAME, renderer->frame_block);
}

static struct frame_uniforms describe(const struct renderer *renderer, const struct frame *frame) {
    const double *eye = frame->camera.at;
    struct frame_uniforms uniforms = {
        .view_distance = frame->view_distance,
        .haze_density = HAZE_PER_METRE * sqrtf(16000 / glm_max(frame->view_distance, 16000)),
        .fade_start = 0.6f,
        .seconds = (float)fmod(frame->seconds, CLOCK_SECONDS),
        .submerged = scene_has_water_over(&renderer->scene, eye),
    };
    for (int i = 0; i < 2; i++)
        uniforms.pattern_origin[i] =
            (float)(eye[2 * i] - PATTERN_METRES * floor(eye[2 * i] / PATTERN_METRES));
    if (frame->watched) { // the overview shows all that is loaded, and where it ends
        uniforms.haze_density /= 10;
        uniforms.fade_start = 0.97f;
        for (int i = 0; i < 2; i++)
            uniforms.view_centre[i] = (float)(frame->watched->at[2 * i] - eye[2 * i]);
    }
    daylight_at(frame->hour, &uniforms);
    ground_map_place(frame, &uniforms);
    if (frame->headlight) {
        mat3 axes;
        camera_axes(frame->headlight, axes);
        glm_vec3_negate_to(axes[2], uniforms.headlight_axis);
        for (int axis = 0; axis < 3; axis++)
            uniforms.headlight_at[axis] = (float)(frame->headlight->at[axis] - eye[axis]);
    }
    return uniforms;
}

// Fills what nothing has covered.
static void draw_sky(struct pass *pass) {
    shaders_use(&pass->renderer->shaders, SHADER_SKY, pass->variant);
    glBindVertexArray(pass->renderer->no_vertices);
    glDepthRange(0, 0);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glDisable(GL_CLIP_DISTANCE0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    glDepthRange(0, 1);
    pass->stats.draw_calls++;
}

static void draw_view(struct pass *pass, const struct view *view, const struct placed_model *ship,
                      bool sky) {
    struct scene *scene = &pass->renderer->scene;
    bool lines = pass->frame->wireframe && !(pass->variant & (VARIANT_LAYERS | VARIANT_MIRRORED));
    if (pass->variant & VARIANT_MIRRORED)
        glEnable(GL_CLIP_DISTANCE0);
    glPolygonMode(GL_FRONT_AND_BACK, lines ? GL_LINE : GL_FILL);
    scene_sight(scene, view);
    scene_draw_solids(scene, view, ship, &pass->stats);
    if (sky) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        draw_sky(pass);
        glPolygonMode(GL_FRONT_AND_BACK, lines ? GL_LINE : GL_FILL);
    }
    scene_draw_translucent(scene, view, &pass->stats);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_CLIP_DISTANCE0);
}

// For level colours and the overview, the scene is drawn in parts, each under its own marking.
// The farthest goes first, so that water finds its bed drawn.
static void draw_marked(struct pass *pass, struct view view) {
    static const vec3 level_colours[] = {{1, 0.2f, 0.2f},    {1, 0.6f, 0.1f},    {0.9f, 0.9f, 0.1f},
                                         {0.2f, 0.9f, 0.2f}, {0.1f, 0.8f, 0.9f}, {0.25f, 0.35f, 1},
                                         {0.85f, 0.3f, 1}};
    static const vec4 culled = {0.62f, 0.24f, 0.26f, 0.8f};
    const struct frame *frame = pass->frame;
    struct frustum watched;
    view.variant |= VARIANT_MARKED;
    if (frame->watched) {
        watched = frustum_of_camera(frame->watched, view.origin,
                                    (float)frame->width / (float)frame->height, NEAR,
                                    view_far(frame, frame->watched));
        view.watched = &watched;
        struct view rest = view;
        struct frame_stats before = pass->stats;
        rest.unwatched = true;
        glm_vec4_copy((float *)culled, rest.marking);
        draw_view(pass, &rest, NULL, false);
        pass->stats.chunks_drawn = before.chunks_drawn;
        pass->stats.buildings_drawn = before.buildings_drawn;
    }
    if (!frame->level_colours)
        draw_view(pass, &view, NULL, false);
    for (view.level = MAX_LEVEL; frame->level_colours && view.level >= 0; view.level--) {
        glm_vec4((float *)level_colours[view.level % COUNT_OF(level_colours)], 0.55f, view.marking);
        draw_view(pass, &view, NULL, false);
    }
}

static void draw_range(struct pass *pass, float near, float far, bool sky) {
    const struct frame *frame = pass->frame;
    bool mirrored = pass->variant & VARIANT_MIRRORED, layers = pass->variant == VARIANT_LAYERS;
    struct view view = view_of_camera(frame, near, far, pass->renderer->clip_control, mirrored);
    view.variant = pass->variant;
    view.thrift = mirrored ? 1.5f * LOW_THRIFT : pass->renderer->high ? 1 : LOW_THRIFT;
    glClear(GL_DEPTH_BUFFER_BIT);
    if (mirrored || layers || !(frame->watched || frame->level_colours)) {
        draw_view(pass, &view, frame->ship, sky);
        return;
    }
    struct view bare = view;
    bare.level = MAX_LEVEL + 1;
    draw_view(pass, &bare, frame->ship, sky);
    draw_marked(pass, view);
}

// Reversed depth in floats is fine enough from here to the horizon, but only if clip control keeps
// OpenGL from adding 1 to it. Without that, the distance is drawn first and the near range over it.
static void draw_pass(struct pass *pass) {
    float far = view_far(pass->frame, &pass->frame->camera);
    bool sky = pass->variant != VARIANT_LAYERS && !pass->frame->backdrop;
    glFrontFace(pass->variant & VARIANT_MIRRORED ? GL_CW : GL_CCW);
    if (pass->renderer->clip_control) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        draw_range(pass, NEAR, far, sky);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    } else {
        draw_range(pass, 0.99f * SPLIT, far, sky);
        draw_range(pass, NEAR, SPLIT, false);
    }
    glFrontFace(GL_CCW);
}

static GLenum depth_format(const struct renderer *renderer) {
    return renderer->clip_control ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
}

// What the water mirrors, at half the size and in low quality.
static void draw_mirror(struct pass *main) {
    struct renderer *renderer = main->renderer;
    const struct frame *frame = main->frame;
    struct view view = view_of_camera(frame, NEAR, view_far(frame, &frame->camera), true, false);
    scene_sight(&renderer->scene, &view);
    target_resize(&renderer->mirror, &(struct target_format){{GL_RGBA8}, depth_format(renderer), 0},
                  (frame->width + 1) / 2, (frame->height + 1) / 2);
    if (scene_sighted_water(&renderer->scene)) {
        struct pass pass = {
            renderer, frame, VARIANT_MIRRORED | (main->variant & VARIANT_LAMPS), {0}};
        draw_pass(&pass);
        main->stats.draw_calls += pass.stats.draw_calls;
    }
    texture_bind(UNIT_MIRROR, GL_TEXTURE_2D, renderer->mirror.colours[0]);
}

static void copy_picture(const struct target *from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, from->width, from->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

// Leaves it in renderer->picture.
static void draw_picture(struct pass *pass) {
    struct renderer *renderer = pass->renderer;
    const struct frame *frame = pass->frame;
    struct target_format format = {{GL_RGBA8}, renderer->high ? 0 : depth_format(renderer), 0};
    target_resize(&renderer->picture, &format, frame->width, frame->height);
    if (renderer->high)
        target_resize(&renderer->samples,
                      &(struct target_format){{GL_RGBA8}, depth_format(renderer), SAMPLES},
                      frame->width, frame->height);
    if (frame->backdrop)
        glClearBufferfv(GL_COLOR, 0, frame->backdrop);
    draw_pass(pass);
    if (renderer->high)
        copy_picture(&renderer->samples, renderer->picture.framebuffer);
}

struct frame_stats renderer_draw(struct renderer *renderer, const struct frame *frame,
                                 unsigned framebuffer) {
    if (frame->width <= 0 || frame->height <= 0)
        return (struct frame_stats){0};
    struct scene *scene = &renderer->scene;
    struct frame_uniforms uniforms = describe(renderer, frame);
    struct pass pass = {renderer,
                        frame,
                        (renderer->high ? VARIANT_HIGH : 0) |
                            (uniforms.night > 0 ? VARIANT_LAMPS : 0) |
                            (frame->headlight ? VARIANT_HEADLIGHT : 0),
                        {0}};
    reset_state(renderer);
    upload_frame(renderer, &uniforms);
    if (pass.variant & (VARIANT_HIGH | VARIANT_LAMPS))
        ground_map_update(&renderer->ground_map, scene, frame, &pass.stats);
    if (renderer->high) {
        shadows_update(&renderer->shadows, scene, frame, &uniforms, &pass.stats);
        upload_frame(renderer, &uniforms);
        draw_mirror(&pass);
    }
    draw_picture(&pass);

    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(renderer->no_vertices);
    if (renderer->high && uniforms.night > 0)
        bloom_apply(&renderer->bloom, &renderer->shaders, &renderer->picture, uniforms.night,
                    &pass.stats);
    copy_picture(&renderer->picture, framebuffer);
    glActiveTexture(GL_TEXTURE0);

    uint32_t chunks = LIST_COUNT(struct resident, &scene->residents);
    pass.stats.chunks_drawn = MIN(pass.stats.chunks_drawn, chunks);
    pass.stats.buildings_drawn = MIN(pass.stats.buildings_drawn, scene->building_count);
    pass.stats.chunks_culled = chunks - pass.stats.chunks_drawn;
    pass.stats.buildings_culled = scene->building_count - pass.stats.buildings_drawn;
    return pass.stats;
}

void renderer_read_layers(struct renderer *renderer, const struct frame *frame,
                          const struct layers *layers) {
    if (frame->width <= 0 || frame->height <= 0)
        return;
    struct target *target = &renderer->layers;
    target_resize(target,
                  &(struct target_format){{GL_R32F, GL_R8UI, GL_R32UI}, depth_format(renderer), 0},
                  frame->width, frame->height);
    struct frame_uniforms uniforms = describe(renderer, frame);
    reset_state(renderer);
    upload_frame(renderer, &uniforms);
    glClearBufferfv(GL_COLOR, 0, GLM_VEC4_ZERO);
    glClearBufferuiv(GL_COLOR, 1, (GLuint[4]){LABEL_SKY});
    glClearBufferuiv(GL_COLOR, 2, (GLuint[4]){0});
    draw_pass(&(struct pass){renderer, frame, VARIANT_LAYERS, {0}});
    if (layers->depth)
        target_read(target, 0, GL_RED, GL_FLOAT, sizeof *layers->depth, layers->depth);
    if (layers->labels)
        target_read(target, 1, GL_RED_INTEGER, GL_UNSIGNED_BYTE, sizeof *layers->labels,
                    layers->labels);
    if (layers->instances)
        target_read(target, 2, GL_RED_INTEGER, GL_UNSIGNED_INT, sizeof *layers->instances,
                    layers->instances);
}
