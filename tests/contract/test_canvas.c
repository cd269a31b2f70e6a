#include "support/support.h"

#include <seam/adapters/soft.h>
#include <seam/canvas.h>
#include <seam/contract.h>

static bool read_pixels(void *compositor, uint8_t *pixels, size_t size)
{
    return seam_compositor_read_pixels(compositor, pixels, size);
}

static seam_contract_summary check(const seam_canvas_adapter *adapter, seam_context context)
{
    seam_device *device = seam_device_create(&(seam_device_desc){seam_soft_adapter()}, NULL);
    seam_compositor *compositor = seam_compositor_create(device, NULL, NULL);
    const seam_contract_canvas subject = {adapter, device, seam_compositor_host(compositor),
                                          read_pixels, compositor};
    seam_contract_summary summary;
    seam_contract_check_canvas(&subject, &(seam_contract_desc){context}, &summary);
    seam_compositor_destroy(compositor);
    seam_device_destroy(device);
    return summary;
}

static void the_native_adapter_passes(void **state)
{
    assert_int_equal(check(seam_canvas_native_adapter(), (seam_context){0}).failed, 0);
}

static bool draw_only_the_background(void *self, const seam_canvas_frame *frame,
                                     uint32_t *draw_calls, seam_error *error)
{
    seam_canvas_frame bare = *frame;
    bare.quad_count = bare.batch_count = 0;
    return seam_canvas_native_adapter()->draw(self, &bare, draw_calls, error);
}

static void one_that_draws_no_item_fails_every_case(void **state)
{
    test_probe probe = {0};
    seam_canvas_adapter broken = *seam_canvas_native_adapter();
    broken.draw = draw_only_the_background;
    assert_int_equal(check(&broken, test_context(&probe)).passed, 0);
}

static void a_table_that_lacks_a_function_is_refused_by_name(void **state)
{
    seam_canvas_adapter broken = *seam_canvas_native_adapter();
    broken.draw = NULL;
    seam_error error;
    assert_null(seam_canvas_create(&(seam_canvas_desc){.adapter = &broken}, &error));
    assert_contains(error.message, "`draw`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_native_adapter_passes),
        cmocka_unit_test(one_that_draws_no_item_fails_every_case),
        cmocka_unit_test(a_table_that_lacks_a_function_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
