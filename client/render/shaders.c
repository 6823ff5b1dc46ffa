#include "client/render/shaders.h"

#include <stdio.h>

#include "client/render/uniforms.h"
#include "common/basics.h"
#include "common/chunk.h"
#include "common/embedded.h"

enum { ANY_VARIANT = VARIANTS - 1, NO_HEADLIGHT = ANY_VARIANT & ~VARIANT_HEADLIGHT };

static const struct {
    const char *vertex, *fragment;
    unsigned heeds; // the variant's bits that make a difference to it
    bool carried;   // see shaders/carried.glsl
} recipes[SHADERS] = {
    [SHADER_VOXEL] = {"voxel.vert", "voxel.frag", ANY_VARIANT},
    [SHADER_WATER] = {"voxel.vert", "water.frag", VARIANT_HIGH | VARIANT_MARKED, true},
    [SHADER_DRY_GRID] = {"grid.vert", "grid.frag", NO_HEADLIGHT},
    [SHADER_WET_GRID] = {"grid.vert", "grid.frag", NO_HEADLIGHT},
    [SHADER_BUILDING] = {"building.vert", "building.frag", ANY_VARIANT},
    [SHADER_PROP] = {"prop.vert", "prop.frag", ANY_VARIANT},
    [SHADER_FLARE] = {"flare.vert", "flare.frag", 0},
    [SHADER_SKY] = {"screen.vert", "sky.frag", VARIANT_HIGH | VARIANT_LAMPS, true},
    [SHADER_SPLAT] = {"splat.vert", "splat.frag", 0},
    [SHADER_BLUR] = {"screen.vert", "blur.frag", 0},
};

static const char *const sampler_names[UNITS] = {
    [UNIT_PICTURE] = "picture",
    [UNIT_MATERIALS] = "materials",
    [UNIT_QUADS] = "quads",
    [UNIT_FACES] = "faces",
    [UNIT_GRID_COLOURS] = "grid_colours",
    [UNIT_GRID_FORMS] = "grid_forms",
    [UNIT_BUILDING_RECORDS] = "building_records",
    [UNIT_SHADOWS] = "shadows",
    [UNIT_GROUND_MAP] = "ground_map",
    [UNIT_MIRROR] = "mirror",
    [UNIT_CLOUDS] = "clouds",
    [UNIT_STARS] = "stars",
    [UNIT_MOON] = "moon",
    [UNIT_WAVES] = "waves",
    [UNIT_WINDOWS] = "windows",
};

static const char *const block_names[BLOCKS] = {[BLOCK_PASS] = "Pass", [BLOCK_FRAME] = "Frame"};

