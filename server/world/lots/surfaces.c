// Ground, paving and beds.
#include <assert.h>

#include "server/world/lots/place.h"

enum {
    LEAST_SIZE = TICKS(1.5), // of what level 0 would list, if it left anything out
    LEAST_BREADTH = TICKS(0.6),
    LAYER_LIFT = TICKS(0.025), // a pad is flat, where the slope under it is not quite
    TUCK = TICKS(0.4),         // under the pavement, whose curve has other corners
    BANK_DEPTH = TICKS(2),
    FOOTING = TICKS(0.1),
};

static int32_t level_of(const struct plot *plot) {
    return plot->estate->parcel->site.level;
}

bool plot_shows(const struct plot *plot, int32_t size) {
    return level_of(plot) == 0 || size >> level_of(plot) >= LEAST_SIZE;
}

static bool surface_shows(const struct plot *plot, struct rect rect) {
    int32_t breadth = MIN(rect_size(rect, AXIS_X), rect_size(rect, AXIS_Z));
    return level_of(plot) == 0 ||
           (level_of(plot) < FIRST_GRID_LEVEL && breadth >= LEAST_BREADTH << level_of(plot));
}

static struct pad_style style_of(const struct estate *estate, int32_t material, int layer) {
    const struct planting *planting = estate->planting;
    bool grassy = planting->tufts && (material == planting->lawn || material == planting->meadow);
    return (struct pad_style){
        .material = (uint16_t)material, .layer = (uint8_t)layer, .flags = grassy ? PAD_GRASSY : 0};
}

void lay_ground(const struct estate *estate, struct rect rect, int32_t material) {
    const struct parcel *parcel = estate->parcel;
    if (parcel->site.level >= FIRST_GRID_LEVEL || material == NO_NAME)
        return;

    struct pad_style style = style_of(estate, material, 0);
    for (int side = 0; side < SIDES; side++)
        if (is_street(parcel->fronts[side]))
            rect = pushed_out(rect, side, TUCK);
        else if (parcel->fronts[side] == FRONTS_NOTHING)
            style.depth = BANK_DEPTH;
    lay_rect(&parcel->site, style, rect, -LAYER_LIFT);
}

void lay_surface(const struct plot *plot, struct rect rect, int32_t material, int layer) {
    assert(layer >= 1 && layer < WORKS_LAYERS);
    if (material != NO_NAME && surface_shows(plot, rect))
        lay_rect(&plot->estate->parcel->site, style_of(plot->estate, material, layer), rect,
                 layer * LAYER_LIFT - LAYER_LIFT / 2);
}

void pave(struct plot *plot, struct rect rect, int32_t material) {
    plot_claim(plot, rect, false);
    lay_surface(plot, rect, material, 1);
}

void raise_bed(struct plot *plot, struct rect rect, int32_t top, int32_t sides, int32_t height) {
    if (top == NO_NAME)
        return;

    plot_claim(plot, rect, false);
    struct pad_style style = {.material = (uint16_t)top,
                              .side_material = (uint16_t)(sides == NO_NAME ? top : sides),
                              .depth = (uint16_t)(height + FOOTING)};
    if (surface_shows(plot, rect))
        lay_rect(&plot->estate->parcel->site, style, rect, height);
}
