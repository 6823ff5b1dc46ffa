#include "server/world/sections.h"

#include "common/material.h"

void add_outline(struct cross_section *section, const int32_t corners[][2], int count,
                 int32_t material, uint8_t flags) {
    for (int i = 0; i < count; i++)
        add_corner(section, corners[i][0], corners[i][1], material, MAPPING_TILED)->flags = flags;
    add_corner(section, corners[0][0], corners[0][1], MATERIAL_AIR, MAPPING_TILED);
}

void add_bar(struct cross_section *section, int32_t across, int32_t up, int32_t width,
             int32_t height, int32_t material, uint8_t flags) {
    int32_t left = across - width / 2, right = left + width;
    int32_t bottom = up - height / 2, top = bottom + height;
    add_outline(section,
                (const int32_t[][2]){{left, bottom}, {left, top}, {right, top}, {right, bottom}}, 4,
                material, flags);
}

// In a mirror image the corners come in the other order, so each takes the strip that led to it.
void add_section(struct cross_section *section, const struct cross_section *part, int32_t outwards,
                 bool is_mirrored) {
    int sign = is_mirrored ? -1 : 1, last = part->corner_count - 1;
    for (int i = 0; i <= last; i++) {
        const struct section_corner *place = &part->corners[is_mirrored ? last - i : i];
        const struct section_corner *strip = is_mirrored && i < last ? place - 1 : place;
        struct section_corner *corner =
            add_corner(section, sign * (place->across + outwards), place->up,
                       i < last ? strip->material : MATERIAL_AIR, strip->mapping);
        corner->repeat = strip->repeat;
        corner->flags = (place->flags & CORNER_DROPS) | (strip->flags & ~CORNER_DROPS);
    }

    for (int i = 0; i < part->row_count; i++) {
        assert(section->row_count < MAX_POST_ROWS);
        struct post_row *row = &section->rows[section->row_count++];
        *row = part->rows[i];
        row->across = (int16_t)(sign * (row->across + outwards));
    }
}
