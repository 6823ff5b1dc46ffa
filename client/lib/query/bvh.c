#include "client/lib/query/bvh.h"

#include <assert.h>

#include "common/basics.h"

enum { ARITY = 4, CODE_AXIS_BITS = 10 };

struct bvh_node {
    struct bounds box;
    uint32_t first;    // its first child, or an item's id
    uint32_t children; // none for an item
};

struct bvh {
    uint32_t count;
    struct bvh_node nodes[]; // the root first
};

static void enclose(struct bounds *outer, const struct bounds *inner) {
    for (int axis = 0; axis < 3; axis++) {
        outer->min[axis] = MIN(outer->min[axis], inner->min[axis]);
        outer->max[axis] = MAX(outer->max[axis], inner->max[axis]);
    }
}

// Puts two zeros after each of ten bits.
static uint32_t morton_spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

// Gives each item its place on the curve, above its index.
static void morton_encode(const struct bvh_item *items, uint32_t count, uint64_t *codes) {
    struct bounds all = items[0].box;
    for (uint32_t i = 1; i < count; i++)
        enclose(&all, &items[i].box);

    int shift = 0;
    for (int axis = 0; axis < 3; axis++)
        while (((int64_t)all.max[axis] - all.min[axis]) >> shift >> CODE_AXIS_BITS)
            shift++;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t code = 0;
        for (int axis = 0; axis < 3; axis++) {
            int64_t centre = ((int64_t)items[i].box.min[axis] + items[i].box.max[axis]) >> 1;
            code = code << 1 | morton_spread((uint32_t)((centre - all.min[axis]) >> shift));
        }
        codes[i] = code << 32 | i;
    }
}

// A radix sort on the upper four bytes.
static void radix_sort(uint64_t *codes, uint64_t *spare, uint32_t count) {
    for (int shift = 32; shift < 64; shift += 8) {
        uint32_t places[256 + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            places[(uint8_t)(codes[i] >> shift) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            places[digit] += places[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            spare[places[(uint8_t)(codes[i] >> shift)]++] = codes[i];
        uint64_t *sorted = spare;
        spare = codes;
        codes = sorted;
    }
}

// Where a run of sorted codes changes in its highest bit that does. The items' indices, in the
// lower halves, tell equal places apart.
static const uint64_t *find_split(const uint64_t *first, const uint64_t *end) {
    if (end - first <= 2)
        return first + 1;
    uint64_t bit = (uint64_t)1 << (63 - __builtin_clzll(first[0] ^ end[-1]));
    while (first < end) {
        const uint64_t *middle = first + (end - first) / 2;
        if (*middle & bit)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

static struct bvh_node build_node(struct bvh *tree, const struct bvh_item *items,
                                  const uint64_t *first, const uint64_t *end) {
    struct bvh_item item = items[(uint32_t)*first];
    if (end - first == 1)
        return (struct bvh_node){item.box, item.id, 0};

    const uint64_t *splits[ARITY + 1] = {first};
    uint32_t count = 0;
    if (end - first <= ARITY) {
        for (; first + count < end; count++)
            splits[count + 1] = first + count + 1;
    } else {
        const uint64_t *halves[] = {first, find_split(first, end), end};
        for (int half = 0; half < 2; half++) {
            splits[++count] = find_split(halves[half], halves[half + 1]);
            if (splits[count] < halves[half + 1])
                splits[++count] = halves[half + 1];
        }
    }

    struct bvh_node node = {item.box, tree->count, count};
    assert(count >= 2 && count <= ARITY);
    tree->count += count;
    for (uint32_t i = 0; i < count; i++) {
        tree->nodes[node.first + i] = build_node(tree, items, splits[i], splits[i + 1]);
        enclose(&node.box, &tree->nodes[node.first + i].box);
    }
    return node;
}

struct bvh *bvh_build(struct buffer *list) {
    const struct bvh_item *items = (const struct bvh_item *)list->bytes;
    size_t count = list->size / sizeof *items;
    uint64_t *codes = list->failed ? NULL : calloc(2 * count + 1, sizeof *codes);
    struct bvh *tree = codes ? malloc(sizeof *tree + 2 * count * sizeof *tree->nodes) : NULL;
    if (tree)
        tree->count = count > 0;
    if (tree && count) {
        morton_encode(items, (uint32_t)count, codes);
        radix_sort(codes, codes + count, (uint32_t)count);
        tree->nodes[0] = build_node(tree, items, codes, codes + count);
        struct bvh *fitted = realloc(tree, sizeof *tree + tree->count * sizeof *tree->nodes);
        tree = fitted ? fitted : tree;
    }

    free(codes);
    buffer_free(list);
    return tree;
}

struct bvh_search {
    const struct bvh *tree;
    const struct probe *probe;
    void (*visit)(void *context, uint32_t id);
    void *context;
    // Where the centre must pass, less the box's own corners; and seconds per metre.
    double to_min[3], to_max[3], inverse_motion[3];
};

// Errs towards a meeting, and has no branches: a probe that stays still on an axis is very slow.
static double time_of_entry(const struct bvh_search *search, const struct bounds *box) {
    double enter = 0, leave = search->probe->until;
    for (int axis = 0; axis < 3; axis++) {
        double low = (box->min[axis] + search->to_min[axis]) * search->inverse_motion[axis];
        double high = (box->max[axis] + search->to_max[axis]) * search->inverse_motion[axis];
        enter = MAX(enter, MIN(low, high));
        leave = MIN(leave, MAX(low, high));
    }
    return enter <= leave ? enter : INFINITY;
}

static void search_nodes(const struct bvh_search *search, const struct bvh_node *nodes,
                         uint32_t count) {
    struct bvh_entry {
        double time;
        const struct bvh_node *node;
    } entries[ARITY];
    int entered = 0;
    for (const struct bvh_node *node = nodes; node < nodes + count; node++) {
        double time = time_of_entry(search, &node->box);
        if (time == INFINITY)
            continue;
        int place = entered++;
        for (; place > 0 && entries[place - 1].time > time; place--)
            entries[place] = entries[place - 1];
        entries[place] = (struct bvh_entry){time, node};
    }

    for (int i = 0; i < entered && entries[i].time <= search->probe->until; i++) {
        const struct bvh_node *node = entries[i].node;
        if (node->children)
            search_nodes(search, &search->tree->nodes[node->first], node->children);
        else
            search->visit(search->context, node->first);
    }
}

void bvh_search(const struct bvh *tree, const struct probe *probe,
                void (*visit)(void *context, uint32_t id), void *context) {
    const double margin = 1.0 / 256, tiny = 1e-100;
    struct bvh_search search = {.tree = tree, .probe = probe, .visit = visit, .context = context};
    for (int axis = 0; axis < 3; axis++) {
        search.to_min[axis] = -probe->from[axis] - probe->half_size[axis] - margin;
        search.to_max[axis] = -probe->from[axis] + probe->half_size[axis] + margin;
        search.inverse_motion[axis] =
            fabs(probe->motion[axis]) > tiny ? 1 / probe->motion[axis] : 1 / tiny;
    }
    search_nodes(&search, tree->nodes, tree->count > 0);
}
