// Who may use the admin port. Being local gives no right, since a proxy on the same host makes
// anyone local. It only opens the figures, and not to another site's page in the operator's
// browser.
#pragma once

#include "server/http/exchange.h"

enum route_audience {
    FOR_EVERYONE,
    FOR_ADMIN_PORT, // the dashboard's files, which hold no data
    FOR_MONITORING, // figures, which tell of no one client
    FOR_OPERATOR,   // who the clients are, and whatever changes something
};

// If not, it sets the reply.
bool access_allows(struct http_exchange *exchange, enum route_audience audience);