#define SHARED(name) \
    { #name, name }
#define FLAG(name) \
    { #name, (variant & VARIANT_##name) != 0 }

static void write_defines(char *text, size_t size, enum shader shader, unsigned variant) {
    const struct {
        const char *name;
        int value;
    } macros[] = {
        FLAG(HIGH),
        FLAG(LAMPS),
        FLAG(HEADLIGHT),
        FLAG(MIRRORED),
        FLAG(MARKED),
        FLAG(LAYERS),
        {"SHADED", !(variant & (VARIANT_LAYERS | VARIANT_DEPTH))},
        {"PER_PIXEL", (variant & (VARIANT_HIGH | VARIANT_LAMPS | VARIANT_HEADLIGHT)) != 0},
        // The overview shows where the view ends, which is too sharp a line for vertices.
        {"VERTEX_HAZE", !(variant & (VARIANT_HIGH | VARIANT_MARKED))},
        {"CARRIED",
         recipes[shader].carried && !(variant & (VARIANT_HIGH | VARIANT_LAYERS | VARIANT_DEPTH))},
        {"WET", shader == SHADER_WET_GRID},
        {"MATERIAL_SHIP", MATERIAL_MODEL + MODEL_SHIP},
        SHARED(FIXED_PER_METRE),
        SHARED(CLOCK_SECONDS),
        SHARED(CASCADES),
        SHARED(GROUND_MAP_REACH),
        SHARED(GROUND_MAP_BRIGHTEST),
        SHARED(HAZE_HEIGHT),
        SHARED(DEEPEST_WATER),
        SHARED(CHUNK_CELLS),
        SHARED(GRID_UNITS_PER_METRE),
        SHARED(BLOCK_TILE_METRES),
        SHARED(MATERIAL_SHOPFRONT),
        SHARED(FINISH_PAINT),
        SHARED(FINISH_GLOW),
        SHARED(FINISH_RED),
        SHARED(FACE_WATER),
        SHARED(LABEL_WATER),
        SHARED(LABEL_BUILDING),
        SHARED(LABEL_ROOF_FITTING),
        SHARED(LABEL_CAR),
        SHARED(LABEL_TREE),
        SHARED(LABEL_GRASS),
    };
    int length =
        snprintf(text, size, "#define CENTROID %s\n", variant & VARIANT_HIGH ? "centroid" : "");
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        length += snprintf(text + length, size - length, "#define %s %d\n", macros[i].name,
                           macros[i].value);
}

static void connect_inputs(GLuint program) {
    glUseProgram(program);
    for (int unit = 0; unit < UNITS; unit++)
        glUniform1i(glGetUniformLocation(program, sampler_names[unit]), unit);
    for (int block = 0; block < BLOCKS; block++) {
        GLuint index = glGetUniformBlockIndex(program, block_names[block]);
        if (index != GL_INVALID_INDEX)
            glUniformBlockBinding(program, index, block);
    }
}

static GLuint find_or_compile(struct shaders *shaders, const struct asset_source *source,
                              enum shader shader, unsigned variant, struct error *error) {
    variant &= recipes[shader].heeds;
    GLuint *program = &shaders->programs[shader][variant];
    if (!*program) {
        char defines[2048];
        write_defines(defines, sizeof defines, shader, variant);
        const char *fragment = variant & VARIANT_DEPTH ? "depth.frag" : recipes[shader].fragment;
        *program = program_load(source, recipes[shader].vertex, fragment, defines, error);
        if (*program)
            connect_inputs(*program);
    }
    return *program;
}

static bool find_replacement(const struct asset_source *source, bool *found, struct error *error) {
    for (const struct embedded_file *file = embedded_shaders; file->name && !*found; file++) {
        struct buffer text = {0};
        bool readable = source->read(source->context, file->name, &text, error);
        *found = text.bytes;
        buffer_free(&text);
        if (!readable)
            return false;
    }
    return true;
}

// Whether a renderer of this quality ever asks for the variant.
static bool occurs(unsigned variant, bool high) {
    unsigned optional = VARIANT_LAMPS | VARIANT_HEADLIGHT | VARIANT_MARKED;
    return (variant & ~optional) == (high ? VARIANT_HIGH : 0) || variant == VARIANT_LAYERS ||
           (high && (variant == VARIANT_DEPTH || (variant & ~VARIANT_LAMPS) == VARIANT_MIRRORED));
}

bool shaders_load(struct shaders *shaders, const struct asset_source *source, bool high,
                  struct error *error) {
    if (source && !find_replacement(source, &shaders->replaced, error))
        return false;
    for (unsigned variant = 0; shaders->replaced && variant < VARIANTS; variant++)
        for (int shader = 0; occurs(variant, high) && shader < SHADERS; shader++)
            if (!find_or_compile(shaders, source, shader, variant, error))
                return false;
    return true;
}

void shaders_free(struct shaders *shaders) {
    for (int shader = 0; shader < SHADERS; shader++)
        for (int variant = 0; variant < VARIANTS; variant++)
            glDeleteProgram(shaders->programs[shader][variant]);
}

GLuint shaders_use(struct shaders *shaders, enum shader shader, unsigned variant) {
    struct error error;
    GLuint program = find_or_compile(shaders, NULL, shader, variant, &error);
    if (!program) {
        fprintf(stderr, "sprawl: this driver refuses a built-in shader: %s\n", error.text);
        exit(EXIT_FAILURE);
    }
    glUseProgram(program);
    return program;
}
