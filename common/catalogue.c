#include "common/catalogue.h"

#include <string.h>

int catalogue_find_material(const struct catalogue *catalogue, const char *name) {
    for (uint32_t material = 0; name[0] && material < catalogue->material_count; material++)
        if (strcmp(catalogue->materials[material].name, name) == 0)
            return (int)material;
    return -1;
}

int catalogue_find_model(const struct catalogue *catalogue, const char *name) {
    for (int model = 0; model < (int)catalogue->model_count; model++)
        if (strcmp(model_material(catalogue, model)->name, name) == 0)
            return model;
    return -1;
}

bool is_catalogue_name(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return length > 0 && length < CATALOGUE_NAME_BYTES && !name[length];
}
