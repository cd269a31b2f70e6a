#include "base/internal.h"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

enum {
    SMALLEST_BLOCK = 4 << 10,
    LARGEST_ORDINARY_BLOCK = 1 << 20,
    /// However it is aligned, it holds two whole huge pages of 2 MiB.
    HUGE_BLOCK = 6 << 20,
};

struct seam_arena_block {
    seam_arena_block *next;
    size_t size;
    alignas(max_align_t) char bytes[];
};

/// An arena that has grown this far will fill its next block too, and asking for all of the pages
/// at once costs much less than faulting on each. It is only advice, so failure does not matter.
static void prefault(char *bytes, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    const size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    const size_t skipped = page_size - (uintptr_t)bytes % page_size;
    madvise(bytes + skipped, (size - skipped) / page_size * page_size, MADV_POPULATE_WRITE);
#else
    (void)bytes;
    (void)size;
#endif
}

static seam_arena_block *create_block(const seam_arena *arena, size_t piece_size)
{
    size_t size = arena->current != NULL ? arena->current->size * 2 : SMALLEST_BLOCK;
    if (size > LARGEST_ORDINARY_BLOCK) {
        size = arena->prefaults ? HUGE_BLOCK : LARGEST_ORDINARY_BLOCK;
    }
    size = size > piece_size ? size : piece_size;
    seam_arena_block *block = seam_reallocate(&arena->allocator, NULL, 1, sizeof *block + size);
    if (block != NULL) {
        block->size = size;
    }
    if (block != NULL && arena->prefaults && size >= LARGEST_ORDINARY_BLOCK) {
        prefault(block->bytes, size);
    }
    return block;
}

bool seam_arena_advance(seam_arena *arena, size_t size)
{
    if (size > PTRDIFF_MAX / 2) {
        return false;
    }
    seam_arena_block **link = arena->current != NULL ? &arena->current->next : &arena->first;
    if (*link == NULL || (*link)->size < size) {
        seam_arena_block *block = create_block(arena, size);
        if (block == NULL) {
            return false;
        }
        block->next = *link;
        *link = block;
    }
    arena->current = *link;
    arena->free = arena->current->bytes;
    arena->room = arena->current->size;
    return true;
}

void seam_arena_reset(seam_arena *arena)
{
    arena->current = NULL;
    arena->room = 0;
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
