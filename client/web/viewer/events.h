// The page's keys, pointers and touch controls, gathered as the viewer's input.
#pragma once

#include "client/app/view/input.h"

// What has happened since the last call, with no surface or time. It lasts until the next event.
// The page measures in CSS pixels, each of which is `scale` of the picture's.
struct viewer_input events_take(double scale);
