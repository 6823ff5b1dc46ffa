// The HTTP routes. docs/http.md describes them.
#pragma once

#include "server/http/exchange.h"

// Sets the exchange's reply, or leaves it waiting for its ticket.
void route(struct http_exchange *exchange);

typedef void route_handler(struct http_exchange *exchange);

// world_routes.c
route_handler get_health, get_world, get_chunk, get_pack, get_location, get_places, get_chunk_stats;
// play_routes.c
route_handler get_play, get_play_file, get_stream;
// admin_routes.c
route_handler get_stats, get_clients, delete_client, get_dashboard;
// metrics.c
route_handler get_metrics;
