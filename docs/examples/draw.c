// Turns on the spot over a world's spawn, and draws it with plain OpenGL 3.3.
//     cc draw.c $(pkg-config --cflags --libs sprawl glfw3 gl) -lm -o draw && ./draw [SEED]
#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <sprawl.h>

enum { VIEW_DISTANCE = 4000, DETAIL_DISTANCE = 150 };

static const char *const shaders[] = {
    "#version 330\n"
    "layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;       layout(location = 3) in vec3 tint;\n"
    "uniform mat4 to_clip, model; uniform vec3 origin, paint;\n"
    "out vec2 place; out vec3 light;\n"
    "void main() {\n"
    "    gl_Position = to_clip * vec4(origin + (model * vec4(position, 1)).xyz, 1);\n"
    "    float sun = max(dot(normalize(mat3(model) * normal), vec3(0.5, 0.8, 0.3)), 0);\n"
    "    place = uv; light = tint * paint * (0.5 + sun);\n"
    "}",
    "#version 330\n"
    "uniform sampler2D image; in vec2 place; in vec3 light; out vec4 colour;\n"
    "void main() {\n"
    "    float haze = min(1 / gl_FragCoord.w / 3000, 1);\n"
    "    vec3 lit = mix(texture(image, place).rgb * light, vec3(0.5, 0.7, 1), haze * haze);\n"
    "    colour = vec4(pow(lit, vec3(1 / 2.2)), 1);\n"
    "}"};

// Meshes on the GPU: a chunk's, or a model's.
struct batch {
    uint32_t count;
    const sprawl_mesh *meshes;
    GLuint *arrays, *buffers;
};

struct shown {
    const sprawl_chunk *chunk;
    sprawl_geometry *geometry;
    struct batch batch;
};

static GLuint program, *textures;
static struct batch (*models)[2]; // near and far
static struct shown *shown;
static uint32_t shown_count;

static struct batch upload(const sprawl_mesh *meshes, uint32_t count) {
    static const size_t offsets[] = {0, offsetof(sprawl_vertex, normal),
                                     offsetof(sprawl_vertex, uv), offsetof(sprawl_vertex, tint)};
    GLuint *names = calloc(3 * count, sizeof *names);
    struct batch batch = {count, meshes, names, names + count};
    glGenVertexArrays(count, batch.arrays);
    glGenBuffers(2 * count, batch.buffers);
    for (uint32_t i = 0; i < count; i++) {
        glBindVertexArray(batch.arrays[i]);
        glBindBuffer(GL_ARRAY_BUFFER, batch.buffers[2 * i]);
        glBufferData(GL_ARRAY_BUFFER, meshes[i].vertex_count * sizeof(sprawl_vertex),
                     meshes[i].vertices, GL_STATIC_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch.buffers[2 * i + 1]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, meshes[i].index_count * sizeof(uint16_t),
                     meshes[i].indices, GL_STATIC_DRAW);
        for (int field = 0; field < 4; field++) {
            glVertexAttribPointer(field, field == 2 ? 2 : 3, GL_FLOAT, GL_FALSE,
                                  sizeof(sprawl_vertex), (void *)offsets[field]);
            glEnableVertexAttribArray(field);
        }
    }
    return batch;
}

