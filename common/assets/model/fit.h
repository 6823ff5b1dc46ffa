// A model's size and heading, which packs of models seldom agree on.
#pragma once

#include "common/assets/model/draft.h"

struct model_fit {
    float metres; // of its longest side, after which it stands centred on the ground; 0 to keep it
    float yaw;    // degrees, clockwise from above
};

// Moves all the drafts as the first needs.
void drafts_fit(struct model_draft *drafts, int count, struct model_fit fit);

// Warns of a model that is far from the size of the one that it replaces, which may be NULL, or of
// things with its label.
void report_wrong_size(const struct model_draft *draft, const struct model_mesh *mesh,
                       const struct model_mesh *replaced, enum label label);
