// One walk down the tree decides what is needed, what splits and what to fetch first.
//
// Distance is measured to the heights that the ground spans, and those are known only from chunks
// that have arrived. The walk goes on with the best that it has, so that no level waits a round
// trip for another, and corrects itself as chunks come in.
#include <math.h>

#include "client/lib/selection/pixel_rule.h"
#include "client/lib/selection/tree.h"
#include "common/basics.h"

// How much further than it came that a camera must go back to undo a split or drop a chunk.
static const double HYSTERESIS = 1.125;

enum { LEVELS = MAX_LEVEL + 1, STAND_IN_EVERY = 3 };

struct ranked_key {
    float rank; // the least comes first
    struct key key;
};

struct walk {
    struct selection *selection;
    const struct pixel_rule *pixel_rule; // NULL for the default rule
    double ahead[3];
    double reach; // of the view
    double slack; // the hysteresis in force
};

// What a node takes from the nearest stand-in above it.
struct heritage {
    double bottom, top; // all of its ground lies between these
    bool guessed;       // some stand-in above is missing
    bool behind;        // that node lies out of sight, and so does the change that replaces it
};

struct verdict {
    bool needed, split, stands_in;
};

static double gap(double at, double low, double high) {
    return MAX(MAX(low - at, at - high), 0);
}

static double square(double value) {
    return value * value;
}

static double ground_distance_squared(const sprawl_camera *camera, struct key key) {
    double x = key_origin_x(key), z = key_origin_z(key), size = key_metres(key);
    return square(gap(camera->at[0], x, x + size)) + square(gap(camera->at[2], z, z + size));
}

// Chunks of every third level are fetched even where they split: they stand in while finer ones
// load, and their heights decide the splits below. Fetching every level would cost a third more.
// The heights of the last level are too vague to spare a split, so it stands in only where the
// wait is long: over ground that needs the next level of stand-ins.
static bool stands_in(struct key key, double across_squared) {
    if (key.level == MAX_LEVEL)
        return across_squared <= square(DETAIL_METRES << (MAX_LEVEL - STAND_IN_EVERY));
    return key.level % STAND_IN_EVERY == 0;
}

static void take_heights(struct heritage *heritage, const struct node *node) {
    heritage->guessed |= !node->loaded;
    if (node->loaded) {
        heritage->bottom = node->bottom - unseen_metres(node->key);
        heritage->top = node->top + unseen_metres(node->key);
    }
}

// A long lens on guessed heights would fetch fine chunks all along its axis, so it waits for them.
static double split_metres(const struct walk *walk, struct key key,
                           const struct heritage *heritage) {
    double by_default = DETAIL_METRES / 2.0 * key_cell_metres(key);
    if (!walk->pixel_rule)
        return by_default;
    double metres = pixel_rule_split_metres(walk->pixel_rule, key, heritage->bottom, heritage->top);
    return heritage->guessed ? MIN(metres, by_default) : metres;
}

static struct verdict judge_by_camera(const struct walk *walk, const struct node *node,
                                      struct heritage *heritage) {
    const sprawl_camera *camera = &walk->selection->camera;
    double across = ground_distance_squared(camera, node->key);
    if (across > square(walk->reach * (node->needed ? walk->slack : 1)))
        return (struct verdict){0};
    if (node->key.level > MAX_LEVEL)
        return (struct verdict){.needed = true, .split = true};

    bool is_stand_in = stands_in(node->key, across);
    if (is_stand_in)
        take_heights(heritage, node);
    double distance = across + square(gap(camera->at[1], heritage->bottom, heritage->top));
    double radius = split_metres(walk, node->key, heritage);
    bool split =
        node->key.level > 0 && distance <= square(radius * (node->settled ? walk->slack : 1));
    return (struct verdict){.needed = true, .split = split, .stands_in = is_stand_in};
}

static bool pin_touches(const struct pin *pin, struct key key) {
    int up = key.level - pin->first.level;
    return up >= 0 && key.x >= pin->first.x >> up && key.x <= pin->last.x >> up &&
           key.z >= pin->first.z >> up && key.z <= pin->last.z >> up;
}

