// assimp's reading of a model, with files from the draft's source and from nowhere else.
#pragma once

#include <assimp/scene.h>

#include "common/assets/model/draft.h"

// The caller gives the scene to aiReleaseImport.
const struct aiScene *gltf_import(const struct model_draft *draft, const struct buffer *file);

// Decodes the escapes of a URI, such as %20, in place.
void uri_decode(char *uri);
