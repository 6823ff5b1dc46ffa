// The server's settings: from flags, else the environment, else the config file, else defaults.
#pragma once

#include "common/address.h"
#include "common/flags.h"
#include "server/id.h"
#include "server/net/network.h"
#include "server/net/origin.h"
#include "server/recipe_options.h"

enum { MAX_SEED_BYTES = 4096, MAX_TOKEN_BYTES = 256 };

// Plain data.
struct options {
    char seed[MAX_SEED_BYTES + 1];
    struct recipe_options recipe;
    char expect_world[ID_DIGITS + 1]; // or empty

    struct address listen, admin, http; // `http` has no host when off, and no port if set to off
    bool lan;
    struct network_list proxies;
    struct web_origin_list origins;
    char admin_token[MAX_TOKEN_BYTES + 1]; // or empty

    int threads, cache_mb, max_clients, max_http_connections;
    int handshake_seconds, idle_seconds, drain_seconds;
    bool quiet, version;
};

// Their targets lie in the options that they were made for.
struct option_tables {
    struct flag world[11], serving[14], resources[3], file[2], local[2], command[2];
};

struct options options_default(void);
struct option_tables option_tables_for(struct options *options, const char **config_path);

// `arguments` leaves out the program's name and ends with NULL.
enum flags_result options_read(struct options *options, char *const *arguments,
                               struct error *error);

// For a world inside another program: see local_server_open. A config file may be a server's.
bool options_read_local(struct options *options, const char *const *settings, struct error *error);

bool options_read_file(struct options *options, const char *path, struct error *error);

// Applies the text of a config file that is called `name`.
bool options_read_config(struct options *options, const char *name, const char *text, size_t size,
                         struct error *error);

// Appends the help, and no zero byte.
void options_describe(struct buffer *text);
