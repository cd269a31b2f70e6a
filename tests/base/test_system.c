// What each operating system must do alike.
#include "support/support.h"

#include "base/location.h"
#include "base/system.h"

#include <errno.h>
#include <string.h>

#define FOREIGN_NAME "\xe3\x82\xbb\xe3\x83\xbc\xe3\x83\x96 \xc3\xa9.bin"

static void note_name(void *names, const char *name)
{
    const size_t used = strlen(names);
    snprintf((char *)names + used, SEAM_MAX_PATH - used, "[%s]", name);
}

static void a_file_of_any_name_is_replaced_listed_and_removed(void **state)
{
    assert_true(seam_folder_make(test_scratch_path("box")));
    const char *path = test_write_file("box/" FOREIGN_NAME, "old and longer");
    const seam_file_stamp old = seam_file_stamp_of(path);
    test_write_file("box/" FOREIGN_NAME, "a\r\nb\n\x1a");
    assert_int_equal(old.size, strlen("old and longer"));
    assert_int_equal(seam_file_stamp_of(path).size, 6);

    seam_bytes bytes;
    assert_true(seam_file_read(path, NULL, &bytes, NULL));
    assert_string_equal(bytes.data, "a\r\nb\n\x1a");
    seam_free(NULL, bytes.data);

    char names[SEAM_MAX_PATH] = "";
    assert_true(seam_folder_list(test_scratch_path("box"), note_name, names));
    assert_contains(names, "[" FOREIGN_NAME "]");
    assert_int_equal(strlen(names), strlen("[.][..][" FOREIGN_NAME "]"));

    assert_true(seam_file_remove(path));
    assert_false(seam_path_exists(path));
    assert_int_equal(seam_file_stamp_of(path).size, 0);
}

static void what_is_missing_is_named(void **state)
{
    seam_error error;
    seam_bytes bytes;
    const char *path = test_scratch_path("absent/file");
    assert_false(seam_file_read(path, NULL, &bytes, &error));
    assert_int_equal(error.code, SEAM_ERROR_NOT_FOUND);
    assert_false(seam_file_write(path, "x", 1, &error));
    assert_string_equal(error.file, path);
    assert_contains(error.message, "No such file");
    assert_false(seam_folder_list(test_scratch_path("absent"), note_name, NULL));
    assert_int_equal(errno, ENOENT);
}

static void a_reference_and_its_location_undo_each_other(void **state)
{
    assert_true(seam_folder_make(test_scratch_path("levels")));
    char *folder = seam_location_folder(NULL, test_scratch_path("levels/1.json"), NULL, NULL);
    char *location = seam_location_join(NULL, folder, "..\\art/ship.glb", NULL, NULL);
    char *reference = seam_location_reference(NULL, folder, location, NULL, NULL);
    assert_string_equal(location, test_scratch_path("art/ship.glb"));
    assert_string_equal(reference, "../art/ship.glb");
    seam_free(NULL, reference);
    seam_free(NULL, location);
    seam_free(NULL, folder);
}

static void only_a_local_file_on_windows_may_name_a_drive(void **state)
{
    assert_null(seam_location_join(NULL, "http://127.0.0.1/", "Q:/ship.glb", NULL, NULL));
    char *location = seam_location_join(NULL, "P:/saves/", "Q:\\art\\ship.glb", NULL, NULL);
#ifdef _WIN32
    char *reference = seam_location_reference(NULL, "P:/saves/", location, NULL, NULL);
    assert_string_equal(reference, "Q:/art/ship.glb");
    seam_free(NULL, reference);
    seam_free(NULL, location);
#else
    assert_null(location);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_any_name_is_replaced_listed_and_removed),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(a_reference_and_its_location_undo_each_other),
        cmocka_unit_test(only_a_local_file_on_windows_may_name_a_drive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
