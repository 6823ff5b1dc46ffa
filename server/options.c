#include "server/options.h"

#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/protocol.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "server/config.h"
#include "server/host.h"
#include "server/id.h"
#include "server/local.h"

enum { DEFAULT_ADMIN_PORT = 7421, DEFAULT_HTTP_PORT = 7422, MAX_THREADS = 256 };

enum { LOCAL_CACHE_MB = 64 }; // its one client keeps chunks too

struct options options_default(void) {
    int cpus = usable_cpus();
    return (struct options){
        .seed = "sprawl",
        .recipe = recipe_options_default(),
        .listen = {"127.0.0.1", DEFAULT_STREAM_PORT},
        .admin = {"127.0.0.1", DEFAULT_ADMIN_PORT},
        .http = {"", DEFAULT_HTTP_PORT},
        .threads = MIN(cpus, MAX_THREADS),
        .cache_mb = 256,
        .max_clients = 10000,
        .max_http_connections = 1000,
        .handshake_seconds = 10,
        .idle_seconds = 60,
        .drain_seconds = 5,
    };
}

// The same words in another encoding would silently give another world.
static bool read_seed(const struct flag *flag, const char *text, struct error *error) {
    size_t size = strlen(text);
    if (size > MAX_SEED_BYTES || !text_is_utf8(text))
        return FAIL(error, "expected UTF-8 text of at most %d bytes", MAX_SEED_BYTES);
    memcpy(flag->target, text, size + 1);
    return true;
}

static bool read_preset(const struct flag *flag, const char *text, struct error *error) {
    char word[MAX_RECIPE_NAME];
    bool is_one_word = sscanf(text, "%47s %c", word, &(char){0}) == 1;
    return recipe_find_preset(is_one_word ? word : text, flag->target, error);
}

static bool read_path(const struct flag *flag, const char *text, struct error *error) {
    return snprintf(flag->target, MAX_RECIPE_PATH, "%s", text) < MAX_RECIPE_PATH ||
           FAIL(error, "expected a path of at most %d bytes", MAX_RECIPE_PATH - 1);
}

// An option that overrides the recipe's key of the same name.
static struct flag setting(const char *name, struct options *options) {
    const struct recipe_key *key = settings_section.keys;
    while (!same_name(key->name, name))
        key++;
    void *target = (char *)&options->recipe.overrides + key->offset;
    return (struct flag){name, "N", key->help, flag_read_integer, target, key->min, key->max};
}

static bool read_world_id(const struct flag *flag, const char *text, struct error *error) {
    if (!id_parse(text, &(uint64_t){0}))
        return FAIL(error, "expected 16 hexadecimal digits, as in the ready line");
    memcpy(flag->target, text, ID_DIGITS + 1);
    return true;
}

// The flag's `min` is the default port.
static bool read_address(const struct flag *flag, const char *text, struct error *error) {
    // A lone port would pass for a host: the resolver reads "8080" as 0.0.31.144.
    if (text[strspn(text, "0123456789")] == '\0' ||
        !address_parse(text, (uint16_t)flag->min, flag->target, error))
        return FAIL(error, "expected HOST:PORT, such as 127.0.0.1:%.0f, with a port up to 65535",
                    flag->min);
    return true;
}

static bool read_address_or_off(const struct flag *flag, const char *text, struct error *error) {
    *(struct address *)flag->target = (struct address){0};
    return strcasecmp(text, "off") == 0 || read_address(flag, text, error);
}

static bool read_networks(const struct flag *flag, const char *text, struct error *error) {
    return network_list_parse(text, flag->target, error);
}

static bool read_origins(const struct flag *flag, const char *text, struct error *error) {
    return origin_list_parse(text, flag->target, error);
}

struct option_tables option_tables_for(struct options *options, const char **config_path) {
    // clang-format off
    return (struct option_tables){
        .world = {
            {"seed", "TEXT", "any text (sprawl)", read_seed, options->seed, 0, 0},
            {"preset", "NAME", "mixed (the default), city, terrain, archipelago, desert or alpine",
             read_preset, options->recipe.preset, 0, 0},
            {"recipe", "FILE.json", "a world of your own; `sprawl recipe` lists the keys",
             read_path, options->recipe.path, 0, 0},
            setting("sea-percent", options),
            setting("mountain-metres", options),
            setting("city-percent", options),
            setting("city-metres", options),
            setting("block-metres", options),
            setting("building-metres", options),
            setting("park-percent", options),
        },
        .serving = {
            {"listen", "HOST:PORT", "the stream (127.0.0.1:7420); port 0 picks a free one",
             read_address, &options->listen, DEFAULT_STREAM_PORT, 0},
            {"lan", NULL, "open the stream and the public port to the network",
             flag_read_switch, &options->lan, 0, 0},
            {"admin", "HOST:PORT", "every HTTP route, and the dashboard (127.0.0.1:7421)",
             read_address, &options->admin, DEFAULT_ADMIN_PORT, 0},
            {"http", "HOST:PORT", "the public routes alone: for browsers, a proxy or a CDN (off)",
             read_address_or_off, &options->http, DEFAULT_HTTP_PORT, 0},
            {"proxies", "IP[/BITS],...", "who may name the real caller by the PROXY protocol (off)",
             read_networks, &options->proxies, 0, 0},
            {"origins", "URL,...", "other sites whose pages may open the stream, or * (off)",
             read_origins, &options->origins, 0, 0},
            {"expect-world", "ID", "exit with 1 unless the settings give this world",
             read_world_id, options->expect_world, 0, 0},
            {"max-clients", "N", "connections to the stream",
             flag_read_integer, &options->max_clients, 1, 1000000},
            {"max-http-connections", "N", "connections to each HTTP port",
             flag_read_integer, &options->max_http_connections, 2, 100000},
            {"handshake-seconds", "N", "the time a new connection has to speak",
             flag_read_integer, &options->handshake_seconds, 1, 3600},
            {"idle-seconds", "N", "the silence after which a connection is closed",
             flag_read_integer, &options->idle_seconds, 1, 3600},
            {"drain-seconds", "N", "the time open requests have after SIGTERM",
             flag_read_integer, &options->drain_seconds, 0, 3600},
            {"quiet", NULL, "log no events", flag_read_switch, &options->quiet, 0, 0},
        },
        .resources = {
            {"threads", "N", "workers that make chunks",
             flag_read_integer, &options->threads, 1, MAX_THREADS},
            {"cache-mb", "N", "the cache's size in MiB",
             flag_read_integer, &options->cache_mb, 0, 1 << 20},
        },
        .file = {
            {"config", "FILE.json", "a JSON object with any of the options above as keys",
             flag_read_text, config_path, 0, 0},
        },
        .local = {
            {"recipe-json", "TEXT", "a recipe itself, in place of its file",
             flag_read_text, &options->recipe.json, 0, 0},
        },
        .command = {
            {"version", NULL, "print the version", flag_read_switch, &options->version, 0, 0},
        },
    };
    // clang-format on
}

