// libsprawl keeps the chunks around a camera, from a Sprawl server or a world of its own.
//
// Units are metres, degrees and seconds. Y is up and sea level is y = 0. Yaw 0 looks along -Z and
// grows clockwise seen from above; pitch -90 looks straight down.
//
// By default a client does its networking and decoding on a thread of its own. Call its functions
// from one thread at a time; only sprawl_wait and sprawl_close block.
#ifndef SPRAWL_H
#define SPRAWL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SPRAWL_API __attribute__((visibility("default")))

SPRAWL_API const char *sprawl_version(void);

typedef struct sprawl_client sprawl_client;
typedef struct sprawl_chunk sprawl_chunk;

typedef struct sprawl_options {
    const char *address;   // "HOST[:PORT]"; by default 127.0.0.1:7420
    uint64_t memory_bytes; // chunks that no view needs are dropped beyond this; by default 48 MiB
    // On finding another world after a lost connection, start afresh. By default the client fails.
    bool follow_new_world;
    // Make a complete view depend on the camera alone, as datasets need. By default a chunk is
    // slow to give way to a coarser one, so that a camera that hovers sees no flicker.
    bool repeatable;
} sprawl_options;

SPRAWL_API void sprawl_default_options(sprawl_options *options);

// Starts to connect; the status tells how that goes. `options` is copied, and may be NULL for the
// defaults. Returns NULL only if memory, threads or descriptors ran out.
SPRAWL_API sprawl_client *sprawl_connect(const sprawl_options *options);
// Ends the client and all of its chunks.
SPRAWL_API void sprawl_close(sprawl_client *client);

// A client of a private world, which is made inside this process, on a thread for each CPU.
// `settings` holds names and values in turn, and ends with NULL: {"seed", "demo", NULL}. The names
// are sprawl-server's options that make a world, "config", "threads", "cache-mb", and "recipe-json"
// for a recipe's text in place of its file. NULL gives the default world. The status tells of a
// mistake in them; all else is as for sprawl_connect.
SPRAWL_API sprawl_client *sprawl_open_world(const char *const *settings,
                                            const sprawl_options *options);
// The same with no thread at all: the world moves on only within sprawl_wait.
SPRAWL_API sprawl_client *sprawl_open_world_without_threads(const char *const *settings,
                                                            const sprawl_options *options);

// A client with no thread, socket or clock, for a program that brings its own transport: any that
// delivers bytes whole and in order. The address only names the server in messages. NULL if memory
// ran out.
SPRAWL_API sprawl_client *sprawl_create(const sprawl_options *options);

typedef enum sprawl_action {
    SPRAWL_WAIT,    // nothing, until the deadline or any other call on the client
    SPRAWL_OPEN,    // start to connect; later, report that it opened or closed
    SPRAWL_SEND,    // send all of the bytes, which last until the next action
    SPRAWL_HANG_UP, // close the connection, and report nothing more of it
} sprawl_action;

typedef struct sprawl_task {
    const uint8_t *bytes;
    uint32_t size;
    double deadline; // infinity for none
} sprawl_task;

// What such a client wants of its transport: call this until it says SPRAWL_WAIT. Reconnecting,
// with its pauses, is the client's business. `now` is in seconds from 0 up, on any steady clock.
SPRAWL_API sprawl_action sprawl_transport_next(sprawl_client *client, double now,
                                               sprawl_task *task);
SPRAWL_API void sprawl_transport_opened(sprawl_client *client, double now);
// Takes pieces of any size, and decodes the chunks that they complete.
SPRAWL_API void sprawl_transport_received(sprawl_client *client, const uint8_t *bytes,
                                          uint32_t size, double now);
// The connection was lost, or could not be made. `cause` goes into the message, and may be NULL.
SPRAWL_API void sprawl_transport_closed(sprawl_client *client, const char *cause, double now);

typedef struct sprawl_camera {
    double at[3];
    double yaw, pitch; // what lies this way comes first
    double view_distance;
} sprawl_camera;

enum { SPRAWL_MAX_VIEW_DISTANCE = 256000, SPRAWL_MAX_PINS = 64, SPRAWL_MAX_PINNED_CHUNKS = 16384 };

