#include "server/world/land/rivers.h"

#include <string.h>

#include "common/basics.h"
#include "common/hash.h"
#include "server/world/land/relief.h"

enum { NODE_BITS = 11, NODE_METRES = 1 << NODE_BITS, MAX_ORDER = 4 };
enum { JITTER_BITS = NODE_BITS - 1 }; // a node lies in the middle half of its square
enum { NEAR_NODES = 3 };              // a reach from farther than this cannot affect a place
enum { MARGIN = NEAR_NODES + 1 + MAX_ORDER + 1 }; // a reach's lower end, and what sets its order
enum { MAX_SIDE = (GROUND_SIDE << LAST_RIVER_LEVEL >> NODE_BITS) + 2 * MARGIN + 4 };
enum { MAX_NODES = MAX_SIDE * MAX_SIDE };
enum { HIGHEST_SPRING = PERCENT(16), OPEN_SEA = PERCENT(-8), DRY_RADIUS = -200 };
enum { LAKE_HALF_SPAN = 900, LEAST_LAKE_LENGTH = 300 }; // metres
enum { LEAST_LAKE_RADIUS = 280, MOST_LAKE_RADIUS = 560 };

// Half the width, in metres, by order: the longest chain of nodes that drains to a node.
static const int32_t radii[MAX_ORDER + 1] = {0, 7, 15, 26, 42};

struct node_range {
    int32_t min_x, min_z, max_x, max_z; // nodes, all included
};

struct rivers {
    struct points nodes;
    const struct land_params *params;
    drainage_kernel *drainage;
    int32_t outlet[MAX_NODES];
    uint8_t order[MAX_NODES];

    // The last network, since the next request is likely to lie within it.
    struct node_range known;
    struct reach network[MAX_NODES], near[MAX_NODES];
    int network_count;
};

struct rivers *rivers_create(const struct land_params *params, enum vector_path path) {
    struct rivers *rivers = aligned_alloc(_Alignof(struct rivers), sizeof *rivers);
    if (!rivers)
        return NULL;

    rivers->params = params;
    rivers->drainage = VECTOR_PICK(drainage_at, path);
    rivers->known = (struct node_range){.min_x = 1, .max_x = 0};
    return rivers;
}

void rivers_destroy(struct rivers *rivers) {
    free(rivers);
}

static struct rng rng_of(const struct rivers *rivers, int32_t x, int32_t z) {
    return (struct rng){hash_point((uint32_t)rivers->params->salts[NOISE_RIVERS], x, z)};
}

static void place_nodes(struct rivers *rivers, struct node_range span) {
    struct points *nodes = &rivers->nodes;
    nodes->count = 0;
    for (int32_t z = span.min_z - MARGIN; z <= span.max_z + MARGIN; z++)
        for (int32_t x = span.min_x - MARGIN; x <= span.max_x + MARGIN; x++) {
            uint64_t bits = rng_of(rivers, x, z).state;
            int32_t jitter_x = bits % (1 << JITTER_BITS),
                    jitter_z = (int32_t)(bits >> (64 - JITTER_BITS));
            nodes->x[nodes->count] = x * NODE_METRES + NODE_METRES / 4 + jitter_x;
            nodes->z[nodes->count++] = z * NODE_METRES + NODE_METRES / 4 + jitter_z;
        }

    points_pad(nodes);
    rivers->drainage(rivers->params, nodes);
}

// Each node's outlet is the neighbour down the steepest way, or itself in a hollow and on the rim.
static void find_outlets(const int32_t *restrict height, int32_t *restrict outlet, int columns,
                         int rows) {
    int32_t steepest[MAX_NODES];
    for (int node = 0; node < columns * rows; node++) {
        steepest[node] = 0;
        outlet[node] = node;
    }

    for (int neighbour = 0; neighbour < 9; neighbour++) {
        int step = (neighbour / 3 - 1) * columns + neighbour % 3 - 1;
        bool diagonal = neighbour % 2 == 0;
        for (int node = columns + 1; node < columns * (rows - 1) - 1; node++) {
            int32_t drop = height[node] - height[node + step];
            int32_t fall = diagonal ? drop * 5 : drop * 7; // 7 / 5 is the root of 2
            outlet[node] += (node + step - outlet[node]) & -(fall > steepest[node]);
            steepest[node] = MAX(fall, steepest[node]);
        }
    }

    for (int first = 0; first < columns * rows; first += columns) {
        outlet[first] = first;
        outlet[first + columns - 1] = first + columns - 1;
    }
}

static void find_orders(struct rivers *rivers, int count) {
    memset(rivers->order, 0, sizeof rivers->order);
    for (int spring = 0; spring < count; spring++) {
        if (rivers->nodes.fields[DRAINAGE_UPLIFT][spring] > HIGHEST_SPRING)
            continue;
        for (int order = 1, node = spring; order <= MAX_ORDER && rivers->outlet[node] != node;
             order++) {
            node = rivers->outlet[node];
            rivers->order[node] = (uint8_t)MAX(rivers->order[node], order);
        }
    }
}

