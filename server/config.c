#include "server/config.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/json_text.h"
#include "common/spelling.h"

// Beyond this a double may not hold the digits that were typed.
static const double MAX_EXACT_NUMBER = 1e15;

static const struct flag *find_flag(const struct flag *const *tables, const char *key) {
    for (; *tables; tables++)
        for (const struct flag *flag = *tables; flag->name; flag++)
            if (same_name(flag->name, key))
                return flag;
    return NULL;
}

static bool fail_on_key(const struct flag *const *tables, const char *key, struct error *error) {
    const char *separator = "";
    error_set(error, "unknown key \"%.40s\"; the keys are ", key);
    for (; *tables; tables++)
        for (const struct flag *flag = *tables; flag->name; flag++, separator = ", ")
            error_set(error, "%s%s%s", error->text, separator, flag->name);
    return false;
}

static bool read_value(const struct flag *flag, const cJSON *value, struct error *error) {
    if (cJSON_IsString(value))
        return flag->read(flag, value->valuestring, error);
    if (cJSON_IsBool(value) && !flag->value)
        return flag->read(flag, cJSON_IsTrue(value) ? "true" : "false", error);

    bool takes_number = flag->read == flag_read_integer;
    double number = value->valuedouble;
    char text[32] = ""; // which any reader of numbers or switches refuses in its own words
    if (cJSON_IsNumber(value) && number == floor(number) && fabs(number) < MAX_EXACT_NUMBER)
        snprintf(text, sizeof text, "%.0f", number);
    else if (flag->value && !takes_number)
        return FAIL(error, "expected %s, in double quotes", flag->value);
    return flag->read(flag, text, error);
}

static bool apply_object(const struct flag *const *tables, const cJSON *object,
                         struct error *error) {
    if (!cJSON_IsObject(object))
        return FAIL(error, "expected a JSON object, such as {\"seed\": \"sprawl\"}");
    for (const cJSON *member = object->child; member; member = member->next) {
        const struct flag *flag = find_flag(tables, member->string);
        if (!flag)
            return fail_on_key(tables, member->string, error);
        for (const cJSON *earlier = object->child; earlier != member; earlier = earlier->next)
            if (same_name(earlier->string, member->string))
                return FAIL(error, "\"%s\" is there twice", member->string);
        if (!read_value(flag, member, error))
            return FAIL(error, "\"%s\": %s", member->string, error->text);
    }
    return true;
}

bool config_apply(const struct flag *const *tables, const char *text, size_t size,
                  struct error *error) {
    if (size > MAX_CONFIG_BYTES)
        return FAIL(error, "the file is larger than %d bytes", MAX_CONFIG_BYTES);
    cJSON *root = json_text_parse(text, size, error);
    bool applied = root && apply_object(tables, root, error);
    cJSON_Delete(root);
    return applied;
}

bool config_apply_pairs(const struct flag *const *tables, const char *const *pairs,
                        struct error *error) {
    for (; pairs && pairs[0]; pairs += 2) {
        const struct flag *flag = find_flag(tables, pairs[0]);
        if (!flag)
            return fail_on_key(tables, pairs[0], error);
        if (!pairs[1])
            return FAIL(error, "\"%s\" has no value", flag->name);
        if (!flag->read(flag, pairs[1], error))
            return FAIL(error, "\"%s\": %s", flag->name, error->text);
    }
    return true;
}