// Nothing is fetched until there is a camera or a pin. False, with the old camera kept, if a number
// is not finite or the view distance is not from 0 to SPRAWL_MAX_VIEW_DISTANCE.
SPRAWL_API bool sprawl_set_camera(sprawl_client *client, const sprawl_camera *camera);

enum { SPRAWL_SPAWN_PLACE = 1, SPRAWL_SPAWN_LOOK = 2 };

// The same, but that `parts`, a sum of the above, are the spawn's. The spawn need not be known yet:
// a camera that is set before the client has connected gets its view a round trip sooner.
SPRAWL_API bool sprawl_set_spawn_camera(sprawl_client *client, const sprawl_camera *camera,
                                        uint32_t parts);

// The frame that the camera draws.
typedef struct sprawl_lens {
    double fov;            // vertical, above 0 and below 180
    int32_t width, height; // pixels
    double roll;           // positive dips the right side
} sprawl_lens;

// Makes detail follow the size of a pixel: finer within the frustum of a long lens or a large
// frame, and coarser for a small one. NULL restores the default, which goes by distance alone.
// False, with the old lens kept, if a number is out of range. Set it before the first camera.
SPRAWL_API bool sprawl_set_lens(sprawl_client *client, const sprawl_lens *lens);

// The ground from (x0, z0) up to (x1, z1), in cells of 2^level metres. Level 0 is full detail.
typedef struct sprawl_area {
    double x0, z0, x1, z1;
    int32_t level; // 0 to 9
} sprawl_area;

// Keeps an area at its level, or finer where the camera or another pin asks for that. Returns the
// pin's number, or 0 if the area is reversed or outside the world, or would pass a limit above.
// A building comes with the chunk that holds its centre, so collisions need a margin of 128 m.
SPRAWL_API uint32_t sprawl_pin(sprawl_client *client, const sprawl_area *area);
SPRAWL_API void sprawl_unpin(sprawl_client *client, uint32_t pin);

// One step from one set of shown chunks to the next, such as four children for their parent.
// Apply it whole, and no ground shows twice or drops out. The lists and the removed chunks last
// until the next poll; an added chunk lasts until it is removed.
typedef struct sprawl_change {
    const sprawl_chunk *const *added, *const *removed;
    uint32_t added_count, removed_count;
} sprawl_change;

// False if nothing changes now. Stop polling whenever a frame's time is spent.
SPRAWL_API bool sprawl_poll(sprawl_client *client, sprawl_change *change);

// Sleeps until there may be something new to poll or in the status, or for `seconds` at most.
// A world without threads works for that time instead, at least one step, or until it has nothing
// left to do. A client from sprawl_create has nothing to wait for, and returns at once.
SPRAWL_API void sprawl_wait(sprawl_client *client, double seconds);

typedef enum sprawl_state {
    SPRAWL_CONNECTING,
    SPRAWL_CONNECTED,
    SPRAWL_RECONNECTING, // the chunks stay meanwhile
    SPRAWL_FAILED,       // for good
} sprawl_state;

typedef struct sprawl_status {
    sprawl_state state;
    bool complete;     // the polled chunks are all that the present camera and pins need
    bool in_view;      // all that the lens sees has arrived; with no lens, all round the camera
    char message[512]; // why it is reconnecting or has failed, and what to do
    char world_id[17]; // this, the recipe's name and the spawn are known once connected
    char recipe[48];
    // The hash of the polled chunks' textures and models. When it changes, load them again.
    char pack[17];
    double spawn[3], spawn_yaw, spawn_pitch;
    uint32_t new_worlds; // how often it has started afresh
    uint32_t chunks_shown, chunks_loaded, requests_open;
    uint64_t chunks_received, bytes_received, memory_bytes;
    uint64_t pack_bytes_left; // while a world's own textures and models are on their way
} sprawl_status;

SPRAWL_API void sprawl_get_status(sprawl_client *client, sprawl_status *status);

typedef struct sprawl_chunk_info {
    int32_t level, x, z; // its key: it is 64 * 2^level metres wide
    uint32_t building_count;
    double origin[3];     // in the world; all else in the chunk is measured from here
    float min[3], max[3]; // around all that it holds but its skirts; may reach over its sides
} sprawl_chunk_info;

SPRAWL_API void sprawl_get_chunk_info(const sprawl_chunk *chunk, sprawl_chunk_info *info);

