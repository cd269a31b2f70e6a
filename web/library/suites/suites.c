// The renderer's contract suite for src/testing/renderers.ts. The adapters are exported under the
// names that they have in the package's engine, so a renderer finds its table in either module.
#include <seam/adapters/mock.h>
#include <seam/adapters/web.h>
#include <seam/contract.h>

#define EXPORT(name) __attribute__((export_name(#name)))

SEAM_IMPORT(suite, report) void seam_suite_report(void *user, const seam_contract_result *result);

EXPORT(mockAdapter) const seam_render_adapter *seam_suite_mock(void);
EXPORT(threeAdapter) const seam_render_adapter *seam_suite_three(void);
EXPORT(babylonAdapter) const seam_render_adapter *seam_suite_babylon(void);
EXPORT(checkRenderer)
void seam_suite_check_renderer(const seam_render_adapter *adapter, const char *prefix);

const seam_render_adapter *seam_suite_mock(void)
{
    return seam_mock_adapter();
}

const seam_render_adapter *seam_suite_three(void)
{
    return seam_three_adapter();
}

const seam_render_adapter *seam_suite_babylon(void)
{
    return seam_babylon_adapter();
}

/// An error fails its case. What is left are the warnings that some cases cause on purpose, by
/// asking for what the adapter does not claim.
static void ignore(void *user, const seam_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

void seam_suite_check_renderer(const seam_render_adapter *adapter, const char *prefix)
{
    const seam_contract_desc suite = {
        .context.logger.write = ignore, .prefix = prefix, .report = seam_suite_report};
    seam_contract_check_renderer(adapter, &suite, NULL);
}
