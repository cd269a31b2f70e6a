#include "soft/target.h"

#include <string.h>

bool seam_soft_target_set(soft_target *target, uint32_t width, uint32_t height,
                          const seam_allocator *allocator)
{
    const soft_grid grid = seam_soft_grid_make(width, height, 0);
    const size_t stride = round_up(width, MOST_LANES);
    const size_t size = stride * height * sizeof *target->pixels +
                        (size_t)grid.columns * grid.rows * sizeof *target->fills;
    if (!seam_soft_block_fit(&target->memory, size, allocator)) {
        return false;
    }
    uint32_t *pixels = memset(target->memory.start, 0, size);
    void *fills = &pixels[stride * height];
    *target = (soft_target){target->memory, pixels, width, height, stride, grid, fills};
    return true;
}

void seam_soft_target_forget_fills(soft_target *target)
{
    for (uint32_t tile = 0; tile < target->grid.columns * target->grid.rows; tile++) {
        target->fills[tile].mixed = true;
    }
}
