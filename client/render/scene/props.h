// Where models stand: props, tufts of grass and the ship.
#pragma once

#include "client/render/scene/instances.h"

struct prop_mesh {
    struct buffer props, tufts;
};

struct prop_mesh props_prepare(const struct instances *instances, const struct chunk *chunk);
void props_release(struct prop_mesh *mesh);

void props_select(struct instances *instances, const struct prop_mesh *mesh,
                  const struct view *view, const struct sighting *sighting);
void props_select_model(struct instances *instances, const struct placed_model *model,
                        const struct view *view);
