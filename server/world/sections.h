// Putting a cross-section together from parts.
#pragma once

#include <assert.h>

#include "common/ribbon.h"

// With the strip that leads on from it.
static inline struct section_corner *add_corner(struct cross_section *section, int32_t across,
                                                int32_t up, int32_t material,
                                                enum mapping mapping) {
    assert(section->corner_count < MAX_SECTION_CORNERS);
    struct section_corner *corner = &section->corners[section->corner_count++];
    *corner = (struct section_corner){(int16_t)across, (int16_t)up, (uint16_t)material,
                                      .mapping = (uint8_t)mapping};
    return corner;
}

// A convex solid. Its corners, each as across and up, run clockwise.
void add_outline(struct cross_section *section, const int32_t corners[][2], int count,
                 int32_t material, uint8_t flags);

// A solid rectangle, about its middle.
void add_bar(struct cross_section *section, int32_t across, int32_t up, int32_t width,
             int32_t height, int32_t material, uint8_t flags);

// Another section, or its mirror image, moved outwards.
void add_section(struct cross_section *section, const struct cross_section *part, int32_t outwards,
                 bool is_mirrored);
