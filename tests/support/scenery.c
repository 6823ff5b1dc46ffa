#include "tests/support/scenery.h"

#include "common/codec.h"
#include "tests/support/test.h"

struct chunk *chunk_off_the_wire(const struct chunk *chunk) {
    struct error error;
    if (!chunk_check(chunk, &error))
        fail_msg("%s", error.text);
    struct chunk *copy = chunk_copy(chunk, &(size_t){0});
    assert_non_null(copy);
    return copy;
}

void scene_show(struct query_scene *scene, const struct chunk *chunk) {
    sprawl_chunk *held = held_chunk_create(chunk_off_the_wire(chunk), NULL);
    scene_apply(scene, &(sprawl_change){.added = (const sprawl_chunk *[]){held}, .added_count = 1});
    held_chunk_release(held);
}
