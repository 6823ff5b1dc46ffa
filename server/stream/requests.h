// One client's open requests, oldest first. Only the first few are with the supply at any time, so
// the rest cost nothing to keep or to cancel. While a first view is open they are the server's own,
// made on the client's behalf, and most urgent first.
#pragma once

#include "server/service.h"

enum { REQUEST_WINDOW = 512, BATCH_BYTES = 32 << 10 };

// Its owner sets the first three, and leaves the rest zeroed.
struct requests {
    struct service *service;
    struct client_record *client;
    struct customer customer;
    struct buffer list;
    struct detail_rule *view; // while a first view is open
    struct buffer stand_ins;  // its chunks that have been sent, and wait for room to descend below
    bool has_asked, owes_view_end;
    bool failed; // memory ran out
};

// False if something was asked for before.
bool requests_open_view(struct requests *requests, const struct viewpoint *view, uint64_t now_us);

// Ends any first view. False, with nothing added, if they would overflow the window.
bool requests_add(struct requests *requests, enum product_kind kind, struct key_list keys,
                  uint64_t now_us);
void requests_cancel(struct requests *requests, struct key_list keys);

// Appends the answers that are ready, and orders more. True if it is to be called again at once.
bool requests_answer(struct requests *requests, struct buffer *output, uint64_t now_us);

// Hands every ticket back, so that a client who is not reading holds no chunk and no worker.
void requests_pause(struct requests *requests);

// Drops them all, unanswered.
void requests_clear(struct requests *requests);
