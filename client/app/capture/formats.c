#include "client/app/capture/formats.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdio.h>

#include "client/app/options/pose.h"
#include "client/lib/space.h"

static void put(struct buffer *file, const void *bytes, size_t size) {
    memcpy(or_abort(buffer_extend(file, size)), bytes, size);
}

void format_npy(const void *pixels, int width, int height, const char *type, int pixel_bytes,
                struct buffer *file) {
    enum { PREAMBLE = 10, HEADER = 128 - PREAMBLE }; // the array starts at a multiple of 64
    char fields[HEADER], header[HEADER + 1];
    snprintf(fields, sizeof fields, "{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }",
             type, height, width);
    snprintf(header, sizeof header, "%-*s\n", HEADER - 1, fields);
    put(file, (uint8_t[PREAMBLE]){0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER, 0}, PREAMBLE);
    put(file, header, HEADER);
    put(file, pixels, (size_t)width * height * pixel_bytes);
}

static void put_json(struct buffer *file, cJSON *json) {
    char *text = or_abort(cJSON_Print(json));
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
    put_json(file, legend);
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

void format_camera(const struct frame *frame, const struct provenance *provenance,
                   struct buffer *file) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "width", frame->width);
    cJSON_AddNumberToObject(json, "height", frame->height);
    add_intrinsics(cJSON_AddArrayToObject(json, "K"), frame);
    add_placement(cJSON_AddArrayToObject(json, "cam_to_world"), &frame->camera);
    cJSON_AddStringToObject(json, "time", time_text(frame->hour).text);
    cJSON_AddNumberToObject(json, "view_distance", frame->view_distance);
    cJSON_AddStringToObject(json, "quality", provenance->quality == QUALITY_LOW ? "low" : "high");
    cJSON_AddBoolToObject(json, "headlight", frame->headlight != NULL);
    cJSON_AddBoolToObject(json, "wireframe", frame->wireframe);
    cJSON_AddBoolToObject(json, "level_colours", frame->level_colours);
    char assets[17];
    snprintf(assets, sizeof assets, "%016" PRIx64, provenance->assets_hash);
    cJSON_AddStringToObject(json, "assets", assets);
    cJSON_AddStringToObject(json, "world", provenance->world_id);
    cJSON_AddStringToObject(json, "renderer", provenance->renderer);
    put_json(file, json);
}

const char *camera_files_differ(const struct buffer *one, const struct buffer *other) {
    static const char *const members[] = {"world",        "width",     "height",        "K",
                                          "cam_to_world", "time",      "view_distance", "quality",
                                          "headlight",    "wireframe", "level_colours", "assets"};
    cJSON *first = cJSON_ParseWithLength((char *)one->bytes, one->size);
    cJSON *second = cJSON_ParseWithLength((char *)other->bytes, other->size);
    const char *differing = NULL;
    for (size_t i = 0; i < COUNT_OF(members) && !differing; i++)
        if (!cJSON_Compare(cJSON_GetObjectItem(first, members[i]),
                           cJSON_GetObjectItem(second, members[i]), true))
            differing = members[i];
    cJSON_Delete(first);
    cJSON_Delete(second);
    return differing;
}
