// The kernel on eight lanes, with AVX2 and FMA.
#define SOFT_USE_AVX2

#include "soft/kernel/table.h"

soft_kernel seam_soft_avx2_kernel(void)
{
    return make_kernel("AVX2");
}
