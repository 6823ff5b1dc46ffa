#include "client/lib/exchange.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "common/basics.h"
#include "common/codec.h"

enum {
    POSITION_EVERY_MS = 1000,
    PINGS_A_TIMEOUT = 3,
    // A camera that has moved or turned by more than this needs other chunks, or another order.
    STRAY_METRES = 32,
    STRAY_DEGREES = 30,
};

#define END(exchange, how, ...) \
    ((exchange)->phase = (how), error_set(&(exchange)->error, __VA_ARGS__))

static void free_connection(struct exchange *exchange) {
    buffer_free(&exchange->output);
    buffer_free(&exchange->partial);
    chunk_decoder_free(&exchange->decoder);
}

void exchange_start(struct exchange *exchange, uint64_t now) {
    free_connection(exchange);
    exchange->phase = EXCHANGE_GREETING;
    exchange->heard_at = exchange->pinged_at = now;
    exchange->position_is_new = exchange->has_position;
    exchange->has_asked = exchange->view_is_open = false;
    exchange->open_count = exchange->open_when_asked = exchange->open_sheet_count = 0;
    protocol_put_greeting(&exchange->output);
    protocol_put_have_pack(&exchange->output, world_pack_hash(exchange->pack));
}

void exchange_free(struct exchange *exchange) {
    free_connection(exchange);
    download_free(&exchange->download);
    world_pack_replace(&exchange->pack, NULL);
}

// `count` if the key is not there.
static size_t find_key(const struct key *keys, size_t count, struct key key) {
    size_t index = 0;
    while (index < count && !key_equals(keys[index], key))
        index++;
    return index;
}

static void refuse_answer(struct exchange *exchange, struct key key) {
    END(exchange, EXCHANGE_REFUSED, "broke the protocol: nothing asked for its answer %d/%d/%d",
        key.level, key.x, key.z);
}

static bool close_request(struct exchange *exchange, struct key key, bool must_be_cancelled) {
    size_t index = find_key(exchange->open, exchange->open_count, key);
    if (index == exchange->open_count || (must_be_cancelled && !exchange->cancelled[index])) {
        refuse_answer(exchange, key);
        return false;
    }
    exchange->open_count--;
    exchange->open[index] = exchange->open[exchange->open_count];
    exchange->cancelled[index] = exchange->cancelled[exchange->open_count];
    return true;
}

static bool is_another_world(const struct exchange *exchange) {
    return exchange->has_world && (exchange->welcome.world_id != exchange->world_id ||
                                   exchange->welcome.pack_hash != world_pack_hash(exchange->pack));
}

static void enter_world(struct exchange *exchange, struct world_pack *pack) {
    const struct welcome *welcome = &exchange->welcome;
    bool is_new = is_another_world(exchange);
    if (pack != exchange->pack)
        protocol_put_have_pack(&exchange->output, world_pack_hash(pack));
    world_pack_replace(&exchange->pack, pack);
    download_free(&exchange->download);

    exchange->phase = EXCHANGE_OPEN;
    exchange->has_world = true;
    exchange->world_id = welcome->world_id;
    view_request_resolve(&exchange->first_view, welcome);
    exchange->listener.welcome(exchange->listener.context, welcome, is_new);
}

static void take_welcome(struct exchange *exchange, const struct welcome *welcome) {
    exchange->was_welcomed = true;
    exchange->welcome = *welcome;
    if (is_another_world(exchange) && !exchange->follow_new_world) {
        END(exchange, EXCHANGE_REFUSED,
            "now serves world %016llx in place of %016llx%s; start again to use the new one",
            (unsigned long long)welcome->world_id, (unsigned long long)exchange->world_id,
            welcome->world_id == exchange->world_id ? ", with another pack" : "");
    } else if (welcome->pack_hash == world_pack_hash(exchange->pack)) {
        enter_world(exchange, exchange->pack);
    } else if (welcome->pack_hash == built_in_pack_hash) {
        enter_world(exchange, NULL);
    } else {
        exchange->phase = EXCHANGE_DOWNLOADING;
        download_start(&exchange->download, welcome, &exchange->output);
    }
}

