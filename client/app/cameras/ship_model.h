// The ship as its pilot sees it: a model that is fixed before the lens.
#pragma once

#include "client/lib/space.h"
#include "client/render/render.h"

struct placed_model ship_model(const struct camera *camera);

// The spotlight on its nose.
struct camera ship_lamp(const struct camera *camera);
