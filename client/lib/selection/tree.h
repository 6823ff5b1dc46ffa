// The quadtree behind a selection, and the chunks that hang in it.
#pragma once

#include "client/lib/selection/selection.h"

struct quadtree_node {
    struct key key;
    uint32_t shown_within;                   // this node and those under it
    struct quadtree_node *parent, *children; // four children or none
    struct quadtree_node *older, *newer;     // while its chunk is spare
    sprawl_chunk *chunk;
    uint32_t bytes;
    int16_t bottom, top; // of the chunk
    bool loaded, shown;

    // What the latest plan says:
    bool needed;  // some of its ground is in view or pinned
    bool wanted;  // its own chunk is to be fetched and kept
    bool split;   // its children are to show in its place
    bool settled; // it was split on real heights, not on a guess, so it is slow to merge
    bool ready;   // wanted chunks have arrived for all of its ground that is needed
};

struct selection {
    struct selection_options options;
    struct quadtree_node roots[4];
    struct quadtree_node spares; // heads a ring of the chunks that are neither wanted nor shown
    uint32_t chunks_loaded;
    size_t memory_bytes;
    bool failed;

    bool has_camera;
    sprawl_camera camera;
    sprawl_lens lens; // zeroed for none
    const struct pin *pins;
    size_t pin_count;

    bool planned;                  // the flags of the nodes and these lists are up to date:
    struct buffer ranked, missing; // struct ranked_key and, sorted, struct key
    size_t missing_in_view;        // of those
    struct buffer changing; // struct quadtree_node *, each the top of one change; the next is last
    struct buffer added, removed; // sprawl_chunk *
};

static inline bool node_children_are_ready(const struct quadtree_node *node) {
    bool ready = true;
    for (int quarter = 0; quarter < 4; quarter++)
        ready &= !node->children[quarter].needed || node->children[quarter].ready;
    return ready;
}

// NULL if memory ran out.
struct quadtree_node *tree_children(struct selection *selection, struct quadtree_node *node);

// Frees a node's children if they hold nothing and it is not split.
bool tree_prune(struct quadtree_node *node);

void tree_set_wanted(struct selection *selection, struct quadtree_node *node, bool wanted);
void tree_set_shown(struct selection *selection, struct quadtree_node *node, bool shown);

// Drops spare chunks, oldest first, down to the budget. Not for use during a walk.
void tree_evict(struct selection *selection);

// Brings the plan up to date.
void plan_update(struct selection *selection);

// Lists the nodes at which the shown chunks can move towards the plan.
void cover_find_changes(struct selection *selection);
