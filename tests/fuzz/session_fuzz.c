// The server's side of the protocol. Whatever a client sends, in whatever pieces and at whatever
// pace, the answers are well formed and what the session holds stays small.
#include <assert.h>

#include "common/hash.h"
#include "server/stream/session.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/hand_worker.h"

static void ignore_wake(struct session *session) {
    (void)session;
}

static void check_answers(const struct buffer *output) {
    struct reader input = {.next = output->bytes, .left = output->size};
    enum take taken = input.left ? protocol_take_greeting(&input, &(uint16_t){0}) : TAKE_DONE;
    while (taken == TAKE_DONE && input.left)
        taken =
            protocol_take_message(&input, SIDE_SERVER, &(struct message){0}, &(struct error){0});
    assert(taken == TAKE_DONE);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *stream = fuzz_mend_checks(bytes, size, GREETING_BYTES);
    struct service service = {.options = {.handshake_seconds = 1, .idle_seconds = 1}};
    status_init(&service.status);
    service.supply = supply_create(4096, &service.status);
    struct session session;
    session_begin(&session, &service, ignore_wake, 1, "fuzz", 0);

    struct rng rng = {size};
    struct buffer output = {0};
    for (size_t done = 0, piece; done < size; done += piece) {
        uint64_t now_us = done * 200;
        piece = rng_between(&rng, 1, (int32_t)(size - done));
        session_receive(&session, stream + done, piece, now_us);
        work_by_hand(service.supply, rng_between(&rng, 0, 4), 500);
        if (rng_between(&rng, 0, 3))
            session_respond(&session, &output, now_us);
        else
            session_pause(&session);
        session_tick(&session, now_us);
        assert(session.input.size <
               MESSAGE_HEADER_BYTES + MAX_CLIENT_BODY_BYTES + MESSAGE_CHECKSUM_BYTES);
        assert(service.status.chunks_queued <= REQUEST_WINDOW);
    }
    check_answers(&output);

    buffer_free(&output);
    session_end(&session);
    assert(service.status.chunks_queued == 0 && service.status.client_count == 0);
    supply_destroy(service.supply);
    free(stream);
    return 0;
}

void fuzz_seeds(void) {
    struct key keys[REQUEST_WINDOW];
    for (int i = 0; i < REQUEST_WINDOW; i++)
        keys[i] = (struct key){i % 3, i % 7 - 3, i};
    for (size_t count = 2; count <= REQUEST_WINDOW; count *= 4) {
        struct buffer seed = {0};
        protocol_put_greeting(&seed);
        struct viewpoint view = {
            .distance = 100.0 * count, .detail_metres = count, .half_width = 1};
        protocol_put_view(&seed, &(struct view_request){FROM_SPAWN_PLACE, view});
        protocol_put_message(&seed, TYPE_OPTIONAL, keys, count);
        protocol_put_keys(&seed, MESSAGE_REQUEST, keys, count);
        protocol_put_position(&seed, &(struct position){{1, 2, 3}, 4});
        protocol_put_keys(&seed, MESSAGE_CANCEL, keys, count / 2);
        protocol_put_ping(&seed);
        protocol_put_keys(&seed, MESSAGE_REQUEST, keys, 2);
        fuzz_seed(seed.bytes, seed.size);
        buffer_free(&seed);
    }
}
