// Any text is refused with one line that names a file, or is a recipe that means the same
// flattened.
#include <assert.h>
#include <string.h>

#include "common/assets/manifest.h"
#include "common/basics.h"
#include "common/embedded.h"
#include "common/recipe/describe.h"
#include "server/world/recipe.h"
#include "tests/fuzz/fuzz.h"

// The caller frees `*whole`, which is the recipe flattened.
static bool compile(const char *text, size_t size, uint64_t *hash, char **whole,
                    struct error *error) {
    struct recipe_document document = {0};
    struct recipe *recipe = recipe_add_text(&document, "r.json", text, size, error)
                                ? recipe_compile(&document, error)
                                : NULL;
    cJSON *json = recipe ? recipe_flatten(&document, recipe_sections) : NULL;
    *whole = cJSON_PrintUnformatted(json);
    *hash = recipe ? recipe->hash : 0;

    if (recipe && manifest_is_changed(&document))
        free(manifest_read(&document, &built_in_catalogue, &(struct error){0}));

    cJSON_Delete(json);
    recipe_free(recipe);
    recipe_document_free(&document);
    return *whole;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct error error;
    uint64_t hash, hash_again;
    char *whole, *whole_again;
    if (!compile((const char *)bytes, size, &hash, &whole, &error)) {
        assert(strstr(error.text, ".json: ") && !strpbrk(error.text, "\r\n\x1b"));
        return 0;
    }

    compile(whole, strlen(whole), &hash_again, &whole_again, &error);
    assert(whole_again && hash_again == hash);
    free(whole);
    free(whole_again);
    return 0;
}

void fuzz_seeds(void) {
    static const char seed[] =
        "\xef\xbb\xbf{\"base\": [\"city\"], \"name\": \"a\", \"//\": 1, \"Sea-Percent\": 1e1,\r\n"
        "\"biomes\": {\"mine\": {\"like\": \"forest\"}, \"desert\": null}}";
    fuzz_seed(seed, sizeof seed - 1);
    for (const struct embedded_file *file = embedded_recipes; file->name; file++)
        fuzz_seed(file->bytes, file->size);
}
