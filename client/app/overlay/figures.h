// The panel in the top left corner: frame time, position, and what is loaded, drawn and culled.
#pragma once

#include "client/app/overlay/overlay.h"

void figures_draw(const struct overlay *overlay, struct hud *hud,
                  const struct overlay_readings *readings);
