// Which ground a map shows. Places on the screen are points from its top left corner, and -Z is up.
#pragma once

#include "client/lib/space.h"
#include "client/render/gl/hud.h"
#include "common/key.h"

struct map_viewport {
    vector centre;
    double metres; // to a point
    struct hud_point size;
};

static inline struct hud_point viewport_point(const struct map_viewport *viewport, double x,
                                              double z) {
    return (struct hud_point){
        viewport->size.x / 2 + (float)((x - viewport->centre.x) / viewport->metres),
        viewport->size.y / 2 + (float)((z - viewport->centre.z) / viewport->metres)};
}

static inline vector viewport_ground(const struct map_viewport *viewport, struct hud_point point) {
    vector offset = VECTOR(point.x - viewport->size.x / 2, 0, point.y - viewport->size.y / 2);
    return vector_add(viewport->centre, vector_scale(offset, viewport->metres));
}

static inline struct hud_rect viewport_rect(const struct map_viewport *viewport, struct key key) {
    struct hud_point corner = viewport_point(viewport, key_origin_x(key), key_origin_z(key));
    float side = (float)(key_metres(key) / viewport->metres);
    return (struct hud_rect){corner.x, corner.y, side, side};
}
