// The kinds of layout, and the pieces that several of them share.
#pragma once

#include "server/world/lots/place.h"

void lay_out_houses(const struct estate *estate);
void lay_out_terraces(const struct estate *estate);
void lay_out_courtyards(const struct estate *estate);
void lay_out_perimeter(const struct estate *estate);
void lay_out_tower(const struct estate *estate);
void lay_out_industry(const struct estate *estate);
void lay_out_harbour(const struct estate *estate);
void lay_out_green(const struct estate *estate);

// gardens.c. What lies behind a home, from its back wall on. The patio lies against that wall.
void lay_back_garden(struct plot *plot, struct rect garden, struct rect home);
bool dig_pool(struct plot *plot, struct rect area, int side);
void fill_bed(struct plot *plot, struct rect bed);
void lay_flower_bed(struct plot *plot, struct rect bed); // perhaps, if there is room
void lay_copse(const struct estate *estate, struct rect rect);

// squares.c. The first and the third stop early at coarse levels, so a plot ends with them.
void lay_green(struct plot *plot, struct rect area);
void lay_planter(struct plot *plot, struct rect planter);
void lay_square(struct plot *plot, struct rect area, bool market);
void lay_car_park(struct plot *plot, struct rect area, int entrance);

// A row of bays along a side, which may each hold a prop that faces `facing`.
void line_up(struct plot *plot, const struct prop_choice *choice, struct rect row, int facing,
             int32_t pitch);

// industry.c. Rows of them, which lie along `side`, with aisles between.
void stack_containers(struct plot *plot, struct rect area, int side);

// A layout's own storeys, or the skyline's give or take a few.
int32_t choose_storeys(struct plot *plot);
