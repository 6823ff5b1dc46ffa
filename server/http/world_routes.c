// The routes about the world itself.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "common/basics.h"
#include "common/codec.h"
#include "common/places.h"
#include "server/http/json.h"
#include "server/http/routes.h"

enum { DEFAULT_PLACES_RADIUS = 10000 }; // metres

static const struct chunk_suffix {
    const char *suffix, *type;
    enum product_kind kind;
} FORMATS[] = {
    {"", "application/octet-stream", PRODUCT_CHUNK},
    {".png", "image/png", PRODUCT_TILE},
    {".glb", "model/gltf-binary", PRODUCT_GLB},
};

void get_health(struct http_exchange *exchange) {
    if (exchange->service->status.draining) {
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is draining");
        return;
    }
    cJSON *health = cJSON_CreateObject();
    cJSON_AddStringToObject(health, "status", "ok");
    reply_json(exchange, health);
}

static void add_settings(cJSON *object, const struct world_settings *settings) {
    for (const struct recipe_key *key = settings_section.keys; key->name; key++)
        if (key->type == RECIPE_NUMBER)
            json_add_integer(object, key->name,
                             *(const int32_t *)((const char *)settings + key->offset));
}

void get_world(struct http_exchange *exchange) {
    const struct service *service = exchange->service;
    cJSON *world = cJSON_CreateObject();
    json_add_id(world, "id", service->world.id);
    cJSON_AddStringToObject(world, "seed", service->options.seed);
    cJSON_AddStringToObject(world, "recipe", service->recipe->name);
    cJSON_AddStringToObject(world, "preset", service->recipe->preset);
    json_add_id(world, "pack", service->pack.hash);
    cJSON_AddBoolToObject(world, "own_pack", service->recipe->pack != NULL);
    cJSON_AddStringToObject(world, "version", SPRAWL_VERSION);
    json_add_integer(world, "generator", GENERATOR_VERSION);
    json_add_integer(world, "protocol", PROTOCOL_VERSION);
    json_add_integer(world, "chunk_cells", CHUNK_CELLS);
    json_add_integer(world, "max_level", MAX_LEVEL);
    json_add_point(world, "spawn", service->spawn.at);
    const int look[] = {service->spawn.yaw, service->spawn.pitch};
    cJSON_AddItemToObject(world, "spawn_look", cJSON_CreateIntArray(look, COUNT_OF(look)));
    add_settings(cJSON_AddObjectToObject(world, "settings"), &service->world.settings);
    reply_json(exchange, world);
}

// Too large a number becomes one that is merely outside the world.
static bool scan_integer(const char **text, int32_t *value) {
    if (!isdigit((unsigned char)(*text)[**text == '-']))
        return false;
    long long number = strtoll(*text, (char **)text, 10);
    *value = (int32_t)CLAMP(number, INT32_MIN, INT32_MAX);
    return true;
}

// Reads LEVEL/X/Z and one of the first `count` formats, or replies with an error and returns NULL.
static const struct chunk_suffix *scan_chunk(struct http_exchange *exchange, size_t count,
                                             struct key *key) {
    const char *text = exchange->rest;
    bool has_key = scan_integer(&text, &key->level) && *text++ == '/' &&
                   scan_integer(&text, &key->x) && *text++ == '/' && scan_integer(&text, &key->z);
    for (size_t i = 0; has_key && i < count; i++) {
        if (strcmp(text, FORMATS[i].suffix) != 0)
            continue;
        if (key_is_valid(*key))
            return &FORMATS[i];
        reply_error(exchange, MHD_HTTP_NOT_FOUND,
                    "no such chunk: levels are 0 to %d, and the world ends %d m from its origin",
                    MAX_LEVEL, WORLD_REACH);
        return NULL;
    }
    reply_error(exchange, MHD_HTTP_BAD_REQUEST, "expected LEVEL/X/Z in whole numbers%s",
                count > 1 ? ", then .png, .glb or nothing" : "");
    return NULL;
}

static bool is_this_world(struct http_exchange *exchange, const char *wanted) {
    uint64_t id, own_id = exchange->service->world.id;
    if (wanted && !(id_parse(wanted, &id) && id == own_id))
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "this server has another world: " ID_FORMAT,
                    own_id);
    return !exchange->reply.status;
}

// Another version may encode or draw the same chunk differently.
static bool is_this_version(struct http_exchange *exchange) {
    const char *wanted = exchange_argument(exchange, "version");
    if (wanted && strcmp(wanted, SPRAWL_VERSION) != 0)
        reply_error(exchange, MHD_HTTP_NOT_FOUND,
                    "this server has another version: " SPRAWL_VERSION);
    return !exchange->reply.status;
}

void get_chunk(struct http_exchange *exchange) {
    struct key key;
    const char *world = exchange_argument(exchange, "world");
    const struct chunk_suffix *format = scan_chunk(exchange, COUNT_OF(FORMATS), &key);
    if (!format || !is_this_world(exchange, world) || !is_this_version(exchange))
        return;
    const struct product *product = exchange_fetch(exchange, (struct order){format->kind, key});
    if (product)
        reply_cacheable(exchange, format->type, product->bytes, product->size, product->checksum,
                        world ? CACHE_FOR_EVER : "no-cache");
}

