// Copying and comparing small values.
#ifndef SEAM_BASE_COPY_H
#define SEAM_BASE_COPY_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/// memmove, without the call for the small sizes that most components and payloads have. It reads
/// four bytes at a time because a wider read of floats that were only just written stalls the
/// processor.
static inline void seam_copy_bytes(void *destination, const void *source, size_t size)
{
    if (size < 4 || size > 16) {
        memmove(destination, source, size);
        return;
    }
    const size_t offsets[4] = {0, size > 8 ? 4 : 0, size > 8 ? size - 8 : 0, size - 4};
    uint32_t words[4];
    for (int i = 0; i < 4; i++) {
        memcpy(&words[i], (const char *)source + offsets[i], 4);
    }
    for (int i = 0; i < 4; i++) {
        memcpy((char *)destination + offsets[i], &words[i], 4);
    }
}

/// For values without padding. It tells 0 from -0, which at worst repeats some work.
static inline bool seam_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

#endif
