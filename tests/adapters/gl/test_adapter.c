// What is particular to this adapter, through its table. The contract suite covers the frames.
#include "support/support.h"

#include <seam/adapters/gl.h>

#include <epoxy/gl.h>

#include <pthread.h>
#include <string.h>

enum {
    SIDE = 4
};

static const seam_rgba red = {1, 0, 0, 1};
static const seam_rgba green = {0, 1, 0, 1};

/// Resource 0 of each kind: a triangle over the top half of clip space, a plain material, a target.
static bool furnish(void *adapter, seam_error *error)
{
    static const seam_vec3 positions[] = {{-3, 0, 0}, {3, 0, 0}, {0, 3, 0}};
    static const seam_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const uint32_t indices[] = {0, 1, 2};
    const seam_render_adapter *gl = seam_gl_adapter();
    return gl->set_geometry(adapter, 0, &(seam_geometry_data){positions, normals, 3, indices, 3},
                            error) &&
           gl->set_material(adapter, 0, &(seam_material_data){.specular_power = 1}, error) &&
           gl->set_target(adapter, 0, SIDE, SIDE, error);
}

static void *create_furnished(seam_context context)
{
    seam_error error;
    void *adapter = seam_gl_adapter()->create(&(seam_render_adapter_setup){context}, &error);
    if (adapter == NULL || !furnish(adapter, &error)) {
        fail_msg("%s", error.message);
    }
    return adapter;
}

static bool draw_triangle(void *adapter, seam_rgba color, seam_error *error)
{
    const seam_mat4 identity = seam_mat4_identity();
    const seam_frame frame = {
        .clear_color = {0, 0, 1, 1},
        .camera = {identity, identity, {0, 0, 5}},
        .lights = &(seam_frame_light){.to_light = {0, 0, 1}, .diffuse = {1, 1, 1}},
        .light_count = 1,
        .matrices = &identity,
        .colors = &color,
        .instance_count = 1,
        .opaque = &(seam_batch){.instance_count = 1},
        .opaque_count = 1,
    };
    return seam_gl_adapter()->draw(adapter, &frame, error);
}

static void assert_shows_triangle(void *adapter, seam_rgba color)
{
    uint8_t pixels[SIDE][SIDE][4];
    seam_error error;
    assert_true(seam_gl_adapter()->read_pixels(adapter, 0, &pixels[0][0][0], &error));
    const uint8_t top[4] = {(uint8_t)(color.r * 255), (uint8_t)(color.g * 255), 0, 255};
    const uint8_t bottom[4] = {0, 0, 255, 255};
    assert_memory_equal(pixels[0][0], top, 4);
    assert_memory_equal(pixels[SIDE - 1][0], bottom, 4);
}

static void two_adapters_take_turns_and_end_apart(void **state)
{
    seam_error error;
    void *first = create_furnished((seam_context){0});
    void *second = create_furnished((seam_context){0});
    assert_true(draw_triangle(first, red, &error));
    assert_true(draw_triangle(second, green, &error));
    seam_gl_has_hardware();
    assert_shows_triangle(first, red);
    assert_shows_triangle(second, green);

    seam_gl_adapter()->destroy(first);
    assert_true(draw_triangle(second, red, &error));
    assert_shows_triangle(second, red);
    seam_gl_adapter()->destroy(second);
}

static void *draw_green(void *adapter)
{
    seam_error error;
    return draw_triangle(adapter, green, &error) ? adapter : NULL;
}

static void an_adapter_can_move_to_another_thread(void **state)
{
    void *adapter = create_furnished((seam_context){0});
    pthread_t thread;
    void *result = NULL;
    assert_int_equal(pthread_create(&thread, NULL, draw_green, adapter), 0);
    pthread_join(thread, &result);
    assert_non_null(result);
    assert_shows_triangle(adapter, green);
    seam_gl_adapter()->destroy(adapter);
}

