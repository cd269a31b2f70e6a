// Hash functions. Their results are the same on every machine, so they may shape saved data.
#ifndef SEAM_BASE_HASH_H
#define SEAM_BASE_HASH_H

#include <seam/base.h>

/// The finaliser of SplitMix64: every input bit reaches every output bit.
static inline uint64_t seam_hash_number(uint64_t number)
{
    number = (number ^ (number >> 30)) * 0xbf58476d1ce4e5b9U;
    number = (number ^ (number >> 27)) * 0x94d049bb133111ebU;
    return number ^ (number >> 31);
}

/// FNV-1a, finalised so that its low bits can index a table.
static inline uint64_t seam_hash_text(const char *text, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3U;
    }
    return seam_hash_number(hash);
}

#endif
