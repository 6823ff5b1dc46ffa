#include "server/service.h"

#include <string.h>

#include "common/assets/world_pack.h"
#include "common/basics.h"

bool service_open(struct service *service, struct recipe *recipe, struct error *error) {
    const struct options *options = &service->options;
    service->recipe = recipe;
    memcpy(service->recipe_name, recipe->name, sizeof service->recipe_name);
    service->pack = world_pack_view(recipe->pack);
    service->world = world_of(options->seed, recipe);
    if (*options->expect_world && strtoull(options->expect_world, NULL, 16) != service->world.id)
        return FAIL(error, "these settings give world " ID_FORMAT ", not the expected %s",
                    service->world.id, options->expect_world);

    status_init(&service->status);
    service->supply = supply_create(cache_limit_bytes(options), &service->status);
    return service->supply || FAIL(error, OUT_OF_MEMORY);
}

void service_close(struct service *service) {
    if (service->supply)
        supply_destroy(service->supply);
    recipe_free(service->recipe);
}

bool service_find_spawn(struct service *service, struct error *error) {
    struct generator *generator = generator_create(&service->world, vector_path_best());
    if (!generator)
        return FAIL(error, OUT_OF_MEMORY);
    service->spawn = world_spawn(generator);
    bool found = world_check_spawn(generator, service->spawn, error);
    generator_destroy(generator);
    return found || FAIL(error, "recipe \"%s\": %s", service->recipe_name, error->text);
}
