// What the land under a quarter allows it.
#pragma once

#include "server/world/city/quarter.h"

enum { DREDGED_DEPTH = TICKS(-2) }; // under a quay, so that no bank pokes through its wall

// Below zero where a quay would leave open water.
struct land_probe;
int32_t behind_quay_wall(struct land_probe land);

struct quarter_footing {
    bool is_dry;        // no cell in town touches water
    bool on_open_water; // a shore cell lies beside one that is all water
};

// Takes from the cells that are USE_BUILT those that are wet, steep, or cut off from the avenues.
struct quarter_footing fit_to_land(struct planner *planner, const struct town *town,
                                   struct quarter *quarter);

// Makes wharves of the shore cells that lie beside open water.
void reclaim_wharves(struct quarter *quarter);

// Whether the cell on one side of another is in the quarter, and all water.
bool has_open_water(const struct quarter *quarter, int32_t column, int32_t row, int compass);
