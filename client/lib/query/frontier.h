// Where knowledge ends.
#pragma once

#include "client/lib/query/probe.h"
#include "client/lib/scene.h"

// If before `until` the probe enters a place where ground may lie that the scene does not show, at
// `level` or finer, notes that as a contact and returns true.
bool frontier_meets(const struct query_scene *scene, struct probe *probe, int level);
