#include "tally.h"

#include <stdlib.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void count(bench_tally *tally, size_t old_size, size_t new_size)
{
    const size_t change = new_size - old_size;
    const size_t bytes = atomic_fetch_add(&tally->bytes, change) + change;
    if (bytes > tally->peak) {
        tally->peak = bytes;
    }
}

static void *reallocate(void *tally, void *memory, size_t size)
{
    block_header *header = memory != NULL ? (block_header *)memory - 1 : NULL;
    const size_t old_size = header != NULL ? header->size : 0;
    if (size == 0) {
        count(tally, old_size, 0);
        free(header);
        return NULL;
    }
    block_header *resized = realloc(header, sizeof *header + size);
    if (resized == NULL) {
        return NULL;
    }
    count(tally, old_size, size);
    resized->size = size;
    return resized + 1;
}

seam_allocator bench_tally_allocator(bench_tally *tally)
{
    return (seam_allocator){reallocate, tally};
}
