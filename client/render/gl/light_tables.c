#include "client/render/gl/light_tables.h"

// Half floats, since OpenGL ES blends no finer ones between texels.
static void upload(struct textures *textures, enum texture_unit unit, GLenum layout, int width,
                   int height, const float *entries) {
    GLuint *texture = &textures->on_unit[unit];
    if (!*texture) {
        *texture = texture_create(unit, GL_TEXTURE_2D, GL_CLAMP_TO_EDGE, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, layout == GL_RED ? GL_R16F : GL_RGBA16F, width, height, 0,
                     layout, GL_FLOAT, NULL);
    }
    texture_bind(unit, GL_TEXTURE_2D, *texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, layout, GL_FLOAT, entries);
}

struct frame_uniforms light_tables_update(struct lighting *lighting, struct textures *textures,
                                          const struct render_scene *scene,
                                          const struct draw_list *list) {
    unsigned changed = lighting_update(lighting, scene, list);
    if (changed & SKY_CHANGED)
        upload(textures, UNIT_SKY_TABLE, GL_RGBA, SKY_COLUMNS, SKY_ROWS, lighting->sky[0][0]);
    if (changed & HAZE_CHANGED)
        upload(textures, UNIT_HAZE_TABLE, GL_RED, HAZE_RANGES, HAZE_HEIGHTS, lighting->haze[0]);

    struct frame_uniforms uniforms = {0};
#define COPY(type, name) memcpy(&uniforms.name, &lighting->name, sizeof uniforms.name);
    LIGHTING_FIELDS(COPY)
#undef COPY
    return uniforms;
}
