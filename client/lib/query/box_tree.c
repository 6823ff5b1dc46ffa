#include "client/lib/query/box_tree.h"

#include "common/basics.h"

enum { FAN = 4, MAX_DEPTH = 18, CODE_AXIS_BITS = 10 };

struct box_tree {
    int depth;
    uint32_t starts[MAX_DEPTH + 1]; // of each layer of nodes, the items first; then their end
    struct box_item nodes[];
};

static void enclose(struct bounds *outer, const struct bounds *inner) {
    for (int axis = 0; axis < 3; axis++) {
        outer->min[axis] = MIN(outer->min[axis], inner->min[axis]);
        outer->max[axis] = MAX(outer->max[axis], inner->max[axis]);
    }
}

// Puts two zeros after each of ten bits.
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

// Gives each item its place on the curve, above its index.
static void encode(const struct box_item *items, uint32_t count, uint64_t *codes) {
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
            code = code << 1 | spread((uint32_t)((centre - all.min[axis]) >> shift));
        }
        codes[i] = code << 32 | i;
    }
}

// A radix sort on the upper four bytes.
static void sort(uint64_t *codes, uint64_t *spare, uint32_t count) {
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

// A node's id is the index of its first child.
static void stack_layers(struct box_tree *tree, uint32_t count) {
    tree->starts[tree->depth = 0] = 0;
    uint32_t end = count;
    for (uint32_t first = 0, last = count; last - first > FAN; first = last, last = end) {
        tree->starts[++tree->depth] = end;
        for (uint32_t child = first; child < last; child++) {
            if ((child - first) % FAN == 0)
                tree->nodes[end++] = (struct box_item){tree->nodes[child].box, child};
            enclose(&tree->nodes[end - 1].box, &tree->nodes[child].box);
        }
    }
    tree->starts[tree->depth + 1] = end;
}

struct box_tree *box_tree_build(struct buffer *items) {
    const struct box_item *unsorted = (const struct box_item *)items->bytes;
    uint32_t count = (uint32_t)(items->size / sizeof *unsorted);
    size_t nodes = count + count / (FAN - 1) + MAX_DEPTH;
    uint64_t *codes = items->failed ? NULL : calloc(2 * (size_t)count + 1, sizeof *codes);
    struct box_tree *tree = codes ? malloc(sizeof *tree + nodes * sizeof *unsorted) : NULL;
    if (tree && count) {
        encode(unsorted, count, codes);
        sort(codes, codes + count, count);
        for (uint32_t i = 0; i < count; i++)
            tree->nodes[i] = unsorted[(uint32_t)codes[i]];
    }
    if (tree)
        stack_layers(tree, count);
    free(codes);
    buffer_free(items);
    return tree;
}

struct search {
    const struct box_tree *tree;
    const struct probe *probe;
    void (*visit)(void *context, uint32_t id);
    void *context;
    // Where the centre must pass, less the box's own corners; and seconds per metre.
    double to_min[3], to_max[3], slowness[3];
};

// Errs towards a meeting, and has no branches: a probe that stays still on an axis is very slow.
static double time_of_entry(const struct search *search, const struct bounds *box) {
    double enter = 0, leave = search->probe->until;
    for (int axis = 0; axis < 3; axis++) {
        double low = (box->min[axis] + search->to_min[axis]) * search->slowness[axis];
        double high = (box->max[axis] + search->to_max[axis]) * search->slowness[axis];
        enter = MAX(enter, MIN(low, high));
        leave = MIN(leave, MAX(low, high));
    }
    return enter <= leave ? enter : INFINITY;
}

static void search_run(const struct search *search, int layer, uint32_t first) {
    const struct box_tree *tree = search->tree;
    struct entry {
        double time;
        uint32_t id;
    } entries[FAN];
    int count = 0;
    for (uint32_t node = first; node < MIN(first + FAN, tree->starts[layer + 1]); node++) {
        double time = time_of_entry(search, &tree->nodes[node].box);
        if (time == INFINITY)
            continue;
        int place = count++;
        for (; place > 0 && entries[place - 1].time > time; place--)
            entries[place] = entries[place - 1];
        entries[place] = (struct entry){time, tree->nodes[node].id};
    }
    for (int i = 0; i < count && entries[i].time <= search->probe->until; i++) {
        if (layer == 0)
            search->visit(search->context, entries[i].id);
        else
            search_run(search, layer - 1, entries[i].id);
    }
}

void box_tree_search(const struct box_tree *tree, const struct probe *probe,
                     void (*visit)(void *context, uint32_t id), void *context) {
    const double margin = 1.0 / 256;
    struct search search = {.tree = tree, .probe = probe, .visit = visit, .context = context};
    for (int axis = 0; axis < 3; axis++) {
        search.to_min[axis] = -probe->from[axis] - probe->half_size[axis] - margin;
        search.to_max[axis] = -probe->from[axis] + probe->half_size[axis] + margin;
        search.slowness[axis] =
            fabs(probe->motion[axis]) > 1e-100 ? 1 / probe->motion[axis] : 1e100;
    }
    search_run(&search, tree->depth, tree->starts[tree->depth]);
}
