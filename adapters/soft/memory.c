#include "soft/memory.h"

enum {
    /// In a small scene the need can easily double, when something comes close to the camera.
    SPARE_BYTES = 64 * 1024
};

bool seam_soft_reserve_ahead(const seam_allocator *allocator, void *items_address,
                             uint32_t *capacity, size_t needed, size_t item_size)
{
    if (*capacity != 0 && needed <= *capacity) {
        return true;
    }
    const size_t generous = needed * 2 + SPARE_BYTES / item_size;
    return seam_reserve(allocator, items_address, capacity, generous, item_size);
}

bool seam_soft_block_fit(soft_block *block, uint64_t size, const seam_allocator *allocator)
{
    if (block->allocation != NULL && size <= block->size) {
        return true;
    }
    if (size > SIZE_MAX - CACHE_LINE) {
        return false;
    }
    char *allocation = seam_reallocate(allocator, NULL, (size_t)size + CACHE_LINE, 1);
    if (allocation == NULL) {
        return false;
    }
    seam_free(allocator, block->allocation);
    const size_t to_line = (CACHE_LINE - (uintptr_t)allocation % CACHE_LINE) % CACHE_LINE;
    *block = (soft_block){allocation, allocation + to_line, (size_t)size};
    return true;
}

void seam_soft_block_free(soft_block *block, const seam_allocator *allocator)
{
    seam_free(allocator, block->allocation);
    *block = (soft_block){0};
}

bool seam_soft_out_of_memory(seam_error *error, const char *what)
{
    return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for %s", what);
}
