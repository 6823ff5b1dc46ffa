// The shell command that opens the present view again.
#pragma once

#include <stdio.h>

#include "client/app/view/viewer.h"

void reopen_print(const struct viewer *viewer, FILE *stream);