static void judge_by_pins(const struct selection *selection, struct key key,
                          struct verdict *verdict) {
    for (size_t i = 0; i < selection->pin_count; i++) {
        if (pin_touches(&selection->pins[i], key)) {
            verdict->needed = true;
            verdict->split |= key.level > selection->pins[i].first.level;
        }
    }
}

// With no lens, whether the node's circumscribed circle lies over 60 degrees off the axis.
static bool is_behind(const struct walk *walk, struct key key, const struct heritage *heritage) {
    if (walk->pixel_rule)
        return !pixel_rule_sees(walk->pixel_rule, key, heritage->bottom, heritage->top);
    const double *at = walk->selection->camera.at;
    double half = key_metres(key) / 2.0;
    double x = key_origin_x(key) + half - at[0], z = key_origin_z(key) + half - at[2];
    double y = CLAMP(at[1], heritage->bottom, heritage->top) - at[1];
    double along = x * walk->ahead[0] + y * walk->ahead[1] + z * walk->ahead[2] + 1.5 * half;
    return along < 0 || 4 * square(along) < square(x) + square(y) + square(z);
}

// Coarse before fine, but what is in sight may be some levels finer; then near before far.
// A lens says exactly what is in sight, so all of that comes first.
static void list_missing(const struct walk *walk, struct key key, const struct heritage *heritage,
                         bool in_view) {
    double rank = 0; // pinned areas come last
    if (in_view) {
        double away =
            sqrt(ground_distance_squared(&walk->selection->camera, key)) / key_metres(key);
        bool behind = is_behind(walk, key, heritage);
        double penalty = walk->pixel_rule ? behind * LEVELS : 3 * heritage->behind + behind / 2.0;
        rank = -2 * LEVELS - key.level + penalty + away / (away + 1) / 2;
        walk->selection->missing_in_view += !behind || !walk->pixel_rule;
    }
    struct ranked_key missing = {(float)rank, key};
    buffer_put(&walk->selection->ranked, &missing, sizeof missing);
}

static void retire_children(struct selection *selection, struct node *node);

static void retire(struct selection *selection, struct node *node) {
    if (!node->needed)
        return;
    node->needed = node->split = node->settled = false;
    tree_set_wanted(selection, node, false);
    retire_children(selection, node);
}

static void retire_children(struct selection *selection, struct node *node) {
    if (!node->children)
        return;
    for (int quarter = 0; quarter < 4; quarter++)
        retire(selection, &node->children[quarter]);
    tree_prune(node);
}

static void plan_node(const struct walk *walk, struct node *node, struct heritage above,
                      bool in_view) {
    struct selection *selection = walk->selection;
    struct heritage heritage = above;
    struct verdict verdict = {0};
    if (in_view)
        verdict = judge_by_camera(walk, node, &heritage);
    in_view = verdict.needed;
    node->settled = verdict.split && (node->settled || !heritage.guessed);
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
        heritage.behind = is_behind(walk, node->key, &heritage);
    for (int quarter = 0; quarter < 4; quarter++)
        plan_node(walk, &node->children[quarter], heritage, in_view);
    node->ready |= node_children_are_ready(node);
}

void plan_update(struct selection *selection) {
    if (selection->planned)
        return;
    const sprawl_camera *camera = &selection->camera;
    double yaw = camera->yaw * M_PI / 180, pitch = camera->pitch * M_PI / 180;
    struct walk walk = {
        .selection = selection,
        .ahead = {sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)},
        // Buildings lean in from outside, and new ground should be there before it is in view.
        .reach = camera->view_distance * (1 + 1.0 / 64) + CHUNK_CELLS,
        .slack = selection->options.repeatable ? 1 : HYSTERESIS,
    };
    struct pixel_rule pixel_rule;
    if (selection->lens.width) {
        pixel_rule = pixel_rule_of(camera, &selection->lens);
        walk.pixel_rule = &pixel_rule;
    }

    struct heritage world = {.bottom = WORLD_BOTTOM, .top = WORLD_TOP};
    selection->ranked.size = selection->missing.size = selection->missing_in_view = 0;
    for (int quarter = 0; quarter < 4; quarter++)
        plan_node(&walk, &selection->roots[quarter], world, selection->has_camera);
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
