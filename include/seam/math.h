// Vectors, rotations, matrices and random numbers.
//
// Space is right-handed with +Y up, and angles are radians. Everything here, trigonometry included,
// uses only operations that IEEE 754 rounds exactly, so a simulation gives the same bits on every
// machine as long as it is compiled without fused multiply-add (-ffp-contract=off).
// The inline functions are also exported, for other languages.
#ifndef SEAM_MATH_H
#define SEAM_MATH_H

#include <seam/base.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_PI 3.14159265358979323846f

typedef struct seam_vec2 {
    float x, y;
} seam_vec2;

typedef struct seam_vec3 {
    float x, y, z;
} seam_vec3;

typedef struct seam_vec4 {
    float x, y, z, w;
} seam_vec4;

/// A rotation, of length 1. The zero value is read as no rotation.
typedef struct seam_quat {
    float x, y, z, w;
} seam_quat;

/// Column-major: `m[column * 4 + row]`, acting on column vectors.
typedef struct seam_mat4 {
    float m[16];
} seam_mat4;

/// Channels run from 0 to 1 and are not clamped.
typedef struct seam_rgb {
    float r, g, b;
} seam_rgb;

typedef struct seam_rgba {
    float r, g, b, a;
} seam_rgba;

/// A pose: scaled, then rotated, then moved. Start from seam_transform_defaults().
typedef struct seam_transform {
    seam_vec3 position;
    seam_quat rotation;
    seam_vec3 scale;
} seam_transform;

/// A box along the axes. One that holds nothing has `low` above `high`.
typedef struct seam_box3 {
    seam_vec3 low, high;
} seam_box3;

// ---- Scalars ----

