// The remark on a buried camera, against the solid cells of real chunks.
#include "client/app/stream/chunk_set.h"
#include "client/app/stream/connection.h"
#include "client/render/scene/columns.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

static bool is_underground(struct connection *connection, struct key key, int x, double y, int z) {
    struct error remark;
    return connection_is_underground(
        connection, (double[]){key_origin_x(key) + x + 0.5, y, key_origin_z(key) + z + 0.5},
        &remark);
}

// Tries the cells above and below each floor that has a roof, and returns how many there were.
static int check_caves(struct connection *connection, const struct chunk *chunk) {
    struct columns *columns = columns_of(chunk);
    int floors = 0;
    for (int z = 0; z < CHUNK_CELLS; z += 4)
        for (int x = 0; x < CHUNK_CELLS; x += 4) {
            struct column column = column_at(columns, x, z);
            if (column.count < 2 || material_info[column.runs[1].block].label == LABEL_TREE)
                continue;
            assert_false(is_underground(connection, chunk->key, x, column.runs[0].top + 0.5, z));
            assert_true(is_underground(connection, chunk->key, x, column.runs[0].top - 0.5, z));
            floors++;
        }
    free(columns);
    return floors;
}

TEST(a_camera_in_rock_is_underground_and_one_in_a_cave_is_not) {
    struct test_server server = START_SERVER("--preset", "terrain");
    struct connection connection;
    struct chunk_set set = {0};
    struct error error;
    assert_true(connection_open(&connection,
                                &(struct world_options){.address = server.address.text}, FOR_FILES,
                                DEFAULT_TIMEOUT, &error));
    const double *spawn = connection.status.spawn;
    assert_true(sprawl_pin(connection.client, &(sprawl_area){spawn[0] - 400, spawn[2] - 400,
                                                             spawn[0] + 400, spawn[2] + 400, 0}));
    assert_true(connection_complete(&connection, DEFAULT_TIMEOUT,
                                    (struct change_sink){chunk_set_take, &set}, &error));
    int floors = 0;
    for (size_t i = 0; i < set.count; i++)
        floors += check_caves(&connection, set.chunks[i]);
    assert_true(floors > 0);
    chunk_set_free(&set);
    connection_close(&connection);
    test_server_stop(&server);
}

RUN_TESTS(cmocka_unit_test(a_camera_in_rock_is_underground_and_one_in_a_cave_is_not))
