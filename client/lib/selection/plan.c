// One walk down the tree decides what is needed, what splits and what to fetch first.
//
// Distance is measured to the heights that the ground spans, and those are known only from chunks
// that have arrived. The walk goes on with the best that it has, so that no level waits a round
// trip for another, and corrects itself as chunks come in.
#include "client/lib/selection/tree.h"
#include "common/basics.h"

// How much further than it came that a camera must go back to undo a split or drop a chunk.
static const double HYSTERESIS = 1.125;

struct ranked_key {
    float rank; // the least comes first
    struct key key;
};

struct plan_walk {
    struct selection *selection;
    struct detail_rule rule;
    double slack; // the hysteresis in force
};

struct plan_verdict {
    bool needed, split, stands_in;
};

static struct plan_verdict judge_by_camera(const struct plan_walk *walk,
                                           const struct quadtree_node *node,
                                           struct ground_estimate *ground) {
    if (!detail_reaches(&walk->rule, node->key, node->needed ? walk->slack : 1))
        return (struct plan_verdict){0};

    bool stands_in = detail_stands_in(&walk->rule, node->key);
    ground->guessed |= stands_in && !node->loaded;
    if (stands_in && node->loaded)
        estimate_from_chunk(ground, node->key, node->bottom, node->top);
    bool split = detail_splits(&walk->rule, node->key, ground, node->settled ? walk->slack : 1);
    return (struct plan_verdict){.needed = true, .split = split, .stands_in = stands_in};
}

static bool pin_touches(const struct pin *pin, struct key key) {
    int up = key.level - pin->first.level;
    return up >= 0 && key.x >= pin->first.x >> up && key.x <= pin->last.x >> up &&
           key.z >= pin->first.z >> up && key.z <= pin->last.z >> up;
}

static void judge_by_pins(const struct selection *selection, struct key key,
                          struct plan_verdict *verdict) {
    for (size_t i = 0; i < selection->pin_count; i++) {
        if (pin_touches(&selection->pins[i], key)) {
            verdict->needed = true;
            verdict->split |= key.level > selection->pins[i].first.level;
        }
    }
}

static void list_missing(const struct plan_walk *walk, struct key key,
                         const struct ground_estimate *ground, bool in_view) {
    const struct detail_rule *rule = &walk->rule;
    struct ranked_key missing = {in_view ? detail_rank(rule, key, ground) : 0, key}; // pins last
    buffer_put(&walk->selection->ranked, &missing, sizeof missing);
    walk->selection->missing_in_view +=
        in_view && !(viewpoint_has_lens(&rule->view) && detail_is_behind(rule, key, ground));
}

static void retire_children(struct selection *selection, struct quadtree_node *node);

static void retire(struct selection *selection, struct quadtree_node *node) {
    if (!node->needed)
        return;
    node->needed = node->split = node->settled = false;
    tree_set_wanted(selection, node, false);
    retire_children(selection, node);
}

static void retire_children(struct selection *selection, struct quadtree_node *node) {
    if (!node->children)
        return;
    for (int quarter = 0; quarter < 4; quarter++)
        retire(selection, &node->children[quarter]);
    tree_prune(node);
}

static void plan_node(const struct plan_walk *walk, struct quadtree_node *node,
                      struct ground_estimate above, bool in_view) {
    struct selection *selection = walk->selection;
    struct ground_estimate ground = above;
    struct plan_verdict verdict = {0};
    if (in_view)
        verdict = judge_by_camera(walk, node, &ground);
    in_view = verdict.needed;
    node->settled = verdict.split && (node->settled || !ground.guessed);
    judge_by_pins(selection, node->key, &verdict);
    if (!verdict.needed) {
        retire(selection, node);
        return;
    }

    node->needed = true;
    node->split = verdict.split && tree_children(selection, node);
    tree_set_wanted(selection, node, verdict.stands_in || !verdict.split);
    if (node->wanted && !node->loaded)
        list_missing(walk, node->key, &above, in_view);
    node->ready = node->wanted && node->loaded;
    if (!node->split) {
        retire_children(selection, node);
        return;
    }

    if (verdict.stands_in)
        ground.behind = detail_is_behind(&walk->rule, node->key, &ground);
    for (int quarter = 0; quarter < 4; quarter++)
        plan_node(walk, &node->children[quarter], ground, in_view);
    node->ready |= node_children_are_ready(node);
}

void plan_update(struct selection *selection) {
    if (selection->planned)
        return;
    struct viewpoint view = selection_viewpoint(selection, &selection->camera);
    struct plan_walk walk = {
        .selection = selection,
        .rule = detail_rule_of(&view),
        .slack = selection->options.repeatable ? 1 : HYSTERESIS,
    };

    selection->ranked.size = selection->missing.size = selection->missing_in_view = 0;
    for (int quarter = 0; quarter < 4; quarter++)
        plan_node(&walk, &selection->roots[quarter], UNKNOWN_GROUND, selection->has_camera);
    tree_evict(selection);
    cover_find_changes(selection);
    selection->planned = true;
}

static int by_rank(const void *first, const void *second) {
    const struct ranked_key *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

size_t selection_missing(struct selection *selection, const struct key **keys) {
    plan_update(selection);
    struct ranked_key *ranked = (struct ranked_key *)selection->ranked.bytes;
    size_t count = selection->ranked.size / sizeof *ranked;
    if (count && !selection->missing.size) {
        qsort(ranked, count, sizeof *ranked, by_rank);
        for (size_t i = 0; i < count; i++)
            buffer_put(&selection->missing, &ranked[i].key, sizeof ranked[i].key);
    }
    *keys = (const struct key *)selection->missing.bytes;
    return selection->missing.size / sizeof **keys;
}

void selection_set_camera(struct selection *selection, const sprawl_camera *camera) {
    selection->camera = *camera;
    selection->has_camera = true;
    selection->planned = false;
}

bool selection_set_lens(struct selection *selection, const sprawl_lens *lens) {
    sprawl_lens old = selection->lens, new = lens ? *lens : (sprawl_lens){0};
    bool differs = new.fov != old.fov || new.width != old.width || new.height != old.height ||
                   new.roll != old.roll;
    selection->lens = new;
    selection->planned &= !differs;
    return differs;
}

void selection_set_pins(struct selection *selection, const struct pin *pins, size_t count) {
    selection->pins = pins;
    selection->pin_count = count;
    selection->planned = false;
}
