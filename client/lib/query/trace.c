// Rays and sweeps: down a tree of chunks, down each chunk's tree of parts, then polygon by polygon.
#include <string.h>

#include "client/lib/query/frontier.h"
#include "client/lib/query/parts.h"
#include "client/lib/query/query.h"
#include "common/basics.h"

// A box is tested as if this much smaller, and then drawn back until it just touches. So one that
// rests on a surface is clear of it, and slides over the seams in it.
static const double SKIN = 1.0 / 1024;
// Metres. Products of much greater lengths would overflow, and a box would meet nothing.
static const double LONGEST = 1e30;

struct trace {
    struct query_scene *scene;
    bool is_ray;
    struct probe probe;        // in the world
    const struct chunk *chunk; // the one being searched
    struct probe local;        // in that chunk
    sprawl_hit hit;            // what was met; the probe says where
    bool met, failed;
};

static void try_polygon(void *context, const struct polygon *polygon) {
    struct trace *trace = context;
    if (trace->is_ray ? !probe_ray_meets(&trace->local, polygon)
                      : !chunk_material(trace->chunk, polygon->material)->solid ||
                            !probe_box_meets(&trace->local, polygon))
        return;

    trace->met = true;
    trace->probe.until = trace->local.until;
    memcpy(trace->probe.normal, trace->local.normal, sizeof trace->probe.normal);
    trace->hit.material = polygon->material;
    trace->hit.instance = polygon->instance;
    trace->hit.level = trace->chunk->key.level;
}

static void try_part(void *context, uint32_t part) {
    struct trace *trace = context;
    part_shape(trace->chunk, &trace->scene->models, part, &trace->local,
               (struct polygon_sink){try_polygon, trace});
}

// A skirt shows only where the chunk beside it is of another level.
static void try_skirt(struct trace *trace) {
    struct key beside = trace->chunk->key;
    const double side = key_metres(beside), min[3] = {0, WORLD_BOTTOM, 0};
    const double max[3] = {side, trace->chunk->bounds.max[1], side};
    int axis = 1;
    double time = probe_enters(&trace->local, min, max, &axis);
    if (time < 0 || time == INFINITY || axis == 1)
        return;

    bool forward = trace->local.motion[axis] > 0;
    *(axis == 0 ? &beside.x : &beside.z) += forward ? -1 : 1;
    if (!scene_find(trace->scene, beside))
        shape_skirt(trace->chunk, (axis == 0 ? FACE_POS_X : FACE_POS_Z) + forward, 1,
                    (struct polygon_sink){try_polygon, trace});
}

static void try_chunk(void *context, uint32_t place) {
    struct trace *trace = context;
    sprawl_chunk *chunk = scene_chunks(trace->scene)[place];
    const struct bvh *parts = scene_parts(trace->scene, chunk);
    trace->failed |= !parts;
    trace->chunk = chunk->data;
    trace->local = probe_in_chunk(trace->probe, chunk->data->key);
    if (trace->is_ray)
        try_skirt(trace);
    if (parts)
        bvh_search(parts, &trace->local, try_part, trace);
}

// Leaves the time and the normal of the answer in the probe.
static sprawl_answer run(struct trace *trace) {
    const struct bvh *chunks = scene_tree(trace->scene);
    if (chunks)
        bvh_search(chunks, &trace->probe, try_chunk, trace);
    if (!chunks || trace->failed)
        trace->probe.until = 0;
    else if (!frontier_meets(trace->scene, &trace->probe, trace->is_ray ? MAX_LEVEL : 0))
        return trace->met ? SPRAWL_HIT : SPRAWL_MISS;
    trace->hit = (sprawl_hit){0};
    return SPRAWL_NOT_LOADED;
}

static double length(const double vector[3]) {
    return hypot(hypot(vector[0], vector[1]), vector[2]);
}

// False of NaN too.
static bool is_in_range(const double vector[3]) {
    return length(vector) <= LONGEST;
}

// The last step of a query, since its arguments may point into the hit.
static void report(const struct trace *trace, double distance, sprawl_hit *hit) {
    *hit = trace->hit;
    hit->distance = distance;
    for (int axis = 0; axis < 3; axis++) {
        hit->at[axis] = trace->probe.from[axis] + probe_way(&trace->probe, axis);
        hit->normal[axis] = trace->probe.normal[axis];
    }
}

static void stay_at(const double place[3], sprawl_hit *hit) {
    const sprawl_hit unmoved = {.at = {place[0], place[1], place[2]}};
    *hit = unmoved;
}

sprawl_answer query_ray(struct query_scene *scene, const double from[3], const double direction[3],
                        double reach, sprawl_hit *hit) {
    double size = length(direction);
    if (!(is_in_range(from) && isfinite(size) && size > 0 && reach >= 0)) {
        stay_at(from, hit);
        return SPRAWL_MISS;
    }

    struct trace trace = {.scene = scene, .is_ray = true, .probe.until = reach};
    for (int axis = 0; axis < 3; axis++) {
        trace.probe.from[axis] = from[axis];
        trace.probe.motion[axis] = direction[axis] / size;
    }
    sprawl_answer answer = run(&trace);
    report(&trace, trace.probe.until, hit);
    return answer;
}

static void back_off(struct probe *probe) {
    double skin = 0, approach = 0;
    for (int axis = 0; axis < 3; axis++) {
        skin += fabs(probe->normal[axis]) * SKIN;
        approach -= probe->normal[axis] * probe->motion[axis];
    }
    probe->until = approach > 0 ? MAX(probe->until - skin / approach, 0) : 0;
}

sprawl_answer query_sweep(struct query_scene *scene, const double centre[3],
                          const double half_size[3], const double motion[3], sprawl_hit *hit) {
    if (!is_in_range(centre) || !is_in_range(half_size) || !is_in_range(motion)) {
        stay_at(centre, hit);
        return SPRAWL_NOT_LOADED;
    }

    struct trace trace = {.scene = scene, .probe.until = 1};
    for (int axis = 0; axis < 3; axis++) {
        trace.probe.from[axis] = centre[axis];
        trace.probe.motion[axis] = motion[axis];
        trace.probe.half_size[axis] = MAX(half_size[axis] - SKIN, SKIN);
    }
    sprawl_answer answer = run(&trace);
    if (answer != SPRAWL_MISS)
        back_off(&trace.probe);
    report(&trace, trace.probe.until * length(motion), hit);
    return answer;
}
