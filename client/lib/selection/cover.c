// The shown chunks never overlap. A change swaps all of those under one node for others that
// cover every part of it that is needed.
#include <assert.h>

#include "client/lib/selection/tree.h"

static bool can_change(const struct quadtree_node *node) {
    if (!node->needed)
        return node->shown_within > 0;
    if (!node->split)
        return node->loaded && !node->shown;
    if (node->shown)
        return node_children_are_ready(node);
    // A stand-in is better than nothing, but never than finer chunks.
    return node->wanted && node->loaded && !node->shown_within && !node_children_are_ready(node);
}

static void find_changes(struct selection *selection, struct quadtree_node *node) {
    if (can_change(node)) {
        buffer_put(&selection->changing, &node, sizeof(struct quadtree_node *));
    } else if (node->split && !node->shown) {
        // The last one listed is the first one made, so end with the quarter nearest the camera.
        const double *at = selection->camera.at;
        struct key middle = node->children[3].key;
        int nearest = (at[0] >= key_origin_x(middle)) + 2 * (at[2] >= key_origin_z(middle));
        for (int quarter = 3; quarter >= 0; quarter--)
            find_changes(selection, &node->children[quarter ^ nearest]);
    }
}

void cover_find_changes(struct selection *selection) {
    selection->changing.size = 0;
    for (int quarter = 0; quarter < 4; quarter++)
        find_changes(selection, &selection->roots[quarter]);
}

static void hide(struct selection *selection, struct quadtree_node *node) {
    if (node->shown) {
        tree_set_shown(selection, node, false);
        buffer_put(&selection->removed, &node->chunk, sizeof(sprawl_chunk *));
    }
    for (int quarter = 0; node->shown_within && quarter < 4; quarter++)
        hide(selection, &node->children[quarter]);
}

static void show(struct selection *selection, struct quadtree_node *node);

static void show_children(struct selection *selection, struct quadtree_node *node) {
    for (int quarter = 0; quarter < 4; quarter++)
        show(selection, &node->children[quarter]);
}

// The coarsest chunks that will do, which keeps a change small enough for one frame.
static void show(struct selection *selection, struct quadtree_node *node) {
    assert(!node->shown_within);
    if (node->wanted && node->loaded) {
        tree_set_shown(selection, node, true);
        buffer_put(&selection->added, &node->chunk, sizeof(sprawl_chunk *));
    } else if (node->split) {
        show_children(selection, node);
    }
}

bool selection_next_change(struct selection *selection, sprawl_change *change) {
    plan_update(selection);
    if (!selection->changing.size)
        return false;
    selection->changing.size -= sizeof(struct quadtree_node *);
    struct quadtree_node *node =
        *(struct quadtree_node **)(selection->changing.bytes + selection->changing.size);

    bool refines = node->shown && node->split;
    selection->added.size = selection->removed.size = 0;
    hide(selection, node);
    if (refines)
        show_children(selection, node);
    else
        show(selection, node);
    // One change may open the way for another, or leave chunks to evict.
    selection->planned = selection->changing.size > 0;

    *change = (sprawl_change){
        .added = (const sprawl_chunk *const *)selection->added.bytes,
        .removed = (const sprawl_chunk *const *)selection->removed.bytes,
        .added_count = (uint32_t)(selection->added.size / sizeof(sprawl_chunk *)),
        .removed_count = (uint32_t)(selection->removed.size / sizeof(sprawl_chunk *)),
    };
    return !selection->added.failed && !selection->removed.failed;
}
