// Frames around a session. Whatever a client sends, in whatever pieces, and however seldom it
// reads, each response is whole frames, and a Close ends the last.
#include <assert.h>
#include <wslay/wslay.h>

#include "common/basics.h"
#include "common/hash.h"
#include "server/stream/websocket.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/hand_worker.h"

enum { FINAL = 0x80, MASKED = 0x80, MASK_BYTES = 4, LONG_FRAME = 126, MAX_PIECE_BYTES = 1024 };

static void ignore_wake(struct session *session) {
    (void)session;
}

// Returns whether the frames end with a Close.
static bool check_frames(const struct buffer *output) {
    struct reader frames = {.next = output->bytes, .left = output->size};
    bool has_closed = false;
    while (frames.left) {
        uint64_t opcode = reader_take_uint(&frames, 1) ^ FINAL, size = reader_take_uint(&frames, 1);
        assert(!has_closed && size <= LONG_FRAME);
        has_closed = opcode == WSLAY_CONNECTION_CLOSE;
        assert(has_closed || opcode == WSLAY_PONG || opcode == WSLAY_BINARY_FRAME);

        if (size == LONG_FRAME)
            size = __builtin_bswap16((uint16_t)reader_take_uint(&frames, 2));
        reader_take(&frames, size);
        assert(!frames.failed);
    }
    return has_closed;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct service service = {0};
    status_init(&service.status);
    service.supply = supply_create(4096, &service.status);
    struct session session;
    session_begin(&session, &service, ignore_wake, 1, "fuzz", 0);
    struct websocket *websocket = websocket_create(&session);

    struct rng rng = {size};
    struct buffer output = {0};
    bool has_closed = false;
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = rng_between(&rng, 1, (int32_t)MIN(size - done, MAX_PIECE_BYTES));
        websocket_receive(websocket, bytes + done, piece, 0);
        work_by_hand(service.supply, rng_between(&rng, 0, 4), 500);
        if (!has_closed && rng_between(&rng, 0, 1)) {
            output.size = 0;
            websocket_respond(websocket, &output, 0);
            has_closed = check_frames(&output);
            assert(has_closed == (session.state == SESSION_OVER));
        }
    }

    buffer_free(&output);
    websocket_destroy(websocket);
    session_end(&session);
    assert(service.status.chunks_queued == 0 && service.status.client_count == 0);
    supply_destroy(service.supply);
    return 0;
}

// With a mask of zeros, which changes nothing.
static void put_frame(struct buffer *frames, uint8_t first, const void *payload, size_t size) {
    buffer_put(frames, (uint8_t[2 + MASK_BYTES]){first, (uint8_t)(MASKED | size)}, 2 + MASK_BYTES);
    buffer_put(frames, payload, size);
}

void fuzz_seeds(void) {
    struct buffer stream = {0}, seed = {0};
    protocol_put_greeting(&stream);
    protocol_put_keys(&stream, MESSAGE_REQUEST, (struct key[]){{0, 1, 2}, {3, 4, 5}}, 2);
    protocol_put_ping(&stream);

    put_frame(&seed, WSLAY_BINARY_FRAME, stream.bytes, 3);
    put_frame(&seed, FINAL | WSLAY_PING, "ping", 4);
    put_frame(&seed, FINAL | WSLAY_CONTINUATION_FRAME, stream.bytes + 3, stream.size - 3);
    fuzz_seed(seed.bytes, seed.size);
    put_frame(&seed, FINAL | WSLAY_CONNECTION_CLOSE, "\3\350bye", 5);
    fuzz_seed(seed.bytes, seed.size);
    buffer_free(&stream);
    buffer_free(&seed);
}
