#include "common/buffer.h"

#include "tests/support/test.h"

TEST(integers_are_little_endian) {
    struct buffer buffer = {0};
    buffer_put_uint(&buffer, 0x030201, 3);
    assert_memory_equal(buffer.bytes, "\1\2\3", 3);
    buffer_drop_front(&buffer, 1);
    struct reader reader = {.next = buffer.bytes, .left = buffer.size};
    assert_int_equal(reader_take_uint(&reader, 2), 0x0302);
    assert_false(reader.failed);
    buffer_free(&buffer);
}

TEST(failures_stick) {
    struct reader reader = {.next = (const uint8_t *)"ab", .left = 2};
    assert_null(reader_take(&reader, 3));
    assert_int_equal(reader_take_uint(&reader, 1), 0);
    assert_true(reader.failed);

    struct buffer buffer = {0};
    assert_null(buffer_extend(&buffer, SIZE_MAX));
    assert_null(buffer_extend(&buffer, 1));
    assert_true(buffer.failed);
}

RUN_TESTS(cmocka_unit_test(integers_are_little_endian), cmocka_unit_test(failures_stick))
