#include "support/support.h"

#include <seam/adapters/sdl.h>

#include <stdlib.h>

static int forget_displays(void **state)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    setenv("XDG_RUNTIME_DIR", test_scratch_path(""), true);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", true);
    return 0;
}

static void assert_refused(seam_window_desc desc, size_t fail_at, seam_error_code code,
                           const char *cause)
{
    test_probe probe = {.fail_at = fail_at};
    desc.context = test_context(&probe);
    seam_error error;
    assert_null(seam_sdl_host()->open(&desc, &error));
    assert_int_equal(error.code, code);
    assert_contains(error.message, cause);
    assert_int_equal(probe.live_bytes, 0);
}

static void no_display_is_an_error(void **state)
{
    assert_refused((seam_window_desc){0}, 0, SEAM_ERROR_UNAVAILABLE, "neither DISPLAY nor");
}

static void a_display_that_is_gone_does_not_become_an_invisible_window(void **state)
{
    setenv("WAYLAND_DISPLAY", test_scratch_path("absent"), true);
    assert_refused((seam_window_desc){0}, 0, SEAM_ERROR_UNAVAILABLE, "there is no display");
}

static void a_driver_that_shows_nothing_can_be_asked_for(void **state)
{
    setenv("SDL_VIDEODRIVER", "dummy", true);
    seam_error error;
    void *window =
        seam_sdl_host()->open(&(seam_window_desc){.surface_kind = SEAM_SURFACE_PIXELS}, &error);
    assert_non_null(window);
    seam_sdl_host()->close(window);

    assert_refused((seam_window_desc){.surface_kind = SEAM_SURFACE_GPU}, 0, SEAM_ERROR_UNAVAILABLE,
                   "OpenGL");
}

static void a_huge_window_and_a_failed_allocation_are_errors(void **state)
{
    setenv("SDL_VIDEODRIVER", "dummy", true);
    assert_refused((seam_window_desc){.width = UINT32_MAX, .height = 1}, 0, SEAM_ERROR_LIMIT,
                   "16384");
    assert_refused((seam_window_desc){0}, 1, SEAM_ERROR_MEMORY, "out of memory");
}

static void ignore_input(void *user, const seam_input_event *event)
{
}

static void assert_covers_display(void *window)
{
    const seam_window_state shown = seam_sdl_host()->poll(window, ignore_input, NULL);
    assert_true(shown.fullscreen);
    assert_int_equal(shown.width, 1024);
    assert_int_equal(shown.height, 768);
    assert_int_equal(shown.pixel_width, 1024);
    assert_int_equal(shown.pixel_height, 768);
}

/// On X11 only a window manager can grant fullscreen, so this uses the dummy driver's display.
static void fullscreen_covers_the_display(void **state)
{
    setenv("SDL_VIDEODRIVER", "dummy", true);
    const seam_window_desc desc = {
        .width = 64, .height = 48, .surface_kind = SEAM_SURFACE_PIXELS, .fullscreen = true};
    void *window = seam_sdl_host()->open(&desc, &(seam_error){0});
    assert_non_null(window);
    assert_covers_display(window);
    seam_sdl_host()->set_fullscreen(window, false);
    assert_false(seam_sdl_host()->poll(window, ignore_input, NULL).fullscreen);
    seam_sdl_host()->set_fullscreen(window, true);
    assert_covers_display(window);
    seam_sdl_host()->close(window);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(no_display_is_an_error, forget_displays),
        cmocka_unit_test_setup(a_display_that_is_gone_does_not_become_an_invisible_window,
                               forget_displays),
        cmocka_unit_test_setup(a_driver_that_shows_nothing_can_be_asked_for, forget_displays),
        cmocka_unit_test_setup(a_huge_window_and_a_failed_allocation_are_errors, forget_displays),
        cmocka_unit_test_setup(fullscreen_covers_the_display, forget_displays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
