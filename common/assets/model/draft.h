// A model as its files have it: loose triangles in any number of materials. It is read by obj.c or
// gltf.c, given one texture by skin.c, and made a mesh by weld.c. An error names the file.
#pragma once

#include "common/assets/triangulate.h"

enum {
    MAX_MODEL_FILE_BYTES = 32 << 20,
    MAX_DRAFT_MATERIALS = 1024,
    MAX_DRAFT_PICTURES = 48,
    DRAFT_NAME_BYTES = 256,
    NO_PICTURE = -1,
};

struct draft_material {
    char name[DRAFT_NAME_BYTES];
    bool is_defined; // and not just named
    bool glows, is_glass;
    float colour[3]; // linear; it multiplies the picture
    int picture;
    float uv_scale[2], uv_offset[2]; // where v runs up the picture
};

struct draft_picture {
    char name[DRAFT_NAME_BYTES];
    struct image image; // empty if it was not found
};

// A corner that has no usable normal has zeros.
struct draft_triangle {
    struct model_vertex corners[3];
    float normal[3], colour[3]; // of its face; the colour is the mean of its vertices'
    int material;
};

// Starts zeroed but for the first three members.
struct model_draft {
    const char *path;
    const struct asset_source *source;
    struct error *error;

    struct buffer triangles, materials, pictures;
    bool is_read;
    bool has_uvs, has_colours; // some vertex does
};

#define DRAFT_ITEMS(kind, draft) ((struct draft_##kind *)(draft)->kind##s.bytes)
#define DRAFT_COUNT(kind, draft) ((int)((draft)->kind##s.size / sizeof(struct draft_##kind)))

// Fills a draft from a file's bytes, which may be anything.
bool draft_read_obj(struct model_draft *draft, const struct buffer *file);
bool draft_read_gltf(struct model_draft *draft, const struct buffer *file);
void draft_free(struct model_draft *draft);

// For the readers. `contents` stays without bytes where the model has no such file beside it.
bool draft_read_file(const struct model_draft *draft, const char *name, struct buffer *contents);
bool draft_read_mtl(struct model_draft *draft, const char *name);
bool draft_add_face(struct model_draft *draft, struct face *face, int material,
                    const float colour[3]);

// These give the number of the one that has this name, which they add if need be. A picture is
// decoded from `bytes`, or if that is NULL from the file of its name.
bool draft_find_material(struct model_draft *draft, const char *name, int *material);
bool draft_find_picture(struct model_draft *draft, const char *name, const struct buffer *bytes,
                        int *picture);

// Whether its materials or vertices have a look of their own.
bool draft_has_look(const struct model_draft *draft);

// Paints one square picture with the looks of all the drafts, and moves their coordinates onto it.
bool drafts_bake_skin(struct model_draft *drafts, int count, struct image *skin);

bool draft_weld(const struct model_draft *draft, struct model_mesh *mesh);