void get_pack(struct http_exchange *exchange) {
    const struct pack *pack = &exchange->service->pack;
    uint64_t hash;
    if (!id_parse(exchange->rest, &hash) || hash != pack->hash) {
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "this server has another pack: " ID_FORMAT,
                    pack->hash);
        return;
    }
    reply_cacheable(exchange, "application/octet-stream", pack->bytes, pack->size, pack->hash,
                    CACHE_FOR_EVER);
    exchange->reply.is_built_in = true;
}

// Only decoding meshes a chunk. The server's own bytes fail only for want of memory.
static void add_contents(cJSON *stats, const struct recipe *recipe, const struct product *product) {
    struct chunk_decoder decoder = {.catalogue = recipe->catalogue};
    struct chunk *chunk = or_exit(
        chunk_decode(&decoder, product->bytes, product->size, &(size_t){0}, &(struct error){0}));
    chunk_decoder_free(&decoder);

    json_add_integer(stats, "quads", chunk_quad_count(chunk));
    json_add_integer(stats, "buildings", chunk->building_count);
    json_add_integer(stats, "props", chunk->prop_count);
    json_add_integer(stats, "lights", chunk_light_count(chunk));
    free(chunk);
}

void get_chunk_stats(struct http_exchange *exchange) {
    struct key key;
    if (!scan_chunk(exchange, 1, &key))
        return;
    const struct product *chunk = exchange_fetch(exchange, (struct order){PRODUCT_CHUNK, key});
    if (!chunk)
        return;

    cJSON *stats = cJSON_CreateObject();
    json_add_id(stats, "hash", chunk->facts.hash);
    json_add_integer(stats, "bytes", chunk->size);
    add_contents(stats, exchange->service->recipe, chunk);
    const int32_t origin[3] = {key_origin_x(key), 0, key_origin_z(key)};
    struct bounds in_world = chunk->facts.bounds;
    for (int axis = 0; axis < 3; axis++) {
        in_world.min[axis] += origin[axis];
        in_world.max[axis] += origin[axis];
    }
    cJSON *bounds = cJSON_AddObjectToObject(stats, "bounds");
    json_add_point(bounds, "min", in_world.min);
    json_add_point(bounds, "max", in_world.max);
    json_add_integer(stats, "generate_us", chunk->cpu_us);
    cJSON_AddBoolToObject(stats, "cached", exchange->was_cached);
    reply_json(exchange, stats);
}

static bool read_metres(struct http_exchange *exchange, const char *name, int32_t least,
                        int32_t most, int32_t *metres) {
    const char *text = exchange_argument(exchange, name);
    double number;
    if (!text || !flag_scan_numbers(text, ',', &number, 1) || number < least ||
        floor(number) > most) {
        reply_error(exchange, MHD_HTTP_BAD_REQUEST, "%s must be a number of metres, from %d to %d",
                    name, least, most);
        return false;
    }
    *metres = (int32_t)floor(number);
    return true;
}

static bool read_point(struct http_exchange *exchange, struct key *key) {
    return read_metres(exchange, "x", -WORLD_REACH, WORLD_REACH - 1, &key->x) &&
           read_metres(exchange, "z", -WORLD_REACH, WORLD_REACH - 1, &key->z);
}

void get_location(struct http_exchange *exchange) {
    struct order order = {.kind = PRODUCT_LOCATION};
    if (!read_point(exchange, &order.key))
        return;
    const struct product *product = exchange_fetch(exchange, order);
    if (!product)
        return;
    const struct location *location = (const struct location *)product->bytes;
    cJSON *place = cJSON_CreateObject();
    json_add_integer(place, "ground_y", location->ground_y);
    cJSON_AddStringToObject(place, "biome", location->biome);
    json_add_point(place, "nearest_city", location->has_city ? location->nearest_city : NULL);
    reply_json(exchange, place);
}

void get_places(struct http_exchange *exchange) {
    struct order order = {PRODUCT_PLACES, {.level = DEFAULT_PLACES_RADIUS}};
    if (!read_point(exchange, &order.key) ||
        (exchange_argument(exchange, "radius") &&
         !read_metres(exchange, "radius", 0, MAX_PLACES_RADIUS, &order.key.level)))
        return;
    const struct product *product = exchange_fetch(exchange, order);
    if (!product)
        return;

    const struct named_place *places = (const struct named_place *)product->bytes;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < product->size / sizeof *places; i++) {
        cJSON *place = cJSON_CreateObject();
        cJSON_AddStringToObject(place, "name", places[i].name);
        cJSON_AddStringToObject(place, "kind", place_kind_names[places[i].kind]);
        json_add_point(place, "at", places[i].at);
        cJSON_AddItemToArray(list, place);
    }
    reply_json(exchange, list);
}