// Puts up to `room` ids of the chunk's buildings and props in `ids`, and returns how many it has.
SPRAWL_API uint32_t sprawl_list_ids(const sprawl_chunk *chunk, uint64_t *ids, uint32_t room);

// What is done to a model's texture.
typedef enum sprawl_finish {
    SPRAWL_PLAIN,
    SPRAWL_PAINT, // times the prop's paint
    SPRAWL_GLOW,  // gives off its colour at night
    // A signal's lenses shine while they are its `lit_lens`, and are dark otherwise.
    SPRAWL_RED_LENS,
    SPRAWL_AMBER_LENS,
    SPRAWL_GREEN_LENS,
} sprawl_finish;

typedef struct sprawl_vertex {
    float position[3], normal[3];
    float uv[2];   // the texture repeats; v runs down the image
    float tint[3]; // multiplies the texture, in linear light
} sprawl_vertex;

// Triangles of one material, counter-clockwise seen from outside. No index is 65535.
typedef struct sprawl_mesh {
    const sprawl_vertex *vertices;
    const uint16_t *indices;
    uint32_t vertex_count, index_count;
    uint32_t material; // in sprawl_assets
    bool solid;        // stops a body, as water and grass do not
    bool painted;      // in a model: multiply it by the prop's paint
    sprawl_finish finish;
} sprawl_mesh;

// A car, a street tree, a lamp and so on.
typedef struct sprawl_prop {
    float transform[16]; // column-major, from the model to the chunk
    float paint[3];
    uint32_t model;         // in sprawl_assets
    uint64_t instance;      // its id, or 0 for a tuft of grass
    sprawl_finish lit_lens; // a signal's state; SPRAWL_PLAIN for all else
} sprawl_prop;

typedef struct sprawl_geometry {
    const sprawl_mesh *meshes; // the ground, roads, fences, water and buildings
    const sprawl_prop *props;
    uint32_t mesh_count, prop_count;
} sprawl_geometry;

enum {
    // Skirts hang from a chunk's sides and close the cracks between levels. Physics needs none.
    SPRAWL_NO_SKIRTS = 1,
    SPRAWL_WITH_GRASS = 2,      // lawns get their tufts, thousands of props to a chunk
    SPRAWL_FEWER_TRIANGLES = 4, // plain buildings, and far ground at half its resolution
};

// `flags` is 0 or a sum of the above. Any thread may call this while the chunk lasts, and the
// result lasts until it is freed. NULL if memory ran out.
SPRAWL_API sprawl_geometry *sprawl_make_geometry(const sprawl_chunk *chunk, uint32_t flags);
SPRAWL_API void sprawl_free_geometry(sprawl_geometry *geometry);

typedef struct sprawl_material {
    const char *name;    // NULL where a number is unused
    const char *label;   // such as "road" or "tree", as in labelled captures
    const uint8_t *rgba; // sRGB, top row first. Alpha is not opacity: below 255 it marks glass
    uint32_t size;       // the texture's width and height
    bool solid;
} sprawl_material;

typedef struct sprawl_model {
    const char *name;
    const sprawl_mesh *meshes;
    uint32_t mesh_count;
    // For when it is a few dozen pixels wide or less. A model with no stand-in repeats `meshes`.
    const sprawl_mesh *far_meshes;
    uint32_t far_mesh_count;
} sprawl_model;

typedef struct sprawl_assets {
    const sprawl_material *materials;
    const sprawl_model *models;
    uint32_t material_count, model_count;
} sprawl_assets;

// The textures and models of the client's world, which its recipe may have changed or added to:
// those that the status names as `pack`. NULL until it is connected, or if memory ran out.
SPRAWL_API sprawl_assets *sprawl_load_world_assets(sprawl_client *client);
// Those that are built into the library, which are the presets'. NULL if memory ran out.
SPRAWL_API sprawl_assets *sprawl_load_assets(void);
// Your own, from the bytes of a file that `sprawl pack` made. Any bytes are safe to pass, and are
// not kept. On NULL, `message` says why, unless it is NULL too.
SPRAWL_API sprawl_assets *sprawl_read_pack(const void *bytes, uint64_t size, char message[512]);
SPRAWL_API void sprawl_free_assets(sprawl_assets *assets);

