// Memory that is kept, so that a steady frame allocates nothing.
#ifndef SOFT_MEMORY_H
#define SOFT_MEMORY_H

#include <seam/base.h>

enum {
    CACHE_LINE = 64
};

/// The zero value holds nothing.
typedef struct soft_block {
    void *allocation;
    void *start; ///< At a cache line.
    size_t size;
} soft_block;

static inline size_t round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/// Makes the block at least this large. Growing loses what it held, and failing does not.
bool seam_soft_block_fit(soft_block *block, uint64_t size, const seam_allocator *allocator);

void seam_soft_block_free(soft_block *block, const seam_allocator *allocator);

/// As seam_reserve, for an array whose need changes from frame to frame. When it must grow it takes
/// twice the need, so that things can move about without another allocation.
bool seam_soft_reserve_ahead(const seam_allocator *allocator, void *items_address,
                             uint32_t *capacity, size_t needed, size_t item_size);

/// Sets `error` and returns false.
bool seam_soft_out_of_memory(seam_error *error, const char *what);

#endif
