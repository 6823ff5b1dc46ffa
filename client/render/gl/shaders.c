#include "client/render/gl/shaders.h"

#include <stdio.h>

#include "client/render/gl/driver.h"
#include "client/render/gl/ground_map.h"
#include "client/render/gl/works.h"
#include "client/render/light/formulas.h"
#include "client/render/light/splats.h"
#include "common/embedded.h"

enum {
    ANY_VARIANT = VARIANTS - 1,
    NO_HEADLIGHT = ANY_VARIANT & ~VARIANT_HEADLIGHT,
    WATER_VARIANTS = VARIANT_HIGH | VARIANT_MARKED | VARIANT_WIREFRAME,
};

static const struct {
    struct program_recipe program;
    unsigned heeds; // the variant's bits that make a difference to it
    bool carried;   // see shaders/carried.glsl
} recipes[SHADERS] = {
    [SHADER_VOXEL] = {{"voxel.vert", "voxel.frag"}, ANY_VARIANT},
    [SHADER_STREET] = {{"voxel.vert", "voxel.frag"}, STREET_VARIANTS},
    [SHADER_WATER] = {{"voxel.vert", "water.frag"}, WATER_VARIANTS, true},
    [SHADER_DRY_GRID] = {{"grid.vert", "grid.frag", {&PATCH_LAYOUT}}, NO_HEADLIGHT},
    [SHADER_WET_GRID] = {{"grid.vert", "grid.frag", {&PATCH_LAYOUT}}, NO_HEADLIGHT},
    [SHADER_WORKS] = {{"works.vert", "works.frag", {&WORKS_LAYOUT}}, ANY_VARIANT},
    [SHADER_BUILDING] = {{"building.vert", "building.frag", {&BUILDING_LAYOUT}}, ANY_VARIANT},
    [SHADER_PROP] = {{"prop.vert", "prop.frag", {&MODEL_LAYOUT, &INSTANCE_LAYOUT}}, ANY_VARIANT},
    [SHADER_FLARE] = {{"flare.vert", "flare.frag", {&FLARE_LAYOUT}}},
    [SHADER_SKY] = {{"screen.vert", "sky.frag"}, VARIANT_HIGH | VARIANT_LAMPS, true},
    [SHADER_CLOUDS] = {{"screen.vert", "clouds.frag"}, VARIANT_HIGH, true},
    [SHADER_SPLAT] = {{"splat.vert", "splat.frag", {&SPLAT_LAYOUT}}},
    [SHADER_BLUR] = {{"screen.vert", "blur.frag"}},
};

#define SAMPLER_NAME(name, sampler) #sampler,
static const char *const sampler_names[UNITS] = {TEXTURE_UNITS(SAMPLER_NAME)};

static const struct {
    const char *name, *fields;
} blocks[BLOCKS] = {
    [BLOCK_PASS] = {"Pass", PASS_UNIFORMS(GLSL_DECLARATION)},
    [BLOCK_FRAME] = {"Frame", FRAME_UNIFORMS(GLSL_DECLARATION)},
};

// A call of a formula is the head of its macro, and once it is expanded, the body.
#define TEXT_OF(...) #__VA_ARGS__
#define CONSTANT_TEXT(name, value) "const float " #name " = " #value ";\n"
#define FORMULA_TEXT(call) "#define " #call " " TEXT_OF(call) "\n"
static const char formulas_text[] = SHARED_FORMULAS(CONSTANT_TEXT, FORMULA_TEXT);

