// Who may use the admin port. With a token, its admin routes need the token. With none, it is on
// loopback, and the danger is another site's page in the operator's own browser.
#pragma once

#include "server/http/exchange.h"

enum audience {
    FOR_EVERYONE,
    FOR_ADMIN_PORT, // the dashboard's files, which hold no data
    FOR_ADMIN,
};

// If not, it sets the reply.
bool access_allows(struct exchange *exchange, enum audience audience);
