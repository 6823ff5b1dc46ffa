// Who may use the admin port, and whose pages may open the stream. Being local gives no right,
// since a proxy on the same host makes anyone local. It only opens the figures, and not to another
// site's page in the operator's browser.
#pragma once

#include "server/http/exchange.h"

// The public port has the first two.
enum route_audience {
    FOR_EVERYONE,
    FOR_PLAYERS,    // the browser client's files, and the stream, which asks access_allows_page
    FOR_ADMIN_PORT, // the dashboard's files, which hold no data
    FOR_MONITORING, // figures, which tell of no one client
    FOR_OPERATOR,   // who the clients are, and whatever changes something
};

// If not, these set the reply.
bool access_allows(struct http_exchange *exchange, enum route_audience audience);
bool access_allows_page(struct http_exchange *exchange);
