#pragma once

#include <emscripten.h>

// A function that the scripts call, as page/modules.d.ts lists them. Their pointers stay theirs.
#define EXPORT EMSCRIPTEN_KEEPALIVE
