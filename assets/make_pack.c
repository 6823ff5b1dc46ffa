// A step of the build: writes the built-in assets to standard output, as a pack.
#include <stdio.h>
#include <stdlib.h>

#include "common/assets/import.h"
#include "common/assets/pack.h"

int main(void) {
    struct error error;
    struct assets *assets = assets_import(NULL, &error);
    if (!assets) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }

    struct buffer pack = {0};
    pack_write(assets, &pack);
    bool done = !pack.failed && fwrite(pack.bytes, pack.size, 1, stdout) && fflush(stdout) == 0;
    if (!done)
        perror("cannot write the pack");
    buffer_free(&pack);
    assets_free(assets);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
