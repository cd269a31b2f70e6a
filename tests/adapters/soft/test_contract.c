#include "adapters/soft/stage.h"

#include <seam/contract.h>

static void both_kernels_keep_the_whole_contract(void **state)
{
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        seam_contract_summary summary;
        assert_true(seam_contract_check_renderer(adapter_with_kernel(kernel), NULL, &summary));
        assert_int_equal(summary.skipped, 0);
        print_message("%s passed %u cases\n", adapter_with_kernel(kernel)->name, summary.passed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_kernels_keep_the_whole_contract)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
