// The parts of a building, by the file that draws each.
#pragma once

#include "common/shapes/building/mason.h"

// One tier's corners in the building's own axes, clockwise from above.
struct tier_outline {
    const struct footprint *footprint;
    float scale;
    int count;
    vec2 corners[MAX_SIDES + 1]; // and the first one again
    uint32_t party_sides;        // a bit for each
    int door_side;               // or NO_DOOR
};

// The wall that the mason faces.
struct faced_wall {
    float length;
    int bays;
    int first_bay; // bays are numbered round the building, so that each window has its own light
    int door_bay;  // or NO_DOOR
    bool on_street, has_shops;
};

enum { NO_DOOR = -1 };

// Some bays of one storey.
static inline struct patch bays_patch(const struct mason *mason, const struct faced_wall *wall,
                                      int first, int end, int storey) {
    float bay = wall->length / (float)wall->bays;
    return (struct patch){(float)first * bay, (float)end * bay, (float)storey * mason->storey,
                          (float)(storey + 1) * mason->storey};
}

// A church's door is larger than a house's.
static inline float door_scale(const struct mason *mason) {
    const float tallest_homely_storey = 4.5f, most = 2;
    return glm_clamp(mason->storey / tallest_homely_storey, 1, most);
}

// What lies behind glass.
struct room {
    struct patch patch; // from wall to wall, and from floor to ceiling
    int bay, storey;
    struct coat coat;
};

// walls.c
void draw_walls(struct mason *mason, const struct tier_outline *outline, int bottom, int top);

// joinery.c. The first three fill a bay.
void draw_window_bay(struct mason *mason, const struct faced_wall *wall, int bay, int storey);
void draw_door_bay(struct mason *mason, const struct faced_wall *wall, int bay);
void draw_loading_bay(struct mason *mason, const struct faced_wall *wall, int bay);
struct room home_room(const struct mason *mason, struct patch patch, int bay, int storey);
void draw_glass(struct mason *mason, const struct room *room, struct patch patch, float z);
void draw_glazing(struct mason *mason, const struct room *room, struct coat frame,
                  struct patch hole, float z, int across, int up);
void draw_attic_window(struct mason *mason, struct patch hole, float z);

// shops.c
void draw_shops(struct mason *mason, const struct faced_wall *wall);

// lettering.c. Capitals, as large as fits in the middle of the patch.
struct typeface {
    float weight, width, slant, spacing; // weight and spacing in eighths of its height
};

void draw_text(struct mason *mason, struct coat coat, const char *text, struct typeface face,
               struct patch patch, float z);

// porches.c
void draw_approach(struct mason *mason, const struct faced_wall *wall);
void draw_steps_downhill(struct mason *mason, struct patch columns, float z);
void draw_balconies(struct mason *mason, const struct faced_wall *wall, int bottom, int top);
void draw_stilts(struct mason *mason, const struct faced_wall *wall, float depth);

// rings.c. A moulding's profile is distances out of the walls and heights, from below and outside.
void draw_moulding(struct mason *mason, struct coat coat, const struct tier_outline *outline,
                   int count, const vec2 profile[]);
void draw_cap(struct mason *mason, struct coat coat, const struct tier_outline *outline, float y,
              float facing); // 1 is up, and -1 down
void draw_flat_roof(struct mason *mason, const struct tier_outline *outline, float y, bool last);
void draw_spire(struct mason *mason, const struct tier_outline *outline, float y);
void draw_dome(struct mason *mason, const struct tier_outline *outline, float y);

// roofs.c
void draw_ridged_roof(struct mason *mason, float scale, float y);
