#include "server/world/section_recipe.h"

#include "common/material.h"
#include "server/world/sections.h"

#define IN_TICKS SCALED(TICKS_PER_METRE)

static const struct recipe_key corner_keys[] = {
    KEY_NUMBER(struct recipe_corner, across, 0, 8, REQUIRED, "Metres outwards.", IN_TICKS),
    KEY_NUMBER(struct recipe_corner, up, -8, 8, REQUIRED, "Metres upwards.", IN_TICKS),
    KEY_NAME(struct recipe_corner, material, "materials", OPTIONAL,
             "The strip from here to the next corner. Without one there is a gap."),
    KEY_BOOLEAN(struct recipe_corner, two_sided, "false",
                "Whether that strip is seen from behind too."),
    {0},
};
static const struct recipe_table corner_table = {sizeof(struct recipe_corner), .keys = corner_keys};

static const struct recipe_key post_keys[] = {
    KEY_NUMBER(struct recipe_posts, across, 0, 8, REQUIRED, "Metres outwards.", IN_TICKS),
    KEY_NUMBER(struct recipe_posts, bottom, -8, 0, "0", "The height of their feet.", IN_TICKS),
    KEY_NUMBER(struct recipe_posts, top, 0.1, 8, REQUIRED, "The height of their tops.", IN_TICKS),
    KEY_NUMBER(struct recipe_posts, width, 0.05, 1, "0.1", "Their thickness.", IN_TICKS),
    KEY_NUMBER(struct recipe_posts, spacing, 1, 64, "4", "Metres from one to the next.", IN_TICKS),
    KEY_NAME(struct recipe_posts, material, "materials", REQUIRED, "What they are made of."),
    {0},
};
static const struct recipe_table post_table = {sizeof(struct recipe_posts), .keys = post_keys};

static bool finish_section(void *object, struct recipe_reader *reader, struct error *error) {
    (void)reader, (void)error;
    struct recipe_section *from = object;
    struct cross_section *section = &from->section;
    for (int i = 0; i < from->corners.count; i++) {
        const struct recipe_corner *corner = &from->corners.items[i];
        bool is_gap = corner->material == NO_NAME || i == from->corners.count - 1;
        add_corner(section, corner->across, corner->up, is_gap ? MATERIAL_AIR : corner->material,
                   MAPPING_TILED)
            ->flags = corner->two_sided ? STRIP_TWO_SIDED : 0;
    }

    for (int i = 0; i < from->posts.count; i++) {
        const struct recipe_posts *row = &from->posts.items[i];
        section->rows[section->row_count++] =
            (struct post_row){(int16_t)row->across,
                              (int16_t)row->bottom,
                              (int16_t)row->top,
                              (uint16_t)row->width,
                              (uint16_t)row->width,
                              (uint16_t)row->spacing,
                              .material = (uint16_t)row->material};
    }
    return true;
}

static const struct recipe_key section_keys[] = {
    KEY_OBJECTS(
        struct recipe_section, corners, &corner_table, 0, MAX_RECIPE_CORNERS,
        "Its outline, which is swept along the road. A solid runs clockwise, looking ahead."),
    KEY_OBJECTS(struct recipe_section, posts, &post_table, 0, MAX_RECIPE_POST_ROWS,
                "Rows of posts."),
    {0},
};

const struct recipe_table cross_section_table = {sizeof(struct recipe_section), section_keys,
                                                 finish_section};
