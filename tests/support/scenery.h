// Scenes for queries, filled with no server and no selection.
#pragma once

#include "client/lib/scene.h"

// Shows a copy of the chunk, as it would come off the wire.
void scene_show(struct scene *scene, const struct chunk *chunk);
