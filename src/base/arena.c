#include "base/arena.h"

#include <stdalign.h>

enum {
    SMALLEST_BLOCK = 4 << 10,
    LARGEST_ORDINARY_BLOCK = 1 << 20,
};

struct seam_arena_block {
    seam_arena_block *next;
    size_t size;
    alignas(max_align_t) char bytes[];
};

/// Moves on to a block with room for `size`, reusing one from before a reset when it fits.
static bool advance(seam_arena *arena, size_t size)
{
    seam_arena_block **link = arena->current != NULL ? &arena->current->next : &arena->first;
    if (*link == NULL || (*link)->size < size) {
        size_t block_size = arena->current != NULL ? arena->current->size * 2 : SMALLEST_BLOCK;
        block_size = block_size < LARGEST_ORDINARY_BLOCK ? block_size : LARGEST_ORDINARY_BLOCK;
        block_size = block_size > size ? block_size : size;
        seam_arena_block *block =
            seam_reallocate(&arena->allocator, NULL, 1, sizeof *block + block_size);
        if (block == NULL) {
            return false;
        }
        block->next = *link;
        block->size = block_size;
        *link = block;
    }
    arena->current = *link;
    arena->used = 0;
    return true;
}

void *seam_arena_take(seam_arena *arena, size_t size)
{
    if (size > PTRDIFF_MAX) {
        return NULL;
    }
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    const bool fits = arena->current != NULL && size <= arena->current->size - arena->used;
    if (!fits && !advance(arena, size)) {
        return NULL;
    }
    void *piece = arena->current->bytes + arena->used;
    arena->used += size;
    return piece;
}

void seam_arena_reset(seam_arena *arena)
{
    arena->current = arena->first;
    arena->used = 0;
}

void seam_arena_release(seam_arena *arena)
{
    while (arena->first != NULL) {
        seam_arena_block *block = arena->first;
        arena->first = block->next;
        seam_free(&arena->allocator, block);
    }
    seam_arena_reset(arena);
}

static void *take_from_arena(void *arena, void *memory, size_t size)
{
    return memory == NULL && size != 0 ? seam_arena_take(arena, size) : NULL;
}

seam_allocator seam_arena_allocator(seam_arena *arena)
{
    return (seam_allocator){take_from_arena, arena};
}
