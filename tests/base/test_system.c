// What each operating system must do alike.
#include "support/support.h"

#include "base/internal.h"
#include "files/internal.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
#include "base/windows/wide.h"
#define NULL_DEVICE "NUL"
#else
#include <unistd.h>
#define NULL_DEVICE "/dev/null"
#endif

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

static bool make_hard_link(const char *path, const char *name)
{
#ifdef _WIN32
    return CreateHardLinkA(name, path, NULL);
#else
    return link(path, name) == 0;
#endif
}

static void a_file_is_the_same_by_any_of_its_names(void **state)
{
    const seam_file_identity file = seam_file_identity_of(test_write_file("one", "text"));
    assert_int_equal(file.type, SEAM_FILE_REGULAR);
    assert_true(make_hard_link(test_scratch_path("one"), test_scratch_path("alias")));
    assert_true(seam_file_is_same(file, seam_file_identity_of(test_scratch_path("./alias"))));
    assert_false(seam_file_is_same(file, seam_file_identity_of(test_write_file("twin", "text"))));
    assert_int_equal(seam_file_identity_of(test_scratch_path(".")).type, SEAM_FILE_FOLDER);
    const seam_file_identity missing = seam_file_identity_of(test_scratch_path("none"));
    assert_false(seam_file_is_same(missing, missing));
}

static void a_destination_is_found_before_it_is_written(void **state)
{
    char real[SEAM_MAX_PATH];
    assert_true(seam_file_find_destination(test_scratch_path("./new"), real));
    assert_string_equal(real, test_scratch_path("new"));
    assert_false(seam_path_exists(real));
    assert_false(seam_file_find_destination(test_scratch_path("absent/new"), real));
    assert_int_equal(errno, ENOENT);
    assert_false(seam_file_find_destination(test_scratch_path("."), real));
    assert_int_equal(errno, EISDIR);

    assert_int_equal(seam_file_identity_of(NULL_DEVICE).type, SEAM_FILE_DEVICE);
    assert_true(seam_file_find_destination(NULL_DEVICE, real));
    assert_true(seam_file_write(NULL_DEVICE, "x", 1, NULL));
}

static void *close_soon(void *file)
{
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    fclose(file);
    return NULL;
}

/// On Windows an open file cannot be replaced, and a virus scanner opens each one that changes.
static void a_file_that_is_open_for_a_moment_is_still_replaced(void **state)
{
    const char *path = test_write_file("scanned", "old");
    pthread_t scanner;
    assert_int_equal(pthread_create(&scanner, NULL, close_soon, seam_file_open(path)), 0);
    const bool written = seam_file_write(path, "newer", 5, NULL);
    pthread_join(scanner, NULL);
    assert_true(written);
    assert_int_equal(seam_file_stamp_of(path).size, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_any_name_is_replaced_listed_and_removed),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(a_reference_and_its_location_undo_each_other),
        cmocka_unit_test(only_a_local_file_on_windows_may_name_a_drive),
        cmocka_unit_test(a_file_is_the_same_by_any_of_its_names),
        cmocka_unit_test(a_destination_is_found_before_it_is_written),
        cmocka_unit_test(a_file_that_is_open_for_a_moment_is_still_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
