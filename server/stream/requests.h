// One client's open requests, oldest first. Only the first few are with the supply at any time, so
// the rest cost nothing to keep or to cancel.
#pragma once

#include "server/service.h"

enum { REQUEST_WINDOW = 512 };

// Its owner sets the first three, and leaves `list` zeroed.
struct requests {
    struct service *service;
    struct client_record *client;
    struct customer customer;
    struct buffer list;
};

// False, with nothing added, if they would overflow the window.
bool requests_add(struct requests *requests, struct key_list keys, uint64_t now_us);
void requests_cancel(struct requests *requests, struct key_list keys);

// Appends the answers that are ready, and orders more. True if it stopped for lack of room.
bool requests_answer(struct requests *requests, struct buffer *output, uint64_t now_us);

// Hands every ticket back, so that a client who is not reading holds no chunk and no worker.
void requests_pause(struct requests *requests);

// Drops them all, unanswered.
void requests_clear(struct requests *requests);
