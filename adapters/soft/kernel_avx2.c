// The kernel on eight lanes, with AVX2 and FMA.
#define SOFT_USE_AVX2

#include "soft/kernel/bounds.h"
#include "soft/kernel/draw.h"

soft_kernel seam_soft_avx2_kernel(void)
{
    return (soft_kernel){"AVX2", bound_pieces, draw_shadow_tile, draw_picture_tile};
}
