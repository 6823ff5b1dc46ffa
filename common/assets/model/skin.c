// A model has one texture, so its materials' looks are baked into a grid of cells: one for each
// picture, as far as it is used, and a last one of swatches for the plain colours.
#include <assert.h>
#include <string.h>

#include <cglm/vec2.h>
#include <cglm/vec3.h>

#include "common/assets/image.h"
#include "common/assets/model/draft.h"
#include "common/basics.h"

enum {
    MAX_PANELS = 63,
    MAX_SWATCHES = 1024,
    SWATCH_PIXELS = 4, // at least
    SWATCHES_ONLY_PIXELS = 128,
    GUTTER_PIXELS = 4, // round a panel, so that mipmaps do not mix it with the next at once
    SAMPLES = 3,       // along each side of a pixel
    GLASS_ALPHA = 128,
};

// A part of a picture in the colour of a material.
struct panel {
    const struct draft_picture *picture;
    const struct draft_material *material;
    vec2 min, max; // of the coordinates on it, which may span repeats
};

struct skin_plan {
    struct panel panels[MAX_PANELS];
    uint32_t swatches[MAX_SWATCHES]; // RGBA
    int panel_count, swatch_count;
    int lost_bits;                   // of each channel, where there are too many colours
    bool is_one_panel;               // and nothing else, so that it can repeat by itself
    int pixels, cells, swatch_cells; // along a side
};

static const struct draft_material *material_of(const struct model_draft *draft,
                                                const struct draft_triangle *triangle) {
    return &DRAFT_ITEMS(material, draft)[triangle->material];
}

