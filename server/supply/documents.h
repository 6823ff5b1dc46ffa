// The products that only HTTP orders: map tiles, glTF and locations.
#pragma once

#include "server/supply/lazy_assets.h"
#include "server/supply/producer.h"

struct document_maker document_maker_with(struct lazy_assets *shared);
