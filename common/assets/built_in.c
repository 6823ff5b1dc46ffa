// The pack that the build makes of assets/.
#include "common/assets/pack.h"
#include "common/embedded.h"

struct assets *assets_built_in(struct error *error) {
    return pack_read(embedded_pack->bytes, embedded_pack->size, error);
}

bool assets_built_in_model(enum model model, struct model_mesh *mesh, struct error *error) {
    return pack_read_model(embedded_pack->bytes, embedded_pack->size, model, mesh, error);
}
