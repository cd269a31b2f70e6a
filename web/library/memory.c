// How the memory grows. This takes the place of the C library's sbrk, from which malloc gets all.
#include "bridge.h"

#include <errno.h>
#include <unistd.h>

/// Tells the script to make its typed arrays anew.
SEAM_IMPORT(core, grew) void seam_page_grew(void);

enum {
    PAGE_SIZE = 1 << 16,
    /// Untouched pages cost nothing but addresses.
    SPARE_WHILE_PINNED = 64 << 20,
    /// So that every address is a positive 32-bit integer in a script.
    MOST_MEMORY = INT32_MAX - PAGE_SIZE + 1,
};

static size_t used;
static uint32_t pins;

static size_t memory_size(void)
{
    return __builtin_wasm_memory_size(0) * (size_t)PAGE_SIZE;
}

static bool make_room(size_t room)
{
    used = used != 0 ? used : memory_size();
    const size_t spare = memory_size() - used;
    if (room <= spare) {
        return true;
    }
    if (pins != 0 || room > MOST_MEMORY - used ||
        __builtin_wasm_memory_grow(0, (room - spare + PAGE_SIZE - 1) / PAGE_SIZE) == SIZE_MAX) {
        return false;
    }
    seam_page_grew();
    return true;
}

// NOLINTBEGIN(performance-no-int-to-ptr): addresses here are offsets into the memory.
void *sbrk(intptr_t increment)
{
    if (increment < 0 || !make_room((size_t)increment)) {
        errno = ENOMEM;
        return (void *)-1;
    }
    used += (size_t)increment;
    return (void *)(used - (size_t)increment);
}
// NOLINTEND(performance-no-int-to-ptr)

void seam_page_pin_memory(void)
{
    make_room(SPARE_WHILE_PINNED);
    pins++;
}

void seam_page_unpin_memory(void)
{
    pins--;
}
