// The kernel on four lanes, which the compiler turns into SSE2, NEON or WebAssembly SIMD.
#include "soft/kernel/table.h"

soft_kernel seam_soft_portable_kernel(void)
{
    return make_kernel("portable vectors");
}
