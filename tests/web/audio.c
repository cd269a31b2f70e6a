// Runs the audio suite in a page. web/test/audio.test.js lets it sleep.
#include <seam/adapters/web.h>
#include <seam/contract.h>

SEAM_IMPORT(test, report) void report_case(const char *name, const char *detail);

static void report(void *user, const seam_contract_result *result)
{
    (void)user;
    report_case(result->name, result->detail);
}

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return !seam_contract_check_audio(seam_web_audio_adapter(),
                                      &(seam_contract_desc){.report = report}, NULL);
}
