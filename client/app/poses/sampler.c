#include "client/app/poses/sampler.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

#include "client/app/poses/propose.h"
#include "client/app/stream/chunk_set.h"
#include "client/app/system/files.h"
#include "client/app/system/progress.h"
#include "common/basics.h"

enum { BATCH = SPRAWL_MAX_PINS, MAX_EMPTY_BATCHES = 32 };
enum { SITES_PER_POSE = 2, SPARE_SITES = 4 }; // about half of the sites give a pose

struct pose_sampler {
    struct connection *connection;
    const struct pose_request *request;
    struct chunk_set shown;
    struct survey_map map;
    const struct buffer *candidates; // one of the map's lists
    uint64_t seed, attempts;
};

// The chunks stay until the next call.
static bool fetch(struct pose_sampler *sampler, const sprawl_area *areas, int count,
                  struct error *error) {
    assert(count <= BATCH);
    sprawl_client *client = sampler->connection->client;
    uint32_t pins[BATCH];
    for (int i = 0; i < count; i++)
        pins[i] = sprawl_pin(client, &areas[i]);
    bool fetched =
        connection_complete(sampler->connection, sampler->request->timeout,
                            (struct change_sink){chunk_set_take, &sampler->shown}, error);
    for (int i = 0; i < count; i++)
        sprawl_unpin(client, pins[i]);
    return fetched;
}

static sprawl_area square(double x, double z, double reach, int level) {
    return (sprawl_area){fmax(x - reach, -WORLD_REACH), fmax(z - reach, -WORLD_REACH),
                         fmin(x + reach, WORLD_REACH), fmin(z + reach, WORLD_REACH), level};
}

static int compare_sites(const void *one, const void *other) {
    uint64_t first = key_number(*(const struct key *)one),
             second = key_number(*(const struct key *)other);
    return (first > second) - (first < second);
}

static bool survey(struct pose_sampler *sampler, struct error *error) {
    const struct pose_request *request = sampler->request;
    double x = request->around[0], z = request->around[1];
    double reach = request->radius + (request->aerial ? AERIAL_SIGHT_METRES : 0);
    sprawl_area area = square(x, z, reach, SURVEY_LEVEL);
    if (!fetch(sampler, &area, 1, error))
        return false;

    sampler->map = survey_map_create(&area);
    for (size_t i = 0; i < sampler->shown.count; i++)
        survey_map_add(&sampler->map, sampler->shown.chunks[i], x, z, request->radius);

    struct buffer *candidates =
        request->aerial && !sampler->map.town.size ? &sampler->map.country : &sampler->map.town;
    if (!candidates->size)
        return FAIL(
            error,
            "there is no %s within %g m of %.0f,%.0f; try --around and --radius, or another world",
            request->aerial ? "land" : "street", request->radius, x, z);

    // Chunks arrive in any order, and the poses must not depend on it.
    qsort(candidates->bytes, candidates->size / sizeof(struct key), sizeof(struct key),
          compare_sites);
    sampler->candidates = candidates;
    return true;
}

static bool propose(const struct pose_sampler *sampler, struct key site, struct rng *rng,
                    struct pose *pose) {
    int32_t top = 0;
    for (size_t i = 0; i < sampler->shown.count; i++) {
        const struct chunk *chunk = sampler->shown.chunks[i];
        if (!sampler->request->aerial && key_equals(chunk->key, site))
            return propose_street(chunk, rng, pose);
        if (chunk->key.level == 0 && abs(chunk->key.x - site.x) <= 1 &&
            abs(chunk->key.z - site.z) <= 1)
            top = MAX(top, chunk->bounds.max[1]);
    }
    return sampler->request->aerial && propose_aerial(&sampler->map, site, top, rng, pose);
}

static bool try_batch(struct pose_sampler *sampler, struct pose_list *list, struct error *error) {
    const struct pose_request *request = sampler->request;
    const struct key *candidates = (const struct key *)sampler->candidates->bytes;
    int count = MIN(BATCH, SITES_PER_POSE * (request->count - (int)list->count) + SPARE_SITES);
    struct rng rng[BATCH];
    struct key sites[BATCH];
    sprawl_area areas[BATCH] = {0};
    for (int i = 0; i < count; i++) {
        rng[i].state = hash_mix(sampler->seed + sampler->attempts++);
        sites[i] = candidates[rng_bits(&rng[i]) % (sampler->candidates->size / sizeof *candidates)];
        // A tower may lean over from the next chunk.
        areas[i] = square((sites[i].x + 0.5) * CHUNK_CELLS, (sites[i].z + 0.5) * CHUNK_CELLS,
                          request->aerial ? CHUNK_CELLS : 1, 0);
    }
    if (!fetch(sampler, areas, count, error))
        return false;

    for (int i = 0; i < count && list->count < (size_t)request->count; i++) {
        struct named_pose *named = &list->poses[list->count];
        if (propose(sampler, sites[i], &rng[i], &named->pose))
            named->name =
                path_format("%s-%06zu", request->aerial ? "aerial" : "street", list->count++);
    }
    return true;
}

bool poses_sample(struct connection *connection, const struct pose_request *request,
                  struct pose_list *list, struct error *error) {
    struct pose_sampler sampler = {connection, request,
                                   .seed = XXH3_64bits(request->seed, strlen(request->seed))};
    *list = (struct pose_list){.poses = or_exit(calloc(request->count, sizeof *list->poses))};
    struct progress progress = progress_start("poses", request->count);

    bool going = survey(&sampler, error);
    for (int empty = 0; going && list->count < (size_t)request->count;) {
        size_t before = list->count;
        progress_show(&progress, before);
        going = try_batch(&sampler, list, error);
        empty = list->count > before ? 0 : empty + 1;
        if (empty == MAX_EMPTY_BATCHES)
            going = FAIL(error, "found no %s there; try a larger --radius",
                         request->aerial ? "view that is mostly land" : "free lane");
    }

    progress_end(&progress);
    chunk_set_free(&sampler.shown);
    survey_map_free(&sampler.map);
    return going;
}
