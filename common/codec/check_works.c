// The ranges of ribbons and pads that everything past the decoder relies on.
#include "common/codec/works.h"

static bool is_material_or_air(const struct chunk *chunk, uint16_t material) {
    return !material || catalogue_has_material(chunk_catalogue(chunk), material);
}

static bool holds_column(const struct chunk *chunk, int32_t x, int32_t z,
                         struct station_extent extent) {
    const int32_t min[3] = {x - extent.reach, extent.bottom, z - extent.reach};
    const int32_t max[3] = {x + extent.reach, extent.top, z + extent.reach};
    for (int axis = 0; axis < 3; axis++)
        if (min[axis] < chunk->bounds.min[axis] * TICKS_PER_METRE ||
            max[axis] > chunk->bounds.max[axis] * TICKS_PER_METRE)
            return false;
    return true;
}

static bool is_section(const struct chunk *chunk, const struct cross_section *section) {
    bool good = section->corner_count <= MAX_SECTION_CORNERS && section->row_count <= MAX_POST_ROWS;
    for (int i = 0; good && i < section->corner_count; i++) {
        const struct section_corner *corner = &section->corners[i];
        good = is_material_or_air(chunk, corner->material) && corner->mapping < MAPPINGS &&
               corner->flags < SECTION_FLAGS_END;
    }
    for (int i = 0; good && i < section->row_count; i++)
        good = is_material_or_air(chunk, section->rows[i].material) &&
               section->rows[i].flags < SECTION_FLAGS_END;
    return good;
}

// What is wrong with it, or NULL. These add to `faces`.
static const char *ribbon_fault(const struct chunk *chunk, const struct ribbon *ribbon,
                                int64_t *faces) {
    if (ribbon->section >= chunk->works.section_count)
        return "has an unknown section";
    if (ribbon->layer >= WORKS_LAYERS || ribbon->paint >= PAINT_COLOURS ||
        ribbon->ends > (RIBBON_STARTS | RIBBON_STOPS))
        return "has an unknown layer, paint or end";

    const struct cross_section *section = &chunk->works.sections[ribbon->section];
    const struct station *station = &chunk->works.stations[ribbon->first_station];
    *faces += cap_faces(section);
    for (int i = 0; i < ribbon->station_count; i++, station++) {
        if (!holds_column(chunk, station->x, station->z, station_extent(section, station)))
            return "lies outside its chunk's bounds";
        if (i > 0)
            *faces += segment_faces(section, station_distance(station - 1, station));
    }
    return NULL;
}

static const char *pad_fault(const struct chunk *chunk, const struct pad *pad, int64_t *faces) {
    const struct pad_style *style = &pad->style;
    if (pad->corner_count > MAX_PAD_SIDES)
        return "has too many corners";
    if (!style->material || !is_material_or_air(chunk, style->material) ||
        !is_material_or_air(chunk, style->side_material))
        return "has an unknown material";
    if (style->mapping >= MAPPINGS || style->layer >= WORKS_LAYERS ||
        style->paint >= PAINT_COLOURS || style->flags >= PAD_FLAGS_END)
        return "has an unknown style";

    const struct pad_corner *corner = &chunk->works.corners[pad->first_corner];
    *faces += pad_faces(pad->corner_count);
    for (int i = 0; i < pad->corner_count; i++, corner++) {
        struct station_extent extent = {0, corner->y - style->depth,
                                        corner->y + style->layer * WORKS_LIFT};
        if (!holds_column(chunk, corner->x, corner->z, extent))
            return "lies outside its chunk's bounds";
    }
    return NULL;
}

bool check_works(const struct chunk *chunk, struct error *error) {
    const struct works *works = &chunk->works;
    for (uint32_t i = 0; i < works->section_count; i++)
        if (!is_section(chunk, &works->sections[i]))
            return FAIL(error, "cross-section %u has an unknown material, mapping or flag", i);

    int64_t faces = 0;
    for (uint32_t i = 0; i < works->ribbon_count; i++) {
        const char *fault = ribbon_fault(chunk, &works->ribbons[i], &faces);
        if (fault)
            return FAIL(error, "ribbon %u %s", i, fault);
    }
    for (uint32_t i = 0; i < works->pad_count; i++) {
        const char *fault = pad_fault(chunk, &works->pads[i], &faces);
        if (fault)
            return FAIL(error, "pad %u %s", i, fault);
    }
    return faces <= MAX_WORKS_FACES || FAIL(error, "the ribbons and pads have too many faces");
}
