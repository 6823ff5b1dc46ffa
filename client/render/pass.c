#include "client/render/pass.h"

#include "common/basics.h"

static const float SPLIT = 300; // parts the depth ranges, where there are two
static const float LOW_THRIFT = 2.5f, MIRROR_THRIFT = 3.75f;

static const vec3 level_colours[] = {{1, 0.2f, 0.2f},    {1, 0.6f, 0.1f},    {0.9f, 0.9f, 0.1f},
                                     {0.2f, 0.9f, 0.2f}, {0.1f, 0.8f, 0.9f}, {0.25f, 0.35f, 1},
                                     {0.85f, 0.3f, 1}};
static const vec4 culled_marking = {0.62f, 0.24f, 0.26f, 0.8f};

_Static_assert(MARKINGS >= 2 + MAX_LEVEL + 1, "none, the culled, and each level");

struct pass {
    struct renderer *renderer;
    const struct frame *frame;
    unsigned variant;
    struct frame_stats stats;
};

static bool is_picture(const struct pass *pass) {
    return !(pass->variant & (VARIANT_MIRRORED | VARIANT_LAYERS));
}

// Fills what nothing has covered.
static void draw_sky(struct pass *pass) {
    if (pass->variant == VARIANT_LAYERS || (is_picture(pass) && pass->frame->backdrop))
        return;
    shaders_use(&pass->renderer->shaders, SHADER_SKY, pass->variant);
    glBindVertexArray(pass->renderer->no_vertices);
    glDepthRange(0, 0);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    glDepthRange(0, 1);
    pass->stats.draw_calls++;
}

static void draw_part(struct pass *pass, const struct view *view, const struct placed_model *ship,
                      bool sky) {
    struct scene *scene = &pass->renderer->scene;
    scene_sight(scene, view);
    if (view->pieces) {
        scene_select(scene, view, ship, &pass->stats);
        cpu_share_mark(&pass->renderer->cpu_share, view->marking);
        return;
    }
    if (pass->variant & VARIANT_MIRRORED)
        glEnable(GL_CLIP_DISTANCE0);
    GLenum mode = is_picture(pass) && pass->frame->wireframe ? GL_LINE : GL_FILL;
    glPolygonMode(GL_FRONT_AND_BACK, mode);
    scene_draw_solids(scene, view, ship, &pass->stats);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_CLIP_DISTANCE0);
    if (sky)
        draw_sky(pass);
    glPolygonMode(GL_FRONT_AND_BACK, mode);
    scene_draw_translucent(scene, view, &pass->stats);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

// For the overview and for level colours the scene is drawn in parts, each under its own marking.
// The farthest goes first, so that water finds its bed drawn.
static void draw_marked(struct pass *pass, struct view view) {
    const struct frame *frame = pass->frame;
    struct frustum watched;
    view.variant |= VARIANT_MARKED;
    if (frame->watched) {
        float aspect = (float)frame->width / (float)frame->height;
        watched = frustum_of_camera(frame->watched, view.origin, aspect, LEAST_DEPTH,
                                    view_far(frame, frame->watched));
        view.watched = &watched;
        struct view culled = view;
        culled.unwatched = culled.uncounted = true;
        glm_vec4_copy((float *)culled_marking, culled.marking);
        draw_part(pass, &culled, NULL, false);
    }
    if (!frame->level_colours) {
        draw_part(pass, &view, NULL, false);
        return;
    }
    for (view.level = MAX_LEVEL; view.level >= 0; view.level--) {
        glm_vec4((float *)level_colours[view.level % COUNT_OF(level_colours)], 0.55f, view.marking);
        draw_part(pass, &view, NULL, false);
    }
}

static void draw_parts(struct pass *pass, struct view view, bool sky) {
    const struct frame *frame = pass->frame;
    bool marked = is_picture(pass) && (frame->watched || frame->level_colours);
    struct view plain = view;
    plain.level = marked ? NO_LEVEL : ANY_LEVEL;
    draw_part(pass, &plain, frame->ship, sky);
    if (marked)
        draw_marked(pass, view);
}

// The CPU takes all that is solid, except that lamplit buildings and props stay with the driver.
// Returns the view of what is left.
static struct view draw_cpu_share(struct pass *pass, struct view view) {
    struct view share = view;
    share.pieces = &pass->renderer->cpu_share.pieces;
    share.skips_meshes = pass->variant & VARIANT_LAMPS;
    draw_parts(pass, share, false);
    cpu_share_draw(pass->renderer, pass->frame, &view, &pass->stats);
    view.skips_land = true;
    view.skips_meshes = !share.skips_meshes;
    return view;
}

static void draw_range(struct pass *pass, struct view view, bool sky) {
    if (is_picture(pass) && pass->renderer->cpu_share.raster && !pass->frame->wireframe)
        view = draw_cpu_share(pass, view);
    else
        glClear(GL_DEPTH_BUFFER_BIT);
    draw_parts(pass, view, sky);
}

static struct view view_of_range(const struct pass *pass, float near, float far) {
    bool mirrored = pass->variant & VARIANT_MIRRORED;
    struct view view =
        view_of_camera(pass->frame, near, far, pass->renderer->clip_control, mirrored);
    view.variant = pass->variant;
    view.thrift = mirrored ? MIRROR_THRIFT : pass->renderer->high ? 1 : LOW_THRIFT;
    return view;
}

// Reversed depth in floats is fine enough from here to the horizon, but only if clip control keeps
// OpenGL from adding 1 to it. Without that, the distance is drawn first and the near range over it.
struct frame_stats pass_draw(struct renderer *renderer, const struct frame *frame,
                             unsigned variant) {
    struct pass pass = {renderer, frame, variant, {0}};
    float far = view_far(frame, &frame->camera);
    struct view whole = view_of_range(&pass, LEAST_DEPTH, far);
    glFrontFace(variant & VARIANT_MIRRORED ? GL_CW : GL_CCW);
    if (renderer->clip_control) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        draw_range(&pass, whole, true);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    } else {
        // The ranges overlap a little, and the far one does the counting for both.
        struct view distant = view_of_range(&pass, 0.99f * SPLIT, far),
                    close = view_of_range(&pass, LEAST_DEPTH, SPLIT);
        distant.frustum = whole.frustum;
        close.uncounted = true;
        draw_range(&pass, distant, true);
        draw_range(&pass, close, false);
    }
    glFrontFace(GL_CCW);
    return pass.stats;
}

bool pass_has_water(struct renderer *renderer, const struct frame *frame) {
    struct view view =
        view_of_camera(frame, LEAST_DEPTH, view_far(frame, &frame->camera), true, false);
    scene_sight(&renderer->scene, &view);
    return scene_sighted_water(&renderer->scene);
}
