#include "client/app/capture/formats.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "client/app/options/view_options.h"
#include "client/lib/space.h"
#include "common/basics.h"
#include "common/utf8.h"

static void put(struct buffer *file, const void *bytes, size_t size) {
    memcpy(or_exit(buffer_extend(file, size)), bytes, size);
}

void format_npy_header(int width, int height, const char *type, struct buffer *file) {
    enum { PREAMBLE = 10, HEADER = 128 - PREAMBLE }; // the array starts at a multiple of 64
    char fields[HEADER], header[HEADER + 1];
    snprintf(fields, sizeof fields, "{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }",
             type, height, width);
    snprintf(header, sizeof header, "%-*s\n", HEADER - 1, fields);
    put(file, (uint8_t[PREAMBLE]){0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER, 0}, PREAMBLE);
    put(file, header, HEADER);
}

void format_json(cJSON *json, struct buffer *file) {
    char *text = or_exit(cJSON_Print(json));
    put(file, text, strlen(text));
    put(file, "\n", 1);
    free(text);
    cJSON_Delete(json);
}

void format_legend(struct buffer *file) {
    cJSON *legend = cJSON_CreateObject();
    for (int label = 0; label < LABEL_COUNT; label++) {
        char id[16];
        snprintf(id, sizeof id, "%d", label);
        cJSON_AddStringToObject(legend, id, label_names[label]);
    }
    format_json(legend, file);
}

static void add_row(cJSON *matrix, const double *row, int count) {
    cJSON_AddItemToArray(matrix, cJSON_CreateDoubleArray(row, count));
}

// OpenCV puts whole coordinates at the centres of pixels.
static void add_intrinsics(cJSON *matrix, const struct frame *frame) {
    double focal = camera_focal_length(&frame->camera, frame->height);
    add_row(matrix, (double[]){focal, 0, (frame->width - 1) / 2.0}, 3);
    add_row(matrix, (double[]){0, focal, (frame->height - 1) / 2.0}, 3);
    add_row(matrix, (double[]){0, 0, 1}, 3);
}

// OpenCV's camera has +X right, +Y down and +Z ahead.
static void add_placement(cJSON *matrix, const struct camera *camera) {
    mat3 axes;
    camera_axes(camera, axes);
    for (int i = 0; i < 3; i++)
        add_row(matrix, (double[]){axes[0][i], -axes[1][i], -axes[2][i], camera->at[i]}, 4);
    add_row(matrix, (double[]){0, 0, 0, 1}, 4);
}

cJSON *camera_file_create(const struct frame *frame, const struct provenance *provenance) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "width", frame->width);
    cJSON_AddNumberToObject(json, "height", frame->height);
    add_intrinsics(cJSON_AddArrayToObject(json, "K"), frame);
    add_placement(cJSON_AddArrayToObject(json, "cam_to_world"), &frame->camera);
    cJSON_AddStringToObject(json, "time", time_text(frame->hour).text);
    cJSON_AddNumberToObject(json, "view_distance", frame->view_distance);
    cJSON_AddNumberToObject(json, "given_view_distance",
                            provenance->view_distance_given ? frame->view_distance : 0);
    cJSON_AddStringToObject(json, "quality", quality_names[provenance->quality]);
    cJSON_AddBoolToObject(json, "headlight", frame->headlight != NULL);
    cJSON_AddBoolToObject(json, "wireframe", frame->wireframe);
    cJSON_AddBoolToObject(json, "level_colours", frame->level_colours);
    char assets[17];
    snprintf(assets, sizeof assets, "%016" PRIx64, provenance->assets_hash);
    cJSON_AddStringToObject(json, "assets", assets);
    cJSON_AddStringToObject(json, "world", provenance->world_id);
    cJSON_AddStringToObject(json, "recipe",
                            text_is_utf8(provenance->recipe) ? provenance->recipe : "");
    cJSON_AddStringToObject(json, "renderer", provenance->renderer);
    cJSON_AddStringToObject(json, "backend", provenance->backend);
    // An overview has a lens of its own, so its K does not tell of the one that it watches.
    cJSON_AddNumberToObject(json, "fov", (frame->watched ?: &frame->camera)->fov);
    cJSON_AddBoolToObject(json, "no_cull", frame->no_cull);
    cJSON_AddBoolToObject(json, "overview", frame->watched != NULL);
    cJSON_AddNumberToObject(json, "format", LATEST_FORMAT);
    return json;
}

// The names of the driver and the recipe are not here: a dataset may go on with others.
static const struct camera_member {
    const char *name;
    enum camera_scope scope;
} members[] = {
    {"format", CAMERA_SETTINGS},
    {"world", CAMERA_SETTINGS},
    {"width", CAMERA_SETTINGS},
    {"height", CAMERA_SETTINGS},
    {"overview", CAMERA_SETTINGS},
    {"K", CAMERA_SETTINGS},
    {"fov", CAMERA_SETTINGS},
    {"no_cull", CAMERA_SETTINGS},
    {"given_view_distance", CAMERA_SETTINGS},
    {"quality", CAMERA_SETTINGS},
    {"backend", CAMERA_SETTINGS},
    {"headlight", CAMERA_SETTINGS},
    {"wireframe", CAMERA_SETTINGS},
    {"level_colours", CAMERA_SETTINGS},
    {"assets", CAMERA_SETTINGS},
    {"cam_to_world", CAMERA_POSE},
    {"time", CAMERA_POSE},
};

int camera_file_format(const cJSON *camera) {
    const cJSON *format = cJSON_GetObjectItem(camera, "format");
    if (format)
        return MAX(format->valueint, LATEST_FORMAT);
    return cJSON_HasObjectItem(camera, "cam_to_world") ? FIRST_FORMAT : LATEST_FORMAT;
}

cJSON *camera_file_parse(const struct buffer *file) {
    cJSON *camera = cJSON_ParseWithLength((char *)file->bytes, file->size);
    int format = camera_file_format(camera);
    // Another format has other members.
    for (size_t i = 0; format == LATEST_FORMAT && i < COUNT_OF(members); i++)
        if (!cJSON_HasObjectItem(camera, members[i].name)) {
            cJSON_Delete(camera);
            return NULL;
        }
    return camera;
}

static bool fail_on_member(const char *name, const cJSON *found, const cJSON *wanted,
                           struct error *error) {
    char *there = cJSON_PrintUnformatted(found), *here = cJSON_PrintUnformatted(wanted);
    error_set(error, "another \"%s\"", name);
    if (there && here && !cJSON_IsArray(wanted))
        error_set(error, "%s: %.40s, not %.40s", error->text, there, here);
    if (strcmp(name, "K") == 0 || strcmp(name, "backend") == 0)
        error_set(error, "%s (see --%s)", error->text, *name == 'K' ? "fov" : "renderer");
    free(there);
    free(here);
    return false;
}

bool camera_files_agree(const cJSON *found, const cJSON *wanted, enum camera_scope scope,
                        struct error *error) {
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const cJSON *there = cJSON_GetObjectItem(found, members[i].name);
        const cJSON *here = cJSON_GetObjectItem(wanted, members[i].name);
        if (members[i].scope <= scope && (there || here) && !cJSON_Compare(there, here, true))
            return fail_on_member(members[i].name, there, here, error);
    }
    return true;
}
