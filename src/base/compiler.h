// Hints for the few paths where a nanosecond counts.
#ifndef SEAM_BASE_COMPILER_H
#define SEAM_BASE_COMPILER_H

#define SEAM_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define SEAM_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/// Keeps a rare path out of its caller, so that the common one needs no stack frame.
#define SEAM_NOINLINE __attribute__((noinline))

/// For a function that only prefetches: gcc takes it to have no effect, and drops the call.
#define SEAM_ALWAYS_INLINE inline __attribute__((always_inline))

/// Starts a short function on a cache line, so that its speed does not depend on its neighbours.
#define SEAM_HOT_ENTRY __attribute__((aligned(64)))

#endif
