#include "client/lib/selection/tree.h"

#include <assert.h>

#include "common/basics.h"

static void reset_roots(struct selection *selection) {
    for (int quarter = 0; quarter < 4; quarter++)
        selection->roots[quarter] = (struct quadtree_node){.key = root_key(quarter)};
    selection->spares.older = selection->spares.newer = &selection->spares;
}

struct selection *selection_create(struct selection_options options) {
    struct selection *selection = calloc(1, sizeof *selection);
    if (selection) {
        selection->options = options;
        reset_roots(selection);
    }
    return selection;
}

void selection_destroy(struct selection *selection) {
    if (!selection)
        return;
    selection_clear(selection);
    buffer_free(&selection->ranked);
    buffer_free(&selection->missing);
    buffer_free(&selection->changing);
    buffer_free(&selection->added);
    buffer_free(&selection->removed);
    free(selection);
}

struct quadtree_node *tree_children(struct selection *selection, struct quadtree_node *node) {
    if (node->children)
        return node->children;
    node->children = malloc(4 * sizeof *node->children);
    selection->failed |= !node->children;
    for (int quarter = 0; node->children && quarter < 4; quarter++)
        node->children[quarter] =
            (struct quadtree_node){.key = key_child(node->key, quarter), .parent = node};
    return node->children;
}

bool tree_prune(struct quadtree_node *node) {
    for (int quarter = 0; quarter < 4; quarter++) {
        const struct quadtree_node *child = &node->children[quarter];
        if (node->split || child->loaded || child->children)
            return false;
    }
    free(node->children);
    node->children = NULL;
    return true;
}

// Keeps a node in the ring of spares for just as long as it belongs there.
static void update_spare(struct selection *selection, struct quadtree_node *node) {
    bool spare = node->loaded && !node->wanted && !node->shown;
    if (spare && !node->newer) {
        node->newer = &selection->spares;
        node->older = selection->spares.older;
        node->older->newer = node->newer->older = node;
    } else if (!spare && node->newer) {
        node->older->newer = node->newer;
        node->newer->older = node->older;
        node->older = node->newer = NULL;
    }
}

void tree_set_wanted(struct selection *selection, struct quadtree_node *node, bool wanted) {
    node->wanted = wanted;
    update_spare(selection, node);
}

void tree_set_shown(struct selection *selection, struct quadtree_node *node, bool shown) {
    assert(node->loaded && node->shown != shown);
    node->shown = shown;
    update_spare(selection, node);
    for (; node; node = node->parent)
        node->shown_within += shown ? 1 : -1;
}

static void release(const struct selection *selection, sprawl_chunk *chunk) {
    if (selection->options.release)
        selection->options.release(chunk);
}

static void unload(struct selection *selection, struct quadtree_node *node) {
    assert(node->loaded && selection->memory_bytes >= node->bytes);
    release(selection, node->chunk);
    node->loaded = false;
    update_spare(selection, node);
    selection->chunks_loaded--;
    selection->memory_bytes -= node->bytes;
}

void tree_evict(struct selection *selection) {
    while (selection->memory_bytes > selection->options.memory_bytes &&
           selection->spares.newer != &selection->spares) {
        struct quadtree_node *oldest = selection->spares.newer;
        unload(selection, oldest);
        for (struct quadtree_node *above = oldest->parent; above && tree_prune(above);)
            above = above->parent;
    }
}

static struct quadtree_node *root_over(struct selection *selection, struct key key) {
    return &selection->roots[(key.x >= 0) + 2 * (key.z >= 0)];
}

// NULL if the node has no children.
static struct quadtree_node *child_over(const struct quadtree_node *node, struct key key) {
    if (!node->children)
        return NULL;
    int shift = node->key.level - 1 - key.level;
    return &node->children[(key.x >> shift & 1) + 2 * (key.z >> shift & 1)];
}

bool selection_top_at(struct selection *selection, int32_t x, int32_t z, double *top) {
    struct key key = key_at(0, x, z);
    const struct quadtree_node *finest = NULL;
    for (const struct quadtree_node *node = root_over(selection, key); node;
         node = child_over(node, key))
        finest = node->loaded ? node : finest;
    if (finest)
        *top = finest->top;
    return finest != NULL;
}

static struct quadtree_node *find_or_grow(struct selection *selection, struct key key) {
    struct quadtree_node *node = root_over(selection, key);
    while (node && node->key.level > key.level)
        node = tree_children(selection, node) ? child_over(node, key) : NULL;
    return node;
}

void selection_put(struct selection *selection, struct key key, sprawl_chunk *chunk,
                   const struct bounds *bounds, size_t bytes) {
    struct quadtree_node *node = find_or_grow(selection, key);
    if (!node || node->loaded) {
        release(selection, chunk);
        return;
    }

    node->chunk = chunk;
    node->bytes = (uint32_t)bytes;
    node->bottom = (int16_t)CLAMP(bounds->min[1], WORLD_BOTTOM, WORLD_TOP);
    node->top = (int16_t)CLAMP(bounds->max[1], WORLD_BOTTOM, WORLD_TOP);
    node->loaded = true;
    update_spare(selection, node);

    selection->chunks_loaded++;
    selection->memory_bytes += bytes;
    selection->planned = false;
}

static void free_subtree(struct selection *selection, struct quadtree_node *node) {
    if (node->loaded)
        unload(selection, node);
    for (int quarter = 0; node->children && quarter < 4; quarter++)
        free_subtree(selection, &node->children[quarter]);
    free(node->children);
}

void selection_clear(struct selection *selection) {
    for (int quarter = 0; quarter < 4; quarter++)
        free_subtree(selection, &selection->roots[quarter]);
    reset_roots(selection);
    selection->changing.size = 0;
    selection->planned = false;
}

struct selection_status selection_status(struct selection *selection) {
    plan_update(selection);
    struct selection_status status = {
        .failed = selection->failed || selection->ranked.failed || selection->missing.failed ||
                  selection->changing.failed || selection->added.failed ||
                  selection->removed.failed,
        .chunks_loaded = selection->chunks_loaded,
        .memory_bytes = selection->memory_bytes,
    };
    status.complete = (selection->has_camera || selection->pin_count) && !status.failed &&
                      !selection->ranked.size && !selection->changing.size;
    status.in_view = selection->has_camera && !status.failed && !selection->missing_in_view;
    for (int quarter = 0; quarter < 4; quarter++)
        status.chunks_shown += selection->roots[quarter].shown_within;
    return status;
}