static void prepare(const sprawl_assets *assets) {
    program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &shaders[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClearColor(0.73f, 0.85f, 1, 1);

    textures = calloc(assets->material_count, sizeof *textures);
    glGenTextures(assets->material_count, textures);
    for (uint32_t i = 0; i < assets->material_count; i++) {
        const sprawl_material *material = &assets->materials[i];
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8, material->size, material->size, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, material->rgba);
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    models = calloc(assets->model_count, sizeof *models);
    for (uint32_t i = 0; i < assets->model_count; i++) {
        models[i][0] = upload(assets->models[i].meshes, assets->models[i].mesh_count);
        models[i][1] = upload(assets->models[i].far_meshes, assets->models[i].far_mesh_count);
    }
}

static void apply(const sprawl_change *change) {
    for (uint32_t i = 0; i < change->removed_count; i++) {
        struct shown *old = shown;
        while (old->chunk != change->removed[i])
            old++;
        glDeleteVertexArrays(old->batch.count, old->batch.arrays);
        glDeleteBuffers(2 * old->batch.count, old->batch.buffers);
        free(old->batch.arrays);
        sprawl_free_geometry(old->geometry);
        *old = shown[--shown_count];
    }
    shown = realloc(shown, (shown_count + change->added_count) * sizeof *shown);
    for (uint32_t i = 0; i < change->added_count; i++) {
        sprawl_geometry *geometry = sprawl_make_geometry(change->added[i], 0);
        shown[shown_count++] = (struct shown){change->added[i], geometry,
                                              upload(geometry->meshes, geometry->mesh_count)};
    }
}

static void draw(const struct batch *batch, const sprawl_prop *prop) {
    glUniformMatrix4fv(glGetUniformLocation(program, "model"), 1, GL_FALSE, prop->transform);
    for (uint32_t i = 0; i < batch->count; i++) {
        const sprawl_mesh *mesh = &batch->meshes[i];
        bool dark = mesh->finish >= SPRAWL_RED_LENS && mesh->finish != prop->lit_lens;
        const float shade = dark ? 0.1f : 1, plain[] = {shade, shade, shade};
        glUniform3fv(glGetUniformLocation(program, "paint"), 1,
                     mesh->painted ? prop->paint : plain);
        glBindTexture(GL_TEXTURE_2D, textures[mesh->material]);
        glBindVertexArray(batch->arrays[i]);
        glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT, NULL);
    }
}

// The camera is subtracted in doubles, so that the GPU sees only small numbers.
static void draw_chunk(const struct shown *each, const double eye[3]) {
    static const sprawl_prop in_place = {.transform = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    sprawl_chunk_info info;
    sprawl_get_chunk_info(each->chunk, &info);
    float origin[] = {info.origin[0] - eye[0], info.origin[1] - eye[1], info.origin[2] - eye[2]};
    glUniform3fv(glGetUniformLocation(program, "origin"), 1, origin);
    draw(&each->batch, &in_place);
    for (uint32_t i = 0; i < each->geometry->prop_count; i++) {
        const sprawl_prop *prop = &each->geometry->props[i];
        float away = hypotf(origin[0] + prop->transform[12], origin[2] + prop->transform[14]);
        draw(&models[prop->model][away > DETAIL_DISTANCE], prop);
    }
}

// A level view of 90 degrees, shifted down, from 2 m to infinity.
static void look(double yaw, int width, int height) {
    float s = sin(yaw * M_PI / 180), c = cos(yaw * M_PI / 180), wide = (float)height / width;
    const float to_clip[4][4] = {
        {wide * c, s / 2, s, s}, {0, 1, 0, 0}, {wide * s, -c / 2, -c, -c}, {0, 0, -4, 0}};
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, to_clip[0]);
    glViewport(0, 0, width, height);
}

int main(int count, char **arguments) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "libsprawl", NULL, NULL);
    const char *settings[] = {"seed", count > 1 ? arguments[1] : "sprawl", NULL};
    sprawl_client *client = sprawl_open_world(settings, NULL);
    if (!window || !client)
        return fputs("there is no OpenGL 3.3, or no memory\n", stderr), 1;

    sprawl_status status = {0};
    while (!status.pack[0] && status.state != SPRAWL_FAILED) {
        sprawl_wait(client, 1);
        sprawl_get_status(client, &status);
    }
    sprawl_assets *assets = sprawl_load_world_assets(client);
    if (!assets)
        return fprintf(stderr, "there are no textures: %s\n", status.message), 1;
    glfwMakeContextCurrent(window);
    prepare(assets);

    while (!glfwWindowShouldClose(window) && status.state != SPRAWL_FAILED) {
        sprawl_camera camera = {.yaw = status.spawn_yaw + 3 * glfwGetTime(),
                                .view_distance = VIEW_DISTANCE};
        sprawl_set_spawn_camera(client, &camera, SPRAWL_SPAWN_PLACE);
        for (sprawl_change change; sprawl_poll(client, &change);)
            apply(&change);
        sprawl_get_status(client, &status);

        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        look(camera.yaw, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (uint32_t i = 0; i < shown_count; i++)
            draw_chunk(&shown[i], status.spawn);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    fputs(status.message, stderr);
    sprawl_close(client);
    return status.state == SPRAWL_FAILED;
}
