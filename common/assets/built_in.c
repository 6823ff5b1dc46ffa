// The pack that the build makes of assets/.
#include "common/assets/pack.h"
#include "common/embedded.h"

struct pack pack_built_in(void) {
    struct pack pack;
    pack_open(embedded_pack->bytes, embedded_pack->size, &pack, &(struct error){0});
    return pack;
}

struct assets *assets_built_in(struct error *error) {
    struct pack pack = pack_built_in();
    return pack_read(&pack, error);
}
