// What the cases of every suite share: noting a failure, watching the log and the memory, and
// counting the results.
#ifndef SEAM_CONTRACT_VERDICT_H
#define SEAM_CONTRACT_VERDICT_H

#include <seam/contract.h>

#include <stdatomic.h>

typedef struct verdict {
    seam_context outer; ///< The caller's.
    atomic_int live_blocks;
    char failure[768];   ///< Empty while all is well.
    char complaint[512]; ///< An error that was logged, and that nothing has claimed yet.
} verdict;

/// Clears it, and returns the context for what is to be tested.
seam_context seam_verdict_begin(verdict *judge, const seam_context *outer);

/// Only the first failure is kept.
void seam_verdict_fail(verdict *judge, const char *format, ...) SEAM_PRINTF(2);
bool seam_verdict_expect(verdict *judge, bool holds, const char *what);
void seam_verdict_expect_near(verdict *judge, float actual, float expected, float tolerance,
                              const char *what);

/// That a call failed, with this code, and logged it.
void seam_verdict_expect_refusal(verdict *judge, bool succeeded, const seam_error *error,
                                 seam_error_code code, const char *what);

/// Call when all that was tested is destroyed. `lacking` names why it was skipped, or is NULL.
seam_contract_result seam_verdict_end(verdict *judge, const char *name, const char *lacking);

bool seam_suite_includes(const seam_contract_desc *desc, const char *name);
void seam_suite_tally(const seam_contract_desc *desc, seam_contract_result result,
                      seam_contract_summary *summary);

/// Hands the summary over, and returns whether some passed and none failed.
bool seam_suite_end(seam_contract_summary counted, seam_contract_summary *summary);

#endif
