#include "cmocka.h"

#include <setjmp.h>

typedef enum outcome {
    PASSED,
    FAILED,
    SKIPPED,
} outcome;

static jmp_buf end_of_test;
static outcome ending;

void _fail(const char *file, int line)
{
    printf("\n%s:%d: failed\n", file, line);
    ending = FAILED;
    longjmp(end_of_test, 1);
}

void skip(void)
{
    ending = SKIPPED;
    longjmp(end_of_test, 1);
}

void cross_check(bool holds, const char *condition, const char *file, int line)
{
    if (!holds) {
        printf("%s", condition);
        _fail(file, line);
    }
}

void cross_check_range(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line)
{
    if (value < low || value > high) {
        printf("%ju is not from %ju to %ju", value, low, high);
        _fail(file, line);
    }
}

void _assert_int_equal(uintmax_t actual, uintmax_t expected, const char *file, int line)
{
    cross_check_range(actual, expected, expected, file, line);
}

void cross_check_text(const char *actual, const char *expected, const char *file, int line)
{
    if (strcmp(actual, expected) != 0) {
        printf("\"%s\" is not \"%s\"", actual, expected);
        _fail(file, line);
    }
}

static void run_one(const struct CMUnitTest *test, void **state)
{
    ending = PASSED;
    if (setjmp(end_of_test) == 0) {
        assert_true(test->set_up == NULL || test->set_up(state) == 0);
        test->run(state);
    }
    if (setjmp(end_of_test) == 0) {
        assert_true(ending == FAILED || test->tear_down == NULL || test->tear_down(state) == 0);
    }
}

int cross_run(const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up,
              CMFixtureFunction tear_down)
{
    static const char *const words[] = {"passed", "FAILED", "skipped"};
    void *shared_state = NULL;
    int failures = set_up != NULL && set_up(&shared_state) != 0;
    for (size_t i = 0; i < count; i++) {
        void *state = shared_state;
        run_one(&tests[i], &state);
        printf("%s %s\n", words[ending], tests[i].name);
        (void)fflush(stdout);
        failures += ending == FAILED;
    }
    return failures + (tear_down != NULL && tear_down(&shared_state) != 0);
}
