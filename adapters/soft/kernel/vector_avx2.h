// The operations of vector.h that differ between instruction sets, for AVX2 and FMA.
// vector_portable.h says what each does.
#ifndef SOFT_KERNEL_VECTOR_AVX2_H
#define SOFT_KERNEL_VECTOR_AVX2_H

#include "soft/kernel/vector_types.h"

#include <immintrin.h>
#include <string.h>

INLINE floats splat(float value)
{
    return _mm256_set1_ps(value);
}

INLINE ints lane_numbers(void)
{
    return (ints){0, 1, 2, 3, 4, 5, 6, 7};
}

INLINE floats multiply_add(floats a, floats b, floats addend)
{
    return _mm256_fmadd_ps(a, b, addend);
}

INLINE floats square_root(floats value)
{
    return _mm256_sqrt_ps(value);
}

INLINE floats floor_of(floats value)
{
    return _mm256_floor_ps(value);
}

INLINE floats choose(ints mask, floats set, floats clear)
{
    return _mm256_blendv_ps(clear, set, (floats)mask);
}

INLINE floats minimum(floats a, floats b)
{
    return _mm256_min_ps(a, b);
}

INLINE floats maximum(floats a, floats b)
{
    return _mm256_max_ps(a, b);
}

INLINE ints minimum_int(ints a, ints b)
{
    return (ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

INLINE ints maximum_int(ints a, ints b)
{
    return (ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

INLINE floats least_lane(floats value)
{
    value = minimum(value, _mm256_permute2f128_ps(value, value, 1));
    value = minimum(value, _mm256_permute_ps(value, _MM_SHUFFLE(1, 0, 3, 2)));
    return minimum(value, _mm256_permute_ps(value, _MM_SHUFFLE(2, 3, 0, 1)));
}

INLINE uint32_t mask_bits(ints mask)
{
    return (uint32_t)_mm256_movemask_ps((floats)mask);
}

INLINE floats load_halves(const void *first, const void *second)
{
    return _mm256_loadu2_m128(second, first);
}

INLINE void store_halves(void *first, void *second, floats value)
{
    _mm256_storeu2_m128(second, first, value);
}

INLINE floats load_quads(const void *const sources[LANES], int lane, size_t offset)
{
    return load_halves((const char *)sources[lane] + offset,
                       (const char *)sources[lane + 4] + offset);
}

INLINE long long load_pair(const uint32_t *items, int32_t index)
{
    long long pair = 0;
    memcpy(&pair, &items[(uint32_t)index], sizeof pair);
    return pair;
}

INLINE floats load_pairs(const uint32_t *items, ints indices, int lane)
{
    return (floats)(__m256i){load_pair(items, indices[lane]), load_pair(items, indices[lane + 1]),
                             load_pair(items, indices[lane + 4]),
                             load_pair(items, indices[lane + 5])};
}

INLINE void store_quads(quad destinations[LANES], int lane, floats value)
{
    store_halves(&destinations[lane], &destinations[lane + 4], value);
}

INLINE floats interleave_low(floats a, floats b)
{
    return _mm256_unpacklo_ps(a, b);
}

INLINE floats interleave_high(floats a, floats b)
{
    return _mm256_unpackhi_ps(a, b);
}

#endif
