#include "client/app/capture/pose_list.h"

#include <string.h>
#include <strings.h>

#include "client/app/system/files.h"
#include "common/basics.h"
#include "common/json_text.h"

// How many there are, or 0 if `array` is anything but three numbers or fewer.
static int read_numbers(const cJSON *array, double numbers[3]) {
    int count = 0;
    for (const cJSON *item = cJSON_IsArray(array) ? array->child : NULL; item; item = item->next) {
        if (count == 3 || !cJSON_IsNumber(item))
            return 0;
        numbers[count++] = item->valuedouble;
    }
    return count;
}

static bool read_name(const cJSON *value, struct named_pose *named, struct error *error) {
    char number[32];
    const char *name = cJSON_GetStringValue(value);
    if (cJSON_IsNumber(value)) {
        snprintf(number, sizeof number, "%.16g", value->valuedouble);
        name = number;
    }

    bool plain = name && *name && *name != '.' && strlen(name) <= MAX_POSE_NAME;
    for (const char *letter = name; plain && *letter; letter++)
        plain = (unsigned char)*letter >= ' ' && *letter != '/' && *letter != '\\';
    if (!plain)
        return FAIL(error,
                    "expected 1 to %d bytes, with no slash, control character or leading dot",
                    MAX_POSE_NAME);
    named->name = or_exit(strdup(name));
    return true;
}

static bool read_member(const cJSON *member, struct named_pose *named, struct error *error) {
    const char *key = member->string;
    bool missing = cJSON_IsNull(member);
    double numbers[3];
    if (strcasecmp(key, "name") == 0)
        return missing || read_name(member, named, error);
    if (strcasecmp(key, "at") == 0)
        return missing || pose_set_at(&named->pose, numbers, read_numbers(member, numbers), error);
    if (strcasecmp(key, "look") == 0)
        return missing ||
               pose_set_look(&named->pose, numbers, read_numbers(member, numbers), error);
    if (strcasecmp(key, "time") == 0)
        return missing || pose_set_time(&named->pose,
                                        cJSON_IsString(member) ? member->valuestring : "", error);
    return FAIL(error, "unknown key; expected name, at, look or time");
}

static bool read_pose(const cJSON *object, size_t index, struct named_pose *named,
                      struct error *error) {
    if (!cJSON_IsObject(object))
        return FAIL(error, "pose %zu: expected an object, such as {\"at\": [0, 100, 0]}",
                    index + 1);
    for (const cJSON *member = object->child; member; member = member->next) {
        if (cJSON_GetObjectItem(object, member->string) != member)
            return FAIL(error, "pose %zu has \"%.40s\" twice", index + 1, member->string);
        if (!read_member(member, named, error))
            return FAIL(error, "pose %zu, \"%.40s\": %s", index + 1, member->string, error->text);
    }
    if (!named->name)
        named->name = path_format("%06zu", index);
    return true;
}

static int compare_names(const void *one, const void *other) {
    return strcasecmp(*(char *const *)one, *(char *const *)other);
}

// Letter case aside, since some file systems ignore it.
static bool check_names_differ(const struct pose_list *list, struct error *error) {
    char **names = or_exit(calloc(list->count + 1, sizeof *names));
    for (size_t i = 0; i < list->count; i++)
        names[i] = list->poses[i].name;
    qsort(names, list->count, sizeof *names, compare_names);

    bool differ = true;
    for (size_t i = 1; differ && i < list->count; i++)
        if (compare_names(&names[i - 1], &names[i]) == 0)
            differ = FAIL(error, "two poses are named \"%s\"", names[i]);
    free(names);
    return differ;
}

static bool read_poses(const cJSON *array, const struct pose *defaults, struct pose_list *list,
                       struct error *error) {
    if (!cJSON_IsArray(array))
        return FAIL(error, "expected a list of poses, such as [{\"at\": [0, 100, 0]}]");
    int count = cJSON_GetArraySize(array);
    if (count == 0 || count > MAX_POSES)
        return FAIL(error, "holds %d poses; expected 1 to %d", count, MAX_POSES);

    list->poses = or_exit(calloc(count, sizeof *list->poses));
    for (const cJSON *object = array->child; object; object = object->next) {
        size_t index = list->count++;
        list->poses[index].pose = *defaults;
        if (!read_pose(object, index, &list->poses[index], error))
            return false;
    }
    return check_names_differ(list, error);
}

bool pose_list_parse(const char *text, size_t size, const struct pose *defaults,
                     struct pose_list *list, struct error *error) {
    *list = (struct pose_list){0};
    cJSON *json = json_text_parse(text, size, error);
    bool read = json && read_poses(json, defaults, list, error);
    cJSON_Delete(json);
    return read;
}

void pose_list_free(struct pose_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->poses[i].name);
    free(list->poses);
}

void pose_list_print(const struct pose_list *list, FILE *stream) {
    fputs("[\n", stream);
    for (size_t i = 0; i < list->count; i++) {
        const struct pose *pose = &list->poses[i].pose;
        fprintf(
            stream,
            "  {\"name\": \"%s\", \"at\": [%.2f, %.2f, %.2f], \"look\": [%.1f, %.1f, %.1f]}%s\n",
            list->poses[i].name, pose->at[0], pose->at[1], pose->at[2], pose->look.yaw,
            pose->look.pitch, pose->look.roll, i + 1 < list->count ? "," : "");
    }
    fputs("]\n", stream);
}
