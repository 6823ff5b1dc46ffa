// A cube that lies as the world's axes do, seen as the camera sees them.
#pragma once

#include "client/app/cameras/orbit.h"

enum { CUBE_FACES = 6 };

extern const struct cube_face {
    const char *name;
    uint32_t colour;  // 0xRRGGBBAA
    struct look look; // of a camera that sees this face alone
} cube_faces[CUBE_FACES];

// A face's corners in the picture, where the cube just fits inside `ball`. Returns how squarely it
// faces the viewer: 1 at most, and 0 or less if it is hidden.
double view_cube_face(const struct camera *camera, struct arcball ball, int face,
                      vector corners[4]);

// The face that shows at a pixel, or -1.
int view_cube_pick(const struct camera *camera, struct arcball ball, double x, double y);
