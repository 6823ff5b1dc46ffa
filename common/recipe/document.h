// A recipe's JSON, merged over its bases: objects merge by key, null removes, all else replaces.
#pragma once

#include <cjson/cJSON.h>

#include "common/buffer.h"
#include "common/error.h"
#include "common/recipe/values.h"

#define DEFAULT_PRESET "mixed"

enum {
    MAX_RECIPE_BYTES = 1 << 20, // of one file
    MAX_RECIPE_FILES = 64,      // with all its bases
    MAX_RECIPE_DEPTH = 16,
    MAX_RECIPE_MEMBERS = 1024, // of an object or a list
    MAX_RECIPE_PATH = 4096,
    MAX_RECIPE_NAME = 48, // like a path, with its zero byte
};

// Where a user's files come from. An error leaves out the path.
struct recipe_source {
    // Appends the file, but may stop once it is past MAX_RECIPE_BYTES. NULL if there are no files.
    bool (*read)(void *context, const char *path, struct buffer *text, struct error *error);

    // The caller frees the samples. NULL in a program that parses no pictures.
    bool (*read_heights)(void *context, const char *path, struct recipe_heights *heights,
                         struct error *error);
    void *context;
};

// Starts zeroed but for the first two members. Its owner calls recipe_document_free.
struct recipe_document {
    struct recipe_source source;
    const char *preset; // if set, it stands in for whichever preset a user's file starts from

    // Members are sorted, and named in lower case with underscores. What was removed is null.
    cJSON *root;
    struct recipe_file files[MAX_RECIPE_FILES];
    int file_count;
    char first_preset[MAX_RECIPE_NAME]; // that it starts from, or empty
    char name[MAX_RECIPE_NAME];         // the last recipe's "name", or else its file's
};

// Each merges one more recipe over what the document holds. The first that a user's document
// merges starts from DEFAULT_PRESET unless it has a "base". Text is read as if it lay at `path`.
bool recipe_add_preset(struct recipe_document *document, const char *name, struct error *error);
bool recipe_add_file(struct recipe_document *document, const char *path, struct error *error);
bool recipe_add_text(struct recipe_document *document, const char *path, const char *text,
                     size_t size, struct error *error);
void recipe_document_free(struct recipe_document *document);

// Merges over a whole recipe, whose name stays. `label` stands for a path in errors.
bool recipe_override(struct recipe_document *document, const char *label, const char *text,
                     struct error *error);

// The file that last wrote a value of the document.
const struct recipe_file *recipe_origin(const struct recipe_document *document, const cJSON *value);

// The path of a file that `from` calls `name`.
bool recipe_path_beside(const char *from, const char *name, char path[MAX_RECIPE_PATH],
                        struct error *error);

// As much of the end of a path as leaves room in an error for the cause.
const char *path_ending(const char *path);

// NULL if the object lacks the member, or it was removed.
const cJSON *recipe_member(const cJSON *object, const char *name);

// Whether a member is a null that found nothing to remove.
bool recipe_null_is_idle(const cJSON *member);

// The object at a path with dots, such as "lots.gardens", or NULL.
const cJSON *recipe_collection(const struct recipe_document *document, const char *path);

// Moves the members of `over` into `under`. Both are objects of documents.
void recipe_merge(cJSON *under, cJSON *over);

// As opposed to a preset's.
bool recipe_name_is_a_file(const char *name);

// The presets are the files of assets/recipes. Writes the name of one, or is false past the last.
bool recipe_preset_name(int index, char name[MAX_RECIPE_NAME]);
bool recipe_find_preset(const char *typed, char name[MAX_RECIPE_NAME], struct error *error);
