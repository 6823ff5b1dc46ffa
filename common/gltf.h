// Chunks as one textured glTF binary (.glb) that needs no extension. docs/gltf.md shows its nodes.
// Not for libsprawl: this aborts if memory runs out.
#pragma once

#include "common/assets.h"
#include "common/chunk.h"

// The assets, with each texture kept as a PNG once a file has needed it. Threads may share it.
struct gltf_asset_cache *gltf_asset_cache_create(const struct assets *assets);
void gltf_asset_cache_destroy(struct gltf_asset_cache *cache);

struct gltf_options {
    double origin[3];     // the place in the world that becomes the file's (0, 0, 0)
    const char *world_id; // hex digits, noted in the file; may be NULL
    bool grass;           // a node for each tuft of a lawn, which is one to the square metre
};

// Starts a file at the end of `file`, which is not to be touched until gltf_finish.
struct gltf *gltf_begin(struct gltf_asset_cache *cache, const struct gltf_options *options,
                        struct buffer *file);
void gltf_add_chunk(struct gltf *gltf, const struct chunk *chunk);

struct gltf_totals {
    uint64_t triangles, buildings, props;
};

// Frees `gltf`, and fails if the file would pass glTF's 4 GiB. `totals` may be NULL.
bool gltf_finish(struct gltf *gltf, struct gltf_totals *totals, struct error *error);

// Appends a file of one chunk, with the origin at its least corner and sea level.
bool gltf_write_chunk(struct gltf_asset_cache *cache, const struct chunk *chunk,
                      struct buffer *file, struct error *error);
