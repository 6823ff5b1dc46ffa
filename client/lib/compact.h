// For the project's own programs, which take chunks in their compact form, not as triangles.
#pragma once

#include "client/lib/sprawl.h"
#include "common/chunk.h"

const struct chunk *compact_chunk(const sprawl_chunk *chunk);
