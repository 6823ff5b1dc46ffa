// How a part of a recipe is described: a table of keys, each of which fills the struct member of
// its name. From the tables come the reader, its errors, the JSON Schema and the world's id.
#pragma once

#include <stddef.h>

#include "common/error.h"
#include "common/recipe/values.h"

enum recipe_type {     // the member that it fills
    RECIPE_NUMBER,     // int32_t
    RECIPE_NUMBERS,    // int32_t[N], of exactly N
    RECIPE_RANGE,      // struct recipe_range, of [low, high] or one number
    RECIPE_BOOLEAN,    // bool
    RECIPE_TEXT,       // const char *
    RECIPE_COLOUR,     // uint32_t 0xrrggbb, of "#rrggbb"
    RECIPE_NAME,       // int32_t or an enum: the number of one of `words`, or of `among`
    RECIPE_WEIGHTS,    // struct recipe_weights, of an object from such names to weights
    RECIPE_FILE,       // struct recipe_file
    RECIPE_HEIGHTS,    // struct recipe_heights, of a picture's file
    RECIPE_OBJECT,     // the table's struct
    RECIPE_MAYBE,      // a pointer to that, or NULL
    RECIPE_COLLECTION, // RECIPE_LIST of that, sorted by its first member, `const char *name`
};

// A key's fallback is JSON text, or one of these. An optional key that is left out is zero, or
// NO_NAME.
#define REQUIRED NULL
#define OPTIONAL ""

struct recipe_key {
    const char *name, *help, *fallback;
    size_t offset, size; // of the member
    enum recipe_type type;

    int32_t scale;   // if set, a number may have a fraction, and is kept times this
    double min, max; // of a number as it is written; `max` is also of a text's bytes

    // Names are of a list that ends with NULL, or of a collection: "materials", "blocks" or
    // "models" of the catalogue, or any other by its path, such as "biomes".
    const char *const *words, *among;

    const struct recipe_table *table;
    int32_t fewest, most; // of a list's items, a collection's entries, or weights above zero
    bool is_list;         // the member is a RECIPE_LIST of what the type says
};

struct recipe_reader;

struct recipe_table {
    size_t size;                   // of the struct
    const struct recipe_key *keys; // ends with a key that has no name

    // Optional. Checks keys against each other, and fills members that follow from them. The
    // reader adds the file and the object's path to an error.
    bool (*finish)(void *object, struct recipe_reader *reader, struct error *error);
};

// For `finish`: zeroed memory that lasts as long as the recipe, or NULL with the error set.
void *recipe_allocate(struct recipe_reader *reader, size_t size);

// T is the struct. After the help may come more designators, such as LIST_OF(1, 8).
#define KEY(kind, T, member, json, ...)                                               \
    {                                                                                 \
        .name = #member, .type = (kind), .offset = offsetof(T, member),               \
        .size = sizeof(__typeof__(((T *)0)->member)), .fallback = (json), __VA_ARGS__ \
    }
#define LIST_OF(low, high) .is_list = true, .fewest = (low), .most = (high)
#define SCALED(factor) .scale = (factor)
#define NOT_EMPTY .fewest = 1 // of weights

// clang-format off
#define KEY_NUMBER(T, member, low, high, json, ...) \
    KEY(RECIPE_NUMBER, T, member, json, .min = (low), .max = (high), .help = __VA_ARGS__)
#define KEY_NUMBERS(T, member, low, high, json, ...) \
    KEY(RECIPE_NUMBERS, T, member, json, .min = (low), .max = (high), .help = __VA_ARGS__)
#define KEY_RANGE(T, member, low, high, json, ...) \
    KEY(RECIPE_RANGE, T, member, json, .min = (low), .max = (high), .help = __VA_ARGS__)
#define KEY_BOOLEAN(T, member, json, ...) \
    KEY(RECIPE_BOOLEAN, T, member, json, .help = __VA_ARGS__)
#define KEY_TEXT(T, member, bytes, json, ...) \
    KEY(RECIPE_TEXT, T, member, json, .max = (bytes), .help = __VA_ARGS__)
#define KEY_COLOUR(T, member, json, ...) \
    KEY(RECIPE_COLOUR, T, member, json, .help = __VA_ARGS__)
#define KEY_CHOICE(T, member, list, json, ...) \
    KEY(RECIPE_NAME, T, member, json, .words = (list), .help = __VA_ARGS__)
#define KEY_NAME(T, member, collection, json, ...) \
    KEY(RECIPE_NAME, T, member, json, .among = (collection), .help = __VA_ARGS__)
#define KEY_WEIGHTS(T, member, collection, ...) \
    KEY(RECIPE_WEIGHTS, T, member, "{}", .among = (collection), .help = __VA_ARGS__)
#define KEY_WEIGHTED_CHOICE(T, member, list, ...) \
    KEY(RECIPE_WEIGHTS, T, member, "{}", .words = (list), .help = __VA_ARGS__)
#define KEY_FILE(T, member, json, ...) \
    KEY(RECIPE_FILE, T, member, json, .help = __VA_ARGS__)
#define KEY_HEIGHTS(T, member, json, ...) \
    KEY(RECIPE_HEIGHTS, T, member, json, .help = __VA_ARGS__)
#define KEY_OBJECT(T, member, of, ...) \
    KEY(RECIPE_OBJECT, T, member, "{}", .table = (of), .help = __VA_ARGS__)
#define KEY_MAYBE(T, member, of, ...) \
    KEY(RECIPE_MAYBE, T, member, OPTIONAL, .table = (of), .help = __VA_ARGS__)
#define KEY_OBJECTS(T, member, of, low, high, ...) \
    KEY(RECIPE_OBJECT, T, member, "[]", .table = (of), LIST_OF(low, high), .help = __VA_ARGS__)
#define KEY_COLLECTION(T, member, of, low, high, ...) \
    KEY(RECIPE_COLLECTION, T, member, "{}", .table = (of), .fewest = (low), .most = (high), \
        .help = __VA_ARGS__)
// clang-format on
