// The operations of vector.h that differ between instruction sets, in plain vector extensions.
#ifndef SOFT_KERNEL_VECTOR_PORTABLE_H
#define SOFT_KERNEL_VECTOR_PORTABLE_H

#include "soft/kernel/vector_types.h"

#include <string.h>

#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (ints){__VA_ARGS__})
#endif

/// Half a vector, moved as bits.
typedef uint64_t halves __attribute__((vector_size(16)));

INLINE floats splat(float value)
{
    return (floats){value, value, value, value};
}

INLINE ints lane_numbers(void)
{
    return (ints){0, 1, 2, 3};
}

/// May round once or twice.
INLINE floats multiply_add(floats a, floats b, floats addend)
{
    return a * b + addend;
}

INLINE floats square_root(floats value)
{
    floats root = value;
    for (int lane = 0; lane < LANES; lane++) {
        root[lane] = __builtin_sqrtf(value[lane]);
    }
    return root;
}

INLINE floats choose(ints mask, floats set, floats clear)
{
    return (floats)(((ints)set & mask) | ((ints)clear & ~mask));
}

/// For any float. Adding 2 to the power 23 to a magnitude leaves no room for a fraction.
INLINE floats floor_of(floats value)
{
    const ints sign = (ints)value & INT32_MIN;
    const floats magnitude = (floats)((ints)value ^ sign);
    const floats nearest = (floats)((ints)(magnitude + 0x1p23F - 0x1p23F) | sign);
    return choose(magnitude < 0x1p23F, choose(nearest > value, nearest - 1, nearest), value);
}

/// `b` where either is NaN.
INLINE floats minimum(floats a, floats b)
{
    return choose(a < b, a, b);
}

/// `b` where either is NaN.
INLINE floats maximum(floats a, floats b)
{
    return choose(a > b, a, b);
}

INLINE ints minimum_int(ints a, ints b)
{
    return (ints)choose(a < b, (floats)a, (floats)b);
}

INLINE ints maximum_int(ints a, ints b)
{
    return (ints)choose(a > b, (floats)a, (floats)b);
}

/// The least of all lanes, in every lane.
INLINE floats least_lane(floats value)
{
    value = minimum(value, SHUFFLE(value, value, 2, 3, 0, 1));
    return minimum(value, SHUFFLE(value, value, 1, 0, 3, 2));
}

/// Bit n says whether lane n is set.
INLINE uint32_t mask_bits(ints mask)
{
    const halves bits = (halves)(mask & (ints){1, 2, 4, 8});
    const uint64_t folded = bits[0] | bits[1];
    return (uint32_t)(folded | folded >> 32);
}

/// Half of the lanes come from each address.
INLINE floats load_halves(const void *first, const void *second)
{
    uint64_t low = 0;
    uint64_t high = 0;
    memcpy(&low, first, sizeof low);
    memcpy(&high, second, sizeof high);
    return (floats)(halves){low, high};
}

INLINE void store_halves(void *first, void *second, floats value)
{
    const uint64_t low = ((halves)value)[0];
    const uint64_t high = ((halves)value)[1];
    memcpy(first, &low, sizeof low);
    memcpy(second, &high, sizeof high);
}

/// Four floats from `sources[lane]`, then from `sources[lane + 4]` if a vector has room.
INLINE floats load_quads(const void *const sources[LANES], int lane, size_t offset)
{
    floats value;
    memcpy(&value, (const char *)sources[lane] + offset, sizeof value);
    return value;
}

/// In each group of four lanes, two items from the index in `lane`, and two from that in the next.
INLINE floats load_pairs(const uint32_t *items, ints indices, int lane)
{
    return load_halves(&items[(uint32_t)indices[lane]], &items[(uint32_t)indices[lane + 1]]);
}

INLINE void store_quads(quad destinations[LANES], int lane, floats value)
{
    destinations[lane] = value;
}

/// a0 b0 a1 b1, in each group of four lanes.
INLINE floats interleave_low(floats a, floats b)
{
    return SHUFFLE(a, b, 0, 4, 1, 5);
}

/// a2 b2 a3 b3, in each group of four lanes.
INLINE floats interleave_high(floats a, floats b)
{
    return SHUFFLE(a, b, 2, 6, 3, 7);
}

#endif
