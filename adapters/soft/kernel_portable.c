// The kernel on four lanes, which the compiler turns into SSE2, NEON or WebAssembly SIMD.
#include "soft/kernel/bounds.h"
#include "soft/kernel/draw.h"

soft_kernel seam_soft_portable_kernel(void)
{
    return (soft_kernel){"portable vectors", bound_pieces, draw_shadow_tile, draw_picture_tile};
}
