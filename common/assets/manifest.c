#include "common/assets/manifest.h"

#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/chunk.h"
#include "common/spelling.h"

// What materials and models have in common.
#define SURFACE_MEMBERS         \
    const char *name;           \
    struct recipe_file texture; \
    int32_t label;              \
    bool solid

// The sky is no label of a thing, so the choices start after it.
enum { FIRST_LABEL = LABEL_SKY + 1 };

#define SURFACE_KEYS(T)                                                                           \
    KEY_FILE(T, texture, OPTIONAL,                                                                \
             "Its picture, by default NAME.png. \"atlas.png#5\" is one of 8 x 8 tiles, from 0."), \
        KEY_CHOICE(T, label, &label_names[FIRST_LABEL], REQUIRED,                                 \
                   "What captures and queries call it."),                                         \
        KEY_BOOLEAN(T, solid, "true", "Whether it stops a body.")

struct material_entry {
    SURFACE_MEMBERS;
    bool block, tinted, lamplit, lagoon;
};

struct model_entry {
    SURFACE_MEMBERS;
    struct recipe_file file;
    int32_t light, light_at[3], glow, metres, yaw;
    bool painted, aloft;
};

struct catalogue_entries {
    RECIPE_LIST(struct material_entry) materials;
    RECIPE_LIST(struct model_entry) models;
};

static const struct recipe_key material_keys[] = {
    SURFACE_KEYS(struct material_entry),
    KEY_BOOLEAN(struct material_entry, block, "false", "Whether voxels may be made of it."),
    KEY_BOOLEAN(struct material_entry, tinted, "false", "Whether the climate colours it."),
    KEY_BOOLEAN(struct material_entry, lamplit, "false",
                "Whether it glows from afar at night, as a street under lamps does."),
    KEY_BOOLEAN(struct material_entry, lagoon, "false",
                "Whether the water over it stays clear, and so takes its colour."),
    {0},
};

static const char *const light_names[LIGHT_KINDS + 1] = {"none", "lamp", "signal"};

static const struct recipe_key model_keys[] = {
    KEY_FILE(struct model_entry, file, OPTIONAL,
             "Its .obj, .gltf or .glb file, by default NAME.obj."),
    KEY_NUMBER(struct model_entry, metres, 0, MAX_MODEL_METRES, "0",
               "The length to give its longest side, after which it is stood on the ground at its "
               "middle; 0 keeps the file's size and place.",
               SCALED(FINE_PER_METRE)),
    KEY_NUMBER(struct model_entry, yaw, -FULL_TURN, FULL_TURN, "0",
               "Degrees to turn it clockwise, seen from above, so that it faces -Z."),
    SURFACE_KEYS(struct model_entry),
    KEY_BOOLEAN(struct model_entry, painted, "false",
                "Whether all of it takes each prop's paint, and not just the finish \"paint\"."),
    KEY_CHOICE(struct model_entry, light, light_names, "\"none\"", "The light that it casts."),
    KEY_NUMBERS(struct model_entry, light_at, -MAX_MODEL_METRES, MAX_MODEL_METRES, "[0, 0, 0]",
                "Where that light is, in metres.", SCALED(FINE_PER_METRE)),
    KEY_NUMBER(struct model_entry, glow, 0, FULL_GLOW, "0",
               "How much of its own colour it gives off at night, in percent."),
    KEY_BOOLEAN(struct model_entry, aloft, "false",
                "Whether it flies, so that the ground does not shade it nor lamps light it."),
    {0},
};

static const struct recipe_table material_table = {sizeof(struct material_entry), material_keys,
                                                   NULL},
                                 model_table = {sizeof(struct model_entry), model_keys, NULL};

static const struct recipe_key catalogue_keys[] = {
    KEY_COLLECTION(struct catalogue_entries, materials, &material_table, 0, MAX_MATERIALS,
                   "What surfaces are made of: each is a picture that repeats."),
    KEY_COLLECTION(struct catalogue_entries, models, &model_table, 0, MAX_MODELS,
                   "Cars, trees, lamps and all else that is placed whole."),
    {0},
};

const struct recipe_table catalogue_section = {sizeof(struct catalogue_entries), catalogue_keys,
                                               NULL};

