// Loads the view around a world's spawn as an engine would, and drops a crate into it.
//     cc survey.c $(pkg-config --cflags --libs sprawl) -o survey && ./survey [HOST:PORT]
// With no address, the world is made inside this process.
#include <stdio.h>

#include <sprawl.h>

// An engine would upload or drop the chunk's meshes here.
static long count_triangles(const sprawl_chunk *chunk) {
    sprawl_geometry *geometry = sprawl_make_geometry(chunk, 0);
    long triangles = 0;
    for (uint32_t i = 0; geometry && i < geometry->mesh_count; i++)
        triangles += geometry->meshes[i].index_count / 3;
    sprawl_free_geometry(geometry);
    return triangles;
}

static bool is_alive(sprawl_client *client, sprawl_status *status) {
    sprawl_wait(client, 1);
    sprawl_get_status(client, status);
    return status->state != SPRAWL_FAILED;
}

static void drop_crate(sprawl_client *client, double x, double z) {
    const double from[3] = {x, 3000, z}, half_size[3] = {0.5, 0.5, 0.5}, fall[3] = {0, -3500, 0};
    sprawl_assets *assets = sprawl_load_world_assets(client);
    sprawl_hit hit;
    double ground;
    if (sprawl_ground_height(client, x, z, &ground) == SPRAWL_HIT)
        printf("the ground is at %.1f m\n", ground);
    if (assets && sprawl_cast_ray(client, from, fall, 3500, &hit) == SPRAWL_HIT)
        printf("a ray meets %s at %.1f m\n", assets->materials[hit.material].name, hit.at[1]);
    if (sprawl_sweep_box(client, from, half_size, fall, &hit) == SPRAWL_HIT)
        printf("a crate comes to rest at %.1f m\n", hit.at[1]);
    sprawl_free_assets(assets);
}

int main(int count, char **arguments) {
    const char *settings[] = {"seed", "library", NULL};
    sprawl_options options;
    sprawl_default_options(&options);
    options.address = arguments[1];
    sprawl_client *client =
        count > 1 ? sprawl_connect(&options) : sprawl_open_world(settings, &options);
    if (!client)
        return 1;
    sprawl_status status;
    while (is_alive(client, &status) && !status.world_id[0])
        continue;

    // The camera is high up, so a pin keeps full detail where the crate will land.
    double x = status.spawn[0], y = status.spawn[1], z = status.spawn[2];
    sprawl_set_camera(client, &(sprawl_camera){.at = {x, y, z}, .view_distance = 500});
    sprawl_pin(client, &(sprawl_area){x - 8, z - 8, x + 8, z + 8, .level = 0});

    long triangles = 0;
    while (is_alive(client, &status) && !status.complete) {
        for (sprawl_change change; sprawl_poll(client, &change);) {
            for (uint32_t i = 0; i < change.removed_count; i++)
                triangles -= count_triangles(change.removed[i]);
            for (uint32_t i = 0; i < change.added_count; i++)
                triangles += count_triangles(change.added[i]);
        }
    }

    if (status.complete) {
        printf("world %s: %u chunks, %ld triangles\n", status.world_id, status.chunks_shown,
               triangles);
        drop_crate(client, x, z);
    } else {
        fprintf(stderr, "%s\n", status.message);
    }
    sprawl_close(client);
    return !status.complete;
}
