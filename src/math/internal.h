// What the rest of the library takes from math, besides <seam/math.h>.
#ifndef SEAM_MATH_INTERNAL_H
#define SEAM_MATH_INTERNAL_H

#include <seam/math.h>

#include <string.h>

// ---- Floats ----
// Checking and taming numbers that came from outside.

/// For `size` bytes of nothing but floats.
static inline bool seam_floats_are_finite(const void *floats, size_t size)
{
    const uint32_t exponent = 0x7f800000;
    bool are_finite = true;
    for (size_t offset = 0; offset < size; offset += sizeof exponent) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        are_finite &= (bits & exponent) != exponent;
    }
    return are_finite;
}

/// A number that sorts as the float does, and is above 1 for every float but NaN. That of -0 is
/// just below that of 0.
static inline uint32_t seam_float_order(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

/// Keeps each part within `most` of 0.
static inline seam_vec3 seam_vec3_clamp(seam_vec3 vector, float most)
{
    return (seam_vec3){seam_clamp(vector.x, -most, most), seam_clamp(vector.y, -most, most),
                       seam_clamp(vector.z, -most, most)};
}

// ---- Boxes ----
// Boxes along the axes.

/// The box that holds nothing.
seam_box3 seam_box3_empty(void);

static inline bool seam_box3_is_empty(const seam_box3 *box)
{
    return box->low.x > box->high.x;
}

/// Grows a box to hold a point.
static inline void seam_box3_include(seam_box3 *box, seam_vec3 point)
{
    box->low.x = point.x < box->low.x ? point.x : box->low.x;
    box->low.y = point.y < box->low.y ? point.y : box->low.y;
    box->low.z = point.z < box->low.z ? point.z : box->low.z;
    box->high.x = point.x > box->high.x ? point.x : box->high.x;
    box->high.y = point.y > box->high.y ? point.y : box->high.y;
    box->high.z = point.z > box->high.z ? point.z : box->high.z;
}

/// Grows `outer` to hold a box that a matrix has placed.
void seam_box3_include_placed(seam_box3 *outer, const seam_box3 *box, const seam_mat4 *matrix);

/// How far a box with these half-sides reaches from its centre along a direction.
float seam_box3_reach(seam_vec3 half, seam_vec3 direction);

/// Of a sphere about the origin that holds the box; 0 for an empty one.
float seam_box3_radius(const seam_box3 *box);

// ---- Lanes ----
// Four floats at a time, in the vector types that GCC and Clang give every target.

#define SEAM_LANES 4
#define SEAM_ALL_LANES 0xfU

typedef float seam_lanes __attribute__((vector_size(16)));

/// Also what a comparison gives: all ones in each lane where it holds.
typedef int32_t seam_int_lanes __attribute__((vector_size(16)));

/// Four floats from any address.
static inline seam_lanes seam_lanes_load(const void *address)
{
    seam_lanes lanes;
    memcpy(&lanes, address, sizeof lanes);
    return lanes;
}

static inline seam_lanes seam_lanes_repeat(float value)
{
    return (seam_lanes){value, value, value, value};
}

static inline seam_lanes seam_lanes_abs(seam_lanes lanes)
{
    return (seam_lanes)((seam_int_lanes)lanes & INT32_MAX);
}

static inline seam_lanes seam_lanes_select(seam_int_lanes mask, seam_lanes chosen, seam_lanes other)
{
    return (seam_lanes)(((seam_int_lanes)chosen & mask) | ((seam_int_lanes)other & ~mask));
}

/// Where either is NaN, these two give `b`.
static inline seam_lanes seam_lanes_min(seam_lanes a, seam_lanes b)
{
#ifdef __SSE2__
    return __builtin_ia32_minps(a, b);
#else
    return seam_lanes_select(a < b, a, b);
#endif
}

static inline seam_lanes seam_lanes_max(seam_lanes a, seam_lanes b)
{
#ifdef __SSE2__
    return __builtin_ia32_maxps(a, b);
#else
    return seam_lanes_select(a > b, a, b);
#endif
}

/// One bit for each lane of a comparison.
static inline uint32_t seam_lanes_bits(seam_int_lanes mask)
{
#ifdef __SSE2__
    return (uint32_t)__builtin_ia32_movmskps((seam_lanes)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

/// The columns of a matrix, or one member of four records in each.
typedef struct seam_lane_matrix {
    seam_lanes x, y, z, w;
} seam_lane_matrix;

/// Reads four records of four 32-bit members, and gathers each member into one vector.
static inline seam_lane_matrix seam_lanes_transpose(const void *records)
{
    seam_lane_matrix rows;
    memcpy(&rows, records, sizeof rows);
    const seam_lanes first_low = {rows.x[0], rows.y[0], rows.x[1], rows.y[1]};
    const seam_lanes first_high = {rows.x[2], rows.y[2], rows.x[3], rows.y[3]};
    const seam_lanes last_low = {rows.z[0], rows.w[0], rows.z[1], rows.w[1]};
    const seam_lanes last_high = {rows.z[2], rows.w[2], rows.z[3], rows.w[3]};
    return (seam_lane_matrix){
        {first_low[0], first_low[1], last_low[0], last_low[1]},
        {first_low[2], first_low[3], last_low[2], last_low[3]},
        {first_high[0], first_high[1], last_high[0], last_high[1]},
        {first_high[2], first_high[3], last_high[2], last_high[3]},
    };
}

static inline seam_lane_matrix seam_lane_matrix_load(const seam_mat4 *matrix)
{
    return (seam_lane_matrix){seam_lanes_load(&matrix->m[0]), seam_lanes_load(&matrix->m[4]),
                              seam_lanes_load(&matrix->m[8]), seam_lanes_load(&matrix->m[12])};
}

static inline void seam_lane_matrix_store(seam_lane_matrix columns, seam_mat4 *matrix)
{
    memcpy(&matrix->m[0], &columns.x, sizeof columns.x);
    memcpy(&matrix->m[4], &columns.y, sizeof columns.y);
    memcpy(&matrix->m[8], &columns.z, sizeof columns.z);
    memcpy(&matrix->m[12], &columns.w, sizeof columns.w);
}

/// As seam_mat4_from_transform, in under half the instructions.
static inline seam_lane_matrix seam_lane_matrix_make(seam_vec3 position, const seam_quat *rotation,
                                                     seam_vec3 scale)
{
    const seam_lanes q = seam_lanes_load(rotation);
    const seam_lanes a = (seam_lanes){q[1], q[0], q[3], q[3]} * (seam_lanes){-2, 2, -2, 0};
    const seam_lanes b = (seam_lanes){q[2], q[3], q[0], q[3]} * (seam_lanes){-2, 2, 2, 0};
    const seam_lanes c = (seam_lanes){q[3], q[2], q[1], q[3]} * (seam_lanes){-2, -2, 2, 0};
    return (seam_lane_matrix){
        ((seam_lanes){1, 0, 0, 0} + q[1] * a + q[2] * b) * scale.x,
        ((seam_lanes){0, 1, 0, 0} - q[0] * a + q[2] * c) * scale.y,
        ((seam_lanes){0, 0, 1, 0} - q[0] * b - q[1] * c) * scale.z,
        {position.x, position.y, position.z, 1},
    };
}

static inline seam_lanes seam_lane_matrix_turn(seam_lane_matrix matrix, seam_lanes vector)
{
    return matrix.x * vector[0] + matrix.y * vector[1] + matrix.z * vector[2];
}

/// The matrix that applies `second` after `first`. Both are affine.
static inline seam_lane_matrix seam_lane_matrix_multiply(seam_lane_matrix second,
                                                         seam_lane_matrix first)
{
    return (seam_lane_matrix){
        seam_lane_matrix_turn(second, first.x),
        seam_lane_matrix_turn(second, first.y),
        seam_lane_matrix_turn(second, first.z),
        seam_lane_matrix_turn(second, first.w) + second.w,
    };
}

#endif
