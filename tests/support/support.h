// What most tests need: cmocka, a context that counts and captures, and scratch files.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <seam/math.h>

#include <stdatomic.h>
#include <stdio.h>

/// The exit status with which a test program tells CTest that it was skipped.
#define TEST_SKIPPED 77

/// Watches the allocations and the log of whatever is given its context. Start it at zero.
typedef struct test_probe {
    atomic_size_t allocations; ///< Calls that allocated or resized, failed ones included.
    atomic_size_t live_bytes;
    size_t fail_at; ///< That allocation, counting from 1, fails. 0: none does.
    size_t cap;     ///< An allocation that would make more than this many bytes live fails. 0: any.
    uint32_t warnings;
    uint32_t errors;
    char log[16384]; ///< One `file:line:column: message` a line, for as many as fit.
} test_probe;

seam_context test_context(test_probe *probe);

/// Whether the allocation that `fail_at` names has been reached.
bool test_probe_failed(const test_probe *probe);

/// The path of a file in a folder that is removed at exit. Valid for the next 7 calls.
const char *test_scratch_path(const char *name);

/// Writes a scratch file and returns its path, as test_scratch_path does.
const char *test_write_file(const char *name, const char *text);

/// A path below $SEAM_SAMPLES, valid for the next 7 calls. Skips the test when that is unset.
const char *test_sample_path(const char *name);

/// A stream to print to. Closing it gives its text, which the caller frees.
FILE *test_text_open(void);
char *test_text_close(FILE *stream);

/// `usual`, or `longer` under `make test-long`.
uint32_t test_rounds(uint32_t usual, uint32_t longer);

/// Makes the C library read and write numbers with a decimal comma.
void test_use_german_locale(void);

#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance)                                                   \
    test_check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(actual, x, y, z, tolerance)                                               \
    test_check_vec3(actual, seam_vec3_make(x, y, z), tolerance, __FILE__, __LINE__)

void test_check_contains(const char *text, const char *part, const char *file, int line);
void test_check_near(double actual, double expected, double tolerance, const char *file, int line);
void test_check_vec3(seam_vec3 actual, seam_vec3 expected, double tolerance, const char *file,
                     int line);

#endif
