// The names on the map: as many as there is room for, the greater places first.
#pragma once

#include "client/app/map/tiles.h"
#include "common/places.h"

enum { MAX_LABELS = 256 };

struct map_labels {
    struct map_label {
        struct named_place place;
        struct hud_rect rect; // round its name and its dot
    } items[MAX_LABELS];
    size_t count;
};

// Of the tiles that have shown in this frame.
void labels_lay_out(struct map_labels *labels, const struct map_tiles *tiles,
                    const struct map_viewport *viewport, struct hud *hud);
void labels_draw(const struct map_labels *labels, const struct named_place *chosen,
                 struct hud *hud);

// NULL if no label lies there.
const struct named_place *labels_pick(const struct map_labels *labels, struct hud_point point);
