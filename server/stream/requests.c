#include "server/stream/requests.h"

#include "common/basics.h"

enum {
    MAX_TICKETS = 64, // enough for one client to keep the workers busy between deliveries
    MAX_STAND_INS = 512,
};

struct request {
    enum product_kind kind; // a chunk or a sheet
    struct key key;
    bool cancelled, counted; // the latter, as a hit or a miss of the cache
    float rank;              // in a first view
    uint64_t arrived_us;
    struct ticket *ticket;
};

// A chunk of a first view that has been sent, and whose heights decide what follows below it.
struct stand_in {
    struct key key;
    int32_t bottom, top;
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
    request->ticket = malloc(sizeof *request->ticket);
    if (!request->ticket || !supply_order(service->supply, &requests->customer, request->ticket,
                                          (struct order){request->kind, request->key})) {
        requests->failed = true;
        free(request->ticket);
        request->ticket = NULL;
        return;
    }

    if (!request->counted && request->kind == PRODUCT_CHUNK)
        status_count_lookup(&service->status, request->ticket->ready);
    request->counted = true;
}

static void drop_ticket(struct requests *requests, struct request *request) {
    if (request->ticket)
        supply_withdraw(requests->service->supply, request->ticket);
    free(request->ticket);
    request->ticket = NULL;
}

static void add(struct requests *requests, struct request request) {
    buffer_put(&requests->list, &request, sizeof request);
    requests->failed |= requests->list.failed;
}

static void end_view(struct requests *requests) {
    if (!requests->view)
        return;
    requests_pause(requests);
    set_count(requests, 0);
    buffer_free(&requests->stand_ins);
    free(requests->view);
    requests->view = NULL;
    requests->owes_view_end = true;
}

// Adds what the view needs of the key's ground, down to the next stand-ins. Their heights decide
// the rest, and the server has those before the client has, which saves a round trip for each.
static void add_view_of(struct requests *requests, struct key key,
                        const struct ground_estimate *ground, uint64_t now_us) {
    const struct detail_rule *rule = requests->view;
    if (count(requests) > REQUEST_WINDOW || !detail_reaches(rule, key, 1))
        return;
    if (detail_stands_in(rule, key) || !detail_splits(rule, key, ground, 1))
        add(requests, (struct request){PRODUCT_CHUNK, key, .rank = detail_rank(rule, key, ground),
                                       .arrived_us = now_us});
    else
        for (int quarter = 0; quarter < 4; quarter++)
            add_view_of(requests, key_child(key, quarter), ground, now_us);
}

static void add_view_below(struct requests *requests, const struct stand_in *stand_in,
                           uint64_t now_us) {
    struct key key = stand_in->key;
    struct ground_estimate ground = {0};
    estimate_from_chunk(&ground, key, stand_in->bottom, stand_in->top);
    ground.behind = detail_is_behind(requests->view, key, &ground);
    if (detail_splits(requests->view, key, &ground, 1))
        for (int quarter = 0; quarter < 4; quarter++)
            add_view_of(requests, key_child(key, quarter), &ground, now_us);
}

