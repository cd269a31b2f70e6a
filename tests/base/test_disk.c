// Reading and replacing files on disk.
#include "support/support.h"

#include <seam/files.h>

#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/// More than a pipe holds, and than the first guess at a pipe's size.
static char noise[200000];

static int make_noise(void **state)
{
    seam_random random = {1};
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (char)seam_random_below(&random, 128);
    }
    return 0;
}

static void assert_holds(const char *path, const char *data, size_t size)
{
    seam_bytes bytes;
    assert_true(seam_file_read(path, NULL, &bytes, NULL));
    assert_int_equal(bytes.size, size);
    assert_memory_equal(bytes.data, data, size);
    assert_int_equal(bytes.data[size], 0);
    seam_free(NULL, bytes.data);
}

static void assert_read_fails(const char *path, size_t fail_at, seam_error_code code,
                              const char *cause)
{
    test_probe probe = {.fail_at = fail_at};
    const seam_allocator allocator = test_context(&probe).allocator;
    seam_bytes bytes;
    seam_error error;
    assert_false(seam_file_read(path, &allocator, &bytes, &error));
    assert_int_equal(error.code, code);
    assert_string_equal(error.file, path);
    assert_contains(error.message, cause);
    assert_null(bytes.data);
    assert_int_equal(probe.live_bytes, 0);
}

static void assert_write_fails(const char *path, const char *cause)
{
    seam_error error;
    assert_false(seam_file_write(path, noise, sizeof noise, &error));
    assert_int_equal(error.code, SEAM_ERROR_IO);
    assert_string_equal(error.file, path);
    assert_contains(error.message, cause);
    glob_t drafts;
    assert_int_equal(glob(test_scratch_path(".seam-*"), 0, NULL, &drafts), GLOB_NOMATCH);
}

static bool is_link(const char *name)
{
    struct stat status;
    return lstat(test_scratch_path(name), &status) == 0 && S_ISLNK(status.st_mode);
}

static void what_is_written_is_read_back(void **state)
{
    const size_t sizes[] = {sizeof noise, 8192, 1, 0};
    for (uint32_t i = 0; i < SEAM_COUNT(sizes); i++) {
        const char *path = test_scratch_path("a name with spaces & \xc3\xa9.bin");
        assert_true(seam_file_write(path, noise, sizes[i], NULL));
        assert_holds(path, noise, sizes[i]);
    }
}

static void a_failed_read_names_the_file_and_the_cause(void **state)
{
    assert_read_fails(test_scratch_path("absent"), 0, SEAM_ERROR_NOT_FOUND, "No such file");
    assert_read_fails(test_scratch_path("."), 0, SEAM_ERROR_IO, "Is a directory");
    assert_read_fails(test_write_file("small", "x"), 1, SEAM_ERROR_MEMORY, "out of memory");
    assert_read_fails("/dev/zero", 3, SEAM_ERROR_MEMORY, "out of memory");
}

static void a_file_past_the_limit_is_refused(void **state)
{
    const char *path = test_write_file("huge", "");
    assert_int_equal(truncate(path, SEAM_MAX_FILE_SIZE + 1), 0);
    // Its size is known, so it is refused before the first allocation, which would fail.
    assert_read_fails(path, 1, SEAM_ERROR_LIMIT, "256 MiB");
    assert_read_fails("/dev/zero", 0, SEAM_ERROR_LIMIT, "256 MiB");
}

static void *write_noise(void *path)
{
    return seam_file_write(path, noise, sizeof noise, NULL) ? path : NULL;
}

static void a_pipe_is_written_in_place_and_read_to_its_end(void **state)
{
    const char *path = test_scratch_path("pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, write_noise, (void *)path), 0);
    assert_holds(path, noise, sizeof noise);
    void *result = NULL;
    pthread_join(writer, &result);
    assert_non_null(result);
    struct stat status;
    assert_true(stat(path, &status) == 0 && S_ISFIFO(status.st_mode));
}

static void links_are_followed_and_permissions_kept(void **state)
{
    assert_int_equal(chmod(test_write_file("real", "old"), 0640), 0);
    assert_int_equal(symlink(test_scratch_path("real"), test_scratch_path("link")), 0);
    test_write_file("link", "new");
    assert_true(is_link("link"));
    assert_holds(test_scratch_path("real"), "new", 3);
    struct stat status;
    assert_int_equal(stat(test_scratch_path("real"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void links_to_a_file_that_is_not_there_yet_are_followed(void **state)
{
    assert_int_equal(mkdir(test_scratch_path("saves"), 0700), 0);
    assert_int_equal(symlink("saves/latest", test_scratch_path("shortcut")), 0);
    assert_int_equal(symlink("slot", test_scratch_path("saves/latest")), 0);
    test_write_file("shortcut", "first");
    assert_true(is_link("shortcut") && is_link("saves/latest"));
    assert_holds(test_scratch_path("saves/slot"), "first", 5);
}

static void a_failed_write_names_the_file_and_the_cause(void **state)
{
    assert_write_fails(test_scratch_path("absent/file"), "No such file");
    assert_write_fails(test_scratch_path("."), "Is a directory");
    assert_int_equal(symlink("loop", test_scratch_path("loop")), 0);
    assert_write_fails(test_scratch_path("loop"), "symbolic links");
    assert_true(is_link("loop"));
}

static void a_full_disk_leaves_the_old_file_whole(void **state)
{
    const char *path = test_write_file("save", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    // With this limit a write stops part of the way, as it does when the disk fills.
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof noise / 2, usual.rlim_max}),
                     0);
    assert_write_fails(path, "too large");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_holds(path, "old", 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(a_failed_read_names_the_file_and_the_cause),
        cmocka_unit_test(a_file_past_the_limit_is_refused),
        cmocka_unit_test(a_pipe_is_written_in_place_and_read_to_its_end),
        cmocka_unit_test(links_are_followed_and_permissions_kept),
        cmocka_unit_test(links_to_a_file_that_is_not_there_yet_are_followed),
        cmocka_unit_test(a_failed_write_names_the_file_and_the_cause),
        cmocka_unit_test(a_full_disk_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, make_noise, NULL);
}
