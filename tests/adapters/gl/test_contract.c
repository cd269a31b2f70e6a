#include "support/support.h"

#include <seam/adapters/gl.h>
#include <seam/canvas.h>
#include <seam/contract.h>

static void the_adapter_keeps_the_whole_contract(void **state)
{
    seam_contract_summary summary;
    assert_true(seam_contract_check_renderer(seam_gl_adapter(), NULL, &summary));
    // Only the case for adapters that hand their frames to a window as memory does not apply.
    assert_int_equal(summary.skipped, 1);
    print_message("%u cases passed\n", summary.passed);
}

static bool read_pixels(void *compositor, uint8_t *pixels, size_t size)
{
    return seam_compositor_read_pixels(compositor, pixels, size);
}

static void the_canvas_keeps_its_contract_on_it(void **state)
{
    seam_device *device = seam_device_create(&(seam_device_desc){seam_gl_adapter()}, NULL);
    seam_compositor *compositor = seam_compositor_create(device, NULL, NULL);
    const seam_contract_canvas subject = {seam_canvas_native_adapter(), device,
                                          seam_compositor_host(compositor), read_pixels,
                                          compositor};
    assert_true(seam_contract_check_canvas(&subject, NULL, NULL));
    seam_compositor_destroy(compositor);
    seam_device_destroy(device);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_adapter_keeps_the_whole_contract),
                                       cmocka_unit_test(the_canvas_keeps_its_contract_on_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
