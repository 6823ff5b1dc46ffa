#include "server/world/lots/lots.h"

void lay_out_parcel(const struct parcel *parcel) {
    if (parcel->site.level < FIRST_GRID_LEVEL)
        lay_rect(&parcel->site, (struct pad_style){.material = MATERIAL_LAWN}, parcel->rect, 0);
}

struct far_look layout_far_look(const struct world *world, int32_t layout, enum climate_zone zone) {
    (void)world, (void)layout, (void)zone;
    return (struct far_look){MATERIAL_LAWN, MATERIAL_ROOFTOPS, MATERIAL_OAK_LEAVES, 40, 10, 3};
}
