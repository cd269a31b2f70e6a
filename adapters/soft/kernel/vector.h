// The vector layer that the whole kernel is written in.
#ifndef SOFT_KERNEL_VECTOR_H
#define SOFT_KERNEL_VECTOR_H

#ifdef SOFT_USE_AVX2
#include "soft/kernel/vector_avx2.h"
#else
#include "soft/kernel/vector_portable.h"
#endif

#include <seam/math.h>

#include <string.h>

// ---- Numbers ----

INLINE floats load(const void *source)
{
    floats value;
    memcpy(&value, source, sizeof value);
    return value;
}

INLINE void store(void *destination, floats value)
{
    memcpy(destination, &value, sizeof value);
}

INLINE ints splat_int(int32_t value)
{
    return (ints){0} + value;
}

INLINE floats to_floats(ints value)
{
    return __builtin_convertvector(value, floats);
}

/// Rounds towards 0. The value must have been clamped.
INLINE ints to_ints(floats value)
{
    return __builtin_convertvector(value, ints);
}

/// The nearest whole number, for magnitudes up to 2 to the power 22. Adding 1.5 times 2 to the
/// power 23 leaves it in the low bits, and unlike a cast this is defined for every float.
INLINE ints round_to_ints(floats value)
{
    const floats shift = splat(0x1.8p23F);
    return (ints)((uints)(value + shift) - (uints)shift);
}

INLINE floats absolute(floats value)
{
    return (floats)((ints)value & INT32_MAX);
}

/// For magnitudes up to 2 to the power 22.
INLINE floats round_down(floats value)
{
    const floats nearest = to_floats(round_to_ints(value));
    return nearest + to_floats(nearest > value);
}

INLINE floats mix(floats from, floats to, floats amount)
{
    return multiply_add(to - from, amount, from);
}

/// NaN gives `low`.
INLINE floats clamp(floats value, float low, float high)
{
    return minimum(maximum(value, splat(low)), splat(high));
}

// ---- Masks ----

INLINE bool any(ints mask)
{
    return mask_bits(mask) != 0;
}

INLINE bool all(ints mask)
{
    return mask_bits(mask) == (1U << LANES) - 1;
}

INLINE ints choose_int(ints mask, ints set, ints clear)
{
    return (ints)choose(mask, (floats)set, (floats)clear);
}

/// Stores the lanes that are set side by side, and returns how many. It may write LANES items.
INLINE uint32_t store_selected(int32_t *destination, ints values, ints mask)
{
    const uint32_t bits = mask_bits(mask);
    uint32_t count = 0;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        destination[count] = values[lane];
        count += bits >> lane & 1;
    }
    return count;
}

/// Zero where the mask is clear.
INLINE floats keep(ints mask, floats value)
{
    return (floats)((ints)value & mask);
}

// ---- Points and directions, one in each lane ----

typedef struct floats3 {
    floats x, y, z;
} floats3;

typedef struct floats4 {
    floats x, y, z, w;
} floats4;

INLINE floats3 splat3(float x, float y, float z)
{
    return (floats3){splat(x), splat(y), splat(z)};
}

INLINE floats3 splat_vec3(seam_vec3 vector)
{
    return splat3(vector.x, vector.y, vector.z);
}

INLINE floats3 splat_rgb(seam_rgb color)
{
    return splat3(color.r, color.g, color.b);
}

INLINE floats3 first3(floats4 vector)
{
    return (floats3){vector.x, vector.y, vector.z};
}

