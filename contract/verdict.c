#include "verdict.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void seam_verdict_fail(verdict *judge, const char *format, ...)
{
    if (judge->failure[0] != '\0') {
        return;
    }
    // An error that was logged came first, and is the likely cause.
    if (judge->complaint[0] != '\0') {
        snprintf(judge->failure, sizeof judge->failure, "%s", judge->complaint);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(judge->failure, sizeof judge->failure, format, arguments);
    va_end(arguments);
}

bool seam_verdict_expect(verdict *judge, bool holds, const char *what)
{
    if (!holds) {
        seam_verdict_fail(judge, "expected %s", what);
    }
    return holds;
}

void seam_verdict_expect_near(verdict *judge, float actual, float expected, float tolerance,
                              const char *what)
{
    if (!(fabsf(actual - expected) <= tolerance)) {
        seam_verdict_fail(judge, "%s is %g, not within %g of %g", what, actual, tolerance,
                          expected);
    }
}

void seam_verdict_expect_refusal(verdict *judge, bool succeeded, const seam_error *error,
                                 seam_error_code code, const char *what)
{
    const bool was_logged = judge->complaint[0] != '\0';
    judge->complaint[0] = '\0';
    if (succeeded || !was_logged || error->code != code) {
        seam_verdict_fail(judge, "expected %s to fail with code %d and log it", what, (int)code);
    }
}

// ---- Watching ----

static void fail_on_complaint(verdict *judge)
{
    if (judge->complaint[0] != '\0') {
        seam_verdict_fail(judge, "%s", judge->complaint);
    }
}

static void capture_errors(void *user, const seam_diagnostic *diagnostic)
{
    verdict *judge = user;
    if (diagnostic->severity == SEAM_SEVERITY_ERROR) {
        fail_on_complaint(judge);
        snprintf(judge->complaint, sizeof judge->complaint, "%s", diagnostic->message);
    } else {
        seam_log_diagnostic(&judge->outer.logger, diagnostic);
    }
}

static void *count_blocks(void *user, void *memory, size_t size)
{
    verdict *judge = user;
    if (size == 0) {
        judge->live_blocks -= memory != NULL;
        seam_free(&judge->outer.allocator, memory);
        return NULL;
    }
    const bool is_new = memory == NULL;
    void *block = seam_reallocate(&judge->outer.allocator, memory, size, 1);
    judge->live_blocks += is_new && block != NULL;
    return block;
}

seam_context seam_verdict_begin(verdict *judge, const seam_context *outer)
{
    *judge = (verdict){*outer};
    return (seam_context){{count_blocks, judge}, {capture_errors, judge}};
}

seam_contract_result seam_verdict_end(verdict *judge, const char *name, const char *lacking)
{
    fail_on_complaint(judge);
    if (judge->live_blocks != 0) {
        seam_verdict_fail(judge, "%d blocks of memory were never freed", (int)judge->live_blocks);
    }
    if (judge->failure[0] != '\0') {
        return (seam_contract_result){name, SEAM_CONTRACT_FAILED, judge->failure};
    }
    return lacking != NULL ? (seam_contract_result){name, SEAM_CONTRACT_SKIPPED, lacking}
                           : (seam_contract_result){name, SEAM_CONTRACT_PASSED, ""};
}

// ---- Suites ----

bool seam_suite_includes(const seam_contract_desc *desc, const char *name)
{
    return desc->prefix == NULL || strncmp(name, desc->prefix, strlen(desc->prefix)) == 0;
}

void seam_suite_tally(const seam_contract_desc *desc, seam_contract_result result,
                      seam_contract_summary *summary)
{
    summary->passed += result.outcome == SEAM_CONTRACT_PASSED;
    summary->failed += result.outcome == SEAM_CONTRACT_FAILED;
    summary->skipped += result.outcome == SEAM_CONTRACT_SKIPPED;
    if (desc->report != NULL) {
        desc->report(desc->user, &result);
    } else if (result.outcome == SEAM_CONTRACT_FAILED) {
        seam_log(&desc->context.logger, SEAM_SEVERITY_ERROR, "%s: %s", result.name, result.detail);
    }
}

bool seam_suite_end(seam_contract_summary counted, seam_contract_summary *summary)
{
    if (summary != NULL) {
        *summary = counted;
    }
    return counted.passed > 0 && counted.failed == 0;
}
