#include "common/assets/model/gltf_files.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "common/basics.h"

struct gltf_folder {
    struct aiFileIO calls;
    const struct model_draft *draft;
    const char *model_name;
    const struct buffer *model;
    bool failed; // with the draft's error set
};

struct gltf_file {
    struct aiFile calls;
    struct buffer contents;
    size_t place;
};

void uri_decode(char *uri) {
    for (const char *from = uri; (*uri = *from); uri++, from++)
        if (*from == '%' && isxdigit((uint8_t)from[1]) && isxdigit((uint8_t)from[2])) {
            *uri = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        }
}

static size_t file_size(struct aiFile *calls) {
    return ((struct gltf_file *)calls)->contents.size;
}

static size_t file_place(struct aiFile *calls) {
    return ((struct gltf_file *)calls)->place;
}

static size_t file_take(struct aiFile *calls, char *to, size_t size, size_t count) {
    struct gltf_file *file = (struct gltf_file *)calls;
    count = size ? MIN(count, (file->contents.size - file->place) / size) : 0;
    memcpy(to, file->contents.bytes + file->place, size * count);
    file->place += size * count;
    return count;
}

static enum aiReturn file_seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    struct gltf_file *file = (struct gltf_file *)calls;
    size_t size = file->contents.size;
    offset += origin == aiOrigin_CUR ? file->place : origin == aiOrigin_END ? size : 0;
    file->place = MIN(offset, size);
    return offset <= size ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static void close_file(struct aiFileIO *calls, struct aiFile *file) {
    (void)calls;
    buffer_free(&((struct gltf_file *)file)->contents);
    free(file);
}

static struct aiFile *open_file(struct aiFileIO *calls, const char *uri, const char *mode) {
    (void)mode;
    struct gltf_folder *folder = (struct gltf_folder *)calls;
    struct gltf_file *file = calloc(1, sizeof *file);
    if (!file)
        return NULL;
    file->calls = (struct aiFile){.ReadProc = file_take,
                                  .TellProc = file_place,
                                  .FileSizeProc = file_size,
                                  .SeekProc = file_seek};

    char name[DRAFT_NAME_BYTES];
    snprintf(name, sizeof name, "%s", uri + (strncmp(uri, "./", 2) == 0 ? 2 : 0));
    uri_decode(name);
    if (strcmp(name, folder->model_name) == 0)
        buffer_put(&file->contents, folder->model->bytes, folder->model->size);
    else if (!folder->failed)
        folder->failed = !draft_read_file(folder->draft, name, &file->contents);

    if (file->contents.bytes)
        return &file->calls;
    close_file(calls, &file->calls);
    return NULL;
}

// assimp would first fill as much memory as the JSON claims, which may be gigabytes.
static bool holds_its_json(const struct buffer *glb) {
    enum { HEADER_BYTES = 12 };
    struct reader reader = {glb->bytes, glb->size, false};
    reader_take(&reader, HEADER_BYTES);
    uint64_t claimed = reader_take_uint(&reader, 4);
    return claimed < reader.left;
}

const struct aiScene *gltf_import(const struct model_draft *draft, const struct buffer *file) {
    // assimp chooses its reader by the name's ending.
    static const char magic[] = "glTF";
    bool is_binary = file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
    if (is_binary && !holds_its_json(file)) {
        error_set(draft->error, "%s: the file is damaged or cut short", draft->path);
        return NULL;
    }

    struct gltf_folder folder = {.calls = {.OpenProc = open_file, .CloseProc = close_file},
                                 .draft = draft,
                                 .model_name = is_binary ? "model.glb" : "model.gltf",
                                 .model = file};

    const struct aiScene *scene =
        aiImportFileEx(folder.model_name, aiProcess_ValidateDataStructure, &folder.calls);
    if (!scene && !folder.failed)
        error_set(draft->error, "%s: this cannot be read as glTF: %s", draft->path,
                  aiGetErrorString());
    return scene;
}
