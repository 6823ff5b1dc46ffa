// The ribbons of a street: its body with lanes, bays and pavements, its crossings and its median.
#include "server/world/city/populate.h"

enum { STOP_LINE_GAP = TICKS(0.8), STOP_LINE_WIDTH = TICKS(0.4) };
enum { SKIRT_RUN_PERCENT = 150 };

// One side of a section, from the middle outwards. The other is its mirror image.
struct half_section {
    int count;
    struct section_corner corners[MAX_SECTION_CORNERS / 2];
};

// A strip from the last corner to a new one.
static void add_strip(struct half_section *half, int32_t wider, int32_t higher,
                      struct section_corner strip) {
    assert(half->count >= 1 && half->count < (int)COUNT_OF(half->corners));
    struct section_corner *last = &half->corners[half->count - 1];
    if (!wider && !higher)
        return;
    strip.across = last->across;
    strip.up = last->up;
    *last = strip;
    half->corners[half->count++] = (struct section_corner){
        .across = (int16_t)(strip.across + wider), .up = (int16_t)(strip.up + higher)};
}

static struct section_corner tiled(int32_t material) {
    return (struct section_corner){.material = (uint16_t)material};
}

static struct section_corner fitted(int32_t material, int32_t repeat) {
    return (struct section_corner){
        .material = (uint16_t)material, .repeat = (uint16_t)repeat, .mapping = MAPPING_FITTED};
}

static struct cross_section mirrored(const struct half_section *half) {
    struct cross_section section = {0};
    for (int i = half->count - 1; i > 0; i--) {
        struct section_corner strip = half->corners[i - 1];
        strip.across = (int16_t)-half->corners[i].across;
        strip.up = half->corners[i].up;
        strip.mapping = strip.mapping == MAPPING_FITTED ? MAPPING_TURNED : strip.mapping;
        section.corners[section.corner_count++] = strip;
    }
    for (int i = 0; i < half->count; i++)
        section.corners[section.corner_count++] = half->corners[i];
    return section;
}

static struct half_section from_road_middle(void) {
    return (struct half_section){1, {{.up = -KERB_HEIGHT}}};
}

static void add_lanes(struct half_section *half, const struct street_materials *materials,
                      const struct street_type *type) {
    if (type->surface != NO_NAME) {
        add_strip(half, type->lanes * type->lane_metres, 0, tiled(type->surface));
    } else if (type->lanes == 1) {
        add_strip(half, type->lane_metres, 0, fitted(materials->lane, 0));
    } else {
        add_strip(half, type->lane_metres, 0, fitted(materials->inner_lane, 0));
        add_strip(half, type->lane_metres, 0, fitted(materials->outer_lane, 0));
    }
}

static void add_kerb(struct half_section *half, const struct street_materials *materials) {
    add_strip(half, 0, KERB_HEIGHT, tiled(materials->kerb));
    add_strip(half, KERB_WIDTH, 0, tiled(materials->kerb));
}

// On to the street's outer edge.
static void add_footway(struct half_section *half, const struct street_type *type) {
    int32_t width = street_half_width(type) - half->corners[half->count - 1].across;
    add_strip(half, width, 0, tiled(type->footway));
}

// Where nothing is built beside a street, a bank leads down to the land.
struct cross_section street_section(const struct town_works *works, struct stretch stretch,
                                    int32_t level) {
    const struct street_materials *materials = &works->rules->materials;
    const struct street_type *type = stretch.type;
    struct half_section half = from_road_middle();
    add_strip(&half, type->median_metres / 2, 0,
              tiled(stretch.is_bridge ? materials->asphalt : MATERIAL_AIR));
    add_lanes(&half, materials, type);
    if (stretch_has_bays(stretch))
        add_strip(&half, type->strip_metres, 0, fitted(materials->bay, BAY_LENGTH));
    add_kerb(&half, materials);
    if (!stretch_has_bays(stretch) && !stretch.is_bridge && type->strip_metres)
        add_strip(&half, type->strip_metres - KERB_WIDTH, 0, tiled(works->greenery->lawn));
    add_footway(&half, type);

    int32_t depth = stretch.is_bridge ? 0 : skirt_depth(level);
    bool is_paved = stretch.density >= works->rules->quays_from_density;
    add_strip(&half, depth * SKIRT_RUN_PERCENT / 100, -depth,
              tiled(is_paved ? type->footway : works->greenery->lawn));
    return mirrored(&half);
}