static void put_text(struct buffer *buffer, const char *text) {
    buffer_put(buffer, text, strlen(text));
}

// The flag's target holds its default.
static struct world_option describe_flag(const struct flag *flag) {
    struct world_option option = {flag->name, flag->value, ""};
    if (flag->read == flag_read_integer && *(int *)flag->target == NOT_OVERRIDDEN)
        // A key's help is a sentence, and an option's is not.
        snprintf(option.help, sizeof option.help, "%c%.*s, %.0f to %.0f (the recipe's)",
                 plain_letter(*flag->help), (int)strlen(flag->help) - 2, flag->help + 1, flag->min,
                 flag->max);
    else if (flag->read == flag_read_integer)
        snprintf(option.help, sizeof option.help, "%s, %.0f to %.0f (%d)", flag->help, flag->min,
                 flag->max, *(int *)flag->target);
    else
        snprintf(option.help, sizeof option.help, "%s", flag->help);
    return option;
}

static void describe_table(struct buffer *text, const char *title, const struct flag *table) {
    put_text(text, title);
    for (; table->name; table++) {
        struct world_option option = describe_flag(table);
        flags_describe((struct flag[2]){{option.name, option.value, .help = option.help}}, text);
    }
}

size_t world_options_list(struct world_option options[MAX_WORLD_OPTIONS]) {
    struct options defaults = options_default();
    struct option_tables tables = option_tables_for(&defaults, NULL);
    _Static_assert(COUNT_OF(tables.world) <= MAX_WORLD_OPTIONS, "there is room for --config too");

    size_t count = 0;
    for (const struct flag *flag = tables.world; flag->name; flag++)
        options[count++] = describe_flag(flag);
    options[count++] = describe_flag(tables.file);
    return count;
}

bool world_option_check(size_t index, const char *text, struct error *error) {
    struct options scratch = options_default();
    struct option_tables tables = option_tables_for(&scratch, NULL);
    const struct flag *flag = &tables.world[index];
    return !flag->name || flag->read(flag, text, error);
}

void options_describe(struct buffer *text) {
    struct options defaults = options_default();
    struct option_tables tables = option_tables_for(&defaults, NULL);
    put_text(text, "Usage: sprawl-server [OPTION]...\nGenerates a world and streams it.\n");
    describe_table(text, "\nThe world:\n", tables.world);
    describe_table(text, "\nServing:\n", tables.serving);
    describe_table(text, "", tables.resources);
    describe_table(text, "\n", tables.file);
    describe_table(text, "", tables.command);
    put_text(text,
             "\nAn option is also SPRAWL_NAME in the environment, as in SPRAWL_CACHE_MB. A flag "
             "beats the\n"
             "environment, which beats the file. SPRAWL_ADMIN_TOKEN sets the admin token.\n");
}

bool options_read_config(struct options *options, const char *name, const char *text, size_t size,
                         struct error *error) {
    char recipe[MAX_RECIPE_PATH] = "";
    struct option_tables tables = option_tables_for(options, NULL);
    for (struct flag *flag = tables.world; flag->name; flag++)
        if (flag->read == read_path)
            flag->target = recipe;

    // A recipe lies beside the file that names it.
    const struct flag *all[] = {tables.world, tables.serving, tables.resources, NULL};
    return (config_apply(all, text, size, error) &&
            (!*recipe || recipe_path_beside(name, recipe, options->recipe.path, error))) ||
           FAIL(error, "%s: %s", name, error->text);
}

bool options_read_file(struct options *options, const char *path, struct error *error) {
    struct buffer text = {0};
    bool read = (read_file_up_to(path, MAX_CONFIG_BYTES, &text, error) ||
                 FAIL(error, "%s: %s", path, error->text)) &&
                options_read_config(options, path, (const char *)text.bytes, text.size, error);
    buffer_free(&text);
    return read;
}

bool options_read_local(struct options *options, const char *const *settings, struct error *error) {
    const char *config_path = NULL;
    *options = options_default();
    options->cache_mb = LOCAL_CACHE_MB;
    struct option_tables tables = option_tables_for(options, &config_path);
    const struct flag *all[] = {tables.world, tables.local, tables.resources, tables.file, NULL};

    // The settings are read twice: first because they name the file, and last because they win.
    return config_apply_pairs(all, settings, error) &&
           (!config_path || !*config_path || options_read_file(options, config_path, error)) &&
           config_apply_pairs(all, settings, error);
}
