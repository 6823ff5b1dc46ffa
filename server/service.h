// What the stream and the HTTP ports share.
#pragma once

#include "common/assets/pack.h"
#include "server/id.h"
#include "server/options.h"
#include "server/status/status.h"
#include "server/supply/supply.h"

struct service {
    struct options options; // with the ports and limits that the system really gave
    bool made_token;        // since none was set
    struct recipe *recipe;
    char recipe_name[MAX_RECIPE_NAME];
    struct pack pack; // what clients need of it
    struct world world;
    struct spawn spawn;
    struct supply *supply;
    struct status status;
};

// Makes the world, the status and the supply from the options. It takes over the recipe, so close
// it even if this fails.
bool service_open(struct service *service, struct recipe *recipe, struct error *error);
void service_close(struct service *service);
bool service_find_spawn(struct service *service, struct error *error);

static inline uint64_t cache_limit_bytes(const struct options *options) {
    return (uint64_t)options->cache_mb << 20;
}