static void take_pack_data(struct exchange *exchange, const struct pack_data *data) {
    struct world_pack *pack;
    struct error cause;
    if (download_take(&exchange->download, data, &exchange->output, &pack, &cause)) {
        if (pack)
            enter_world(exchange, pack);
        world_pack_release(pack);
    } else if (strcmp(cause.text, OUT_OF_MEMORY) == 0) {
        END(exchange, EXCHANGE_REFUSED, "was dropped: " OUT_OF_MEMORY);
    } else {
        END(exchange, EXCHANGE_REFUSED, "sent a broken pack: %s", cause.text);
    }
}

static void refuse_undecoded(struct exchange *exchange, const char *what, struct key key,
                             const struct error *cause) {
    if (strcmp(cause->text, OUT_OF_MEMORY) == 0)
        END(exchange, EXCHANGE_REFUSED, "was dropped: " OUT_OF_MEMORY);
    else
        END(exchange, EXCHANGE_REFUSED, "sent a broken %s %d/%d/%d: %s", what, key.level, key.x,
            key.z, cause->text);
}

static void take_chunk(struct exchange *exchange, struct key key, const uint8_t *bytes,
                       size_t size) {
    if (!exchange->view_is_open && !close_request(exchange, key, false))
        return;

    size_t memory;
    struct error cause = {"it holds another key"};
    exchange->decoder.catalogue = world_pack_catalogue(exchange->pack);
    struct chunk *chunk = chunk_decode(&exchange->decoder, bytes, size, &memory, &cause);
    if (!chunk || !key_equals(chunk->key, key)) {
        free(chunk);
        refuse_undecoded(exchange, "chunk", key, &cause);
        return;
    }

    exchange->chunks_received++;
    exchange->listener.chunk(exchange->listener.context, chunk, memory);
}

static void take_sheet(struct exchange *exchange, struct key key, struct reader bytes) {
    size_t index = find_key(exchange->open_sheets, exchange->open_sheet_count, key);
    if (index == exchange->open_sheet_count) {
        refuse_answer(exchange, key);
        return;
    }
    exchange->open_sheets[index] = exchange->open_sheets[--exchange->open_sheet_count];

    struct map_sheet sheet = {0};
    struct error cause = {"it holds another key"};
    exchange->decoder.catalogue = world_pack_catalogue(exchange->pack);
    if (sheet_decode(&exchange->decoder, bytes, &sheet, &cause) &&
        key_equals(sheet.chunk->key, key))
        exchange->listener.sheet(exchange->listener.context, &sheet);
    else
        refuse_undecoded(exchange, "sheet", key, &cause);
    sheet_free(&sheet);
}

static void take_message(struct exchange *exchange, const struct message *message) {
    if (message->type == MESSAGE_GOODBYE) {
        END(exchange, goodbye_is_final(message->goodbye.code) ? EXCHANGE_REFUSED : EXCHANGE_LOST,
            "hung up: %s", message->goodbye.reason);
    } else if ((message->type == MESSAGE_WELCOME) !=
               (exchange->phase == EXCHANGE_AWAITING_WELCOME)) {
        END(exchange, EXCHANGE_REFUSED, "broke the protocol: WELCOME must come first, and once");
    } else if (message->type == MESSAGE_WELCOME) {
        take_welcome(exchange, &message->welcome);
    } else if (message->type ==
               (exchange->phase == EXCHANGE_OPEN ? MESSAGE_PACK_DATA : MESSAGE_CHUNK)) {
        END(exchange, EXCHANGE_REFUSED,
            "broke the protocol: a pack must come before chunks, and only if it is asked for");
    } else if (message->type == MESSAGE_PACK_DATA) {
        take_pack_data(exchange, &message->pack_data);
    } else if (message->type == MESSAGE_CHUNK) {
        take_chunk(exchange, message->chunk.key, message->chunk.bytes, message->chunk.size);
    } else if (message->type == MESSAGE_SHEET) {
        take_sheet(exchange, message->chunk.key,
                   (struct reader){message->chunk.bytes, message->chunk.size, false});
    } else if (message->type == MESSAGE_VIEW_END) {
        exchange->view_is_open = false;
    } else if (message->type == MESSAGE_CANCELLED) {
        for (size_t i = 0; i < message->keys.count; i++)
            if (!close_request(exchange, key_list_at(message->keys, i), true))
                return;
    }
}

