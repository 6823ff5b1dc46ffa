#include "server/stream/session.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/basics.h"

static void on_chunk_ready(struct customer *customer) {
    struct session *session = CONTAINER_OF(customer, struct session, requests.customer);
    session->wake(session);
}

static void on_removal(struct client_record *client) {
    session_dismiss(CONTAINER_OF(client, struct session, client), GOODBYE_REMOVED,
                    "the server's operator disconnected this client");
}

void session_begin(struct session *session, struct service *service, void (*wake)(struct session *),
                   uint64_t id, const char *address, uint64_t now_us) {
    *session = (struct session){
        .service = service,
        .wake = wake,
        .heard_us = now_us,
        .client = {.id = id, .joined_us = now_us, .remove = on_removal},
        .requests = {.service = service,
                     .client = &session->client,
                     .customer.on_ready = on_chunk_ready},
    };
    snprintf(session->client.address, sizeof session->client.address, "%s", address);
}

static struct welcome welcome_to(const struct service *service) {
    const struct spawn *spawn = &service->spawn;
    struct welcome welcome = {
        .world_id = service->world.id,
        .spawn = {spawn->at[0], spawn->at[1], spawn->at[2]},
        .spawn_yaw = (int16_t)spawn->yaw,
        .spawn_pitch = (int16_t)spawn->pitch,
        .window = REQUEST_WINDOW,
        .pack_hash = service->pack.hash,
        .pack_entries = (uint16_t)service->pack.count,
        .idle_seconds = (uint16_t)service->options.idle_seconds,
    };
    snprintf(welcome.recipe, sizeof welcome.recipe, "%s", service->recipe_name);
    return welcome;
}

static void admit(struct session *session) {
    struct service *service = session->service;
    struct welcome welcome = welcome_to(service);
    protocol_put_greeting(&session->output);
    protocol_put_welcome(&session->output, &welcome);
    session->state = SESSION_SERVING;

    struct client_record *client = &session->client;
    TAILQ_INSERT_TAIL(&service->status.clients, client, link);
    service->status.client_count++;
    service->status.clients_welcomed++;
    log_event(&service->status.log, "client " ID_FORMAT " joined from %s", client->id,
              client->address);
}

static void stop_serving(struct session *session, const char *reason) {
    struct status *status = &session->service->status;
    struct client_record *client = &session->client;
    requests_clear(&session->requests);
    buffer_free(&session->pack_reads.ranges);
    TAILQ_REMOVE(&status->clients, client, link);
    status->client_count--;
    log_event(&status->log, "client " ID_FORMAT " left after %" PRIu64 " chunks: %s", client->id,
              client->chunks_sent, reason);
}

void session_end(struct session *session) {
    if (session->state == SESSION_SERVING)
        stop_serving(session, "the connection closed");
    session->state = SESSION_OVER;
    buffer_free(&session->input);
    buffer_free(&session->output);
}

static void count_refusal(struct status *status, enum goodbye_code code) {
    status->refused[REFUSED_VERSION] += code == GOODBYE_VERSION;
    status->refused[REFUSED_MALFORMED] += code == GOODBYE_MALFORMED || code == GOODBYE_DAMAGED;
    status->refused[REFUSED_WINDOW] += code == GOODBYE_WINDOW;
    status->refused[REFUSED_FULL] += code == GOODBYE_FULL;
    status->refused[REFUSED_TIMEOUT] += code == GOODBYE_TIMEOUT;
}

void session_dismiss(struct session *session, enum goodbye_code code, const char *format, ...) {
    if (session->state == SESSION_OVER)
        return;
    char reason[MAX_REASON_BYTES + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);

    struct status *status = &session->service->status;
    if (session->state == SESSION_SERVING) {
        stop_serving(session, reason);
    } else {
        protocol_put_greeting(&session->output);
        log_event(&status->log, "refused %s: %s", session->client.address, reason);
    }
    count_refusal(status, code);
    protocol_put_goodbye(&session->output, code, reason);
    session->state = SESSION_OVER;
    session->wake(session);
}

static void dismiss_for_memory(struct session *session) {
    session_dismiss(session, GOODBYE_FULL, OUT_OF_MEMORY);
}

static bool take_greeting(struct session *session, struct reader *input) {
    uint16_t version;
    enum take taken = protocol_take_greeting(input, &version);
    if (taken == TAKE_BAD)
        session_dismiss(session, GOODBYE_MALFORMED,
                        "this port speaks only Sprawl's stream protocol");
    else if (taken == TAKE_DONE && version != PROTOCOL_VERSION)
        session_dismiss(session, GOODBYE_VERSION,
                        "the server speaks protocol %d, and the client %d", PROTOCOL_VERSION,
                        version);
    else if (taken == TAKE_DONE)
        admit(session);
    return taken == TAKE_DONE;
}

static void open_view(struct session *session, struct view_request request, uint64_t now_us) {
    struct welcome welcome = welcome_to(session->service);
    view_request_resolve(&request, &welcome);
    if (!requests_open_view(&session->requests, &request.view, now_us))
        session_dismiss(session, GOODBYE_MALFORMED, "VIEW must come once, and before any REQUEST");
}

