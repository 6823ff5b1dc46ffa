#include "common/json.h"

#include <float.h>

#include "tests/support/test.h"

TEST(integers_are_exact) {
    cJSON *object = cJSON_CreateObject();
    json_add_integer(object, "a", 0);
    json_add_integer(object, "b", -10);
    json_add_integer(object, "c", INT64_MIN);
    json_add_integer(object, "d", INT64_MAX);
    char *text = cJSON_PrintUnformatted(object);
    assert_string_equal(text,
                        "{\"a\":0,\"b\":-10,\"c\":-9223372036854775808,\"d\":9223372036854775807}");
    cJSON_free(text);
    cJSON_Delete(object);
}

static void assert_reads_back(const float *values, int count) {
    cJSON *array = json_floats(values, count);
    char *text = cJSON_PrintUnformatted(array);
    cJSON *read = cJSON_Parse(text);
    assert_int_equal(cJSON_GetArraySize(read), count);
    for (int i = 0; i < count; i++)
        assert_true((float)cJSON_GetArrayItem(read, i)->valuedouble == values[i]);

    cJSON_Delete(read);
    cJSON_free(text);
    cJSON_Delete(array);
}

TEST(floats_read_back_the_same) {
    assert_reads_back((const float[]){0, -3, 0.1f}, 3);
    assert_reads_back((const float[]){1 + FLT_EPSILON, 0x1p31f, -FLT_MAX, -FLT_MIN}, 4);
}

RUN_TESTS(cmocka_unit_test(integers_are_exact), cmocka_unit_test(floats_read_back_the_same))