// Makes the client's queries meet these models in place of the world's of the same names. It copies
// their shapes. False, with the old ones kept, if memory ran out.
SPRAWL_API bool sprawl_use_assets(sprawl_client *client, const sprawl_assets *assets);

// Queries see the polled chunks. SPRAWL_NOT_LOADED says that the answer lies in others.
typedef enum sprawl_answer { SPRAWL_MISS, SPRAWL_HIT, SPRAWL_NOT_LOADED } sprawl_answer;

// Where a query ended, whatever its answer. The rest is zero unless it was a hit, except that
// what is not loaded has a normal too. A query's arguments may point into the hit that it fills.
typedef struct sprawl_hit {
    double at[3], normal[3];
    double distance;
    uint32_t material;
    uint64_t instance; // the id of a building or prop, or 0
    int32_t level;     // of the chunk that was hit
} sprawl_hit;

// Finds the first surface that faces a ray, in chunks of any level; water counts, and tufts of
// grass do not. `direction` may have any length, and `reach` may be infinity. A ray that makes no
// sense (a NaN, no direction, a start beyond 10^30 m) misses where it starts.
SPRAWL_API sprawl_answer sprawl_cast_ray(sprawl_client *client, const double from[3],
                                         const double direction[3], double reach, sprawl_hit *hit);

// Moves an upright box until it touches something solid, or a place where something may stand that
// has not arrived in full detail. Whatever the answer, hit->at is where its centre may safely go,
// and from there it slides freely along the surface. A box that starts inside something can leave.
// With a NaN or a length over 10^30 m it stays put, and the answer is SPRAWL_NOT_LOADED.
SPRAWL_API sprawl_answer sprawl_sweep_box(sprawl_client *client, const double centre[3],
                                          const double half_size[3], const double motion[3],
                                          sprawl_hit *hit);

// The top of the ground or of the road on it, trees, buildings and water aside. Short of full
// detail the answer is SPRAWL_NOT_LOADED, and *y is a coarser chunk's estimate, or NaN if there is
// none. Where leaves lie against a slope it may be a few metres too high.
SPRAWL_API sprawl_answer sprawl_ground_height(sprawl_client *client, double x, double z, double *y);

enum { SPRAWL_NO_MODEL = -1 };

// A building or a prop, in the world.
typedef struct sprawl_object {
    uint64_t id;
    const char *kind; // its label, such as "building", "car" or "signal"
    int32_t model;    // in sprawl_assets, or SPRAWL_NO_MODEL for a building
    // The tightest upright box that is turned by `yaw`. Sizes are its width, height and length.
    double centre[3], size[3], yaw;
    sprawl_finish lit_lens; // a signal's state

    // Of a building; otherwise zero.
    double height; // from the ground to the top storey's ceiling
    uint32_t storeys, corner_count;
    double footprint[30][2];        // X and Z of the ground floor's corners, clockwise from above
    bool has_door;                  // false for a silo or a turret, say
    double door[3], door_normal[3]; // the middle of a doorstep, and the way out
} sprawl_object;

// Ids come from hits, props, sprawl_list_ids, captures and glTF names. SPRAWL_MISS says that this
// world has no such thing. The object is zero unless the answer is SPRAWL_HIT.
SPRAWL_API sprawl_answer sprawl_describe(sprawl_client *client, uint64_t id, sprawl_object *object);

typedef struct sprawl_place {
    char name[96];                           // UTF-8
    const char *kind;                        // "city", "village" or "landmark"
    double at[3];                            // its middle, on the ground
    double view_at[3], view_yaw, view_pitch; // a good view of it from the air
} sprawl_place;

enum { SPRAWL_MAX_PLACES_RADIUS = 50000 };

// Puts up to `room` of the named places within `radius` of a point in `places`, nearest first, and
// sets *count to how many there are. It needs no camera, and fetches what it lacks: after
// SPRAWL_NOT_LOADED, wait and ask again. SPRAWL_MISS if there are none, or a number is out of
// range.
SPRAWL_API sprawl_answer sprawl_find_places(sprawl_client *client, double x, double z,
                                            double radius, sprawl_place *places, uint32_t room,
                                            uint32_t *count);

#ifdef __cplusplus
}
#endif
#endif
