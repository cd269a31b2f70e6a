#include "base/internal.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

enum {
    FIRST_CAPACITY = 4,
    SMALLEST_HUGE_BLOCK = 4 << 20,
};

/// Huge pages make a large block much quicker to fill for the first time, and to read in random
/// order. It is only advice, so failure does not matter.
static void ask_for_huge_pages(char *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    // The range takes in the whole of the block's mapping, which realloc can then still move.
    const size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise(block - offset, offset + size, MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}

static bool is_custom(const seam_allocator *allocator)
{
    return allocator != NULL && allocator->reallocate != NULL;
}

void *seam_reallocate(const seam_allocator *allocator, void *memory, size_t count, size_t size)
{
    if (size != 0 && count > PTRDIFF_MAX / size) {
        return NULL;
    }
    // An empty request still gets a block, so that NULL always means failure.
    const size_t bytes = count * size == 0 ? 1 : count * size;
    if (is_custom(allocator)) {
        return allocator->reallocate(allocator->user, memory, bytes);
    }
    void *block = realloc(memory, bytes);
    if (block != NULL && bytes >= SMALLEST_HUGE_BLOCK) {
        ask_for_huge_pages(block, bytes);
    }
    return block;
}

void *seam_allocate(const seam_allocator *allocator, size_t count, size_t size)
{
    void *memory = seam_reallocate(allocator, NULL, count, size);
    if (memory != NULL) {
        memset(memory, 0, count * size);
    }
    return memory;
}

void seam_free(const seam_allocator *allocator, const void *memory)
{
    if (memory == NULL) {
        return;
    }
    if (is_custom(allocator)) {
        allocator->reallocate(allocator->user, (void *)memory, 0);
    } else {
        free((void *)memory);
    }
}

bool seam_reserve(const seam_allocator *allocator, void *items_address, uint32_t *capacity,
                  size_t needed, size_t item_size)
{
    if (needed <= *capacity) {
        return true;
    }
    if (needed > UINT32_MAX / 2) {
        return false;
    }
    size_t grown = *capacity == 0 ? FIRST_CAPACITY : (size_t)*capacity * 2;
    if (grown < needed) {
        grown = needed;
    }
    // The array's pointer has some other type than void *, so it is moved as bytes.
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = seam_reallocate(allocator, items, grown, item_size);
    if (items == NULL) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}

char *seam_string_copy(const seam_allocator *allocator, const char *text)
{
    if (text == NULL) {
        return NULL;
    }
    const size_t size = strlen(text) + 1;
    char *copy = seam_reallocate(allocator, NULL, size, 1);
    if (copy != NULL) {
        memcpy(copy, text, size);
    }
    return copy;
}

bool seam_reserve_parallel(const seam_parallel_array *arrays, uint32_t array_count,
                           uint32_t *capacity, size_t needed, const seam_allocator *allocator)
{
    uint32_t grown = *capacity;
    for (uint32_t i = 0; i < array_count; i++) {
        grown = *capacity;
        if (!seam_reserve(allocator, arrays[i].address, &grown, needed, arrays[i].item_size)) {
            return false;
        }
    }
    *capacity = grown;
    return true;
}
