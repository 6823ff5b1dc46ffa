#include "common/recipe/describe.h"

static cJSON *schema_of_key(const struct recipe_key *key);

// Any member may be null, which removes what a base gave.
static cJSON *nullable(const char *type) {
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddItemToObject(schema, "type",
                          cJSON_CreateStringArray((const char *[]){type, "null"}, 2));
    return schema;
}

static cJSON *with(cJSON *schema, const char *name, cJSON *value) {
    cJSON_AddItemToObject(schema, name, value);
    return schema;
}

static cJSON *described(cJSON *schema, const char *help) {
    return with(schema, "description", cJSON_CreateString(help));
}

static cJSON *number_schema(const struct recipe_key *key) {
    cJSON *schema = nullable(key->scale ? "number" : "integer");
    cJSON_AddNumberToObject(schema, "minimum", key->min);
    cJSON_AddNumberToObject(schema, "maximum", key->max);
    return schema;
}

static cJSON *list_schema(cJSON *item, int fewest, int most) {
    cJSON *schema = nullable("array");
    cJSON_AddNumberToObject(schema, "minItems", fewest);
    cJSON_AddNumberToObject(schema, "maxItems", most);
    cJSON_DeleteItemFromArray(cJSON_GetObjectItem(item, "type"), 1); // an item is never null
    return with(schema, "items", item);
}

static cJSON *either(cJSON *one, cJSON *other) {
    cJSON *schema = cJSON_CreateObject(), *choices = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON_AddItemToArray(choices, one);
    cJSON_AddItemToArray(choices, other);
    return schema;
}

static cJSON *choice_schema(const char *const *words) {
    cJSON *schema = nullable("string"), *choices = cJSON_AddArrayToObject(schema, "enum");
    for (; *words; words++)
        cJSON_AddItemToArray(choices, cJSON_CreateString(*words));
    cJSON_AddItemToArray(choices, cJSON_CreateNull());
    return schema;
}

// An object that may have comments, and members of any other name if `other` says what they are.
static cJSON *object_schema(cJSON *properties, cJSON *other) {
    cJSON *schema = with(nullable("object"), "properties", properties);
    cJSON_AddTrueToObject(cJSON_AddObjectToObject(schema, "patternProperties"), "^(comment$|//)");
    return with(schema, "additionalProperties", other ?: cJSON_CreateFalse());
}

static cJSON *add_properties(cJSON *properties, const struct recipe_table *table) {
    for (const struct recipe_key *key = table->keys; key->name; key++)
        cJSON_AddItemToObject(properties, key->name, schema_of_key(key));
    return properties;
}

static cJSON *weights_schema(const struct recipe_key *key) {
    static const struct recipe_key weight = {.max = MAX_RECIPE_WEIGHT};
    cJSON *properties = cJSON_CreateObject();
    for (const char *const *word = key->words; word && *word; word++)
        cJSON_AddItemToObject(properties, *word, number_schema(&weight));
    return object_schema(properties, key->words ? NULL : number_schema(&weight));
}

static cJSON *collection_schema(const struct recipe_table *table) {
    cJSON *properties = cJSON_CreateObject();
    with(properties, "like",
         described(nullable("string"), "Another entry, which this starts from."));
    return object_schema(cJSON_CreateObject(),
                         object_schema(add_properties(properties, table), NULL));
}

static cJSON *schema_of_one(const struct recipe_key *key) {
    int count = (int)(key->size / sizeof(int32_t));
    switch (key->type) {
    case RECIPE_NUMBER:
        return number_schema(key);
    case RECIPE_NUMBERS:
        return list_schema(number_schema(key), count, count);
    case RECIPE_RANGE:
        return either(number_schema(key), list_schema(number_schema(key), 2, 2));
    case RECIPE_BOOLEAN:
        return nullable("boolean");
    case RECIPE_TEXT:
        return with(nullable("string"), "maxLength", cJSON_CreateNumber(key->max));
    case RECIPE_COLOUR:
        return with(nullable("string"), "pattern", cJSON_CreateString("^#[0-9a-fA-F]{6}$"));
    case RECIPE_NAME:
        return key->words ? choice_schema(key->words) : nullable("string");
    case RECIPE_WEIGHTS:
        return weights_schema(key);
    case RECIPE_OBJECT:
    case RECIPE_MAYBE:
        return object_schema(add_properties(cJSON_CreateObject(), key->table), NULL);
    case RECIPE_COLLECTION:
        return collection_schema(key->table);
    default:
        return nullable("string");
    }
}

static cJSON *schema_of_key(const struct recipe_key *key) {
    cJSON *schema = schema_of_one(key);
    if (key->is_list)
        schema = list_schema(schema, key->fewest, key->most);
    if (key->fallback && *key->fallback && !key->table && key->type != RECIPE_WEIGHTS)
        cJSON_AddItemToObject(schema, "default", cJSON_Parse(key->fallback));
    return described(schema, key->help);
}

cJSON *recipe_schema(const struct recipe_table *const *sections) {
    cJSON *properties = cJSON_CreateObject();
    cJSON *bases = either(nullable("string"), list_schema(nullable("string"), 0, MAX_RECIPE_FILES));
    with(properties, "$schema", nullable("string"));
    with(properties, "name", described(nullable("string"), "What clients call it."));
    with(properties, "base",
         described(bases, "The presets or files that it starts from, in order."));
    for (; *sections; sections++)
        add_properties(properties, *sections);

    cJSON *schema = object_schema(properties, NULL);
    cJSON_ReplaceItemInObject(schema, "type", cJSON_CreateString("object"));
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "title", "A recipe for a world of Sprawl");
    return schema;
}
