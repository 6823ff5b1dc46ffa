// Has the driver draw what is selected.
#include "client/render/scene/scene.h"
#include "client/render/textures.h"

void scene_look(const struct scene *scene, const struct view *view) {
    struct pass_uniforms uniforms = view_uniforms(view);
    buffer_object_stream(scene->pass_block, &uniforms, sizeof uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_PASS, scene->pass_block);
}

void scene_bind_textures(const struct scene *scene) {
    texture_bind(UNIT_QUADS, GL_TEXTURE_BUFFER, scene->voxels.quad_texture);
    texture_bind(UNIT_FACES, GL_TEXTURE_BUFFER, scene->voxels.face_texture);
    texture_bind(UNIT_BUILDING_RECORDS, GL_TEXTURE_BUFFER, scene->buildings.record_texture);
    texture_bind(UNIT_GRID_COLOURS, GL_TEXTURE_2D_ARRAY, scene->grids.colours);
    texture_bind(UNIT_GRID_FORMS, GL_TEXTURE_2D_ARRAY, scene->grids.forms);
}

static void submit(struct scene *scene, enum shader shader, unsigned variant, GLuint vertex_array,
                   struct draws *draws, struct frame_stats *stats) {
    if (draws->triangles == 0)
        return;
    shaders_use(scene->shaders, shader, variant);
    glBindVertexArray(vertex_array);
    draws_submit(draws, stats);
    if (scene->paced)
        glFinish();
}

void scene_draw_solids(struct scene *scene, const struct view *view,
                       const struct placed_model *ship, struct frame_stats *stats) {
    scene_select(scene, view, ship, stats);

    // What hides most goes first.
    unsigned variant = view->variant;
    scene_look(scene, view);
    if (instances_any_selected(&scene->instances)) {
        shaders_use(scene->shaders, SHADER_PROP, variant);
        instances_submit(&scene->instances, stats);
    }
    submit(scene, SHADER_BUILDING, variant, scene->buildings.vertex_array, &scene->buildings.draws,
           stats);
    submit(scene, SHADER_VOXEL, variant, scene->voxels.vertex_array, &scene->voxels.land, stats);
    submit(scene, SHADER_DRY_GRID, variant, scene->grids.vertex_array, &scene->grids.dry, stats);
    submit(scene, SHADER_WET_GRID, variant, scene->grids.vertex_array, &scene->grids.wet, stats);
}

void scene_draw_translucent(struct scene *scene, const struct view *view,
                            struct frame_stats *stats) {
    bool opaque = view->variant == VARIANT_LAYERS;
    if (!opaque)
        glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDisable(GL_CULL_FACE);
    submit(scene, opaque ? SHADER_VOXEL : SHADER_WATER, view->variant, scene->voxels.vertex_array,
           &scene->voxels.water, stats);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    glDepthMask(GL_FALSE);
    submit(scene, SHADER_FLARE, 0, scene->flares.vertex_array, &scene->flares.draws, stats);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}