static int by_rank(const void *one, const void *other) {
    const struct request *a = one, *b = other;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

// After it has grown. One that outgrows the window is left to the client.
static void sort_view(struct requests *requests) {
    set_count(requests, count(requests));
    if (count(requests) > REQUEST_WINDOW)
        end_view(requests);
    else if (count(requests))
        qsort(first(requests), count(requests), sizeof(struct request), by_rank);
}

// Descends below the stand-ins that have been sent, while the window has room. True if it did.
static bool advance_view(struct requests *requests, uint64_t now_us) {
    struct buffer *stand_ins = &requests->stand_ins;
    size_t waiting = stand_ins->size / sizeof(struct stand_in), done = 0;
    while (done < waiting && count(requests) + MAX_KEYS_BELOW_STAND_IN <= REQUEST_WINDOW)
        add_view_below(requests, (struct stand_in *)stand_ins->bytes + done++, now_us);
    buffer_drop_front(stand_ins, done * sizeof(struct stand_in));
    requests->failed |= stand_ins->failed;

    if (done)
        sort_view(requests);
    if (!count(requests) || waiting - done > MAX_STAND_INS)
        end_view(requests);
    return done > 0;
}

bool requests_open_view(struct requests *requests, const struct viewpoint *view, uint64_t now_us) {
    if (requests->has_asked)
        return false;
    requests->has_asked = true;
    requests->view = malloc(sizeof *requests->view);
    requests->failed |= !requests->view;
    if (!requests->view)
        return true;

    *requests->view = detail_rule_of(view);
    for (int quarter = 0; quarter < 4; quarter++)
        add_view_of(requests, root_key(quarter), &UNKNOWN_GROUND, now_us);
    sort_view(requests);
    return true;
}

bool requests_add(struct requests *requests, enum product_kind kind, struct key_list keys,
                  uint64_t now_us) {
    requests->has_asked = true;
    end_view(requests);
    if (count(requests) + keys.count > REQUEST_WINDOW)
        return false;

    for (size_t i = 0; i < keys.count; i++)
        add(requests, (struct request){kind, key_list_at(keys, i), .arrived_us = now_us});
    set_count(requests, count(requests));
    return true;
}

void requests_cancel(struct requests *requests, struct key_list keys) {
    struct request *list = first(requests);
    for (size_t k = 0; k < keys.count && !requests->view; k++) {
        struct key key = key_list_at(keys, k);
        for (size_t i = 0; i < count(requests); i++)
            if (list[i].kind == PRODUCT_CHUNK && key_equals(list[i].key, key)) {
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

static void send_sheet(struct requests *requests, struct request *request, struct buffer *output) {
    const struct product *sheet = request->ticket->product;
    protocol_put_sheet(output, request->key, sheet->bytes, sheet->size);
    drop_ticket(requests, request);
}

static void answer_ready(struct requests *requests, struct buffer *output, uint64_t now_us) {
    size_t kept = 0;
    struct request *list = first(requests);
    for (size_t i = 0; i < count(requests); i++) {
        struct request *request = &list[i];
        bool has_room = output->size < BATCH_BYTES;
        if (has_room && !request->ticket && kept < MAX_TICKETS)
            take_ticket(requests, request);
        if (!has_room || !request->ticket || !request->ticket->ready) {
            list[kept++] = *request;
            continue;
        }
        if (request->kind == PRODUCT_SHEET) {
            send_sheet(requests, request, output);
            continue;
        }

        const struct bounds *bounds = &request->ticket->product->facts.bounds;
        struct stand_in sent = {request->key, bounds->min[1], bounds->max[1]};
        if (requests->view && sent.key.level > 0 && detail_stands_in(requests->view, sent.key))
            buffer_put(&requests->stand_ins, &sent, sizeof sent);
        send_chunk(requests, request, output, now_us);
    }
    set_count(requests, kept);
}

static void answer_view_end(struct requests *requests, struct buffer *output) {
    if (requests->owes_view_end)
        protocol_put_view_end(output);
    requests->owes_view_end = false;
}

bool requests_answer(struct requests *requests, struct buffer *output, uint64_t now_us) {
    answer_view_end(requests, output);
    answer_cancelled(requests, output);
    answer_ready(requests, output, now_us);
    bool has_grown = requests->view && advance_view(requests, now_us);
    answer_view_end(requests, output);
    return count(requests) && (has_grown || output->size >= BATCH_BYTES);
}

void requests_pause(struct requests *requests) {
    for (size_t i = 0; i < count(requests); i++)
        drop_ticket(requests, &first(requests)[i]);
}

void requests_clear(struct requests *requests) {
    end_view(requests);
    requests_pause(requests);
    set_count(requests, 0);
    supply_forget(requests->service->supply, &requests->customer.share);
}