// The pavement is built out over the strip, as a solid with lids that close the ends of the bays.
static struct cross_section crossing_section(const struct town_works *works,
                                             const struct street_type *type, int32_t level) {
    const struct street_materials *materials = &works->rules->materials;
    struct half_section half = from_road_middle();
    add_strip(&half, type->median_metres / 2, 0, tiled(materials->asphalt));
    for (int32_t lane = 0; lane < type->lanes; lane++)
        add_strip(&half, type->lane_metres, 0, fitted(materials->crossing, CROSSING_LENGTH));
    add_strip(&half, 0, -KERB_HEIGHT, tiled(MATERIAL_AIR));
    add_strip(&half, 0, 2 * KERB_HEIGHT, tiled(materials->kerb));
    add_strip(&half, KERB_WIDTH, 0, tiled(materials->kerb));
    add_footway(&half, type);
    add_strip(&half, 0, -skirt_depth(level), tiled(materials->kerb));

    struct cross_section section = mirrored(&half);
    section.capped = true;
    return section;
}

static struct cross_section median_section(const struct town_works *works,
                                           const struct street_type *type) {
    struct half_section half = {.count = 1};
    add_strip(&half, type->median_metres / 2 - KERB_WIDTH, 0, tiled(works->greenery->lawn));
    add_strip(&half, KERB_WIDTH, 0, tiled(works->rules->materials.kerb));
    add_strip(&half, 0, -2 * KERB_HEIGHT, tiled(works->rules->materials.kerb));

    struct cross_section section = mirrored(&half);
    section.capped = true;
    return section;
}

// All of a street's ribbons bank over its whole width, so that they lie in the same planes.
static void lay_along(const struct worksite *site, const struct street *street, int32_t from,
                      int32_t to, const struct cross_section *section, uint8_t layer) {
    struct plan_line line = {plan_step(street->start, street->compass, 0, from), street->compass,
                             to - from, .half_width = street_half_width(street->stretch.type)};
    lay_line(site, line, (struct ribbon_plan){section, .layer = layer});
}

// Across the lanes that lead to one end.
static void lay_stop_line(const struct town_works *works, const struct worksite *site,
                          const struct street *street, int side, int32_t from) {
    const struct street_type *type = street->stretch.type;
    int32_t inner = side * type->median_metres / 2, outer = side * street_lanes_reach(type);
    int32_t up = -KERB_HEIGHT + 1;
    struct cross_section section = {
        2, .corners = {{(int16_t)MIN(inner, outer), (int16_t)up,
                        .material = (uint16_t)works->rules->materials.stop_line},
                       {(int16_t)MAX(inner, outer), (int16_t)up, .material = MATERIAL_AIR}}};
    lay_along(site, street, from, from + STOP_LINE_WIDTH, &section, 1);
}

void pave_street(const struct town_works *works, const struct worksite *site,
                 const struct street *street) {
    const struct street_type *type = street->stretch.type;
    struct street_body body = street_body(street);
    if (site->level > DETAIL_LEVEL || body.to - body.from < BAY_LENGTH)
        body = (struct street_body){0, street->length};

    struct cross_section section = street_section(works, street->stretch, site->level);
    lay_along(site, street, body.from, body.to, &section, 0);
    if (type->median_metres) {
        section = median_section(works, type);
        lay_along(site, street, body.from, body.to, &section, 0);
    }

    section = crossing_section(works, type, site->level);
    lay_along(site, street, 0, body.from, &section, 0);
    lay_along(site, street, body.to, street->length, &section, 0);
    if (body.from && site->level <= CLUTTER_LEVEL)
        lay_stop_line(works, site, street, -1, body.from + STOP_LINE_GAP);
    if (body.to < street->length && site->level <= CLUTTER_LEVEL)
        lay_stop_line(works, site, street, 1, body.to - STOP_LINE_GAP - STOP_LINE_WIDTH);
}
