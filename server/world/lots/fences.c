// Fences, walls and hedges.
#include <assert.h>

#include "server/world/lots/place.h"

enum {
    FOOTING = TICKS(0.15),
    RAIL_HEIGHT = TICKS(0.1),
    POST_WIDTH = TICKS(0.09),
    POST_HEAD = TICKS(0.12),   // above the top rail
    ROUNDED_FROM = TICKS(0.5), // what is this thick has sloping shoulders
    SHORTEST_RUN = TICKS(0.4),
    BULK_OF_LEVEL_2 = TICKS(2.2), // height and thickness together
};

static void add_corner(const struct fence *fence, struct cross_section *section, int32_t across,
                       int32_t up, bool last, uint8_t flags) {
    assert(section->corner_count < MAX_SECTION_CORNERS);
    section->corners[section->corner_count++] =
        (struct section_corner){.across = (int16_t)across,
                                .up = (int16_t)up,
                                .material = last ? MATERIAL_AIR : (uint16_t)fence->material,
                                .flags = last ? 0 : flags};
}

static void add_solid(const struct fence *fence, struct cross_section *section, bool rounded,
                      uint8_t flags) {
    int32_t half = fence->thickness_metres / 2, top = fence->height_metres;
    int32_t shoulder = rounded ? MIN(half, top) / 2 : 0;
    add_corner(fence, section, -half, -FOOTING, false, flags);
    if (rounded)
        add_corner(fence, section, -half, top - shoulder, false, flags);
    add_corner(fence, section, shoulder - half, top, false, flags);
    add_corner(fence, section, half - shoulder, top, false, flags);
    if (rounded)
        add_corner(fence, section, half, top - shoulder, false, flags);
    add_corner(fence, section, half, -FOOTING, true, flags);
    section->capped = true;
}

static void add_rails(const struct fence *fence, struct cross_section *section, int32_t height,
                      uint8_t flags) {
    for (int32_t rail = 1; rail <= fence->rails; rail++) {
        int32_t top = (fence->height_metres - POST_HEAD) * (3 * rail - 1) / (3 * fence->rails - 1);
        add_corner(fence, section, 0, top - height, false, flags | STRIP_TWO_SIDED);
        add_corner(fence, section, 0, top, true, flags);
    }
}

// From afar there are no posts, and rails are broader to make up for them.
void fence_finish(struct fence *fence) {
    uint8_t flags = fence->paint < 0 ? 0 : STRIP_PAINTED;
    if (fence->rails) {
        add_rails(fence, &fence->section, RAIL_HEIGHT, flags);
        add_rails(fence, &fence->far_section, 2 * RAIL_HEIGHT, flags);
    } else {
        add_solid(fence, &fence->section, fence->thickness_metres >= ROUNDED_FROM, flags);
        add_solid(fence, &fence->far_section, false, flags);
    }
    if (!fence->post_spacing_metres)
        return;

    int32_t proud = fence->rails ? 0 : POST_WIDTH;
    fence->section.rows[fence->section.row_count++] = (struct post_row){
        .bottom = -FOOTING,
        .top = (int16_t)(fence->height_metres + proud),
        .width = (uint16_t)(fence->thickness_metres + proud),
        .length = (uint16_t)(fence->thickness_metres + proud),
        .spacing = (uint16_t)MAX(fence->post_spacing_metres, 2 * POST_WIDTH),
        .material = (uint16_t)fence->material,
        .flags = flags,
    };
}

const struct fence *choose_fence(struct plot *plot, const struct recipe_weights *fences) {
    int32_t number = rng_weighted(&plot->rng, fences);
    return number == NO_NAME ? NULL : &plot->estate->parts->fences.items[number];
}

static void lay_run(const struct plot *plot, struct rect run, int side, const struct fence *fence) {
    const struct worksite *site = &plot->estate->parcel->site;
    struct plan_line line = {start_of(inset_by(run, side, fence->thickness_metres / 2), side),
                             side + RIGHT, length_along(run, side), 0, 0};
    struct ribbon_plan ribbon = {.section = site->level ? &fence->far_section : &fence->section,
                                 .paint = (uint8_t)MAX(fence->paint, 0)};
    if (line.length >= SHORTEST_RUN)
        lay_line(site, line, ribbon);
}

// The run, less the claims from `first` on.
static void lay_between_claims(const struct plot *plot, struct rect run, int side,
                               const struct fence *fence, int first) {
    if (rect_is_empty(run))
        return;

    for (int i = first; i < plot->claim_count; i++) {
        struct rect gap = rect_overlap(run, plot->claims[i].rect);
        if (rect_is_empty(gap))
            continue;
        lay_between_claims(plot, with_edge(run, side + RIGHT, edge_of(gap, side + LEFT)), side,
                           fence, i + 1);
        run = with_edge(run, side + LEFT, edge_of(gap, side + RIGHT));
    }
    lay_run(plot, run, side, fence);
}

void fence_side(const struct plot *plot, struct rect rect, int side, const struct fence *fence) {
    if (!fence)
        return;

    bool bulky = fence->height_metres + fence->thickness_metres >= BULK_OF_LEVEL_2;
    if (plot->estate->parcel->site.level <= 1 + bulky)
        lay_between_claims(plot, strip_of(rect, side, fence->thickness_metres), side, fence, 0);
}

void fence_boundary(const struct plot *plot, struct rect rect, int side,
                    const struct fence *fence) {
    const struct estate *estate = plot->estate;
    if (compass_sign(side) > 0 || edge_of(rect, side) == edge_of(estate->parcel->rect, side) ||
        rects_meet(strip_beyond(rect, side, 1), estate->core))
        fence_side(plot, rect, side, fence);
}
