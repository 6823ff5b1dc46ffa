#include "server/stream/websocket.h"

#include <string.h>
#include <wslay/wslay.h>

#include "common/basics.h"

struct websocket {
    struct session *session;
    wslay_event_context_ptr wslay;
    struct buffer replies; // pongs, or a Close, that are yet to go
    bool in_control_frame, had_text;

    // For the callbacks, during one call of wslay.
    struct reader input;
    struct buffer *output;
    uint64_t now_us;
};

static ssize_t on_read(wslay_event_context_ptr wslay, uint8_t *bytes, size_t room, int flags,
                       void *self) {
    (void)flags;
    struct reader *input = &((struct websocket *)self)->input;
    size_t size = MIN(room, input->left);
    if (!size) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, reader_take(input, size), size);
    return (ssize_t)size;
}

static ssize_t on_write(wslay_event_context_ptr wslay, const uint8_t *bytes, size_t size, int flags,
                        void *self) {
    (void)wslay, (void)flags;
    buffer_put(((struct websocket *)self)->output, bytes, size);
    return (ssize_t)size;
}

static void on_frame(wslay_event_context_ptr wslay,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *self) {
    (void)wslay;
    struct websocket *websocket = self;
    websocket->in_control_frame = wslay_is_ctrl_frame(frame->opcode);
    if (frame->opcode == WSLAY_TEXT_FRAME) {
        websocket->had_text = true;
        session_dismiss(websocket->session, GOODBYE_MALFORMED,
                        "the stream goes in binary messages, and not in text");
    }
}

static void on_payload(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_frame_recv_chunk_arg *part, void *self) {
    (void)wslay;
    struct websocket *websocket = self;
    if (!websocket->in_control_frame)
        session_receive(websocket->session, part->data, part->data_length, websocket->now_us);
}

static void check_memory(int result) {
    if (result == WSLAY_ERR_NOMEM)
        fatal(OUT_OF_MEMORY);
}

struct websocket *websocket_create(struct session *session) {
    static const struct wslay_event_callbacks CALLBACKS = {
        .recv_callback = on_read,
        .send_callback = on_write,
        .on_frame_recv_start_callback = on_frame,
        .on_frame_recv_chunk_callback = on_payload,
    };
    struct websocket *websocket = or_exit(malloc(sizeof *websocket));
    *websocket = (struct websocket){.session = session};
    check_memory(wslay_event_context_server_init(&websocket->wslay, &CALLBACKS, websocket));
    wslay_event_config_set_no_buffering(websocket->wslay, true);
    return websocket;
}

void websocket_destroy(struct websocket *websocket) {
    if (!websocket)
        return;
    wslay_event_context_free(websocket->wslay);
    buffer_free(&websocket->replies);
    free(websocket);
}

static void put_queued_frames(struct websocket *websocket, struct buffer *output) {
    websocket->output = output;
    check_memory(wslay_event_send(websocket->wslay));
    if (output->failed)
        fatal(OUT_OF_MEMORY);
}

void websocket_receive(struct websocket *websocket, const uint8_t *bytes, size_t size,
                       uint64_t now_us) {
    websocket->input = (struct reader){.next = bytes, .left = size};
    websocket->now_us = now_us;
    check_memory(wslay_event_recv(websocket->wslay));

    // Only the latest pings need an answer, so a client that reads none cannot pile them up.
    if (wslay_event_want_write(websocket->wslay)) {
        websocket->replies.size = 0;
        put_queued_frames(websocket, &websocket->replies);
    }

    if (wslay_event_get_close_received(websocket->wslay))
        session_end(websocket->session);
    else if (wslay_event_get_close_sent(websocket->wslay))
        session_dismiss(websocket->session, GOODBYE_MALFORMED,
                        "a WebSocket frame is malformed or too large");
}

// Once a Close is queued wslay takes nothing more, and a Close overtakes what was queued before it.
void websocket_respond(struct websocket *websocket, struct buffer *output, uint64_t now_us) {
    wslay_event_context_ptr wslay = websocket->wslay;
    session_respond(websocket->session, output, now_us);
    if (output->size)
        check_memory(wslay_event_queue_msg(
            wslay, &(struct wslay_event_msg){WSLAY_BINARY_FRAME, output->bytes, output->size}));

    output->size = 0;
    buffer_put(output, websocket->replies.bytes, websocket->replies.size);
    buffer_free(&websocket->replies);
    put_queued_frames(websocket, output);

    if (websocket->session->state == SESSION_OVER) {
        uint16_t code =
            websocket->had_text ? WSLAY_CODE_UNSUPPORTED_DATA : WSLAY_CODE_NORMAL_CLOSURE;
        check_memory(wslay_event_queue_close(wslay, code, NULL, 0));
        put_queued_frames(websocket, output);
    }
}
