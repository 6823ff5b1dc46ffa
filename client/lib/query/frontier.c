#include "client/lib/query/frontier.h"

#include "client/lib/selection/selection.h"
#include "common/basics.h"

struct walk {
    const struct scene *scene;
    struct probe *probe;
    int level;
    int first_quarter; // the one that the probe comes from
    bool met;
};

struct column {
    double min[3], max[3];
};

static void meet(struct walk *walk, struct column column) {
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
static void walk_down(struct walk *walk, struct key key) {
    double x = key_origin_x(key), z = key_origin_z(key), side = key_metres(key);
    struct column column = {{x, WORLD_BOTTOM, z}, {x + side, WORLD_TOP, z + side}};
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
static void meet_the_edges(struct walk *walk) {
    for (int axis = 0; axis < 3; axis += 2) {
        struct column before = {{-INFINITY, WORLD_BOTTOM, -INFINITY},
                                {INFINITY, WORLD_TOP, INFINITY}};
        struct column after = before;
        before.max[axis] = -WORLD_REACH;
        after.min[axis] = WORLD_REACH;
        meet(walk, before);
        meet(walk, after);
    }
}

bool frontier_meets(const struct scene *scene, struct probe *probe, int level) {
    struct walk walk = {scene, probe, level, (probe->motion[0] < 0) + 2 * (probe->motion[2] < 0),
                        false};
    for (int quarter = 0; quarter < 4; quarter++)
        walk_down(&walk, root_key(quarter ^ walk.first_quarter));
    meet_the_edges(&walk);
    return walk.met;
}
