// Libraries are found once for each process, so each case starts this program again with one of
// them out of reach.
#include "support/support.h"

#include <seam/adapters/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *program;

static int report_attempt(void)
{
    printf("hardware %d\n", seam_gl_has_hardware());
    seam_error error = {0};
    void *adapter = seam_gl_adapter()->create(&(seam_render_adapter_setup){0}, &error);
    if (adapter != NULL) {
        seam_gl_adapter()->destroy(adapter);
        puts("created");
    } else if (error.code == SEAM_ERROR_UNAVAILABLE) {
        printf("unavailable: %s\n", error.message);
    }
    return 0;
}

/// All that the attempt printed, standard error included.
static const char *attempt_with(const char *variable, const char *value)
{
    static char output[1024];
    setenv("PROGRAM", program, true);
    setenv("VARIABLE", variable, true);
    setenv("VALUE", value, true);
    FILE *child = popen("env \"$VARIABLE=$VALUE\" \"$PROGRAM\" attempt 2>&1", "r");
    assert_non_null(child);
    output[fread(output, 1, sizeof output - 1, child)] = '\0';
    assert_int_equal(pclose(child), 0);
    return output;
}

/// An empty file of the same name, found first, makes a library fail to load.
static const char *attempt_without(const char *const *libraries, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        test_write_file(libraries[i], "");
    }
    const char *output = attempt_with("LD_LIBRARY_PATH", test_scratch_path(""));
    for (uint32_t i = 0; i < count; i++) {
        unlink(test_scratch_path(libraries[i]));
    }
    return output;
}

static void no_egl_is_an_error(void **state)
{
    assert_string_equal(attempt_without((const char *[]){"libEGL.so.1"}, 1),
                        "hardware 0\nunavailable: OpenGL with no window needs EGL, and "
                        "libEGL.so.1 does not load\n");
}

static void no_opengl_is_an_error(void **state)
{
    assert_string_equal(attempt_without((const char *[]){"libGL.so.1", "libOpenGL.so.0"}, 2),
                        "hardware 0\nunavailable: OpenGL is not installed: neither libGL.so.1 nor "
                        "libOpenGL.so.0 loads\n");
}

static void no_driver_is_an_error(void **state)
{
    assert_string_equal(
        attempt_with("__EGL_VENDOR_LIBRARY_FILENAMES", test_scratch_path("absent.json")),
        "hardware 0\nunavailable: no EGL driver here offers OpenGL 3.3 with no window\n");
}

static void either_opengl_library_will_do(void **state)
{
    assert_contains(attempt_without((const char *[]){"libOpenGL.so.0"}, 1), "\ncreated\n");
    assert_contains(attempt_without((const char *[]){"libGL.so.1"}, 1), "\ncreated\n");
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "attempt") == 0) {
        return report_attempt();
    }
    program = argv[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_egl_is_an_error),
        cmocka_unit_test(no_opengl_is_an_error),
        cmocka_unit_test(no_driver_is_an_error),
        cmocka_unit_test(either_opengl_library_will_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
