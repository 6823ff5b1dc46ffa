// The client's transport is the page's: a WebSocket, or a worker that holds the world.
#include "client/lib/sprawl.h"
#include "client/web/export.h"
#include "client/web/viewer/page.h"

EXPORT double web_drive_transport(sprawl_client *client, double now);

// Returns when to call it again, at the latest.
double web_drive_transport(sprawl_client *client, double now) {
    for (sprawl_task task;;) {
        switch (sprawl_transport_next(client, now, &task)) {
        case SPRAWL_OPEN:
            page_connect();
            break;
        case SPRAWL_SEND:
            page_send(task.bytes, task.size);
            break;
        case SPRAWL_HANG_UP:
            page_hang_up();
            break;
        case SPRAWL_WAIT:
            return task.deadline;
        }
    }
}