static void the_probe_agrees_with_the_capabilities(void **state)
{
    void *adapter = create_furnished((seam_context){0});
    seam_render_capabilities capabilities = {0};
    seam_gl_adapter()->get_capabilities(adapter, &capabilities);
    assert_true(capabilities.pixels && capabilities.shadows && capabilities.blending);
    assert_string_not_equal(capabilities.device, "");
    assert_int_equal(capabilities.hardware, seam_gl_has_hardware());
    assert_false(capabilities.hardware && strstr(capabilities.device, "llvmpipe") != NULL);
    seam_gl_adapter()->destroy(adapter);
}

static void a_target_past_the_drivers_limit_keeps_the_old_one(void **state)
{
    seam_error error;
    void *adapter = create_furnished((seam_context){0});
    assert_true(draw_triangle(adapter, red, &error));
    assert_false(seam_gl_adapter()->set_target(adapter, 0, 1 << 20, 1, &error));
    assert_int_equal(error.code, SEAM_ERROR_LIMIT);
    assert_contains(error.message, "1048576 pixels across");
    assert_shows_triangle(adapter, red);
    seam_gl_adapter()->destroy(adapter);
}

static void a_window_of_the_wrong_kind_is_refused(void **state)
{
    const seam_render_adapter_setup setup = {.surface = &(seam_surface){0}};
    seam_error error;
    assert_null(seam_gl_adapter()->create(&setup, &error));
    assert_contains(error.message, "SEAM_SURFACE_GPU");
}

static void a_steady_frame_allocates_nothing(void **state)
{
    test_probe probe = {0};
    seam_error error;
    void *adapter = create_furnished(test_context(&probe));
    assert_true(draw_triangle(adapter, red, &error));
    const size_t allocations = probe.allocations;
    assert_true(draw_triangle(adapter, green, &error));
    assert_int_equal(probe.allocations, allocations);
    seam_gl_adapter()->destroy(adapter);
    assert_int_equal(probe.live_bytes, 0);
}

static void each_allocation_may_fail(void **state)
{
    for (size_t fail_at = 1;; fail_at++) {
        test_probe probe = {.fail_at = fail_at};
        seam_error error = {0};
        void *adapter =
            seam_gl_adapter()->create(&(seam_render_adapter_setup){test_context(&probe)}, &error);
        const bool worked =
            adapter != NULL && furnish(adapter, &error) && draw_triangle(adapter, red, &error);
        assert_int_equal(worked, !test_probe_failed(&probe));
        assert_int_equal(error.code, worked ? SEAM_OK : SEAM_ERROR_MEMORY);
        if (adapter != NULL) {
            probe.fail_at = 0;
            assert_true(furnish(adapter, &error) && draw_triangle(adapter, green, &error));
            assert_shows_triangle(adapter, green);
            seam_gl_adapter()->destroy(adapter);
        }
        assert_int_equal(probe.live_bytes, 0);
        if (worked) {
            return;
        }
    }
}

static uint32_t error_queries;
static GLenum held_error;

static GLenum GLAPIENTRY give_held_error(void)
{
    const GLenum error = held_error;
    error_queries++;
    held_error = GL_NO_ERROR;
    return error;
}

static void moving_vertices_leaves_errors_to_the_frame(void **state)
{
    static const seam_vec3 points[3] = {{0}};
    void *adapter = create_furnished((seam_context){0});
    const PFNGLGETERRORPROC real = epoxy_glGetError;
    epoxy_glGetError = give_held_error;
    held_error = GL_OUT_OF_MEMORY;
    seam_error error;
    for (uint32_t i = 0; i < 50; i++) {
        assert_true(seam_gl_adapter()->move_vertices(adapter, 0,
                                                     &(seam_vertex_data){points, points}, &error));
    }
    assert_int_equal(error_queries, 0);
    assert_false(draw_triangle(adapter, red, &error));
    assert_int_equal(error.code, SEAM_ERROR_MEMORY);
    epoxy_glGetError = real;
    seam_gl_adapter()->destroy(adapter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_adapters_take_turns_and_end_apart),
        cmocka_unit_test(an_adapter_can_move_to_another_thread),
        cmocka_unit_test(the_probe_agrees_with_the_capabilities),
        cmocka_unit_test(a_target_past_the_drivers_limit_keeps_the_old_one),
        cmocka_unit_test(a_window_of_the_wrong_kind_is_refused),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(moving_vertices_leaves_errors_to_the_frame),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
