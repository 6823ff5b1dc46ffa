#include "client/render/gl/ground_map.h"

enum { HIGH_TEXELS = 1024, LOW_TEXELS = 512 };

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
    ground_splats_free(&map->splats);
}

// Lights add up, but of two shades the deeper one counts.
static void draw_splats(const struct ground_map *map, struct shaders *shaders) {
    const struct buffer *splats = &map->splats.list;
    shaders_use(shaders, SHADER_SPLAT, 0);
    glBindVertexArray(map->vertex_array);
    buffer_object_stream(map->stream, splats->bytes, splats->size);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MAX);
    if (!gl_driver.es)
        glEnable(GL_FRAMEBUFFER_SRGB);

    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)LIST_COUNT(struct splat, splats));

    if (!gl_driver.es)
        glDisable(GL_FRAMEBUFFER_SRGB);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

// sRGB is the one format of OpenGL ES that blends, has a byte of alpha and is fine in the dark.
static uint32_t redraw(struct ground_map *map, struct gl_geometry *geometry) {
    target_resize(&map->target, (struct target_format){.colour = GL_SRGB8_ALPHA8}, map->texels,
                  map->texels);
    glClearBufferfv(GL_COLOR, 0, GLM_VEC4_ZERO);
    if (map->splats.list.size == 0)
        return 0;

    gl_pass_begin(geometry, &map->splats.chunks, 0, GLM_MAT4_IDENTITY);
    draw_splats(map, geometry->shaders);
    return 1;
}

uint32_t ground_map_update(struct ground_map *map, struct gl_geometry *geometry,
                           const struct render_scene *scene, const struct draw_list *list) {
    bool stale = ground_splats_update(&map->splats, scene, list) || !map->target.framebuffer;
    uint32_t calls = stale ? redraw(map, geometry) : 0;
    texture_bind(UNIT_GROUND_MAP, GL_TEXTURE_2D, map->target.texture);
    return calls;
}
