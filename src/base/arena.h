// Memory handed out in pieces and taken back all at once.
#ifndef SEAM_BASE_ARENA_H
#define SEAM_BASE_ARENA_H

#include <seam/base.h>

#include <stdalign.h>

typedef struct seam_arena_block seam_arena_block;

/// Set `allocator`, and perhaps `prefaults`, and leave the rest zero. Pieces never move.
typedef struct seam_arena {
    seam_allocator allocator;
    bool prefaults; ///< For pieces that are soon written in full: pages large blocks in at once.
    seam_arena_block *first;
    seam_arena_block *current;
    char *free;  ///< In the current block.
    size_t room; ///< From there to the block's end; a multiple of the alignment.
} seam_arena;

/// Moves on to a block with room for `size`, reusing one from before a reset when it fits.
bool seam_arena_advance(seam_arena *arena, size_t size);

/// Returns `size` bytes, not zeroed and aligned for any type, or NULL when memory has run out.
static inline void *seam_arena_take(seam_arena *arena, size_t size)
{
    const size_t mask = alignof(max_align_t) - 1;
    const size_t rounded = size <= PTRDIFF_MAX ? (size + mask) & ~mask : SIZE_MAX;
    if ((rounded > arena->room || arena->room == 0) && !seam_arena_advance(arena, rounded)) {
        return NULL;
    }
    void *piece = arena->free;
    arena->free += rounded;
    arena->room -= rounded;
    return piece;
}

/// Takes every piece back and keeps the memory, so the same work again allocates nothing.
void seam_arena_reset(seam_arena *arena);

void seam_arena_release(seam_arena *arena);

/// The arena as an allocator for seam_value_copy. It cannot resize, and freeing does nothing.
seam_allocator seam_arena_allocator(seam_arena *arena);

#endif
