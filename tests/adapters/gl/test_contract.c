#include "support/support.h"

#include <seam/adapters/gl.h>
#include <seam/contract.h>

static void the_adapter_keeps_the_whole_contract(void **state)
{
    seam_contract_summary summary;
    assert_true(seam_contract_check_renderer(seam_gl_adapter(), NULL, &summary));
    // Only the case for adapters that hand their frames to a window as memory does not apply.
    assert_int_equal(summary.skipped, 1);
    print_message("%u cases passed\n", summary.passed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_adapter_keeps_the_whole_contract)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
