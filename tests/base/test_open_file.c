// A file that is read in parts.
#include "support/support.h"

#include <seam/files.h>
#include <seam/math.h>

#include <string.h>

enum {
    SIZE = 5000
};

static void any_part_is_as_in_the_whole(void **state)
{
    seam_random random = {3};
    uint8_t whole[SIZE];
    for (size_t i = 0; i < SIZE; i++) {
        whole[i] = (uint8_t)seam_random_below(&random, 256);
    }
    const char *path = test_scratch_path("parts");
    assert_true(seam_file_write(path, whole, SIZE, NULL));
    const seam_memory_file memory[] = {{path, whole, SIZE}, {0}};
    const seam_files sources[] = {{.assets_root = NULL}, {.local = seam_memory_source(memory)}};
    for (uint32_t i = 0; i < SEAM_COUNT(sources); i++) {
        seam_open_file *file = seam_files_open(&sources[i], path, NULL, NULL);
        assert_int_equal(seam_open_file_size(file), SIZE);
        for (uint32_t turn = 0; turn < 200; turn++) {
            uint8_t part[SIZE];
            const size_t offset = seam_random_below(&random, SIZE);
            const size_t count = seam_random_below(&random, SIZE);
            const size_t expected = offset + count > SIZE ? SIZE - offset : count;
            assert_int_equal(seam_open_file_read(file, offset, part, count), expected);
            assert_memory_equal(part, whole + offset, expected);
        }
        assert_int_equal(seam_open_file_read(file, SIZE_MAX, whole, SIZE), 0);
        seam_open_file_close(file);
    }
}

static void a_file_that_has_been_written_to_gives_nothing(void **state)
{
    const char *path = test_write_file("changing", "first");
    seam_open_file *file = seam_files_open(NULL, path, NULL, NULL);
    char text[5];
    assert_int_equal(seam_open_file_read(file, 0, text, sizeof text), sizeof text);
    FILE *writer = fopen(path, "ab");
    assert_non_null(writer);
    assert_true(fputs(" and second", writer) >= 0);
    assert_int_equal(fclose(writer), 0);
    assert_int_equal(seam_open_file_read(file, 0, text, sizeof text), 0);
    seam_open_file_close(file);
}

static void a_missing_file_is_named(void **state)
{
    seam_error error;
    assert_null(seam_files_open(NULL, test_scratch_path("missing"), NULL, &error));
    assert_int_equal(error.code, SEAM_ERROR_NOT_FOUND);
    assert_contains(error.file, "missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_part_is_as_in_the_whole),
        cmocka_unit_test(a_file_that_has_been_written_to_gives_nothing),
        cmocka_unit_test(a_missing_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