static void read_pack(struct session *session, struct range_list ranges) {
    struct error error;
    if (!pack_reads_add(&session->pack_reads, &session->service->pack, ranges, &error))
        session_dismiss(session, GOODBYE_MALFORMED, "%s", error.text);
    else if (session->pack_reads.ranges.failed)
        dismiss_for_memory(session);
}

// While draining it goes unanswered, or a busy client would never be done.
static void request(struct session *session, enum product_kind kind, struct key_list keys,
                    uint64_t now_us) {
    if (!session->service->status.draining && !requests_add(&session->requests, kind, keys, now_us))
        session_dismiss(session, GOODBYE_WINDOW, "more than %d requests are open", REQUEST_WINDOW);
}

static void obey(struct session *session, const struct message *message, uint64_t now_us) {
    switch (message->type) {
    case MESSAGE_REQUEST:
        request(session, PRODUCT_CHUNK, message->keys, now_us);
        break;
    case MESSAGE_REQUEST_SHEETS:
        request(session, PRODUCT_SHEET, message->keys, now_us);
        break;
    case MESSAGE_VIEW:
        if (!session->service->status.draining)
            open_view(session, message->view, now_us);
        break;
    case MESSAGE_CANCEL:
        requests_cancel(&session->requests, message->keys);
        break;
    case MESSAGE_POSITION:
        session->client.position = message->position;
        session->client.has_position = true;
        break;
    case MESSAGE_HAVE_PACK:
        session->lacks_pack = message->pack_hash != session->service->pack.hash;
        if (session->lacks_pack)
            requests_pause(&session->requests);
        break;
    case MESSAGE_READ_PACK:
        read_pack(session, message->ranges);
        break;
    case MESSAGE_PING:
        session->owes_pong = true;
        break;
    default:
        break;
    }
}

static bool take_message(struct session *session, struct reader *input, uint64_t now_us) {
    struct message message;
    struct error error;
    enum take taken = protocol_take_message(input, SIDE_CLIENT, &message, &error);
    if (taken == TAKE_BAD)
        session_dismiss(session, GOODBYE_MALFORMED, "%s", error.text);
    else if (taken == TAKE_DAMAGED)
        session_dismiss(session, GOODBYE_DAMAGED, "%s", error.text);
    else if (taken == TAKE_DONE)
        obey(session, &message, now_us);
    return taken == TAKE_DONE;
}

static bool take_next(struct session *session, struct reader *input, uint64_t now_us) {
    return session->state == SESSION_GREETING
               ? take_greeting(session, input)
               : session->state == SESSION_SERVING && take_message(session, input, now_us);
}

void session_receive(struct session *session, const uint8_t *bytes, size_t size, uint64_t now_us) {
    session->client.bytes_received += size;
    session->service->status.bytes_received += size;

    struct buffer all = session->input;
    buffer_put(&all, bytes, size);
    if (all.failed)
        dismiss_for_memory(session);
    struct reader input = {.next = all.bytes, .left = all.size};
    while (take_next(session, &input, now_us))
        session->heard_us = now_us;

    // Most sessions are between messages, and then hold no buffer.
    session->input = (struct buffer){0};
    if (input.left && session->state != SESSION_OVER)
        buffer_put(&session->input, input.next, input.left);
    if (session->input.failed)
        dismiss_for_memory(session);
    buffer_free(&all);
    session->wake(session);
}

void session_respond(struct session *session, struct buffer *output, uint64_t now_us) {
    if (session->requests.failed)
        dismiss_for_memory(session);

    size_t size_before = output->size;
    buffer_put(output, session->output.bytes, session->output.size);
    output->failed |= session->output.failed;
    buffer_free(&session->output);
    if (session->state == SESSION_SERVING) {
        if (session->owes_pong)
            protocol_put_pong(output);
        session->owes_pong = false;

        bool has_more = !session->lacks_pack && requests_answer(&session->requests, output, now_us);
        has_more |=
            pack_reads_answer(&session->pack_reads, &session->service->pack, output, BATCH_BYTES);
        if (has_more || session->requests.failed)
            session->wake(session);
    }
    session->client.bytes_sent += output->size - size_before;
    session->service->status.bytes_sent += output->size - size_before;
}

void session_pause(struct session *session) {
    requests_pause(&session->requests);
}

static int patience_seconds(const struct session *session) {
    const struct options *options = &session->service->options;
    return session->state == SESSION_GREETING ? options->handshake_seconds : options->idle_seconds;
}

uint64_t session_deadline_us(const struct session *session) {
    return session->heard_us + seconds_to_us(patience_seconds(session));
}

void session_tick(struct session *session, uint64_t now_us) {
    if (session->service->status.draining &&
        (!session->client.open_requests || session->lacks_pack))
        session_dismiss(session, GOODBYE_DRAINING, "the server is shutting down");
    else if (now_us > session_deadline_us(session))
        session_dismiss(session, GOODBYE_TIMEOUT, "no %s came for %d s",
                        session->state == SESSION_GREETING ? "greeting" : "message",
                        patience_seconds(session));
}
