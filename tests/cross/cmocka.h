// Stands in for cmocka where Debian has no build of it. It has only what these tests use.
#ifndef TESTS_CROSS_CMOCKA_H
#define TESTS_CROSS_CMOCKA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int (*CMFixtureFunction)(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    CMFixtureFunction set_up, tear_down;
};

/// Returns how many failed.
int cross_run(const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up,
              CMFixtureFunction tear_down);

/// Each ends the test that is running.
_Noreturn void _fail(const char *file, int line);
_Noreturn void skip(void);

/// Each fails the test unless it holds.
void cross_check(bool holds, const char *condition, const char *file, int line);
void cross_check_range(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line);
void _assert_int_equal(uintmax_t actual, uintmax_t expected, const char *file, int line);
void cross_check_text(const char *actual, const char *expected, const char *file, int line);

#define cmocka_unit_test(test)                                                                     \
    {                                                                                              \
#test, test                                                                                \
    }
#define cmocka_unit_test_setup(test, set_up)                                                       \
    {                                                                                              \
#test, test, set_up                                                                        \
    }
#define cmocka_unit_test_setup_teardown(test, set_up, tear_down)                                   \
    {                                                                                              \
#test, test, set_up, tear_down                                                             \
    }
#define cmocka_run_group_tests(tests, set_up, tear_down)                                           \
    cross_run(tests, sizeof(tests) / sizeof((tests)[0]), set_up, tear_down)
#define cmocka_run_group_tests_name(name, ...) (puts(name), cmocka_run_group_tests(__VA_ARGS__))

#define test_calloc calloc
#define test_free free
#define print_message printf
#define print_error printf
#define fail_msg(...) (printf(__VA_ARGS__), _fail(__FILE__, __LINE__))

#define assert_true(condition) cross_check(condition, #condition, __FILE__, __LINE__)
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_int_equal(a, b) _assert_int_equal(a, b, __FILE__, __LINE__)
#define assert_in_range(value, low, high) cross_check_range(value, low, high, __FILE__, __LINE__)
#define assert_string_equal(a, b) cross_check_text(a, b, __FILE__, __LINE__)

#endif
