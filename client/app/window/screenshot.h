// The viewer's photos, as PNG files in the present folder.
#pragma once

#include "client/app/capture/writer.h"
#include "client/app/view/viewer.h"

// Leaves the writing to the writer's threads. `number` counts the photos.
void screenshot_take(struct viewer *viewer, struct writer *writer, unsigned *number);
