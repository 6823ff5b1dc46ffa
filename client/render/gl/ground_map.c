#include "client/render/gl/ground_map.h"

#include "client/render/light/splats.h"

enum { STEP_METRES = 32, HIGH_TEXELS = 1024, LOW_TEXELS = 512 };

const struct vertex_layout SPLAT_LAYOUT = {
    sizeof(struct splat),
    .per_instance = true,
    .attributes = {{"area", 4, GL_FLOAT, offsetof(struct splat, area)},
                   {"source_in", 4, GL_FLOAT, offsetof(struct splat, source)},
                   {"aim_in", 4, GL_FLOAT, offsetof(struct splat, aim)},
                   {"colour_in", 4, GL_FLOAT, offsetof(struct splat, colour)}},
};

void ground_map_create(struct ground_map *map, bool high) {
    map->texels = high ? HIGH_TEXELS : LOW_TEXELS;
    glGenBuffers(1, &map->stream);
    map->vertex_array = vertex_array_create(&SPLAT_LAYOUT, map->stream);
}

void ground_map_destroy(struct ground_map *map) {
    target_free(&map->target);
    glDeleteVertexArrays(1, &map->vertex_array);
    glDeleteBuffers(1, &map->stream);
    draw_list_free(&map->list);
    buffer_free(&map->splats);
}

// Along X or Z.
static double centre_along(int axis, const struct frame *frame, const vec3 focus) {
    return STEP_METRES * round((frame->camera.at[axis] + focus[axis]) / STEP_METRES);
}

void ground_map_place(const struct frame *frame, struct frame_uniforms *uniforms) {
    for (int i = 0; i < 2; i++)
        uniforms->ground_map_origin[i] =
            (float)(frame->camera.at[2 * i] - centre_along(2 * i, frame, uniforms->focus));
}

// Lights add up, but of two shades the deeper one counts.
static void draw_splats(const struct ground_map *map, struct shaders *shaders) {
    shaders_use(shaders, SHADER_SPLAT, 0);
    glBindVertexArray(map->vertex_array);
    buffer_object_stream(map->stream, map->splats.bytes, map->splats.size);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MAX);
    if (!gl_driver.es)
        glEnable(GL_FRAMEBUFFER_SRGB);

    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)LIST_COUNT(struct splat, &map->splats));

    if (!gl_driver.es)
        glDisable(GL_FRAMEBUFFER_SRGB);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

// sRGB is the one format of OpenGL ES that blends, has a byte of alpha and is fine in the dark.
static uint32_t redraw(struct ground_map *map, struct gl_geometry *geometry, mat4 to_clip) {
    target_resize(&map->target, (struct target_format){.colour = GL_SRGB8_ALPHA8}, map->texels,
                  map->texels);
    glClearBufferfv(GL_COLOR, 0, GLM_VEC4_ZERO);

    map->splats.size = 0;
    FOR_EACH (const struct chunk_draw, draw, &map->list.chunks)
        splats_list(draw, &map->splats);
    if (map->splats.size == 0)
        return 0;
    gl_pass_begin(geometry, &map->list, 0, to_clip);
    draw_splats(map, geometry->shaders);
    return 1;
}

uint32_t ground_map_update(struct ground_map *map, struct gl_geometry *geometry,
                           const struct render_scene *scene, const struct frame *frame,
                           const vec3 focus) {
    // Lights count by where they stand, not by whether the camera sees them.
    mat4 to_clip;
    glm_ortho(-GROUND_MAP_REACH, GROUND_MAP_REACH, WORLD_BOTTOM, WORLD_TOP, -GROUND_MAP_REACH,
              GROUND_MAP_REACH, to_clip);
    struct view view = {VIEW_GROUND_MAP, frame,
                        .origin = {centre_along(0, frame, focus), 0, centre_along(2, frame, focus)},
                        .frustum = frustum_of_matrix(to_clip)};
    uint64_t chunks = draw_list_cull(&map->list, scene, &view);

    uint32_t calls = 0;
    if (!map->target.framebuffer || chunks != map->chunks || view.origin[0] != map->centre[0] ||
        view.origin[2] != map->centre[2]) {
        map->chunks = chunks;
        memcpy(map->centre, view.origin, sizeof map->centre);
        calls = redraw(map, geometry, to_clip);
    }
    texture_bind(UNIT_GROUND_MAP, GL_TEXTURE_2D, map->target.texture);
    return calls;
}
