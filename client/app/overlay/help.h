// Keys and what they do, drawn as key caps.
#pragma once

#include "client/app/view/keys.h"
#include "client/render/gl/hud.h"

// Every key, in the middle of the window.
void help_draw(struct hud *hud, const struct key_names *names, enum viewer_host host);

// A few keys, in the bottom left corner.
void hints_draw(struct hud *hud, const struct help_line *lines, const struct key_names *names,
                float opacity);
