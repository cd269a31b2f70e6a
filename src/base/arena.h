// Memory handed out in pieces and taken back all at once.
#ifndef SEAM_BASE_ARENA_H
#define SEAM_BASE_ARENA_H

#include <seam/base.h>

typedef struct seam_arena_block seam_arena_block;

/// Set `allocator` and leave the rest zero. Pieces never move.
typedef struct seam_arena {
    seam_allocator allocator;
    seam_arena_block *first;
    seam_arena_block *current;
    size_t used; ///< Of the current block.
} seam_arena;

/// Returns `size` bytes, not zeroed and aligned for any type, or NULL when memory has run out.
void *seam_arena_take(seam_arena *arena, size_t size);

/// Takes every piece back and keeps the memory, so the same work again allocates nothing.
void seam_arena_reset(seam_arena *arena);

void seam_arena_release(seam_arena *arena);

/// The arena as an allocator for seam_value_copy. It cannot resize, and freeing does nothing.
seam_allocator seam_arena_allocator(seam_arena *arena);

#endif
