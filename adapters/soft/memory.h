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

/// Hands out the arrays of one block. With no `start` it only adds up their sizes.
typedef struct soft_carver {
    char *start;
    uint64_t used;
} soft_carver;

static inline void *carve(soft_carver *memory, uint64_t count, size_t item_size)
{
    void *array = memory->start != NULL ? memory->start + memory->used : NULL;
    memory->used += (count * item_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return array;
}

static inline void *carve_if(bool wanted, soft_carver *memory, uint64_t count, size_t item_size)
{
    return wanted ? carve(memory, count, item_size) : NULL;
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
