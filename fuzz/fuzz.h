// What the fuzz targets share.
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// Ends the run, which makes libFuzzer keep the input.
static inline void require(bool holds, const char *claim)
{
    if (!holds) {
        fprintf(stderr, "It is not true that %s.\n", claim);
        abort();
    }
}

#endif
