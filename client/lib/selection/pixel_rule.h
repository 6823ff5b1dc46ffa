// How fine chunks must be for a camera with a lens: a cell, and so whatever a level leaves out,
// covers as many pixels as under the default rule in a frame of 1280x720 at 70 degrees.
#pragma once

#include "client/lib/frustum.h"
#include "client/lib/sprawl.h"
#include "common/key.h"

struct pixel_rule {
    double eye[3];
    struct frustum frustum; // relative to the eye
    double detail_metres;   // in the place of DETAIL_METRES
};

struct pixel_rule pixel_rule_of(const sprawl_camera *camera, const sprawl_lens *lens);

// Whether a chunk whose ground lies between two heights may show in the frame, or lean or cast a
// shadow into it.
bool pixel_rule_sees(const struct pixel_rule *rule, struct key key, double bottom, double top);

// Such a chunk gives way to its children within this distance.
double pixel_rule_split_metres(const struct pixel_rule *rule, struct key key, double bottom,
                               double top);
