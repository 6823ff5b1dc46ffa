// Where a body may be put: out of rock and walls, and on dry ground.
#pragma once

#include "client/lib/space.h"
#include "client/lib/sprawl.h"

// Inside the ground, a tree or a building, rather than in a cave or under an arch.
bool place_is_buried(sprawl_client *world, vector place);

bool place_is_under_water(sprawl_client *world, vector place);

// Moves a box that holds `eye` to free space: aside or a little up if that is enough, and otherwise
// up into the open air. False, with the box left alone, until the place has arrived in full detail.
bool find_room(sprawl_client *world, vector eye, vector half_size, vector *centre);

// Land or paving above the water: no roof, tree or car.
bool hit_is_dry_ground(sprawl_client *world, const sprawl_hit *hit, double foot);

// Moves a box over the nearest pavement or dry ground, with nothing between the two. Far ground is
// known only roughly, so look again once it has arrived. False if none is within 2 km.
bool find_dry_ground(sprawl_client *world, vector half_size, vector *centre);
