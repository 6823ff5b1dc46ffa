// From a quarter's blocks to the parcels that layouts build on.
#pragma once

#include "server/world/city/quarter.h"

// The street that is or would be on one side of some cells.
const struct street_type *street_beside(const struct planner *planner, const struct town *town,
                                        const struct quarter *quarter, struct rect cells,
                                        int compass);

// All but its worksite. Its rectangle is empty if wide streets leave it no room.
struct parcel parcel_of(struct planner *planner, const struct town *town,
                        const struct quarter *quarter, const struct city_block *block);

// The same for the row of plots in a cell that is USE_FRINGE. It is empty where no street runs by.
struct parcel fringe_parcel(struct planner *planner, const struct town *town,
                            const struct quarter *quarter, int32_t column, int32_t row);

// Finds the parcel that a city keeps for its landmark, with a worksite that has only the frame.
// False if it has no room for one. It lasts as quarter_at's result does.
bool city_landmark(struct planner *planner, const struct site *site, struct parcel *parcel);
