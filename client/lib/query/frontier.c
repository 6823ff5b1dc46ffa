#include "client/lib/query/frontier.h"

#include "client/lib/selection/selection.h"
#include "common/basics.h"

struct frontier_walk {
    const struct query_scene *scene;
    struct probe *probe;
    int level;
    int first_quarter; // the one that the probe comes from
    bool met;
};

struct column_box {
    double min[3], max[3];
};

static void meet(struct frontier_walk *walk, struct column_box column) {
    struct probe *probe = walk->probe;
    int axis = 1;
    double time = probe_enters(probe, column.min, column.max, &axis);
    if (time == INFINITY)
        return;

    walk->met = true;
    probe->until = MAX(time, 0);
    for (int i = 0; i < 3; i++)
        probe->normal[i] = i == axis ? -copysign(1, probe->motion[i]) : 0;
}

// Nearest first, so that where nothing shows, the first chunk of level 0 ends the search.
static void walk_down(struct frontier_walk *walk, struct key key) {
    double x = key_origin_x(key), z = key_origin_z(key), side = key_metres(key);
    struct column_box column = {{x, WORLD_BOTTOM, z}, {x + side, WORLD_TOP, z + side}};
    if ((walk->met && walk->probe->until == 0) ||
        probe_enters(walk->probe, column.min, column.max, &(int){0}) == INFINITY)
        return;

    const sprawl_chunk *chunk = key.level <= MAX_LEVEL ? scene_find(walk->scene, key) : NULL;
    if (!chunk && key.level > 0) {
        for (int quarter = 0; quarter < 4; quarter++)
            walk_down(walk, key_child(key, quarter ^ walk->first_quarter));
    } else if (!chunk) {
        meet(walk, column);
    } else if (key.level > walk->level) {
        column.max[1] = MIN(chunk->data->bounds.max[1] + unseen_metres(key), WORLD_TOP);
        meet(walk, column);
    }
}

// No chunk ever comes for what lies beyond the world's four edges.
static void meet_the_edges(struct frontier_walk *walk) {
    for (int axis = 0; axis < 3; axis += 2) {
        struct column_box before = {{-INFINITY, WORLD_BOTTOM, -INFINITY},
                                    {INFINITY, WORLD_TOP, INFINITY}};
        struct column_box after = before;
        before.max[axis] = -WORLD_REACH;
        after.min[axis] = WORLD_REACH;
        meet(walk, before);
        meet(walk, after);
    }
}

// Starts from four keys that are just large enough to hold the probe's whole way in the world.
static void walk_from_the_top(struct frontier_walk *walk) {
    const struct probe *probe = walk->probe;
    int32_t least[3];
    double span = 0;
    for (int axis = 0; axis < 3; axis += 2) {
        double way = probe_way(probe, axis), half = probe->half_size[axis];
        double low = probe->from[axis] + MIN(way, 0) - half - 1;
        least[axis] = (int32_t)CLAMP(low, -WORLD_REACH, WORLD_REACH - 1);
        span = MAX(span, fabs(way) + 2 * half + 3);
    }

    int level = MAX_LEVEL;
    while (level < ROOT_LEVEL && (CHUNK_CELLS << level) < span)
        level++;
    struct key first = key_at(level, least[0], least[2]);
    for (int i = 0; i < 4; i++) {
        int quarter = i ^ walk->first_quarter;
        struct key key = {level, first.x + (quarter & 1), first.z + (quarter >> 1)};
        if (MAX(key.x, key.z) < WORLD_REACH / key_metres(key))
            walk_down(walk, key);
    }
}

bool frontier_meets(const struct query_scene *scene, struct probe *probe, int level) {
    int first_quarter = (probe->motion[0] < 0) + 2 * (probe->motion[2] < 0);
    struct frontier_walk walk = {scene, probe, level, first_quarter, false};
    walk_from_the_top(&walk);
    meet_the_edges(&walk);
    return walk.met;
}