#define SHARED(name) \
    { #name, name }
#define FLAG(name) \
    { #name, (variant & VARIANT_##name) != 0 }

static void put_macros(struct buffer *text, enum shader shader, unsigned variant) {
    bool shaded = !(variant & (VARIANT_LAYERS | VARIANT_DEPTH));
    // clang-format off
    const struct {
        const char *name;
        int value;
    } macros[] = {
        FLAG(HIGH), FLAG(LAMPS), FLAG(HEADLIGHT), FLAG(MIRRORED), FLAG(MARKED), FLAG(WIREFRAME),
        FLAG(LAYERS),
        {"SHADED", shaded},
        {"PER_PIXEL", (variant & (VARIANT_HIGH | VARIANT_LAMPS | VARIANT_HEADLIGHT)) != 0},
        // The overview shows where the view ends, which is too sharp a line for vertices.
        {"VERTEX_HAZE", !(variant & (VARIANT_HIGH | VARIANT_MARKED))},
        {"CARRIED", recipes[shader].carried && shaded && !(variant & VARIANT_HIGH)},
        {"STREET", shader == SHADER_STREET},
        {"WET", shader == SHADER_WET_GRID},
        {"CLAMPS_DEPTH", variant & VARIANT_DEPTH && !gl_driver.extras.depth_clamp},
        {"DATA_WIDTH", arena_row_texels()},

        SHARED(CHUNK_CELLS), SHARED(GRID_UNITS_PER_METRE), SHARED(BLOCK_TILE_METRES),
        SHARED(SURFACE_SHOPFRONT), SHARED(SURFACE_LIT), SHARED(SURFACE_SIGN), SHARED(SURFACE_HOME),
        SHARED(SURFACE_SHOP), SHARED(BUILDING_SPOTLIGHTS),
        SHARED(FINISH_PAINT), SHARED(FINISH_GLOW), SHARED(FINISH_RED),
        SHARED(LABEL_WATER), SHARED(LABEL_BUILDING), SHARED(LABEL_ROOF_FITTING), SHARED(LABEL_CAR),
        SHARED(LABEL_TREE), SHARED(LABEL_GRASS),
        SHARED(WORKS_TINT_UNIT), SHARED(WORKS_LAMPLIT), SHARED(WORKS_GLOWS),
        SHARED(WORKS_ALOFT),
        SHARED(WORKS_LAYER_SHIFT),
        SHARED(FIXED_PER_METRE), SHARED(OUTWARDS_UNIT), SHARED(QUAD_PLACE_BITS),
        SHARED(PATCH_SQUARES), SHARED(SIGNED_BYTE_ZERO), SHARED(BRIGHTEST_TINT),
        SHARED(DEEPEST_WATER), SHARED(PATTERN_METRES), SHARED(CLOCK_SECONDS), SHARED(WORLD_TOP),
        SHARED(CLOUD_BASE), SHARED(CLOUD_FLAT), SHARED(CLOUD_TOP), SHARED(CLOUD_METRES),
        SHARED(STEP_X), SHARED(STEP_Z), SHARED(STEP_OPENNESS), SHARED(STEP_SHARE),
        SHARED(SKY_COLUMNS), SHARED(SKY_ROWS), SHARED(HAZE_RANGES), SHARED(HAZE_HEIGHTS),
        SHARED(CASCADES), SHARED(CASCADE_RATIO), SHARED(MIRROR_DIVISOR), SHARED(NO_CONE),
        SHARED(GROUND_MAP_REACH), SHARED(GROUND_MAP_SCALE), SHARED(GROUND_MAP_BRIGHTEST),
        SHARED(FORM_X), SHARED(FORM_Z), SHARED(FORM_DEPTH), SHARED(FORM_LABEL),
        SHARED(CLOUD_HEAPS), SHARED(CLOUD_WISPS),
        SHARED(LAYER_DEPTH), SHARED(LAYER_LABEL), SHARED(LAYER_ID),
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        glsl_put(text, "#define %s %d\n", macros[i].name, macros[i].value);
    glsl_put(text, "#define CENTROID %s\n", variant & VARIANT_HIGH ? "centroid" : "");
}

// All that the C side describes goes before a shader's own text.
static struct buffer preamble_for(enum shader shader, unsigned variant) {
    struct buffer text = {0};
    put_macros(&text, shader, variant);
    glsl_put(&text, "%s", formulas_text);
    glsl_put_bits(&text, "quad", QUAD_FIELDS);
    glsl_put_record(&text, "building", BUILDING_FIELDS);
    for (int block = 0; block < BLOCKS; block++)
        glsl_put(&text, "layout(std140) uniform %s {\n%s};\n", blocks[block].name,
                 blocks[block].fields);
    *LIST_ADD(char, &text) = 0;
    return text;
}

static void connect_inputs(GLuint program) {
    glUseProgram(program);
    for (int unit = 0; unit < UNITS; unit++)
        glUniform1i(glGetUniformLocation(program, sampler_names[unit]), unit);
    for (int block = 0; block < BLOCKS; block++) {
        GLuint index = glGetUniformBlockIndex(program, blocks[block].name);
        if (index != GL_INVALID_INDEX)
            glUniformBlockBinding(program, index, block);
    }
}

static GLuint find_or_compile(struct shaders *shaders, const struct asset_source *source,
                              enum shader shader, unsigned variant, struct error *error) {
    variant &= recipes[shader].heeds;
    GLuint *program = &shaders->programs[shader][variant];
    if (*program)
        return *program;

    struct program_recipe recipe = recipes[shader].program;
    if (variant & VARIANT_DEPTH)
        recipe.fragment = "depth.frag";
    struct buffer preamble = preamble_for(shader, variant);
    *program = program_load(source, &recipe, (const char *)preamble.bytes, error);
    buffer_free(&preamble);
    if (*program)
        connect_inputs(*program);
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
    unsigned optional = VARIANT_LAMPS | VARIANT_HEADLIGHT | VARIANT_MARKED |
                        (variant & VARIANT_MARKED ? VARIANT_WIREFRAME : 0);
    return (variant & ~optional) == (high ? VARIANT_HIGH : 0) || variant == VARIANT_LAYERS ||
           (high && (variant == VARIANT_DEPTH || (variant & ~VARIANT_LAMPS) == VARIANT_MIRRORED));
}

bool shaders_load(struct shaders *shaders, const struct asset_source *source, bool high,
                  struct error *error) {
    bool replaced = false;
    if (source && !find_replacement(source, &replaced, error))
        return false;
    for (unsigned variant = 0; replaced && variant < VARIANTS; variant++)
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
        error_set(&error, "this driver refuses a built-in shader: %s" SEE_CHECK, error.text);
        fatal(error.text);
    }
    glUseProgram(program);
    return program;
}