static enum take take_greeting(struct exchange *exchange, struct reader *input) {
    uint16_t version;
    enum take take = protocol_take_greeting(input, &version);
    if (take == TAKE_BAD)
        END(exchange, EXCHANGE_REFUSED,
            "is not a Sprawl stream; use the address that sprawl-server prints after 'stream='");
    else if (take == TAKE_DONE && version != PROTOCOL_VERSION)
        END(exchange, EXCHANGE_REFUSED,
            "speaks protocol %u and this client speaks %u; update the %s", version,
            PROTOCOL_VERSION, version > PROTOCOL_VERSION ? "client" : "server");
    else if (take == TAKE_DONE)
        exchange->phase = EXCHANGE_AWAITING_WELCOME;
    return take;
}

static enum take take_next(struct exchange *exchange, struct reader *input) {
    if (exchange->phase == EXCHANGE_GREETING)
        return take_greeting(exchange, input);
    struct message message;
    struct error cause;
    enum take take = protocol_take_message(input, SIDE_SERVER, &message, &cause);
    if (take == TAKE_BAD)
        END(exchange, EXCHANGE_REFUSED, "broke the protocol: %s", cause.text);
    else if (take == TAKE_DAMAGED)
        END(exchange, EXCHANGE_LOST, "was dropped: %s", cause.text);
    else if (take == TAKE_DONE)
        take_message(exchange, &message);
    return take;
}

void exchange_receive(struct exchange *exchange, const uint8_t *bytes, size_t size, uint64_t now) {
    exchange->bytes_received += size;
    exchange->heard_at = now;

    struct buffer *partial = &exchange->partial;
    struct reader input = {bytes, size, false};
    if (partial->size) {
        buffer_put(partial, bytes, size);
        input = (struct reader){partial->bytes, partial->size, false};
    }
    while (!exchange_has_ended(exchange) && take_next(exchange, &input) == TAKE_DONE)
        continue;

    if (partial->failed)
        return;
    if (!input.left || exchange_has_ended(exchange))
        buffer_free(partial);
    else if (partial->size)
        buffer_drop_front(partial, partial->size - input.left);
    else
        buffer_put(partial, input.next, input.left);
}

static bool has_strayed(const struct view_request *from, const struct view_request *to) {
    const struct viewpoint *a = &from->view, *b = &to->view;
    double metres = hypot(hypot(a->at[0] - b->at[0], a->at[2] - b->at[2]), a->at[1] - b->at[1]);
    double degrees = hypot(remainder(a->yaw - b->yaw, 360), a->pitch - b->pitch);
    return from->from_spawn != to->from_spawn || metres > STRAY_METRES || degrees > STRAY_DEGREES ||
           a->distance != b->distance || a->detail_metres != b->detail_metres;
}

bool exchange_want_view(struct exchange *exchange, const struct view_request *request) {
    if (exchange_has_ended(exchange))
        return false;
    // The server does not know what a client holds, and would send it all again.
    if (!exchange->has_asked && !exchange->chunks_received) {
        protocol_put_view(&exchange->output, request);
        exchange->first_view = *request;
        exchange->has_asked = exchange->view_is_open = true;
    }
    return exchange->view_is_open && !exchange->open_count &&
           !has_strayed(&exchange->first_view, request);
}

static void cancel_all_but(struct exchange *exchange, const struct key *keys, size_t count) {
    struct key unwanted[EXCHANGE_WINDOW];
    size_t unwanted_count = 0;
    for (size_t i = 0; i < exchange->open_count; i++) {
        if (!exchange->cancelled[i] && find_key(keys, count, exchange->open[i]) == count) {
            exchange->cancelled[i] = true;
            unwanted[unwanted_count++] = exchange->open[i];
        }
    }
    protocol_put_keys(&exchange->output, MESSAGE_CANCEL, unwanted, unwanted_count);
}

static bool window_has_room(const struct exchange *exchange) {
    return exchange->open_count + exchange->open_sheet_count < EXCHANGE_WINDOW;
}

