// The shell command that opens the present view again.
#pragma once

#include <stdio.h>

#include "client/app/options/world_options.h"
#include "client/app/view/viewer.h"

void reopen_print(const struct viewer *viewer, const struct world_options *world, FILE *stream);
