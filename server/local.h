// A server inside the caller's process, for one client: bytes in and bytes out, through the same
// session and protocol as on a socket. It reads no variable, prints nothing and never times out.
// This is the only header of the server that a client includes.
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "server/host.h" // for those who start threads and loops

enum { MAX_WORLD_OPTIONS = 16 };

struct world_option {
    const char *name, *value; // as in a struct flag
    char help[128];
};

// The options that make a world, with --config last. Returns how many.
size_t world_options_list(struct world_option options[MAX_WORLD_OPTIONS]);

// Whether the option at this index of the list takes the text. Opens no file.
bool world_option_check(size_t index, const char *text, struct error *error);

// The tables of a recipe's keys: see common/recipe/describe.h.
const struct recipe_table *const *world_recipe_sections(void);

// Checks a file or a preset, and gives it as recipe_flatten does.
struct cJSON *world_recipe_whole(const char *name, struct error *error);

// Checks one likewise, and adds it and its heightmaps to a pack. That is also to hold the assets of
// *art, which the caller releases.
struct pack_writer;
struct world_pack;
bool world_recipe_pack(const char *name, struct pack_writer *writer, struct world_pack **art,
                       struct error *error);

// Recipes may name pictures and models in a program that defines this to return &picture_decoders.
// Otherwise it returns NULL, so that libsprawl links no decoder and needs no global state.
const struct recipe_decoders *program_decoders(void);
extern const struct recipe_decoders picture_decoders;

// `settings` holds names and values in turn, and ends with NULL. The names are those of the list,
// "recipe-json", "threads" and "cache-mb". Call all that follows from one thread at a time.
struct local_server *local_server_open(const char *const *settings, struct error *error);
void local_server_close(struct local_server *server);

// The first bytes take longer than others, since the spawn is found then.
void local_server_receive(struct local_server *server, const uint8_t *bytes, size_t size);

// Appends a batch of bytes, or none if none are ready. False if the server has failed for good.
bool local_server_respond(struct local_server *server, struct buffer *output, struct error *error);

// With no threads, the caller makes the chunks: one a call. False if there is nothing to do.
bool local_server_work(struct local_server *server);

// Or else threads make them, and `may_respond` is called on the loop when they have. These two
// alone need libuv. Stop the threads, and let the loop run once more, before closing the server.
struct uv_loop_s;
void local_server_start_threads(struct local_server *server, struct uv_loop_s *loop,
                                void (*may_respond)(void *context), void *context);
void local_server_stop_threads(struct local_server *server);
