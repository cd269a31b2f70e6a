// Alone in its program, since libcurl is started once for each process.
#include "support/support.h"

#include <seam/adapters/curl.h>

#include <curl/curl.h>

#include <pthread.h>

static atomic_uint starts;

/// Stands in for libcurl's. It fails, so no transfer begins.
CURLcode curl_global_init(long flags)
{
    starts++;
    return CURLE_FAILED_INIT;
}

static void *fetch(void *error)
{
    seam_file file;
    seam_files_read(&(seam_files){.remote = seam_curl_source(NULL)}, "http://", NULL, &file, error);
    return NULL;
}

static void threads_that_fetch_at_once_start_libcurl_once(void **state)
{
    pthread_t threads[4];
    seam_error errors[SEAM_COUNT(threads)];
    for (uint32_t i = 0; i < SEAM_COUNT(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, fetch, &errors[i]), 0);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_string_equal(errors[i].message, "libcurl could not start");
    }
    assert_int_equal(starts, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_fetch_at_once_start_libcurl_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
