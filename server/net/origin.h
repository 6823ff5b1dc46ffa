// Web origins (RFC 6454): the sites that pages come from. No I/O.
#pragma once

#include <stddef.h>

#include "common/address.h"

enum { MAX_ORIGINS = 16 };

struct web_origin {
    bool is_https;
    struct address address; // with the scheme's port if it names none
};

struct web_origin_list {
    bool holds_all;
    struct web_origin origins[MAX_ORIGINS];
    int count;
};

// Takes http://HOST[:PORT] or https://HOST[:PORT], with or without a final slash.
bool origin_parse(const char *text, size_t size, struct web_origin *origin);

// Whether a page of this origin would send that Host header to its own server.
bool origin_has_host(const struct web_origin *origin, const char *host);

// Takes "https://a.example, http://b.example:8000" and the like, "*" or "off".
bool origin_list_parse(const char *text, struct web_origin_list *list, struct error *error);
bool origin_list_names(const struct web_origin_list *list, const struct web_origin *origin);