static struct reach reach_between(int32_t x, int32_t z, int32_t dx, int32_t dz, int32_t radius,
                                  int32_t last_radius) {
    int32_t metres = (int32_t)square_root((int64_t)dx * dx + (int64_t)dz * dz) | 1;
    int32_t border = MAX(radius, last_radius) + VALLEY_METRES + MEANDER_METRES;
    return (struct reach){
        .x = x,
        .z = z,
        .direction_x = dx * (1 << REACH_UNIT_BITS) / metres,
        .direction_z = dz * (1 << REACH_UNIT_BITS) / metres,
        .length = metres * REACH_PER_METRE,
        .radius = radius * REACH_PER_METRE,
        .widening = (last_radius - radius) * (1 << REACH_UNIT_BITS) / metres,
        .min_x = x + MIN(dx, 0) - border,
        .max_x = x + MAX(dx, 0) + border,
        .min_z = z + MIN(dz, 0) - border,
        .max_z = z + MAX(dz, 0) + border,
    };
}

static int32_t radius_of(const struct rivers *rivers, int node) {
    return (radii[rivers->order[node]] * rivers->params->relief.rivers.width_percent + 99) / 100;
}

static struct reach reach_from(const struct rivers *rivers, int node) {
    int32_t x = rivers->nodes.x[node], z = rivers->nodes.z[node];
    int outlet = rivers->outlet[node];
    struct rng rng = rng_of(rivers, x, z);
    if (outlet != node) {
        bool dry = rivers->order[node] == 1 && rng_between(&rng, 0, 2);
        return reach_between(x, z, rivers->nodes.x[outlet] - x, rivers->nodes.z[outlet] - z,
                             dry ? DRY_RADIUS : radius_of(rivers, node), radius_of(rivers, outlet));
    }

    int32_t dx = rng_between(&rng, -LAKE_HALF_SPAN, LAKE_HALF_SPAN);
    int32_t dz = rng_between(&rng, -LAKE_HALF_SPAN, LAKE_HALF_SPAN) | 1;
    int32_t radius = rng_between(&rng, LEAST_LAKE_RADIUS, MOST_LAKE_RADIUS);
    dx += dx < 0 ? -LEAST_LAKE_LENGTH : LEAST_LAKE_LENGTH;

    int32_t percent = rivers->params->relief.rivers.lake_percent, span = MIN(percent, 100);
    radius = radius * percent / 100;
    return reach_between(x, z, dx * span / 100, dz * span / 100, radius, radius / 2);
}

static void trace_network(struct rivers *rivers, struct node_range span) {
    int columns = span.max_x - span.min_x + 1 + 2 * MARGIN;
    int rows = span.max_z - span.min_z + 1 + 2 * MARGIN;
    assert(columns <= MAX_SIDE && rows <= MAX_SIDE);

    place_nodes(rivers, span);
    find_outlets(rivers->nodes.fields[DRAINAGE_ELEVATION], rivers->outlet, columns, rows);
    find_orders(rivers, columns * rows);

    rivers->known = span;
    rivers->network_count = 0;
    for (int row = MARGIN - NEAR_NODES; row < rows - MARGIN + NEAR_NODES; row++)
        for (int column = MARGIN - NEAR_NODES; column < columns - MARGIN + NEAR_NODES; column++) {
            int node = row * columns + column;
            if (rivers->order[node] && rivers->nodes.fields[DRAINAGE_INLAND][node] > OPEN_SEA)
                rivers->network[rivers->network_count++] = reach_from(rivers, node);
        }
}

struct reaches rivers_near(struct rivers *rivers, int32_t min_x, int32_t min_z, int32_t max_x,
                           int32_t max_z) {
    if (!rivers->params->relief.rivers.width_percent)
        return (struct reaches){rivers->near, 0};

    struct node_range span = {min_x >> NODE_BITS, min_z >> NODE_BITS, max_x >> NODE_BITS,
                              max_z >> NODE_BITS};
    struct node_range known = rivers->known;
    if (span.min_x < known.min_x || span.max_x > known.max_x || span.min_z < known.min_z ||
        span.max_z > known.max_z)
        trace_network(rivers, (struct node_range){span.min_x - 1, span.min_z - 1, span.max_x + 1,
                                                  span.max_z + 1});

    int count = 0;
    for (int i = 0; i < rivers->network_count; i++) {
        const struct reach *reach = &rivers->network[i];
        if (reach->max_x >= min_x && reach->min_x <= max_x && reach->max_z >= min_z &&
            reach->min_z <= max_z)
            rivers->near[count++] = *reach;
    }
    return (struct reaches){rivers->near, count};
}
