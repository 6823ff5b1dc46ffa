#include "server/stream/requests.h"

#include "common/basics.h"

enum {
    MAX_TICKETS = 64, // enough for one client to keep the workers busy between deliveries
    BATCH_BYTES = 32 << 10,
};

struct request {
    struct key key;
    bool cancelled, counted; // the latter, as a hit or a miss of the cache
    uint64_t arrived_us;
    struct ticket *ticket;
};

static struct request *first(const struct requests *requests) {
    return (struct request *)requests->list.bytes;
}

static size_t count(const struct requests *requests) {
    return requests->list.size / sizeof(struct request);
}

static void set_count(struct requests *requests, size_t open) {
    requests->service->status.chunks_queued += open - requests->client->open_requests;
    requests->client->open_requests = open;
    requests->list.size = open * sizeof(struct request);
    if (!open)
        buffer_free(&requests->list);
}

static void take_ticket(struct requests *requests, struct request *request) {
    struct service *service = requests->service;
    request->ticket = or_abort(malloc(sizeof *request->ticket));
    supply_order(service->supply, &requests->customer, request->ticket,
                 (struct order){PRODUCT_CHUNK, request->key});
    if (!request->counted)
        status_count_lookup(&service->status, request->ticket->ready);
    request->counted = true;
}

static void drop_ticket(struct requests *requests, struct request *request) {
    if (request->ticket)
        supply_withdraw(requests->service->supply, request->ticket);
    free(request->ticket);
    request->ticket = NULL;
}

bool requests_add(struct requests *requests, struct key_list keys, uint64_t now_us) {
    if (count(requests) + keys.count > REQUEST_WINDOW)
        return false;
    struct request *added = or_abort(buffer_extend(&requests->list, keys.count * sizeof *added));
    for (size_t i = 0; i < keys.count; i++)
        added[i] = (struct request){.key = key_list_at(keys, i), .arrived_us = now_us};
    set_count(requests, count(requests));
    return true;
}

void requests_cancel(struct requests *requests, struct key_list keys) {
    struct request *list = first(requests);
    for (size_t k = 0; k < keys.count; k++) {
        struct key key = key_list_at(keys, k);
        for (size_t i = 0; i < count(requests); i++)
            if (key_equals(list[i].key, key)) {
                list[i].cancelled = true;
                drop_ticket(requests, &list[i]);
            }
    }
}

static void answer_cancelled(struct requests *requests, struct buffer *output) {
    struct key cancelled[REQUEST_WINDOW];
    size_t cancelled_count = 0, kept = 0;
    struct request *list = first(requests);
    for (size_t i = 0; i < count(requests); i++)
        if (list[i].cancelled)
            cancelled[cancelled_count++] = list[i].key;
        else
            list[kept++] = list[i];
    if (cancelled_count)
        protocol_put_keys(output, MESSAGE_CANCELLED, cancelled, cancelled_count);
    requests->service->status.chunks_cancelled += cancelled_count;
    set_count(requests, kept);
}

static void send_chunk(struct requests *requests, struct request *request, struct buffer *output,
                       uint64_t now_us) {
    struct status *status = &requests->service->status;
    const struct product *chunk = request->ticket->product;
    protocol_put_chunk(output, request->key, chunk->bytes, chunk->size);
    drop_ticket(requests, request);
    requests->client->chunks_sent++;
    status->chunks_sent++;
    histogram_add(&status->latency_us, now_us - request->arrived_us);
}

bool requests_answer(struct requests *requests, struct buffer *output, uint64_t now_us) {
    answer_cancelled(requests, output);
    size_t kept = 0;
    struct request *list = first(requests);
    for (size_t i = 0; i < count(requests); i++) {
        struct request *request = &list[i];
        bool has_room = output->size < BATCH_BYTES;
        if (has_room && !request->ticket && kept < MAX_TICKETS)
            take_ticket(requests, request);
        if (has_room && request->ticket && request->ticket->ready)
            send_chunk(requests, request, output, now_us);
        else
            list[kept++] = *request;
    }
    set_count(requests, kept);
    return kept && output->size >= BATCH_BYTES;
}

void requests_pause(struct requests *requests) {
    for (size_t i = 0; i < count(requests); i++)
        drop_ticket(requests, &first(requests)[i]);
}

void requests_clear(struct requests *requests) {
    requests_pause(requests);
    set_count(requests, 0);
    supply_forget(requests->service->supply, &requests->customer);
}
