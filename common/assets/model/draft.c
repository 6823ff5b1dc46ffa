#include "common/assets/model/draft.h"

#include <stdio.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/assets/image.h"
#include "common/assets/png_read.h"
#include "common/basics.h"
#include "common/recipe/document.h"

enum { KEPT_PIXELS = 2 * MAX_TEXTURE_PIXELS }; // of a picture, along either side

static const float UNDEFINED_GREY = 0.6f, SHORTEST_NORMAL = 1e-6f;

void draft_free(struct model_draft *draft) {
    for (int i = 0; i < DRAFT_COUNT(picture, draft); i++)
        free(DRAFT_ITEMS(picture, draft)[i].image.rgba);
    buffer_free(&draft->triangles);
    buffer_free(&draft->materials);
    buffer_free(&draft->pictures);
}

static bool read_beside(const struct model_draft *draft, const char *name,
                        struct buffer *contents) {
    char path[MAX_RECIPE_PATH];
    return recipe_path_beside(draft->path, name, path, draft->error) &&
           draft->source->read(draft->source->context, path, contents, draft->error) &&
           (!contents->failed || FAIL(draft->error, "%s: " OUT_OF_MEMORY, path));
}

// Models often name a path on their maker's machine. Clients are sent what is read, so no path is
// followed from the root, or up more than one folder.
bool draft_read_file(const struct model_draft *draft, const char *name, struct buffer *contents) {
    const char *last = name + strlen(name);
    while (last > name && !strchr("/\\", last[-1]))
        last--;
    if (!*last)
        return true;

    bool is_near = last > name && !strchr("/\\", *name) && !strstr(name + 1, "..") &&
                   !strstr(name, "//") && !strstr(name, "/\\");
    return (!is_near || read_beside(draft, name, contents)) &&
           (contents->bytes || read_beside(draft, last, contents));
}

bool draft_add_face(struct model_draft *draft, struct face *face, int material,
                    const float colour[3]) {
    struct draft_triangle triangle = {.material = material};
    if (!face_normal(face, triangle.normal))
        return true;
    if (DRAFT_COUNT(triangle, draft) + face->corner_count - 2 > MAX_MODEL_TRIANGLES)
        return FAIL(draft->error, "%s: more than %d triangles; simplify the model", draft->path,
                    MAX_MODEL_TRIANGLES);

    for (int i = 0; i < face->corner_count; i++) {
        float *normal = face->corners[i].normal, length = glm_vec3_norm(normal);
        for (int axis = 0; axis < 3; axis++)
            normal[axis] = isfinite(length) && length > SHORTEST_NORMAL ? normal[axis] / length : 0;
    }

    uint8_t corners[MAX_FACE_CORNERS - 2][3];
    face_triangulate(face, triangle.normal, corners);
    glm_vec3_copy((float *)colour, triangle.colour);
    for (int i = 0; i < face->corner_count - 2; i++) {
        for (int corner = 0; corner < 3; corner++)
            triangle.corners[corner] = face->corners[corners[i][corner]];
        buffer_put(&draft->triangles, &triangle, sizeof triangle);
    }
    return !draft->triangles.failed || FAIL(draft->error, "%s: " OUT_OF_MEMORY, draft->path);
}

bool draft_find_material(struct model_draft *draft, const char *name, int *material) {
    for (*material = 0; *material < DRAFT_COUNT(material, draft); ++*material)
        if (strncmp(DRAFT_ITEMS(material, draft)[*material].name, name, DRAFT_NAME_BYTES - 1) == 0)
            return true;
    if (*material == MAX_DRAFT_MATERIALS)
        return FAIL(draft->error, "%s: more than %d materials", draft->path, MAX_DRAFT_MATERIALS);

    struct draft_material added = {.picture = NO_PICTURE, .uv_scale = {1, 1}};
    snprintf(added.name, sizeof added.name, "%s", name);
    glm_vec3_fill(added.colour, UNDEFINED_GREY);
    buffer_put(&draft->materials, &added, sizeof added);
    return !draft->materials.failed || FAIL(draft->error, "%s: " OUT_OF_MEMORY, draft->path);
}

static bool decode(const struct model_draft *draft, const struct buffer *file,
                   struct draft_picture *picture) {
    struct image *image = &picture->image;
    if (!image_decode_any(picture->name, file->bytes, file->size, image, draft->error))
        return false;
    if (MAX(image->width, image->height) <= KEPT_PIXELS)
        return true;

    struct image whole = *image;
    struct srgb_table srgb = srgb_table();
    *image =
        image_cut(&whole, (struct rectangle){0, 0, whole.width, whole.height}, KEPT_PIXELS, &srgb);
    free(whole.rgba);
    return image->rgba || FAIL(draft->error, "%s: " OUT_OF_MEMORY, picture->name);
}

// One that is missing or cannot be decoded leaves the material its colour.
static bool add_picture(struct model_draft *draft, const char *name, const struct buffer *bytes) {
    struct draft_picture *picture = buffer_extend(&draft->pictures, sizeof *picture);
    if (!picture)
        return FAIL(draft->error, "%s: " OUT_OF_MEMORY, draft->path);
    *picture = (struct draft_picture){0};
    snprintf(picture->name, sizeof picture->name, "%s", name);

    struct buffer file = {0};
    bool read = bytes || draft_read_file(draft, name, &file);
    if (read && !bytes && !file.bytes)
        asset_source_warn(draft->source, "%s names the picture %s, which is not beside it",
                          draft->path, name);
    else if (read && !decode(draft, bytes ?: &file, picture))
        asset_source_warn(draft->source, "%s: %s", draft->path, draft->error->text);
    buffer_free(&file);
    return read;
}

bool draft_find_picture(struct model_draft *draft, const char *name, const struct buffer *bytes,
                        int *picture) {
    int found = 0, count = DRAFT_COUNT(picture, draft);
    while (found < count &&
           strncmp(DRAFT_ITEMS(picture, draft)[found].name, name, DRAFT_NAME_BYTES - 1) != 0)
        found++;
    if (found == MAX_DRAFT_PICTURES)
        return FAIL(draft->error, "%s: more than %d pictures", draft->path, MAX_DRAFT_PICTURES);
    if (found == count && !add_picture(draft, name, bytes))
        return false;

    *picture = DRAFT_ITEMS(picture, draft)[found].image.rgba ? found : NO_PICTURE;
    return true;
}

bool draft_has_look(const struct model_draft *draft) {
    bool found = draft->has_colours;
    for (int i = 0; i < DRAFT_COUNT(material, draft); i++)
        found |= DRAFT_ITEMS(material, draft)[i].is_defined;
    return found;
}
