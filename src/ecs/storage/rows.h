// A set of the rows of one page, as bits.
#ifndef SEAM_ECS_ROWS_H
#define SEAM_ECS_ROWS_H

#include <seam/base.h>

enum {
    SEAM_PAGE_ROWS = 1024,
    SEAM_PAGE_WORDS = SEAM_PAGE_ROWS / 64,
};

typedef struct seam_rows {
    uint64_t words[SEAM_PAGE_WORDS];
} seam_rows;

static inline bool seam_rows_has(const seam_rows *rows, uint32_t row)
{
    return (rows->words[row / 64] >> (row % 64) & 1) != 0;
}

static inline void seam_rows_add(seam_rows *rows, uint32_t row)
{
    rows->words[row / 64] |= (uint64_t)1 << (row % 64);
}

static inline void seam_rows_remove(seam_rows *rows, uint32_t row)
{
    rows->words[row / 64] &= ~((uint64_t)1 << (row % 64));
}

/// The first row from `start` on that is in the set (`wanted`), or outside it. SEAM_PAGE_ROWS when
/// there is none.
static inline uint32_t seam_rows_find(const seam_rows *rows, uint32_t start, bool wanted)
{
    const uint64_t flip = wanted ? 0 : UINT64_MAX;
    uint64_t allowed = UINT64_MAX << (start % 64);
    for (uint32_t word = start / 64; word < SEAM_PAGE_WORDS; word++) {
        const uint64_t found = (rows->words[word] ^ flip) & allowed;
        if (found != 0) {
            return word * 64 + (uint32_t)__builtin_ctzll(found);
        }
        allowed = UINT64_MAX;
    }
    return SEAM_PAGE_ROWS;
}

/// Visits a set in rising order. The body may change the set.
#define SEAM_FOR_EACH_ROW(row, rows)                                                               \
    for (uint32_t row = seam_rows_find(rows, 0, true); (row) < SEAM_PAGE_ROWS;                     \
         (row) = seam_rows_find(rows, (row) + 1, true))

static inline bool seam_rows_is_empty(const seam_rows *rows)
{
    return seam_rows_find(rows, 0, true) == SEAM_PAGE_ROWS;
}

static inline bool seam_rows_is_full(const seam_rows *rows)
{
    uint64_t common = UINT64_MAX;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        common &= rows->words[word];
    }
    return common == UINT64_MAX;
}

/// Adds or removes the rows from `start` up to `end`, which is above it.
static inline void seam_rows_fill(seam_rows *rows, uint32_t start, uint32_t end, bool member)
{
    const uint32_t last_word = (end - 1) / 64;
    uint64_t span = UINT64_MAX << (start % 64);
    for (uint32_t word = start / 64; word <= last_word; word++) {
        if (word == last_word) {
            span &= UINT64_MAX >> (63 - (end - 1) % 64);
        }
        rows->words[word] = member ? rows->words[word] | span : rows->words[word] & ~span;
        span = UINT64_MAX;
    }
}

#endif
