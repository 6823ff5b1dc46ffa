#include "common/embedded.h"

#include <strings.h>

const struct embedded_file *embedded_find(const struct embedded_file *table, const char *name) {
    for (; table->name; table++)
        if (strcasecmp(table->name, name) == 0)
            return table;
    return NULL;
}