INLINE floats3 add3(floats3 a, floats3 b)
{
    return (floats3){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE floats3 subtract3(floats3 a, floats3 b)
{
    return (floats3){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE floats3 scale3(floats3 vector, floats factor)
{
    return (floats3){vector.x * factor, vector.y * factor, vector.z * factor};
}

INLINE floats3 multiply3(floats3 a, floats3 b)
{
    return (floats3){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE floats3 mix3(floats3 from, floats3 to, floats amount)
{
    return (floats3){mix(from.x, to.x, amount), mix(from.y, to.y, amount),
                     mix(from.z, to.z, amount)};
}

INLINE floats3 choose3(ints mask, floats3 set, floats3 clear)
{
    return (floats3){choose(mask, set.x, clear.x), choose(mask, set.y, clear.y),
                     choose(mask, set.z, clear.z)};
}

INLINE floats3 saturate3(floats3 color)
{
    return (floats3){clamp(color.x, 0, 1), clamp(color.y, 0, 1), clamp(color.z, 0, 1)};
}

INLINE floats4 scale_add4(floats4 vector, floats factor, floats4 addend)
{
    return (floats4){
        multiply_add(vector.x, factor, addend.x), multiply_add(vector.y, factor, addend.y),
        multiply_add(vector.z, factor, addend.z), multiply_add(vector.w, factor, addend.w)};
}

INLINE floats4 subtract4(floats4 a, floats4 b)
{
    return (floats4){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

INLINE floats4 multiply4(floats4 a, floats4 b)
{
    return (floats4){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}

INLINE floats3 multiply_add3(floats3 a, floats3 b, floats3 addend)
{
    return (floats3){multiply_add(a.x, b.x, addend.x), multiply_add(a.y, b.y, addend.y),
                     multiply_add(a.z, b.z, addend.z)};
}

INLINE floats3 scale_add3(floats3 vector, floats factor, floats3 addend)
{
    return multiply_add3(vector, (floats3){factor, factor, factor}, addend);
}

INLINE floats3 minimum3(floats3 a, floats3 b)
{
    return (floats3){minimum(a.x, b.x), minimum(a.y, b.y), minimum(a.z, b.z)};
}

INLINE floats3 maximum3(floats3 a, floats3 b)
{
    return (floats3){maximum(a.x, b.x), maximum(a.y, b.y), maximum(a.z, b.z)};
}

INLINE floats dot3(floats3 a, floats3 b)
{
    return multiply_add(a.x, b.x, multiply_add(a.y, b.y, a.z * b.z));
}

INLINE floats3 cross3(floats3 a, floats3 b)
{
    return (floats3){multiply_add(a.y, b.z, -(a.z * b.y)), multiply_add(a.z, b.x, -(a.x * b.z)),
                     multiply_add(a.x, b.y, -(a.y * b.x))};
}

/// The zero vector stays zero.
INLINE floats3 normalize3(floats3 vector)
{
    return scale3(vector, 1.0F / square_root(dot3(vector, vector) + 1e-36F));
}

/// The sum of three vectors, each times its weight: a 3 x 3 matrix, given by its columns, applied.
INLINE floats3 combine3(const floats3 vectors[3], floats3 weights)
{
    const floats3 last = scale3(vectors[2], weights.z);
    return scale_add3(vectors[0], weights.x, scale_add3(vectors[1], weights.y, last));
}

/// One row of a matrix, applied to a vector whose fourth component is 0.
INLINE floats apply_row(const seam_mat4 *matrix, int row, floats3 direction)
{
    const float *m = &matrix->m[row];
    return dot3(splat3(m[0], m[4], m[8]), direction);
}

INLINE floats4 transform_direction(const seam_mat4 *matrix, floats3 direction)
{
    return (floats4){apply_row(matrix, 0, direction), apply_row(matrix, 1, direction),
                     apply_row(matrix, 2, direction), apply_row(matrix, 3, direction)};
}

INLINE floats4 transform_point(const seam_mat4 *matrix, floats3 point)
{
    const floats4 turned = transform_direction(matrix, point);
    const float *move = &matrix->m[12];
    return (floats4){turned.x + move[0], turned.y + move[1], turned.z + move[2],
                     turned.w + move[3]};
}

// ---- Between records in memory and lanes ----

/// Swaps rows and columns in each group of four lanes.
INLINE floats4 transpose(floats a, floats b, floats c, floats d)
{
    const floats ac_low = interleave_low(a, c);
    const floats bd_low = interleave_low(b, d);
    const floats ac_high = interleave_high(a, c);
    const floats bd_high = interleave_high(b, d);
    return (floats4){interleave_low(ac_low, bd_low), interleave_high(ac_low, bd_low),
                     interleave_low(ac_high, bd_high), interleave_high(ac_high, bd_high)};
}

/// For each lane, the four floats that lie `offset` bytes into its own record.
INLINE floats4 gather4(const void *const records[LANES], size_t offset)
{
    return transpose(load_quads(records, 0, offset), load_quads(records, 1, offset),
                     load_quads(records, 2, offset), load_quads(records, 3, offset));
}

/// For each lane, the seam_vec3 that lies `offset` bytes into its record. Four bytes must follow.
INLINE floats3 gather3(const void *const records[LANES], size_t offset)
{
    return first3(gather4(records, offset));
}

INLINE void scatter4(quad records[LANES], floats4 value)
{
    const floats4 rows = transpose(value.x, value.y, value.z, value.w);
    store_quads(records, 0, rows.x);
    store_quads(records, 1, rows.y);
    store_quads(records, 2, rows.z);
    store_quads(records, 3, rows.w);
}

/// For each lane, the item at its index.
INLINE uints gather(const uint32_t *items, ints indices)
{
    uints found = {0};
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        found[lane] = items[(uint32_t)indices[lane]];
    }
    return found;
}

typedef struct uint_pairs {
    uints first, second;
} uint_pairs;

/// For each lane, the item at its index and the one after that.
INLINE uint_pairs gather_pairs(const uint32_t *items, ints indices)
{
    const floats low = load_pairs(items, indices, 0);
    const floats high = load_pairs(items, indices, 2);
    const floats even = interleave_low(low, high);
    const floats odd = interleave_high(low, high);
    return (uint_pairs){(uints)interleave_low(even, odd), (uints)interleave_high(even, odd)};
}

/// An affine matrix in each lane.
typedef struct placement {
    floats3 axes[3];
    floats3 origin;
} placement;

INLINE placement gather_placement(const void *const matrices[LANES])
{
    const size_t column = 4 * sizeof(float);
    return (placement){
        {gather3(matrices, 0), gather3(matrices, column), gather3(matrices, 2 * column)},
        gather3(matrices, 3 * column),
    };
}

INLINE floats3 place_point(const placement *place, floats3 point)
{
    return add3(combine3(place->axes, point), place->origin);
}

#endif