// NULL if there is no room.
static struct panel *panel_for(struct skin_plan *plan, const struct model_draft *draft,
                               const struct draft_material *material) {
    const struct draft_picture *picture = &DRAFT_ITEMS(picture, draft)[material->picture];
    for (struct panel *panel = plan->panels; panel < plan->panels + plan->panel_count; panel++)
        if ((panel->picture == picture ||
             (picture->name[0] != '*' && strcmp(panel->picture->name, picture->name) == 0)) &&
            glm_vec3_eqv((float *)panel->material->colour, (float *)material->colour) &&
            panel->material->is_glass == material->is_glass)
            return panel;

    if (plan->panel_count == MAX_PANELS)
        return NULL;
    plan->panels[plan->panel_count] =
        (struct panel){picture, material, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    return &plan->panels[plan->panel_count++];
}

static uint8_t alpha_of(const struct draft_material *material) {
    return material->is_glass ? GLASS_ALPHA : UINT8_MAX;
}

// -1 if there is no room.
static int swatch_for(struct skin_plan *plan, const struct model_draft *draft,
                      const struct draft_triangle *triangle) {
    const struct draft_material *material = material_of(draft, triangle);
    bool by_vertex = draft->has_colours && !material->is_defined;
    uint8_t rgba[4] = {[3] = alpha_of(material)};
    int step = 1 << plan->lost_bits;
    for (int i = 0; i < 3; i++) {
        float light = (by_vertex ? 1 : material->colour[i]) * triangle->colour[i];
        rgba[i] = (uint8_t)(srgb_encode(isnan(light) ? 0 : light) / step * step + step / 2);
    }

    uint32_t colour;
    memcpy(&colour, rgba, sizeof colour);
    for (int swatch = plan->swatch_count; swatch-- > 0;)
        if (plan->swatches[swatch] == colour)
            return swatch;
    if (plan->swatch_count == MAX_SWATCHES)
        return -1;
    plan->swatches[plan->swatch_count] = colour;
    return plan->swatch_count++;
}

static void move_coordinates(struct model_draft *draft) {
    for (int i = 0; i < 3 * DRAFT_COUNT(triangle, draft); i++) {
        struct draft_triangle *triangle = &DRAFT_ITEMS(triangle, draft)[i / 3];
        const struct draft_material *material = material_of(draft, triangle);
        float *uv = triangle->corners[i % 3].uv;
        uv[0] = uv[0] * material->uv_scale[0] + material->uv_offset[0];
        uv[1] = 1 - ((1 - uv[1]) * material->uv_scale[1] + material->uv_offset[1]);
        for (int axis = 0; axis < 2; axis++)
            uv[axis] = fabsf(uv[axis]) <= MAX_MODEL_NUMBER ? uv[axis] : 0;
    }
}

static bool list_panels(struct skin_plan *plan, const struct model_draft *draft) {
    for (int i = 0; i < DRAFT_COUNT(triangle, draft); i++) {
        struct draft_triangle *triangle = &DRAFT_ITEMS(triangle, draft)[i];
        if (material_of(draft, triangle)->picture == NO_PICTURE) {
            plan->is_one_panel = false;
            continue;
        }

        struct panel *panel = panel_for(plan, draft, material_of(draft, triangle));
        if (!panel)
            return FAIL(draft->error, "%s: more than %d materials have pictures", draft->path,
                        MAX_PANELS);
        for (int corner = 0; corner < 3; corner++) {
            glm_vec2_minv(panel->min, triangle->corners[corner].uv, panel->min);
            glm_vec2_maxv(panel->max, triangle->corners[corner].uv, panel->max);
        }
    }
    return true;
}

static int side_for(int count) {
    return (int)ceilf(sqrtf((float)count));
}

static bool swatches_fit(struct skin_plan *plan, const struct model_draft *drafts, int count) {
    plan->swatch_count = 0;
    for (const struct model_draft *draft = drafts; draft < drafts + count; draft++)
        for (int i = 0; i < DRAFT_COUNT(triangle, draft); i++) {
            const struct draft_triangle *triangle = &DRAFT_ITEMS(triangle, draft)[i];
            if (material_of(draft, triangle)->picture == NO_PICTURE &&
                swatch_for(plan, draft, triangle) < 0)
                return false;
        }

    plan->cells = side_for(plan->panel_count + (plan->swatch_count > 0));
    plan->swatch_cells = side_for(plan->swatch_count);
    return plan->swatch_cells * SWATCH_PIXELS <= plan->pixels / plan->cells;
}

// In pixels. The swatches' cell follows the panels'.
static struct rectangle cell_area(const struct skin_plan *plan, int cell) {
    int side = plan->pixels / plan->cells;
    return (struct rectangle){cell % plan->cells * side, cell / plan->cells * side, side, side};
}

static struct rectangle swatch_area(const struct skin_plan *plan, int swatch) {
    struct rectangle cell = cell_area(plan, plan->panel_count);
    int side = cell.width / plan->swatch_cells;
    return (struct rectangle){cell.x + swatch % plan->swatch_cells * side,
                              cell.y + swatch / plan->swatch_cells * side, side, side};
}

// Widens the panel's coordinates to those at the edges of its cell.
static void frame_panel(const struct skin_plan *plan, struct panel *panel) {
    float inside = (float)(cell_area(plan, 0).width - 2 * GUTTER_PIXELS);
    for (int axis = 0; axis < 2; axis++) {
        float span = glm_max(panel->max[axis] - panel->min[axis],
                             (1 + fabsf(panel->min[axis])) / MAX_IMAGE_PIXELS);
        float gutter = span * GUTTER_PIXELS / inside;
        panel->max[axis] = plan->is_one_panel ? 1 : panel->min[axis] + span + gutter;
        panel->min[axis] = plan->is_one_panel ? 0 : panel->min[axis] - gutter;
    }
}

static int wrapped_pixel(const struct panel *panel, int axis, float share, int pixels) {
    float place = glm_lerp(panel->min[axis], panel->max[axis], share);
    return MIN((int)((place - floorf(place)) * (float)pixels), pixels - 1);
}

static void paint_pixel(const struct panel *panel, const struct srgb_table *srgb, int x, int y,
                        int side, uint8_t rgba[4]) {
    const struct image *image = &panel->picture->image;
    float per_sample = 1 / (float)(side * SAMPLES);
    vec3 sum = {0};
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int across = x * SAMPLES + i % SAMPLES, down = y * SAMPLES + i / SAMPLES;
        int column = wrapped_pixel(panel, 0, ((float)across + 0.5f) * per_sample, image->width),
            row = wrapped_pixel(panel, 1, ((float)down + 0.5f) * per_sample, image->height);
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += srgb->linear[image->rgba[4 * (row * image->width + column) + channel]];
    }

    for (int channel = 0; channel < 3; channel++)
        rgba[channel] =
            srgb_encode(sum[channel] * panel->material->colour[channel] / (SAMPLES * SAMPLES));
    rgba[3] = alpha_of(panel->material);
}