// A key that is wanted again after a cancel waits for its answer, which may well be the chunk.
void exchange_want(struct exchange *exchange, const struct key *keys, size_t count) {
    if (exchange_has_ended(exchange))
        return;
    assert(exchange->open_count <= EXCHANGE_WINDOW);
    cancel_all_but(exchange, keys, count);

    size_t before = exchange->open_count;
    for (size_t i = 0; i < count && window_has_room(exchange); i++) {
        if (find_key(exchange->open, before, keys[i]) == before) {
            exchange->cancelled[exchange->open_count] = false;
            exchange->open[exchange->open_count++] = keys[i];
        }
    }
    protocol_put_keys(&exchange->output, MESSAGE_REQUEST, exchange->open + before,
                      exchange->open_count - before);
    exchange->open_when_asked = exchange->open_count;
    exchange->has_asked |= exchange->open_count > 0;
}

void exchange_want_sheets(struct exchange *exchange, const struct key *keys, size_t count) {
    if (exchange->phase != EXCHANGE_OPEN || exchange->view_is_open)
        return;

    size_t before = exchange->open_sheet_count;
    for (size_t i = 0; i < count && exchange->open_sheet_count < SHEET_WINDOW; i++)
        if (window_has_room(exchange) && find_key(exchange->open_sheets, before, keys[i]) == before)
            exchange->open_sheets[exchange->open_sheet_count++] = keys[i];
    protocol_put_keys(&exchange->output, MESSAGE_REQUEST_SHEETS, exchange->open_sheets + before,
                      exchange->open_sheet_count - before);
    exchange->has_asked |= exchange->open_sheet_count > 0;
}

void exchange_set_position(struct exchange *exchange, const double at[3], double yaw) {
    struct position position = {.yaw = (int16_t)fmod(fmod(yaw, 360) + 360, 360)};
    for (int axis = 0; axis < 3; axis++)
        position.at[axis] = (int32_t)CLAMP(at[axis], -WORLD_REACH, WORLD_REACH - 1);
    exchange->position_is_new |=
        !exchange->has_position || position.yaw != exchange->position.yaw ||
        memcmp(position.at, exchange->position.at, sizeof position.at) != 0;
    exchange->has_position = true;
    exchange->position = position;
}

static uint64_t ping_when_due(struct exchange *exchange, uint64_t now) {
    uint64_t interval =
        MIN(exchange->welcome.idle_seconds * 1000, EXCHANGE_PATIENCE_MS) / PINGS_A_TIMEOUT;
    if (now >= exchange->pinged_at + interval) {
        protocol_put_ping(&exchange->output);
        exchange->pinged_at = now;
    }
    return exchange->pinged_at + interval;
}

static uint64_t send_position_when_due(struct exchange *exchange, uint64_t now) {
    if (exchange->position_is_new && now >= exchange->position_sent_at + POSITION_EVERY_MS) {
        protocol_put_position(&exchange->output, &exchange->position);
        exchange->position_sent_at = now;
        exchange->position_is_new = false;
    }
    return exchange->position_is_new ? exchange->position_sent_at + POSITION_EVERY_MS : UINT64_MAX;
}

uint64_t exchange_tick(struct exchange *exchange, uint64_t now) {
    uint64_t deadline = exchange->heard_at + EXCHANGE_PATIENCE_MS;
    if (exchange_has_ended(exchange))
        return UINT64_MAX;
    if (exchange->output.failed || exchange->partial.failed) {
        END(exchange, EXCHANGE_LOST, "was dropped: " OUT_OF_MEMORY);
    } else if (now >= deadline) {
        END(exchange, EXCHANGE_LOST, "did not answer for %d s%s", EXCHANGE_PATIENCE_MS / 1000,
            exchange->was_welcomed ? "" : "; check the address and port");
    } else if (exchange->phase >= EXCHANGE_DOWNLOADING) {
        uint64_t ping = ping_when_due(exchange, now);
        uint64_t position = send_position_when_due(exchange, now);
        deadline = MIN(deadline, MIN(ping, position));
    }
    return deadline;
}