// The lowest free number: a block's must fit in a voxel, and no other takes one that would.
static int add_material(struct catalogue *catalogue, const char *name, bool block) {
    int end = block ? BLOCK_NUMBERS : MAX_MATERIALS;
    for (int material = block ? MATERIAL_AIR + 1 : BLOCK_NUMBERS; material < end; material++) {
        if (!catalogue->materials[material].name[0]) {
            snprintf(catalogue->materials[material].name, CATALOGUE_NAME_BYTES, "%s", name);
            catalogue->material_count = MAX(catalogue->material_count, (uint32_t)material + 1);
            return material;
        }
    }
    return -1;
}

// Returns its material, as the above does.
static int add_model(struct catalogue *catalogue, const char *name) {
    int material = catalogue->model_count < MAX_MODELS ? add_material(catalogue, name, false) : -1;
    if (material >= 0) {
        catalogue->materials[material].of_model = true;
        catalogue->models[catalogue->model_count++].material = (uint16_t)material;
    }
    return material;
}

static void add_known_names(struct catalogue *catalogue) {
    catalogue->material_count = KNOWN_MATERIALS;
    for (int material = 0; material < KNOWN_MATERIALS; material++)
        if (known_materials[material])
            snprintf(catalogue->materials[material].name, CATALOGUE_NAME_BYTES, "%s",
                     known_materials[material]);
    for (int model = 0; model < KNOWN_MODELS; model++)
        add_model(catalogue, known_models[model]);
}

// One entry that is being added.
struct listing {
    struct asset_manifest *manifest;
    const struct recipe_document *document;
    const char *collection, *name;
    struct error *error;
};

static const cJSON *entry_json(const struct listing *listing, const char *name) {
    return recipe_member(recipe_collection(listing->document, listing->collection), name);
}

static const char *recipe_of(const struct listing *listing) {
    const cJSON *collection = recipe_collection(listing->document, listing->collection);
    const cJSON *entry = cJSON_GetObjectItemCaseSensitive(collection, listing->name);
    return path_ending(recipe_origin(listing->document, entry)->path);
}

static bool refuse(const struct listing *listing, const char *cause) {
    return FAIL(listing->error, "%s: %s.%s: %s", recipe_of(listing), listing->collection,
                listing->name, cause);
}

static int find_or_add(const struct listing *listing, bool of_model, bool block) {
    struct catalogue *catalogue = &listing->manifest->catalogue;
    int material = catalogue_find_material(catalogue, listing->name);
    const char *cause = NULL;
    if (!is_catalogue_name(listing->name))
        cause = "the name is longer than 31 letters";
    else if (material >= 0 && catalogue->materials[material].of_model != of_model)
        cause = "a material and a model cannot have one name";
    else if (material >= BLOCK_NUMBERS && block)
        cause = "a built-in material cannot become a block; add one that is \"like\" it";
    else if (material < 0 &&
             (material = of_model ? add_model(catalogue, listing->name)
                                  : add_material(catalogue, listing->name, block)) < 0)
        cause = block ? "there are too many blocks" : "there are too many materials and models";
    if (cause) {
        refuse(listing, cause);
        return -1;
    }

    listing->manifest->recipes[material] = recipe_of(listing);
    return material;
}

// An entry that is like another has that one's files, unless it names its own.
static bool default_path(const struct listing *listing, const char *ending,
                         struct asset_path *path) {
    const cJSON *entry = entry_json(listing, listing->name), *like;
    while ((like = recipe_member(entry, "like")))
        for (entry = recipe_collection(listing->document, listing->collection)->child;
             !cJSON_IsObject(entry) || !same_name(entry->string, like->valuestring);)
            entry = entry->next;

    char name[MAX_RECIPE_NAME + sizeof ".png"];
    snprintf(name, sizeof name, "%s%s", entry->string, ending);
    const struct recipe_file *origin = recipe_origin(listing->document, entry);
    path->is_built_in = origin->is_built_in;
    return recipe_path_beside(origin->path, name, path->text, listing->error);
}

static bool take_path(const struct listing *listing, struct recipe_file file, const char *ending,
                      struct asset_path *path) {
    path->tile = NO_TILE;
    if (!file.path)
        return default_path(listing, ending, path);
    snprintf(path->text, sizeof path->text, "%s", file.path);
    path->is_built_in = file.is_built_in;

    char *mark = strrchr(path->text, '#');
    if (!mark || !mark[1] || mark[1 + strspn(mark + 1, "0123456789")])
        return true;
    *mark = '\0';
    path->tile = (int)MIN(strtoul(mark + 1, NULL, 10), ATLAS_TILES);
    return path->tile < ATLAS_TILES || refuse(listing, "an atlas has the tiles 0 to 63");
}