// What is left over repeats the rest, so that the mean colour is about the model's.
static void paint(const struct skin_plan *plan, struct image *skin) {
    assert(plan->panel_count > 0 || plan->swatch_count > 0);
    struct srgb_table srgb = srgb_table();
    int side = cell_area(plan, 0).width, last = plan->cells - 1;
    for (int y = 0; y < skin->height; y++)
        for (int x = 0; x < skin->width; x++) {
            uint8_t *rgba = &skin->rgba[4 * ((size_t)y * skin->width + x)];
            int cell = MIN(y / side, last) * plan->cells + MIN(x / side, last);
            if (cell < plan->panel_count || plan->swatch_count == 0) {
                paint_pixel(&plan->panels[cell % plan->panel_count], &srgb, x % side, y % side,
                            side, rgba);
                continue;
            }
            int width = swatch_area(plan, 0).width;
            int swatch = y % side / width * plan->swatch_cells + x % side / width;
            memcpy(rgba, &plan->swatches[swatch % plan->swatch_count], sizeof *plan->swatches);
        }
}

static void lay_on_skin(struct skin_plan *plan, const struct model_draft *draft,
                        struct draft_triangle *triangle) {
    const struct draft_material *material = material_of(draft, triangle);
    const struct panel *panel =
        material->picture == NO_PICTURE ? NULL : panel_for(plan, draft, material);
    struct rectangle area = panel ? cell_area(plan, (int)(panel - plan->panels))
                                  : swatch_area(plan, swatch_for(plan, draft, triangle));

    for (int i = 0; i < 2 * 3; i++) {
        int axis = i % 2;
        float *uv = &triangle->corners[i / 2].uv[axis];
        float share = panel ? glm_percent(panel->min[axis], panel->max[axis], *uv) : 0.5f;
        *uv = ((float)(axis ? area.y : area.x) + share * (float)area.width) / (float)plan->pixels;
    }
}

bool drafts_bake_skin(struct model_draft *drafts, int count, struct image *skin) {
    if (DRAFT_COUNT(triangle, drafts) == 0)
        return true;

    struct skin_plan plan = {.is_one_panel = true};
    for (int i = 0; i < count; i++) {
        move_coordinates(&drafts[i]);
        if (!list_panels(&plan, &drafts[i]))
            return false;
    }

    plan.is_one_panel &= plan.panel_count == 1;
    plan.pixels = plan.panel_count ? MAX_TEXTURE_PIXELS : SWATCHES_ONLY_PIXELS;
    if (plan.is_one_panel) {
        const struct image *only = &plan.panels[0].picture->image;
        plan.pixels = MIN(MAX(only->width, only->height), MAX_TEXTURE_PIXELS);
    }
    while (!swatches_fit(&plan, drafts, count))
        plan.lost_bits++;
    for (int i = 0; i < plan.panel_count; i++)
        frame_panel(&plan, &plan.panels[i]);

    *skin = (struct image){plan.pixels, plan.pixels, malloc(4 * (size_t)plan.pixels * plan.pixels)};
    if (!skin->rgba)
        return FAIL(drafts->error, "%s: " OUT_OF_MEMORY, drafts->path);
    paint(&plan, skin);
    for (struct model_draft *draft = drafts; draft < drafts + count; draft++)
        for (int i = 0; i < DRAFT_COUNT(triangle, draft); i++)
            lay_on_skin(&plan, draft, &DRAFT_ITEMS(triangle, draft)[i]);
    return true;
}