/// Limits `value` to a range. NaN gives `low`.
SEAM_API inline float seam_clamp(float value, float low, float high)
{
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/// An angle that is not finite, or too large to have a meaningful phase, counts as 0.
SEAM_API float seam_sin(float angle);
SEAM_API float seam_cos(float angle);

/// The angle of (x, y) from +X, in [-pi, pi]; 0 at the origin.
SEAM_API float seam_atan2(float y, float x);

/// e to the power `exponent`.
SEAM_API float seam_exp(float exponent);

/// The colour with its alpha multiplied in, as images hold it.
SEAM_API seam_rgba seam_rgba_premultiply(seam_rgba color);

/// Brings each channel into 0 to 1.
SEAM_API seam_rgba seam_rgba_clamp(seam_rgba color);

/// One channel of a colour as people write it, in linear light.
SEAM_API float seam_srgb_decode(float shown);

// ---- Vectors ----

SEAM_API inline seam_vec3 seam_vec3_make(float x, float y, float z)
{
    const seam_vec3 vector = {x, y, z};
    return vector;
}

SEAM_API inline seam_vec3 seam_vec3_add(seam_vec3 a, seam_vec3 b)
{
    return seam_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

SEAM_API inline seam_vec3 seam_vec3_subtract(seam_vec3 a, seam_vec3 b)
{
    return seam_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

SEAM_API inline seam_vec3 seam_vec3_scale(seam_vec3 vector, float factor)
{
    return seam_vec3_make(vector.x * factor, vector.y * factor, vector.z * factor);
}

/// Multiplies component by component.
SEAM_API inline seam_vec3 seam_vec3_multiply(seam_vec3 a, seam_vec3 b)
{
    return seam_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

SEAM_API inline float seam_vec3_dot(seam_vec3 a, seam_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SEAM_API inline seam_vec3 seam_vec3_cross(seam_vec3 a, seam_vec3 b)
{
    return seam_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

SEAM_API inline seam_vec3 seam_vec3_lerp(seam_vec3 from, seam_vec3 to, float amount)
{
    return seam_vec3_add(from, seam_vec3_scale(seam_vec3_subtract(to, from), amount));
}

SEAM_API float seam_vec3_length(seam_vec3 vector);

/// `vector` at length 1, or `fallback` when it is zero or not finite.
SEAM_API seam_vec3 seam_vec3_normalize(seam_vec3 vector, seam_vec3 fallback);

// ---- Rotations ----

SEAM_API seam_quat seam_quat_identity(void);

/// A counter-clockwise turn about `axis`, which need not have length 1.
SEAM_API seam_quat seam_quat_from_axis(seam_vec3 axis, float angle);

/// Rolls about Z, then pitches about X, then yaws about Y: R = Ry * Rx * Rz.
SEAM_API seam_quat seam_quat_from_euler(seam_vec3 angles);

/// The reverse, with a pitch from -pi/2 to pi/2. Straight up or down, the roll is 0.
SEAM_API seam_vec3 seam_quat_to_euler(seam_quat rotation);

/// The rotation that applies `second` after `first`.
SEAM_API seam_quat seam_quat_multiply(seam_quat second, seam_quat first);

SEAM_API seam_quat seam_quat_inverse(seam_quat rotation);

/// `rotation` at length 1, or no rotation when it is zero or not finite.
SEAM_API seam_quat seam_quat_normalize(seam_quat rotation);

/// Blends two rotations the short way round.
SEAM_API seam_quat seam_quat_blend(seam_quat from, seam_quat to, float amount);

SEAM_API seam_vec3 seam_quat_rotate(seam_quat rotation, seam_vec3 vector);

// ---- Poses ----

/// At the origin, not rotated, with scale 1.
SEAM_API seam_transform seam_transform_defaults(void);

/// The pose of something at `local` under `parent`. Scales multiply axis by axis, so the shear of a
/// rotated child under an unevenly scaled parent is left out; its position is exact.
SEAM_API seam_transform seam_transform_combine(const seam_transform *parent,
                                               const seam_transform *local);

/// Undoes seam_transform_combine: the local pose that puts something at `world` under `parent`.
SEAM_API seam_transform seam_transform_relative(const seam_transform *parent,
                                                const seam_transform *world);

// ---- Matrices ----

SEAM_API seam_mat4 seam_mat4_identity(void);

SEAM_API inline seam_mat4 seam_mat4_from_transform(const seam_transform *pose)
{
    const seam_quat q = pose->rotation;
    const seam_vec3 s = pose->scale;
    const seam_mat4 matrix = {{
        s.x * (1 - 2 * (q.y * q.y + q.z * q.z)),
        s.x * 2 * (q.x * q.y + q.w * q.z),
        s.x * 2 * (q.x * q.z - q.w * q.y),
        0,
        s.y * 2 * (q.x * q.y - q.w * q.z),
        s.y * (1 - 2 * (q.x * q.x + q.z * q.z)),
        s.y * 2 * (q.y * q.z + q.w * q.x),
        0,
        s.z * 2 * (q.x * q.z + q.w * q.y),
        s.z * 2 * (q.y * q.z - q.w * q.x),
        s.z * (1 - 2 * (q.x * q.x + q.y * q.y)),
        0,
        pose->position.x,
        pose->position.y,
        pose->position.z,
        1,
    }};
    return matrix;
}

/// Undoes seam_mat4_from_transform, leaving out any shear. A mirror becomes a negative X scale.
SEAM_API seam_transform seam_transform_from_mat4(const seam_mat4 *matrix);

/// The matrix that applies `second` after `first`.
SEAM_API seam_mat4 seam_mat4_multiply(const seam_mat4 *second, const seam_mat4 *first);

SEAM_API seam_vec4 seam_mat4_apply(const seam_mat4 *matrix, seam_vec4 vector);

/// Where an affine matrix takes a point.
SEAM_API seam_vec3 seam_mat4_place(const seam_mat4 *matrix, seam_vec3 point);

/// Returns false, leaving `inverse` alone, when the matrix has none.
SEAM_API bool seam_mat4_invert(const seam_mat4 *matrix, seam_mat4 *inverse);

/// A view matrix: `eye` goes to the origin and `forward` to -Z.
SEAM_API seam_mat4 seam_mat4_look(seam_vec3 eye, seam_vec3 forward, seam_vec3 up);

/// Projections from view space to a clip space whose x, y and z all run from -w to w.
SEAM_API seam_mat4 seam_mat4_perspective(float vertical_fov, float aspect, float near_distance,
                                         float far_distance);
SEAM_API seam_mat4 seam_mat4_orthographic(float half_width, float half_height, float near_distance,
                                          float far_distance);

// ---- Random numbers ----

/// A SplitMix64 generator. Any value is a good state, so a seed is simply the first state.
typedef struct seam_random {
    uint64_t state;
} seam_random;

SEAM_API uint64_t seam_random_next(seam_random *random);

/// A whole number in [0, bound); 0 when `bound` is 0.
SEAM_API uint32_t seam_random_below(seam_random *random, uint32_t bound);

/// A number from `low` to `high`.
SEAM_API float seam_random_between(seam_random *random, float low, float high);

SEAM_END_DECLARATIONS

#endif
