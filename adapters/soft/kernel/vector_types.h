// Vectors of LANES numbers. C's operators work on them lane by lane, and a cast keeps the bits.
#ifndef SOFT_KERNEL_VECTOR_TYPES_H
#define SOFT_KERNEL_VECTOR_TYPES_H

#include <stddef.h>
#include <stdint.h>

#ifdef SOFT_USE_AVX2
#define LANES 8
#else
#define LANES 4
#endif

/// Vectors stay in registers only while no call comes between.
#define INLINE static inline __attribute__((always_inline))
/// For a whole stage, which then shows by name in a profile.
#define SILHOUETTE static __attribute__((noinline, unused))
#define UNROLLED _Pragma("GCC unroll 8")

typedef float floats __attribute__((vector_size(4 * LANES)));
/// Also a mask, as comparisons give: all bits of a lane are set, or none.
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
/// For arithmetic that is meant to wrap around.
typedef uint32_t uints __attribute__((vector_size(4 * LANES)));
/// The same bits as twice as many halves.
typedef uint16_t shorts __attribute__((vector_size(4 * LANES)));
/// Four floats, whatever LANES is.
typedef float quad __attribute__((vector_size(16)));

#endif
