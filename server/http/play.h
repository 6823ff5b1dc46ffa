// The browser client's files, as play.mk found them: none, unless `make web` came first.
#pragma once

#include "common/embedded.h"

extern const struct embedded_file embedded_play[];