static bool list_material(const struct listing *listing, const struct material_entry *entry) {
    int material = find_or_add(listing, false, entry->block);
    if (material < 0)
        return false;

    struct material_info *info = &listing->manifest->catalogue.materials[material];
    info->label = FIRST_LABEL + entry->label;
    info->solid = entry->solid;
    info->tinted = entry->tinted;
    info->lamplit = entry->lamplit;
    info->lagoon = entry->lagoon;
    info->block |= entry->block; // code may count on one that is built in
    return take_path(listing, entry->texture, ".png", &listing->manifest->pictures[material]);
}

static bool list_model(const struct listing *listing, const struct model_entry *entry) {
    struct asset_manifest *manifest = listing->manifest;
    int material = find_or_add(listing, true, false);
    if (material < 0)
        return false;
    manifest->catalogue.materials[material].label = FIRST_LABEL + entry->label;
    manifest->catalogue.materials[material].solid = entry->solid;

    int model = catalogue_find_model(&manifest->catalogue, entry->name);
    struct model_info *info = &manifest->catalogue.models[model];
    info->light = (enum model_light)entry->light;
    for (int axis = 0; axis < 3; axis++)
        info->light_at[axis] = (int16_t)entry->light_at[axis];
    info->glow = (uint8_t)entry->glow;
    info->painted = entry->painted;
    info->aloft = entry->aloft;
    manifest->fits[model] =
        (struct model_fit){(float)entry->metres / FINE_PER_METRE, (float)entry->yaw};
    return take_path(listing, entry->texture, ".png", &manifest->pictures[material]) &&
           take_path(listing, entry->file, ".obj", &manifest->meshes[model]);
}

// Every world has what is built in, so a null would do nothing.
static bool check_removals(struct listing listing) {
    for (const struct recipe_key *key = catalogue_keys; key->name; key++) {
        const cJSON *entry, *collection = recipe_collection(listing.document, key->name);
        listing.collection = key->name;
        cJSON_ArrayForEach(entry, collection) {
            listing.name = entry->string;
            if (cJSON_IsNull(entry) &&
                catalogue_find_material(&listing.manifest->catalogue, entry->string) >= 0)
                return refuse(&listing, "a built-in one cannot be removed; take it out of the keys "
                                        "that name it");
        }
    }
    return true;
}

static bool list_entries(struct listing listing, const struct catalogue_entries *entries) {
    bool listed = check_removals(listing);
    listing.collection = "materials";
    for (int32_t i = 0; listed && i < entries->materials.count; i++) {
        listing.name = entries->materials.items[i].name;
        listed = list_material(&listing, &entries->materials.items[i]);
    }

    listing.collection = "models";
    for (int32_t i = 0; listed && i < entries->models.count; i++) {
        listing.name = entries->models.items[i].name;
        listed = list_model(&listing, &entries->models.items[i]);
    }
    return listed;
}

static bool is_changed(const struct recipe_document *document, const cJSON *value) {
    bool changed = !recipe_origin(document, value)->is_built_in;
    for (const cJSON *part = value->child; part && !changed; part = part->next)
        changed = is_changed(document, part);
    return changed;
}

bool manifest_is_changed(const struct recipe_document *document) {
    for (const struct recipe_key *key = catalogue_keys; key->name; key++) {
        const cJSON *collection = recipe_member(document->root, key->name);
        if (collection && is_changed(document, collection))
            return true;
    }
    return false;
}

struct asset_manifest *manifest_read(const struct recipe_document *document,
                                     const struct catalogue *base, struct error *error) {
    struct asset_manifest *manifest = calloc(1, sizeof *manifest);
    if (!manifest) {
        error_set(error, OUT_OF_MEMORY);
        return NULL;
    }
    if (base)
        manifest->catalogue = *base;
    else
        add_known_names(&manifest->catalogue);

    struct recipe_reader reader = {.document = document};
    const struct catalogue_entries *entries = recipe_read(&reader, &catalogue_section, error);
    if (!entries || !list_entries((struct listing){manifest, document, .error = error}, entries)) {
        free(manifest);
        manifest = NULL;
    }
    recipe_memory_free(reader.memory);
    return manifest;
}
