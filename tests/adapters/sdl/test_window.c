// Frames reach a real window under Xvfb, as memory and through OpenGL.
#include "desktop.h"

#include <seam/adapters/gl.h>

#include <dlfcn.h>
#include <string.h>
#include <sys/resource.h>

/// Shows an orange top row over blue, from rows that are longer than the frame is wide.
static void show_stripe(const desktop_window *window, uint32_t width, uint32_t height)
{
    static uint8_t pixels[128][160][4];
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            memcpy(pixels[y][x], y == 0 ? "\xff\x80\x10\xff" : "\x10\x20\xff\xff", 4);
        }
    }
    const seam_surface *surface = seam_sdl_host()->get_surface(window->window);
    assert_true(
        surface->show_pixels(surface->user, &pixels[0][0][0], width, height, sizeof pixels[0]));
}

static void pixels_reach_the_screen_without_opengl(void **state)
{
    static desktop_window window;
    desktop_open(&window, "pixels", SEAM_SURFACE_PIXELS);
    show_stripe(&window, 64, 48);
    desktop_await_color(&window, 63, 0, 0xff8010);
    desktop_await_color(&window, 0, 47, 0x1020ff);

    desktop_act("windowsize %lu 101 77", window.id);
    desktop_await_size(&window, 101, 77);
    show_stripe(&window, 101, 77);
    desktop_await_color(&window, 100, 0, 0xff8010);
    desktop_await_color(&window, 100, 76, 0x1020ff);

    desktop_act("windowsize %lu 20 10", window.id);
    desktop_await_size(&window, 20, 10);
    show_stripe(&window, 101, 77);
    desktop_await_color(&window, 19, 9, 0x1020ff);

    assert_null(dlopen("libGL.so.1", RTLD_LAZY | RTLD_NOLOAD));
    seam_sdl_host()->close(window.window);
}

/// Draws a white top half over a background, in a target of this size.
static void draw_horizon(void *adapter, uint32_t width, uint32_t height, seam_rgba background)
{
    static const seam_vec3 corners[] = {{-3, 0, 0}, {3, 0, 0}, {0, 3, 0}};
    const seam_geometry_data triangle = {corners, corners, 3, (const uint32_t[]){0, 1, 2}, 3};
    const seam_material_data glowing = {.specular_power = 1, .emissive = {1, 1, 1}};
    const seam_mat4 identity = seam_mat4_identity();
    const seam_frame frame = {
        .clear_color = background,
        .camera = {.view = identity, .projection = identity},
        .matrices = &identity,
        .colors = &background,
        .instance_count = 1,
        .opaque = &(seam_batch){.instance_count = 1},
        .opaque_count = 1,
    };
    const seam_render_adapter *gl = seam_gl_adapter();
    seam_error error;
    if (!gl->set_geometry(adapter, 0, &triangle, &error) ||
        !gl->set_material(adapter, 0, &glowing, &error) ||
        !gl->set_target(adapter, 0, width, height, &error) || !gl->draw(adapter, &frame, &error)) {
        fail_msg("%s", error.message);
    }
}

static void *create_adapter(const seam_surface *surface)
{
    seam_error error;
    void *adapter =
        seam_gl_adapter()->create(&(seam_render_adapter_setup){.surface = surface}, &error);
    if (adapter == NULL) {
        fail_msg("%s", error.message);
    }
    return adapter;
}

static void present(void *adapter)
{
    seam_error error;
    assert_true(seam_gl_adapter()->present(adapter, 0, &error));
}

static void opengl_draws_in_a_window(void **state)
{
    static desktop_window window;
    desktop_open(&window, "gpu", SEAM_SURFACE_GPU);
    void *adapter = create_adapter(seam_sdl_host()->get_surface(window.window));
    draw_horizon(adapter, 64, 48, (seam_rgba){1, 0, 0, 1});
    present(adapter);
    desktop_await_color(&window, 0, 0, 0xffffff);
    desktop_await_color(&window, 63, 47, 0xff0000);

    desktop_act("windowsize %lu 101 77", window.id);
    desktop_await_size(&window, 101, 77);
    draw_horizon(adapter, 101, 77, (seam_rgba){0, 1, 0, 1});
    present(adapter);
    desktop_await_color(&window, 100, 0, 0xffffff);
    desktop_await_color(&window, 100, 76, 0x00ff00);
    seam_gl_adapter()->destroy(adapter);
    seam_sdl_host()->close(window.window);
}

static void a_headless_adapter_takes_turns_with_a_window(void **state)
{
    static desktop_window window;
    desktop_open(&window, "shared", SEAM_SURFACE_GPU);
    void *windowed = create_adapter(seam_sdl_host()->get_surface(window.window));
    draw_horizon(windowed, 64, 48, (seam_rgba){1, 0, 0, 1});
    void *headless = create_adapter(NULL);
    draw_horizon(headless, 1, 2, (seam_rgba){0, 0, 1, 1});
    present(windowed);
    desktop_await_color(&window, 63, 47, 0xff0000);

    uint8_t pixels[8];
    seam_error error;
    assert_true(seam_gl_adapter()->read_pixels(headless, 0, pixels, &error));
    assert_memory_equal(pixels, "\xff\xff\xff\xff\x00\x00\xff\xff", sizeof pixels);
    seam_gl_adapter()->destroy(headless);
    seam_gl_adapter()->destroy(windowed);
    seam_sdl_host()->close(window.window);
}

static void the_title_can_change(void **state)
{
    static desktop_window window;
    desktop_open(&window, "before", SEAM_SURFACE_NONE);
    seam_sdl_host()->set_title(window.window, "100%s after");
    desktop_act("search --sync --name '^100%%s after$' > /dev/null");
    assert_int_equal(desktop_find("100%s after"), window.id);
    seam_sdl_host()->close(window.window);
}

static long times_slept(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

static void waiting_for_a_frame_sleeps(void **state)
{
    static desktop_window window;
    desktop_open(&window, "paced", SEAM_SURFACE_PIXELS);
    const long before = times_slept();
    for (int frame = 0; frame < 20; frame++) {
        seam_sdl_host()->wait_for_frame(window.window);
    }
    // On a busy machine some frames are late already, and do not wait.
    assert_in_range(times_slept() - before, 5, 100);

    seam_sdl_host()->set_vsync(window.window, false);
    const long without_vsync = times_slept();
    for (int frame = 0; frame < 20; frame++) {
        seam_sdl_host()->wait_for_frame(window.window);
    }
    assert_int_equal(times_slept(), without_vsync);
    seam_sdl_host()->close(window.window);
}

static void the_size_in_window_units_follows_a_resize(void **state)
{
    static desktop_window window;
    desktop_open(&window, "units", SEAM_SURFACE_PIXELS);
    assert_int_equal(window.state.width, 64);
    assert_int_equal(window.state.height, 48);
    desktop_act("windowsize %lu 101 77", window.id);
    desktop_await_size(&window, 101, 77);
    assert_int_equal(window.state.width, 101);
    assert_int_equal(window.state.height, 77);
    seam_sdl_host()->close(window.window);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_reach_the_screen_without_opengl),
        cmocka_unit_test(opengl_draws_in_a_window),
        cmocka_unit_test(a_headless_adapter_takes_turns_with_a_window),
        cmocka_unit_test(the_title_can_change),
        cmocka_unit_test(waiting_for_a_frame_sleeps),
        cmocka_unit_test(the_size_in_window_units_follows_a_resize),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
